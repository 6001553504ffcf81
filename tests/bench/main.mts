// Prints the tables of docs/benchmarks.md. Run from the project's root, on an idle machine.
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { printReplanning, printScaling } from "./changes.mts";
import { printExplaining } from "./explaining.mts";
import { printPage } from "./page.mts";
import { native, oracle, type Run, wasm } from "./planners.mts";
import { figure, mean, median, printHeading, printRow } from "./tables.mts";

const { values, positionals } = parseArgs({
  options: {
    oracle: { type: "string", default: "../shared/tools/sat_oracle.py" },
    "no-oracle": { type: "boolean" },
  },
  allowPositionals: true,
});
const folders =
  positionals.length > 0 ? positionals : ["paper-a", "paper-b", "squad"].map((set) => `tests/corpus/${set}`);

function labelsIn(folder: string): { file: string; status: string }[] {
  const rows = readFileSync(`${folder}/labels.csv`, "utf8").trim().split(/\r?\n/).slice(1);
  return rows.map((row) => row.split(",")).map(([file, status]) => ({ file: `${folder}/${file}`, status }));
}

const isSquad = (folder: string): boolean => basename(folder) === "squad";
const times = (runs: Run[]): number[] => runs.map((run) => run.ms);
const ratios: (string | number)[][] = [];

console.log(`${cpus()[0].model}, Node ${process.version}. Times in ms, memory in MB.`);
printHeading("Set", "Planner", "Right", "Unknown", "Wrong", "Best", "Median", "Mean", "Worst", "Peak memory");
for (const folder of folders) {
  const labels = labelsIn(folder);
  const measure = (name: string, plan: (file: string) => Run): Run[] => {
    const runs = labels.map(({ file }) => plan(file));
    const right = runs.filter((run, index) => run.status === labels[index].status).length;
    const unknown = runs.filter((run) => run.status === "unknown").length;
    if (right + unknown < runs.length) process.exitCode = 1;
    const ms = times(runs);
    const figures = [
      Math.min(...ms),
      median(ms),
      mean(ms),
      Math.max(...ms),
      Math.max(...runs.map((run) => run.megabytes)),
    ];
    printRow(basename(folder), name, right, unknown, runs.length - right - unknown, ...figures.map(figure));
    return runs;
  };
  const ours = times(measure("Pincer", native));
  const inWasm = await wasm();
  // A first pass lets the engine compile the module properly, as it soon has in a page.
  for (const { file } of labels) inWasm(file);
  const theirs = times(measure("Pincer, wasm", inWasm));
  measure("The paper's method", (file) => native(file, "--planner", "paper", "--time-limit", "2"));
  // The direct encoding of a squad is too large to be of use.
  const useOracle = !values["no-oracle"] && existsSync(values.oracle) && !isSquad(folder);
  const sat = useOracle ? times(measure("CaDiCaL, direct", (file) => oracle(values.oracle, file))) : [];
  ratios.push([
    basename(folder),
    figure(median(sat) / median(ours)),
    figure(mean(sat) / mean(ours)),
    useOracle ? ours.filter((ms, index) => ms > sat[index]).length : "",
    figure(median(theirs) / median(ours)),
  ]);
}
printHeading("Set", "CaDiCaL / Pincer, medians", "Means", "Slower than CaDiCaL", "wasm / native, medians");
for (const row of ratios) printRow(...row);

for (const folder of folders.filter(isSquad)) {
  const files = labelsIn(folder).map(({ file }) => file);
  printReplanning(files);
  printScaling(files);
}
printExplaining(folders.map((folder) => ({ name: basename(folder), labels: labelsIn(folder) })));
await printPage();
