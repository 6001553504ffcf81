// This build of the command beside another.
import type { Run } from "./planners.mts";
import { figure, mean, medianAndMost, printHeading, printRow, ratio } from "./tables.mts";

export interface Pair {
  ours: Run;
  baseline: Run;
}

function summary(runs: Run[]): (string | number)[] {
  return [
    runs.filter(({ status }) => status === "solved").length,
    ...medianAndMost(runs.map((run) => run.ms)),
    figure(Math.max(...runs.map((run) => run.megabytes))),
  ];
}

/** Costs are compared on the scenes that both solve. */
export function printBaseline(heading: string, sets: [name: string, pairs: Pair[]][]): void {
  const columns = ["Median", "Worst", "Peak memory"];
  printHeading(
    heading,
    "Solved",
    ...columns,
    "Baseline: solved",
    ...columns,
    "Cost / baseline's, mean",
    "Most",
  );
  for (const [name, pairs] of sets) {
    const costs = pairs.map(({ ours, baseline }) => ours.cost / baseline.cost).filter(Number.isFinite);
    printRow(
      name,
      ...summary(pairs.map(({ ours }) => ours)),
      ...summary(pairs.map(({ baseline }) => baseline)),
      ...[mean(costs), Math.max(...costs)].map(ratio),
    );
  }
}
