import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { DECLARATIONS, RULE_PARTS, VERBS } from "./words.ts";

export interface Named {
  name: string;
  noun: string;
}

/** What may follow `before`, the start of a line. */
function optionsAfter(before: string, names: Named[]): Completion[] {
  const named = (...nouns: string[]): Completion[] =>
    names.filter(({ noun }) => nouns.includes(noun)).map(({ name, noun }) => ({ label: name, detail: noun }));
  const plain = (words: string[]): Completion[] => words.map((label) => ({ label }));
  const words = (part: string): string[] => part.toLowerCase().split(/\s+/).filter(Boolean);
  const colon = before.indexOf(":");
  if (colon < 0) {
    const [first, second] = words(before);
    if (first === undefined) return [...named("unit", "group"), ...plain(Object.keys(DECLARATIONS))];
    if (!Object.hasOwn(DECLARATIONS, first)) return named("unit", "group");
    return second === undefined ? [] : first === "group" ? named("unit") : plain(DECLARATIONS[first] ?? []);
  }
  const said = words(before.slice(colon + 1));
  if (said.length === 0) return Object.entries(VERBS).map(([label, detail]) => ({ label, detail }));
  if (said.at(-1) === "after" || said.at(-1) === "as") return named("moment");
  if (said.at(-1) === "time") return plain(["end"]);
  const parts = Object.entries(RULE_PARTS).map(([label, snippet]) => snippetCompletion(snippet, { label }));
  return said.length === 1 ? [...named("place", "area", "door", "unit"), ...parts] : parts;
}

export function completion(names: () => Named[]): Extension {
  const source = (context: CompletionContext): CompletionResult | null => {
    const word = context.matchBefore(/\p{L}[\p{L}\p{M}\p{N}_]*/u);
    const from = word?.from ?? context.pos;
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    if ((!word && !context.explicit) || /\/\/|\[[^\]]*$/.test(before)) return null;
    const options = optionsAfter(before, names());
    // After a whole word, Enter must start a new line.
    const whole = word?.text === "end" || options.some(({ label }) => label === word?.text);
    return whole ? null : { from, options };
  };
  return autocompletion({ override: [source], icons: false });
}
