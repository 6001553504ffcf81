// Pincer against a SAT solver on a direct encoding, with the same span timed on both sides.
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Label, tally } from "./labels.mts";
import { PINCER, type Run, runOf, spawned } from "./planners.mts";
import { inTurn } from "./rounds.mts";
import { scratch, scratchFile } from "./scratch.mts";
import { figure, mean, median, printHeading, printRow } from "./tables.mts";

const ROUNDS = 3;
const VERDICTS = { 10: "solved", 20: "infeasible" };
/** CaDiCaL prints hundredths of a second, so a time may have been rounded up by this much. */
const ROUNDING_MS = 5;

/** The script pipes its formula to `cadical`, so a stand-in of that name can save it. Returns the file. */
function encode(script: string, scene: string): string {
  const formula = join(scratch, "scene.cnf");
  rmSync(formula, { force: true });
  scratchFile("cadical", '#!/bin/sh\ncat >>"$FORMULA"\n', 0o755);
  const env = { ...process.env, FORMULA: formula, PATH: scratch + delimiter + process.env.PATH };
  const done = spawnSync("python3", ["-B", script, scene], { encoding: "utf8", env });
  if (done.status !== 0) throw new Error(`${script} failed on ${scene}.\n${done.error ?? done.stderr}`);
  if (readFileSync(formula, "latin1").lastIndexOf("p cnf") !== 0) {
    throw new Error(`${script} needs several formulas for ${scene}, so no one process decides it.`);
  }
  return formula;
}

function cadical(formula: string): Run {
  const { code, ms } = spawned("cadical", "-q", formula);
  return { status: VERDICTS[code] ?? "unknown", ms: NaN, wholeMs: ms, megabytes: NaN };
}

/** By its own profile, which takes a run of its own because reporting costs time. */
function msAfterParsing(formula: string): number {
  const { out } = spawned("cadical", "--no-witness", "--realtime", formula);
  const seconds = /^c +([\d.]+) +[\d.]+% solve$/m.exec(out)?.[1];
  if (seconds === undefined) throw new Error("CaDiCaL's profile has no line for solving.");
  return 1000 * Number(seconds);
}

/** With nothing to read, `cat` shows what any process costs. */
function duel(script: string, scene: string) {
  const formula = encode(script, scene);
  const [ours, theirs] = inTurn(
    [() => runOf(spawned(PINCER, "plan", scene, "--json")), () => cadical(formula)],
    ROUNDS,
  );
  return { ours, theirs: { ...theirs, ms: msAfterParsing(formula) }, emptyMs: spawned("cat").ms };
}

export function printCadical(script: string, sets: { name: string; labels: Label[] }[]): void {
  if (sets.length === 0) return;
  const results = sets.map((set) => ({ ...set, duels: set.labels.map(({ file }) => duel(script, file)) }));

  printHeading(
    "Whole process",
    "CaDiCaL right",
    "Pincer, median",
    "CaDiCaL, median",
    "CaDiCaL / Pincer, medians",
    "Means",
    "Slower than CaDiCaL",
    "An empty process",
  );
  for (const { name, labels, duels } of results) {
    const [ours, theirs] = ["ours", "theirs"].map((side) => duels.map((each) => each[side].wholeMs));
    const [right] = tally(
      duels.map((each) => each.theirs),
      labels,
    );
    printRow(
      name,
      `${right} of ${labels.length}`,
      ...[median(ours), median(theirs), median(theirs) / median(ours), mean(theirs) / mean(ours)].map(figure),
      ours.filter((ms, index) => ms > theirs[index]).length,
      figure(median(duels.map((each) => each.emptyMs))),
    );
  }

  // A median of such coarse times would say little. CaDiCaL propagates while it parses, which this leaves out.
  printHeading(
    "After parsing",
    "Pincer, mean",
    "CaDiCaL, mean",
    "CaDiCaL / Pincer",
    "At least",
    "CaDiCaL prints zero",
  );
  for (const { name, duels } of results) {
    const ours = mean(duels.map((each) => each.ours.ms));
    const theirs = mean(duels.map((each) => each.theirs.ms));
    const least = mean(duels.map((each) => Math.max(0, each.theirs.ms - ROUNDING_MS)));
    const zeros = duels.filter((each) => each.theirs.ms === 0).length;
    printRow(name, ...[ours, theirs, theirs / ours, least / ours].map(figure), `${zeros} of ${duels.length}`);
  }
}
