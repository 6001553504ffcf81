// Lists scenarios/ for the page, with a thumbnail of each. It needs the native build.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const FIRST = "villager-and-guard";

function pincer(...words: string[]): string {
  return execFileSync("build/native/pincer", words, { encoding: "utf8" }).trim();
}

export function writeGallery(site: string): void {
  mkdirSync(`${site}/gallery`);
  const names = readdirSync("scenarios").map((file) => basename(file, ".pincer"));
  const exhibits = [FIRST, ...names.filter((name) => name !== FIRST)].map((name) => {
    const file = `scenarios/${name}.pincer`;
    const [, title, description] = /^title (.*)\n\/\/ (.*)/m.exec(readFileSync(file, "utf8")) ?? [];
    const picture = `gallery/${name}.svg`;
    pincer("convert", file, "--thumbnail", "-o", `${site}/${picture}`);
    return { title, description, fragment: pincer("link", file), picture };
  });
  writeFileSync(`${site}/gallery.json`, JSON.stringify(exhibits));
}
