// Shows in the text what is selected on the stage.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const MARK = Decoration.line({ class: "marked" });
const setMarks = StateEffect.define<DecorationSet>();

export const markedLines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function markLines(view: EditorView, lines: number[]): void {
  const { doc } = view.state;
  const starts = lines.filter((line) => line <= doc.lines).map((line) => doc.line(line).from);
  view.dispatch({
    effects: setMarks.of(
      Decoration.set(
        starts.map((from) => MARK.range(from)),
        true,
      ),
    ),
  });
  const [first] = starts;
  if (first === undefined || view.hasFocus) return;
  // The editor's own scrolling would move the page too, and on a phone that takes the stage out of sight.
  const { top, bottom } = view.lineBlockAt(first);
  const scroller = view.scrollDOM;
  if (
    top < scroller.scrollTop ||
    bottom + view.documentPadding.top > scroller.scrollTop + scroller.clientHeight
  ) {
    scroller.scrollTop = top - scroller.clientHeight / 2;
  }
}
