// Prints the tables of docs/limits.md: what a refusal costs, and how the cost grows below the limits.
import { deflateSync } from "node:zlib";
import { PINCER, weighed } from "./planners.mts";
import { scratchFile as file } from "./scratch.mts";
import { figure, median, printHeading, printRow } from "./tables.mts";
import { crossing, floor, lines, open } from "./texts.mts";

const MB = 2 ** 20;
const RUNS = 3;

const movingAi = (side: number, rows: number): string =>
  `type octile\nheight ${side}\nwidth ${side}\nmap\n${floor(side, rows)}`;
const tiled = (width: number, layers: string): string =>
  `{"height":2000,"layers":[${layers}],"type":"map","width":${width}}`;

const planning = (text: string): string[] => ["plan", file("scene.pincer", text)];
const converting = (name: string, text: string): string[] => ["convert", file(name, text), "--to", "pincer"];
const ONE = `${open(9, 4000)}unit a 0,0\narea all rect 0,0 0,3999\n`;
const checking = (name: string, text: string): string[] => [
  "check",
  file("one.pincer", ONE),
  file(name, text),
];

const REFUSALS: Record<string, () => string[]> = {
  "100 MB of text": () => planning(floor(999, 100_000)),
  "A link that inflates to 500 MB": () =>
    planning(`#s=${deflateSync(Buffer.alloc(500 * MB, ".")).toString("base64url")}`),
  "One line of 19 MB": () => planning("a ".repeat(9.5 * MB)),
  "19 million lines": () => planning("\n".repeat(19 * MB)),
  "A map of 4,097 by 4,097": () => planning(open(4097)),
  "10,001 units": () => planning(open(200) + lines(10_001, (n) => `unit u${n} ${n % 200},${(n / 200) | 0}`)),
  "50,001 rules": () => planning(ONE + "a: stay all\n".repeat(50_001)),
  "1,000 orders for an area of 4,000 rows": () => planning(ONE + "a: go all\n".repeat(1000)),
  "A horizon of 2,000,000": () => planning(`horizon 2000000\n${ONE}`),
  "A `.map` 5,000 wide": () => converting("wide.map", movingAi(5000, 3900)),
  "A `.scen` of 400,000 rows": () => {
    const scen = file("long.scen", `version 1\n${"0 a.map 9 9 0 0 1 1 2\n".repeat(400_000)}`);
    return ["plan", "--map", file("a.map", movingAi(9, 9)), "--scen", scen];
  },
  "A solution of 10,001 agents": () =>
    checking(
      "many.txt",
      lines(10_001, (n) => `Agent ${n}: (0,0)->`),
    ),
  "A plan nested 5 million deep": () => checking("deep.json", `{"paths":${"[".repeat(5e6)}`),
  "A Tiled map 5,000 wide, in 20 MB": () =>
    converting("wide.tmj", tiled(5000, `{"data":[${"1,".repeat(1e7 - 1)}1],"type":"tilelayer"}`)),
  "Tiled groups 10,000 deep": () =>
    converting("deep.tmj", tiled(9, '{"type":"group","layers":['.repeat(1e4) + "]}".repeat(1e4))),
};

const shunning = (n: number): string =>
  `area z${n} rect ${20 + (n % 44)},${n % 59} 63,${n % 61}\nu${n % 8}: avoid z${n}`;

/** Each is given 1 for its usual size, and then 10. */
const GROWTHS: Record<string, (times: number) => string[]> = {
  "Cells, from 648 by 648 to 2,048 by 2,048": (times) =>
    planning(crossing(8, times > 1 ? 2048 : 648, 200, "time[0,250]")),
  "Units, from 500": (times) => planning(crossing(500 * times, 256, 100)),
  "Rules, from 500": (times) => planning(crossing(8, 64, 60) + lines(500 * times, shunning)),
  "Ticks, from 1,000": (times) => planning(`horizon ${1000 * times}\n${crossing(8, 64, 60, "time[70,inf]")}`),
  "Units in live mode, from 500": (times) => [
    "simulate",
    file("live.pincer", crossing(500 * times, 256, 100, "").replaceAll(": reach", ": go")),
  ],
};

function measure(words: string[], code: number): string[] {
  const runs = Array.from({ length: RUNS }, () => weighed(PINCER, ...words));
  const odd = runs.find((run) => run.code !== code);
  if (odd) throw new Error(`pincer ${words.join(" ")} ended with ${odd.code}: ${odd.errors.slice(0, 500)}`);
  return [median(runs.map((run) => run.ms)), median(runs.map((run) => run.megabytes))].map(figure);
}

printHeading("Refused", "ms", "MB");
for (const [name, command] of Object.entries(REFUSALS)) printRow(name, ...measure(command(), 2));
printHeading("Ten times the", "ms", "MB", "Then ms", "Then MB");
for (const [name, command] of Object.entries(GROWTHS)) {
  printRow(name, ...measure(command(1), 0), ...measure(command(10), 0));
}
