// Lists scenarios/ for the page, with a thumbnail of each. It needs the native build.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const FIRST = [
  "museum-heist",
  "murder-at-the-market",
  "overwatch",
  "backstab",
  "stake-out",
  "villager-and-guard",
];
const LIVE = "live/";

function pincer(...words: string[]): string {
  return execFileSync("build/native/pincer", words, { encoding: "utf8" }).trim();
}

/** The scenes directly in a folder of scenarios/, without their extension. */
function namesIn(folder: string): string[] {
  const files = existsSync(`scenarios/${folder}`) ? readdirSync(`scenarios/${folder}`) : [];
  return files.filter((file) => file.endsWith(".pincer")).map((file) => folder + basename(file, ".pincer"));
}

export function writeGallery(site: string): void {
  mkdirSync(`${site}/gallery/${LIVE}`, { recursive: true });
  const entries = [...new Set([...FIRST, ...namesIn(""), ...namesIn(LIVE)])].map((name) => {
    const file = `scenarios/${name}.pincer`;
    const [, title, description] = /^title (.*)\n\/\/ (.*)/m.exec(readFileSync(file, "utf8")) ?? [];
    const picture = `gallery/${name}.svg`;
    const live = name.startsWith(LIVE);
    pincer("convert", file, "--thumbnail", "-o", `${site}/${picture}`);
    return { title, description, fragment: pincer("link", file) + (live ? "&mode=live" : ""), picture, live };
  });
  writeFileSync(`${site}/gallery.json`, JSON.stringify(entries));
}

/** In the order of their files' names. `pincer link` refuses one that has an error. */
export function writeLessons(site: string): void {
  const lessons = readdirSync("scenarios/lessons")
    .sort()
    .map((name) => {
      const file = `scenarios/lessons/${name}`;
      const [, title, summary] = /^# (.*)\s+(.*)/m.exec(readFileSync(file, "utf8")) ?? [];
      return { title, summary, fragment: pincer("link", file) };
    });
  writeFileSync(`${site}/lessons.json`, JSON.stringify(lessons));
}
