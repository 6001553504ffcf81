// How time and memory respond when a scenario is edited or scaled.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { native, type Run } from "./planners.mts";
import { figure, median, printHeading, printRow } from "./tables.mts";

function planText(text: string, ...flags: string[]): Run {
  const folder = mkdtempSync(`${tmpdir()}/pincer-`);
  writeFileSync(`${folder}/changed.pincer`, text);
  const run = native(`${folder}/changed.pincer`, ...flags);
  rmSync(folder, { recursive: true });
  return run;
}

/** Moves the first unit of each squad by one cell, in the first direction that leaves a plan. */
export function printReplanning(files: string[]): void {
  const pairs = files.flatMap((file) => {
    const text = readFileSync(file, "utf8");
    return [...text.matchAll(/^(unit \w+a) (\d+),(\d+)/gm)].flatMap(([line, unit, x, y]) => {
      for (const [dx, dy] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]) {
        const moved = text.replace(line, `${unit} ${Number(x) + dx},${Number(y) + dy}`);
        const afresh = planText(moved);
        if (afresh.status === "solved") return [[afresh.ms, planText(moved, "--before", file).ms]];
      }
      return [];
    });
  });
  const gains = pairs.map(([afresh, kept]) => afresh / kept);
  printHeading(
    "Edits",
    "Afresh, median",
    "Replanned, median",
    "Times faster, median",
    "At least 5 times",
    "Least",
  );
  printRow(
    pairs.length,
    figure(median(pairs.map(([afresh]) => afresh))),
    figure(median(pairs.map(([, kept]) => kept))),
    figure(median(gains)),
    gains.filter((gain) => gain >= 5).length,
    figure(Math.min(...gains)),
  );
}

const SCALINGS: Record<string, (text: string) => string> = {
  "Ten times the horizon": (text) => text.replace(/^horizon (\d+)$/m, "horizon $10"),
  "Ten times the tick rate": (text) => text.replace(/^ticks (\d+)$/m, "ticks $10"),
  "Ten times the cells": (text) => {
    const [block, rows] = /^map\n([^]*?)^end$/m.exec(text);
    return text.replace(block, `map\n${rows.replaceAll(/.+/g, "$&$&").repeat(5)}end`);
  },
};

export function printScaling(files: string[]): void {
  printHeading("Change", "Decided", "Time grows, median", "Most", "Memory grows, median", "Most");
  for (const [name, scale] of Object.entries(SCALINGS)) {
    const pairs = files.map((file) => [native(file), planText(scale(readFileSync(file, "utf8")))]);
    const growth = (measure: "ms" | "megabytes"): string[] => {
      const ratios = pairs.map(([before, after]) => after[measure] / before[measure]);
      return [figure(median(ratios)), figure(Math.max(...ratios))];
    };
    const decided = pairs.filter(
      ([, after]) => after.status === "solved" || after.status === "infeasible",
    ).length;
    printRow(name, `${decided} of ${files.length}`, ...growth("ms"), ...growth("megabytes"));
  }
}
