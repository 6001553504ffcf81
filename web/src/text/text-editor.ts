import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { element } from "./dom.ts";
import { highlighting } from "./highlighting.ts";
import type { Problem } from "./messages.ts";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "400 13px/1.6 var(--mono)", fontVariantLigatures: "none" },
  // Rules wrap at their spaces, under a hanging indent; a map's rows stay whole.
  ".cm-content.cm-lineWrapping": { padding: "10px 0", wordBreak: "keep-all", overflowWrap: "normal" },
  ".cm-line": { paddingLeft: "calc(6px + 2ch)", textIndent: "-2ch" },
  ".cm-gutters": { background: "var(--panel)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "34px", paddingRight: "0" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--accent) 5%, transparent)" },
  ".cm-tooltip": { border: "1px solid var(--border)", background: "var(--panel)", maxWidth: "420px" },
});

function span(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

/** The scenario's text, with its problems marked in place and listed below. */
export class TextEditor {
  readonly #view: EditorView;
  readonly #list = element("problems", HTMLUListElement);

  constructor(onChange: () => void) {
    this.#view = new EditorView({
      parent: element("editor", HTMLElement),
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        drawSelection(),
        highlightActiveLine(),
        highlightSpecialChars(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        highlighting,
        theme,
        EditorView.contentAttributes.of({ "aria-label": "Scenario text" }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) onChange();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings back the text that this replaces, if there was any. */
  replaceText(text: string): void {
    const { length } = this.#view.state.doc;
    this.#view.dispatch({
      changes: { from: 0, to: length, insert: text },
      selection: { anchor: 0 },
      annotations: length > 0 ? isolateHistory.of("full") : Transaction.addToHistory.of(false),
    });
  }

  showProblems(problems: Problem[]): void {
    const marks = problems.map((problem) => ({
      ...this.#rangeOf(problem),
      severity: problem.severity === "hint" ? ("info" as const) : problem.severity,
      message: `${problem.cause} ${problem.fix}`,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
    this.#list.replaceChildren(...problems.map((problem) => this.#listItem(problem)));
    // The list takes its room from the editor, perhaps where the user is typing.
    if (this.#view.hasFocus && problems.length > 0) this.#view.dispatch({ scrollIntoView: true });
  }

  #rangeOf({ line, column, length }: Problem): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const offset = (codePoints: number): number =>
      from + Array.from(text).slice(0, codePoints).join("").length;
    return { from: offset(column - 1), to: offset(column - 1 + length) };
  }

  #listItem(problem: Problem): HTMLLIElement {
    const button = document.createElement("button");
    button.className = problem.severity;
    button.append(
      span("place", `Line ${problem.line}`),
      span("cause", problem.cause),
      span("fix", problem.fix),
    );
    button.addEventListener("click", () => {
      const { from, to } = this.#rangeOf(problem);
      this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      this.#view.focus();
    });
    const item = document.createElement("li");
    item.append(button);
    return item;
  }
}
