import { make } from "./dom.ts";

/** Saves a file that is named after the title. */
export function download(title: string, extension: string, content: BlobPart, type: string): void {
  const stem = title
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(0, 80)
    .replaceAll(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: `${stem || "scene"}.${extension}` }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
