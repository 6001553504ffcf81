import type { Converted } from "pincer:converter";
import { make } from "../page/dom.ts";
import { askAboutImport } from "./import-dialog.ts";

const LONGEST_SIDE = 4096;
const MOST_PIXELS = 2 ** 26;
/** A larger picture is first offered at about this many cells a side. */
const USUAL_SIDE = 128;

interface Settings {
  cellSize: number;
  threshold: number;
  invert: boolean;
}

/** Each pixel's grey, on white where it is transparent. */
function greysOf(bitmap: ImageBitmap): Uint8Array {
  const { width, height } = bitmap;
  const context = make("canvas", { width, height }).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot read pictures.");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return new Uint8Array(width * height).map(
    (_, at) => ((data[4 * at] ?? 0) + (data[4 * at + 1] ?? 0) + (data[4 * at + 2] ?? 0)) / 3,
  );
}

function rowsOf(greys: Uint8Array, width: number, { cellSize, threshold, invert }: Settings): string {
  const height = greys.length / width;
  let rows = "";
  for (let top = 0; top < height; top += cellSize) {
    for (let left = 0; left < width; left += cellSize) {
      let excess = 0;
      for (let y = top; y < Math.min(top + cellSize, height); ++y) {
        for (let x = left; x < Math.min(left + cellSize, width); ++x)
          excess += (greys[y * width + x] ?? 0) - threshold;
      }
      rows += excess < 0 !== invert ? "#" : ".";
    }
    rows += "\n";
  }
  return rows;
}

/** A cell is a wall if its pixels are darker than the threshold on average. */
export async function importPicture(file: File): Promise<string | undefined> {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error("This picture is damaged, or in a format that the browser cannot read.");
  });
  const { width, height } = bitmap;
  if (width * height > MOST_PIXELS)
    throw new Error(`It has ${width} by ${height} pixels. Scale it down to 8,192 a side.`);
  const greys = greysOf(bitmap);
  const side = Math.max(width, height);
  const finest = Math.ceil(side / LONGEST_SIDE);
  const threshold = make("input", { type: "range", min: "1", max: "255", value: "128" });
  const cellSize = make("input", {
    type: "number",
    min: String(finest),
    value: String(Math.ceil(side / USUAL_SIDE)),
  });
  const invert = make("input", { type: "checkbox" });
  const title = file.name
    .replace(/\.[^.]*$/, "")
    .replaceAll(/[^\p{L}\p{M}\p{N}_-]+/gu, " ")
    .trim();
  const convert = (): Converted => {
    const settings = {
      cellSize: cellSize.valueAsNumber,
      threshold: threshold.valueAsNumber,
      invert: invert.checked,
    };
    return Number.isInteger(settings.cellSize) && settings.cellSize >= finest
      ? {
          text: `pincer 1\ntitle ${title || "Picture"}\nstyle natural\nmap\n${rowsOf(greys, width, settings)}end\n`,
        }
      : { error: `A cell takes a whole number of pixels, ${finest} or more.` };
  };
  return askAboutImport(
    file.name,
    [
      make("label", {}, "Walls are darker than", threshold),
      make("label", {}, "Pixels a cell", cellSize),
      make("label", {}, invert, "Swap walls and floor"),
      make("p", { className: "small" }, "Transparent pixels count as white."),
    ],
    convert,
  );
}
