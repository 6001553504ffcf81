// Colours for the text. They follow the tidy spelling only; the reader in src/scenario decides what it means.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { DECLARATIONS, RULE_PARTS, VERBS } from "./words.ts";

const anyOf = (words: string[]): RegExp => new RegExp(`^(${words.join("|")})$`, "i");
const DECLARATION = anyOf(Object.keys(DECLARATIONS));
const VERB = anyOf(Object.keys(VERBS));
const PART = anyOf([
  ...Object.keys(RULE_PARTS),
  ...Object.values(DECLARATIONS).flat(),
  "end",
  "position",
  "range",
]);

interface State {
  inMap: boolean;
  inTitle: boolean;
}

function mapToken(stream: StringStream, state: State): string | null {
  if (stream.match(/^end\b/i)) {
    state.inMap = false;
    return "keyword";
  }
  if (stream.match(/^\.+/)) return "punctuation";
  if (stream.match(/^[2-9]+/)) return "number";
  stream.next();
  return null;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol()) state.inTitle = false;
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (state.inMap) return mapToken(stream, state);
  if (state.inTitle) return stream.match(/^\S+/) ? "string" : null;
  if (stream.match(/^["“][^"”]*["”]/)) return "string";
  if (stream.match(/^(\d+([./]\d+)?|inf|∞)(?![\p{L}\p{N}])/iu)) return "number";
  const first = stream.string.slice(0, stream.pos).trim() === "";
  if (!stream.match(/^[\p{L}\p{M}\p{N}_'-]+/u)) return stream.next() ? "punctuation" : null;
  const word = stream.current();
  if (first && DECLARATION.test(word)) {
    state.inMap = /^map$/i.test(word) && stream.match(/^\s*(\/\/|$)/, false) !== null;
    state.inTitle = /^title$/i.test(word);
    return "keyword";
  }
  return VERB.test(word) ? "operator" : PART.test(word) ? "propertyName" : null;
}

export const highlighting: Extension = [
  StreamLanguage.define<State>({
    startState: () => ({ inMap: false, inTitle: false }),
    token,
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--accent)" },
      { tag: tags.operator, color: "var(--unit-4)" },
      { tag: tags.propertyName, color: "var(--unit-1)" },
      { tag: tags.number, color: "var(--warning)" },
      { tag: tags.string, color: "var(--good)" },
      { tag: [tags.comment, tags.punctuation], color: "var(--muted)" },
    ]),
  ),
];
