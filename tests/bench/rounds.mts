// Repeated runs, so that no figure rests on one moment of a noisy machine.
import type { Run } from "./planners.mts";
import { median } from "./tables.mts";

export const RUNS = 5;

/**
 * Runs the contestants in turn, so that a slow spell hits them alike, and gives each one's medians.
 * An undecided run takes seconds and would end the same way again, so it is not repeated.
 */
export function inTurn<R extends Run>(contestants: (() => R)[], rounds = RUNS): R[] {
  const all = contestants.map((run) => [run()]);
  for (let round = 1; round < rounds; ++round) {
    for (const [index, runs] of all.entries()) {
      if (runs[0].status !== "unknown") runs.push(contestants[index]());
    }
  }
  return all.map((runs) => {
    const middle = (field: "ms" | "wholeMs" | "megabytes"): number => median(runs.map((run) => run[field]));
    return { ...runs[0], ms: middle("ms"), wholeMs: middle("wholeMs"), megabytes: middle("megabytes") };
  });
}
