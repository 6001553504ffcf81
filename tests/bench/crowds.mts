// Prints the tables for classic multi-agent instances. Run from the project's root, on an idle machine.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { readCsv } from "./labels.mts";
import { native, PINCER, type Run, wasm } from "./planners.mts";
import { scratch } from "./scratch.mts";
import { figure, geometricMean, mean, median, printHeading, printMachine, printRow } from "./tables.mts";

const USAGE = "Usage: scripts/bench --crowds FOLDER [--peer PATH] [--runs N] [--only TEXT]";
const { values, positionals } = parseArgs({
  options: {
    peer: { type: "string" },
    runs: { type: "string", default: "7" },
    only: { type: "string", default: "" },
  },
  allowPositionals: true,
});
const [folder] = positionals;
const runs = Number(values.runs);
if (positionals.length !== 1 || !Number.isInteger(runs) || runs < 1) {
  console.error(USAGE);
  process.exit(2);
}

interface Instance {
  name: string;
  map: string;
  scen: string;
  agents: string;
  /** The lowest figure in the table's chosen column, or Infinity if it has none. */
  best: number;
}

function instancesIn(table: string, column: string): Instance[] {
  const found = new Map<string, Instance>();
  for (const { map, scen, agents, [column]: cost } of readCsv(join(folder, table))) {
    const key = [map, scen, agents].join();
    const best = Math.min(found.get(key)?.best ?? Infinity, Number(cost) || Infinity);
    const name = `${parse(map).name}, ${agents}`;
    found.set(key, { name, map: join(folder, map), scen: join(folder, scen), agents, best });
  }
  return [...found.values()].filter(({ name }) => name.includes(values.only));
}

const flagsOf = ({ map, scen, agents }: Instance): string[] => [
  "--map",
  map,
  "--scen",
  scen,
  "--agents",
  agents,
];

/** Plans with the flags, and has the exported paths checked. The cost is the checker's, or NaN. */
function checked(instance: Instance, ...flags: string[]): Run {
  const file = join(scratch, "plan.txt");
  const run = native(...flagsOf(instance), "-o", file, ...flags);
  const check = spawnSync(PINCER, ["check", ...flagsOf(instance), file, "--json"], { maxBuffer: 2 ** 30 });
  const valid = run.status === "solved" && check.status === 0;
  if (!valid) process.exitCode = 1;
  return { ...run, cost: valid ? JSON.parse(check.stdout.toString()).cost : NaN };
}

/** lacam0's comp_time includes its distance tables, and is rounded down to whole milliseconds. */
function peerMs(peer: string, { map, scen, agents }: Instance): number {
  const log = join(scratch, "peer.txt");
  const flags = ["--no_dist_table_init", "--log_short", "--time_limit_sec", "60"];
  const done = spawnSync(peer, ["-m", map, "-i", scen, "-N", agents, "-o", log, ...flags]);
  if (done.status !== 0) throw new Error(`${peer} failed on ${scen}: ${done.error ?? done.stderr}`);
  const text = readFileSync(log, "utf8");
  return /^solved=1/m.test(text) ? Number(/^comp_time=(\d+)/m.exec(text)?.[1]) : NaN;
}

/** Under 10 ms a median of whole numbers is too coarse, and the mean of those near it tells more. */
function typical(wholeMs: number[]): number {
  const middle = median(wholeMs);
  return middle < 10 ? mean(wholeMs.filter((ms) => Math.abs(ms - middle) <= 1)) : middle;
}

const solvedMs = (run: Run): number => (run.status === "solved" ? run.ms : NaN);
const whole = (value = NaN): string => (Number.isFinite(value) ? String(value) : "");
const percent = (cost: number, base: number): string =>
  Number.isFinite(cost + base) ? `${((cost / base - 1) * 100).toFixed(2)}%` : "";

async function printSpeed(instances: Instance[]): Promise<void> {
  printHeading(
    "Instance",
    "Pincer",
    "Peer",
    "Peer / Pincer",
    "At least",
    "wasm",
    "wasm / native",
    "wasm memory",
  );
  const ratios = { likely: [] as number[], least: [] as number[] };
  for (const instance of instances) {
    const text = join(scratch, "crowd.pincer");
    spawnSync(PINCER, ["convert", ...flagsOf(instance), "-o", text]);
    const inWasm = await wasm();
    // A first pass lets the engine compile the module properly, as it soon has in a page.
    const { megabytes } = inWasm(text);
    const rounds = Array.from({ length: runs }, () => ({
      ours: solvedMs(native(...flagsOf(instance))),
      peer: values.peer ? peerMs(values.peer, instance) : NaN,
      wasm: solvedMs(inWasm(text)),
    }));
    const ours = median(rounds.map((round) => round.ours));
    const inBrowser = median(rounds.map((round) => round.wasm));
    const least = typical(rounds.map((round) => round.peer));
    const likely = least + 0.5;
    ratios.likely.push(likely / ours);
    ratios.least.push(least / ours);
    const figures = [ours, likely, likely / ours, least / ours, inBrowser, inBrowser / ours, megabytes];
    printRow(instance.name, ...figures.map(figure));
  }
  if (!values.peer) return;
  const means = [ratios.likely, ratios.least].map((each) => figure(geometricMean(each)));
  printRow("Geometric mean", "", "", ...means, "", "", "");
  console.log(
    '\nThe peer rounds down to whole milliseconds, so half of one is added, except for "At least".',
  );
}

function printCosts(instances: Instance[]): void {
  printHeading(
    "Instance",
    "Valid",
    "First cost",
    "After 1 s",
    "Best peer after 1 s",
    "Above it",
    "Lower bound",
    "Peak memory",
  );
  for (const instance of instances) {
    const first = checked(instance);
    const improved = checked(instance, "--improve", "1");
    printRow(
      instance.name,
      Number.isFinite(first.cost + improved.cost) ? "yes" : "NO",
      ...[first.cost, improved.cost, instance.best].map(whole),
      percent(improved.cost, instance.best),
      whole(improved.lowerBound),
      figure(Math.max(first.megabytes, improved.megabytes)),
    );
  }
}

function printGaps(instances: Instance[]): void {
  if (instances.length === 0) return;
  const shares = instances.map((instance) => checked(instance, "--improve", "1").cost / instance.best);
  const worst = Math.max(...shares);
  printHeading("Known optima", "Solved", "Optimal after 1 s", "Mean gap", "Worst gap", "Worst instance");
  printRow(
    instances.length,
    shares.filter(Number.isFinite).length,
    shares.filter((share) => share === 1).length,
    percent(mean(shares), 1),
    percent(worst, 1),
    worst === 1 ? "" : (instances[shares.indexOf(worst)]?.name ?? ""),
  );
}

printMachine(`Times in ms, medians of ${runs}; memory in MB.`);
const instances = instancesIn("peers.csv", "soc_1s");
await printSpeed(instances);
printCosts(instances);
printGaps(instancesIn("reference.csv", "optimal_soc").filter(({ best }) => Number.isFinite(best)));
