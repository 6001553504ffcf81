import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";

const COMPILED_IN = "build/wasm/licences";

/** Pincer's licence and those of everything in the site, given the files that went into the bundle. */
export function collectNotices(bundledFiles: string[]): string {
  const licences: [name: string, file: string][] = [["Pincer", "LICENSE"]];
  for (const file of readdirSync(COMPILED_IN))
    licences.push([basename(file, ".txt"), `${COMPILED_IN}/${file}`]);

  const packages = new Set(
    bundledFiles.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  for (const folder of [...packages].sort()) {
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    if (files.length === 0) throw new Error(`${folder} has no licence file to ship.`);
    for (const file of files) licences.push([folder.replace(/.*node_modules\//, ""), `${folder}/${file}`]);
  }
  const rule = "=".repeat(72);
  // The byte-order mark tells browsers the encoding, which plain servers leave out.
  return (
    "\uFEFF" +
    licences
      .map(([name, file]) => `${rule}\n${name}\n${rule}\n\n${readFileSync(file, "utf8").trim()}\n\n`)
      .join("")
  );
}
