// Keeps a Hebrew or Arabic name from drawing the cell after it over to its left.
import {
  Decoration,
  Direction,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";

const words = new MatchDecorator({
  regexp: /[\u0590-\u08ff]+(?: +[\u0590-\u08ff]+)*/g,
  decoration: Decoration.mark({ attributes: { dir: "rtl" }, bidiIsolate: Direction.RTL }),
});

export const rightToLeftNames = ViewPlugin.define(
  (view) => ({
    marks: words.createDeco(view),
    update(update: ViewUpdate): void {
      this.marks = words.updateDeco(update, this.marks);
    },
  }),
  {
    provide: (plugin) =>
      [EditorView.outerDecorations, EditorView.bidiIsolatedRanges].map((facet) =>
        facet.of((view) => view.plugin(plugin)?.marks ?? Decoration.none),
      ),
  },
);
