// Scenes whose verdicts are known.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "./planners.mts";

export interface Label {
  file: string;
  status: string;
  /** Of some valid plan, or NaN. */
  knownCost: number;
}

/** Each row of a table without quoted fields, by the names of its columns. */
export function readCsv(file: string): Record<string, string>[] {
  const [heads, ...rows] = readFileSync(file, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(heads.map((head, index) => [head, row[index]])));
}

export function labelsIn(folder: string): Label[] {
  return readCsv(join(folder, "labels.csv")).map((row) => ({
    file: join(folder, row.file),
    status: row.status,
    knownCost: Number(row.known_cost) || NaN,
  }));
}

/** How many verdicts are right, unknown and wrong. A wrong one fails the benchmark. */
export function tally(runs: Run[], labels: Label[]): [right: number, unknown: number, wrong: number] {
  const right = runs.filter((run, index) => run.status === labels[index].status).length;
  const unknown = runs.filter((run) => run.status === "unknown").length;
  if (right + unknown < runs.length) process.exitCode = 1;
  return [right, unknown, runs.length - right - unknown];
}
