// Copying and pasting things on the stage, as their lines of text.
import { toast } from "./toast.ts";
import type { Workbench } from "./workbench.ts";

let copied = "";

/** A declaration is known by its keyword and name, wherever it has moved since. A rule has only its text. */
function identityOf(line: string): string {
  return /^\s*(unit|place|area|door|group)\s+("[^"]*"|\S+)/i.exec(line)?.[0] ?? line;
}

export function copyLines({ editor, app }: Workbench): string {
  return (copied = editor.textOfLines(app.selection().lines));
}

/** What was copied here is duplicated if it is still there, and otherwise put back. */
export function pasteLines(workbench: Workbench, pasted: string): void {
  const { text, app } = workbench;
  if (pasted.replaceAll("\r", "") !== copied) {
    toast("That is no scene, link or map. Lines of a scene can be pasted into the text.", { bad: true });
    return;
  }
  const wanted = new Set(copied.trimEnd().split("\n").map(identityOf));
  const lines = text.split("\n").flatMap((line, index) => (wanted.has(identityOf(line)) ? [index + 1] : []));
  if (lines.length === 0) {
    workbench.editor.applyStroke(`${text.trimEnd()}\n${copied}`);
    return;
  }
  app.selectLines(lines);
  workbench.command("edit.duplicate");
}
