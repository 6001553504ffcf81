// Keeps CodeMirror within the page's Content-Security-Policy, which forbids inline styles.
import { EditorView } from "@codemirror/view";

/** It would put a style element into the document's head. Finding no head, it adopts a sheet. */
export function makeView(parent: HTMLElement): EditorView {
  Object.defineProperty(document, "head", { value: null, configurable: true });
  const view = new EditorView({ parent });
  Reflect.deleteProperty(document, "head");
  return view;
}

/** Left to itself, Chromium would give the new text the old one's colour, as an inline style. */
export const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view): boolean {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});
