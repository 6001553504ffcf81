import type { Converted } from "pincer:converter";
import { element } from "../page/dom.ts";

const WALL = [53, 62, 80, 255];
const FLOOR = [253, 252, 249, 255];

function preview(converted: Converted): void {
  const canvas = element("import-preview", HTMLCanvasElement);
  const note = element("import-note", HTMLElement);
  canvas.hidden = element("import-accept", HTMLButtonElement).disabled = "error" in converted;
  if ("error" in converted) {
    note.textContent = converted.error;
    return;
  }
  const rows = converted.text.split("\n").filter((line) => /^[.#2-9]+$/.test(line));
  const cells = rows.join("");
  const picture = new ImageData(cells.length / rows.length, rows.length);
  for (let cell = 0; cell < cells.length; ++cell)
    picture.data.set(cells[cell] === "#" ? WALL : FLOOR, 4 * cell);
  Object.assign(canvas, { width: picture.width, height: picture.height })
    .getContext("2d")
    ?.putImageData(picture, 0, 0);
  const walls = Math.round((100 * cells.replaceAll(".", "").length) / cells.length);
  note.textContent = `${picture.width} by ${picture.height} cells, ${walls}% walls.`;
}

/** Shows the map that `convert` makes of the settings. Resolves to its text, or to nothing if cancelled. */
export function askAboutImport(
  fileName: string,
  settings: Node[],
  convert: () => Converted,
): Promise<string | undefined> {
  const dialog = element("import-dialog", HTMLDialogElement);
  const fields = element("import-settings", HTMLElement);
  let converted = convert();
  element("import-heading", HTMLElement).textContent = `Import ${fileName}`;
  fields.replaceChildren(...settings);
  fields.oninput = () => {
    preview((converted = convert()));
  };
  preview(converted);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "import" && "text" in converted ? converted.text : undefined);
    };
  });
}
