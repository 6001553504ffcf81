// How time and memory respond when a scenario is edited or scaled.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { native, type Run } from "./planners.mts";
import { inTurn, RUNS } from "./rounds.mts";
import { scratchFile } from "./scratch.mts";
import { figure, median, medianAndMost, printHeading, printRow, worstOf } from "./tables.mts";
import { MAP, nudged } from "./texts.mts";

function planText(text: string, ...flags: string[]): Run {
  return native(scratchFile("changed.pincer", text), ...flags);
}

/** Moves the first unit of each squad by one cell, in the first direction that leaves a plan. */
export function printReplanning(files: string[]): void {
  const pairs = files.flatMap((file) => {
    const text = readFileSync(file, "utf8");
    return [...text.matchAll(/^unit (\w+a) /gm)].flatMap(([, unit]) => {
      for (const moved of nudged(text, unit)) {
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

/** Each is given a text, and its ticks to a unit of time. It returns the same text if it does not apply. */
type Scalings = Record<string, (text: string, ticks: number) => string>;

export const LONGER: Scalings = {
  "Ten times the horizon": (text) => text.replace(/^horizon (\d+)$/m, "horizon $10"),
  "Ten times the tick rate": (text, ticks) => `${text.replace(/^ticks \d+$/m, "")}\nticks ${10 * ticks}\n`,
};

export const WIDER: Scalings = {
  "Ten times the cells": (text) =>
    text.replace(MAP, (_, rows) => `map\n${rows.replaceAll(/.+/g, "$&$&").repeat(5)}end`),
};

export function printScaling(files: string[], scalings: Scalings, rounds = RUNS): void {
  printHeading(
    "Change",
    "Decided",
    "Time grows, median",
    "Most",
    "Memory grows, median",
    "Most",
    "Time grows most in",
  );
  const scenes = files.map((file) => ({ file, text: readFileSync(file, "utf8"), ticks: native(file).ticks }));
  for (const [change, scale] of Object.entries(scalings)) {
    const pairs = scenes.flatMap(({ file, text, ticks }) => {
      const larger = scale(text, ticks);
      if (larger === text) return [];
      const [before, after] = inTurn([() => native(file), () => planText(larger)], rounds);
      return [{ name: basename(file, ".pincer"), before, after }];
    });
    const growth = (measure: "ms" | "megabytes"): number[] =>
      pairs.map(({ before, after }) => after[measure] / before[measure]);
    const decided = pairs.filter(({ after }) => ["solved", "infeasible"].includes(after.status)).length;
    printRow(
      change,
      `${decided} of ${pairs.length}`,
      ...medianAndMost(growth("ms")),
      ...medianAndMost(growth("megabytes")),
      worstOf(pairs, growth("ms")),
    );
  }
}
