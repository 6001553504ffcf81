// Brings texts made by pointing into the editor, so that each stroke is one step of its history.
import { isolateHistory } from "@codemirror/commands";
import { Annotation, type ChangeSpec, type EditorState, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

const continuesStroke = Annotation.define<boolean>();

export function joinsStroke(transaction: Transaction, adjacent: boolean): boolean {
  return transaction.annotation(continuesStroke) ?? adjacent;
}

/** Replaces what lies between the common start and the common end, so that the cursor stays where it is. */
function difference(from: string, to: string): ChangeSpec {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  while (start < shorter && from[start] === to[start]) ++start;
  let end = 0;
  while (end < shorter - start && from[from.length - 1 - end] === to[to.length - 1 - end]) ++end;
  return { from: start, to: from.length - end, insert: to.slice(start, to.length - end) };
}

export class Strokes {
  readonly #view: EditorView;
  readonly #restored: () => void;
  #current: { stroke: number; before: EditorState; time: number } | undefined;

  constructor(view: EditorView, restored: () => void) {
    this.#view = view;
    this.#restored = restored;
  }

  /** Without a `stroke` it is a step of its own. */
  apply(text: string, stroke = NaN): void {
    const now = this.#view.state.doc.toString();
    const earlier = this.#current?.stroke === stroke ? this.#current : undefined;
    if (earlier?.before.doc.toString() === text) {
      // A stroke that ends where it began leaves no step, and what could be redone still can.
      this.#current = undefined;
      this.#view.setState(earlier.before);
      this.#restored();
      return;
    }
    // The history joins only steps that are close in time, so all of a stroke's bear that of its first.
    const { time } = (this.#current = earlier ?? { stroke, before: this.#view.state, time: Date.now() });
    this.#view.dispatch({
      changes: difference(now, text),
      annotations: [
        Transaction.time.of(time),
        earlier ? continuesStroke.of(true) : isolateHistory.of("before"),
      ],
    });
  }
}
