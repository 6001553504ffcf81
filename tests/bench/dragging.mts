// What the page waits for while a unit is dragged: the whole request to the module, text in and reply out.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { WasmPlanner, WasmRun } from "./planners.mts";
import { inTurn } from "./rounds.mts";
import { figure, median, medianAndMost, printHeading, printRow, worstOf } from "./tables.mts";
import { nudged, sizeOf } from "./texts.mts";

const SIDE = 256;
const MOVES = 6;
const FRAME_MS = 1000 / 60;

/** The first text that the planner does not refuse or disprove, which is where a user would drag to. */
function firstOpen(texts: string[], plan: (text: string) => WasmRun): string | undefined {
  return texts.find((text) => ["solved", "unknown"].includes(plan(text).status));
}

/** Moves the first planned unit, to new cells while it can. It stops at a move that is left undecided. */
function drag(planner: WasmPlanner, start: WasmRun, rounds: number): WasmRun[] {
  const [, unit] = /^unit (\S+) (?!.*route)/m.exec(start.text);
  const runs = [start];
  while (runs.length <= MOVES && runs.at(-1).status === "solved") {
    const earlier = runs.at(-1);
    const lastVisit = (text: string): number => runs.findLastIndex((run) => run.text === text);
    const texts = nudged(earlier.text, unit).toSorted((a, b) => lastVisit(a) - lastVisit(b));
    const moved = firstOpen(texts, (text) => planner(text, earlier));
    if (moved === undefined) break;
    runs.push(...inTurn([() => planner(moved, earlier)], rounds));
  }
  return runs.slice(1);
}

/** Takes the scenes whose maps are about 256 by 256. */
export function printDragging(planner: WasmPlanner, files: string[], rounds: number): void {
  const scenes = files
    .map((file) => ({ name: basename(file, ".pincer"), text: readFileSync(file, "utf8") }))
    .filter(({ text }) => sizeOf(text).every((side) => Math.abs(side - SIDE) <= SIDE / 10))
    .map(({ name, text }) => ({ name, start: inTurn([() => planner(text)], rounds)[0] }));
  if (scenes.length === 0) return;
  const moves = scenes.flatMap(({ name, start }) =>
    drag(planner, start, rounds).map((run) => ({ name, ...run })),
  );
  const times = moves.map((move) => move.wholeMs);
  printHeading(
    "Scenes dragged in",
    "Moves solved",
    "Afresh, median",
    "Replanned, median",
    "Worst",
    "Within a frame",
    "Worst scene",
  );
  printRow(
    scenes.length,
    `${moves.filter(({ status }) => status === "solved").length} of ${moves.length}`,
    figure(median(scenes.map(({ start }) => start.wholeMs))),
    ...medianAndMost(times),
    times.filter((ms) => ms <= FRAME_MS).length,
    worstOf(moves, times),
  );
}
