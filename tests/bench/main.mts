// Prints the tables of docs/benchmarks.md. Run from the project's root, on an idle machine.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { type Pair, printBaseline } from "./baseline.mts";
import { printCadical } from "./cadical.mts";
import { LONGER, printReplanning, printScaling, WIDER } from "./changes.mts";
import { printExplaining } from "./explaining.mts";
import { type Label, labelsIn, tally } from "./labels.mts";
import { printPage } from "./page.mts";
import { native, nativeBy, type Run, wasm } from "./planners.mts";
import { inTurn } from "./rounds.mts";
import { figure, mean, median, printHeading, printMachine, printRow } from "./tables.mts";

const { values, positionals } = parseArgs({
  options: {
    oracle: { type: "string", default: "../shared/tools/sat_oracle.py" },
    baseline: { type: "string" },
    "no-oracle": { type: "boolean" },
  },
  allowPositionals: true,
});
/** Most of their scenes have no horizon, which the paper's method and the direct encoding need. */
const PLAIN = ["plain", "obvious"];
const folders =
  positionals.length > 0
    ? positionals
    : ["paper-a", "paper-b", "squad", ...PLAIN].map((set) => `tests/corpus/${set}`);
const sets = folders.map((folder) => ({ name: basename(folder), labels: labelsIn(folder) }));

const isSquad = ({ name }: { name: string }): boolean => name === "squad";
const times = (runs: Run[]): number[] => runs.map((run) => run.ms);
const ratios: (string | number)[][] = [];

function besideBaseline({ file }: Label): Pair {
  const [ours, baseline] = inTurn([() => native(file), () => nativeBy(values.baseline, file)]);
  return { ours, baseline };
}

printMachine("Times in ms, memory in MB.");
printHeading("Set", "Planner", "Right", "Unknown", "Wrong", "Best", "Median", "Mean", "Worst", "Peak memory");
for (const { name: set, labels } of sets) {
  const measure = (name: string, plan: (file: string) => Run): Run[] => {
    const runs = labels.map(({ file }) => plan(file));
    const ms = times(runs);
    const figures = [
      Math.min(...ms),
      median(ms),
      mean(ms),
      Math.max(...ms),
      Math.max(...runs.map((run) => run.megabytes)),
    ];
    printRow(set, name, ...tally(runs, labels), ...figures.map(figure));
    return runs;
  };
  const ours = times(measure("Pincer", native));
  const inWasm = await wasm();
  // A first pass lets the engine compile the module properly, as it soon has in a page.
  for (const { file } of labels) inWasm(file);
  const theirs = times(measure("Pincer, wasm", inWasm));
  if (!PLAIN.includes(set))
    measure("The paper's method", (file) => native(file, "--planner", "paper", "--time-limit", "2"));
  ratios.push([set, figure(median(theirs) / median(ours))]);
}
printHeading("Set", "wasm / native, medians");
for (const row of ratios) printRow(...row);

if (values.baseline)
  printBaseline(
    "Set",
    sets.map(({ name, labels }) => [name, labels.map(besideBaseline)]),
  );
if (!values["no-oracle"] && existsSync(values.oracle)) {
  // The direct encoding of a squad is too large to be of use.
  printCadical(
    values.oracle,
    sets.filter((set) => !isSquad(set) && !PLAIN.includes(set.name)),
  );
}
for (const { labels } of sets.filter(isSquad)) {
  const files = labels.map(({ file }) => file);
  printReplanning(files);
  printScaling(files, { ...LONGER, ...WIDER });
}
printExplaining(sets);
await printPage();
