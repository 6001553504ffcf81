// Scenes that are easy for a person, and that one word sets apart from those which a crowd planner takes.
import { native } from "./planners.mts";
import { inTurn } from "./rounds.mts";
import { scratchFile } from "./scratch.mts";
import { figure, printHeading, printMachine, printRow } from "./tables.mts";
import { dice, lines, open } from "./texts.mts";

const ROUNDS = 3;
const names = (count: number, first = 0): string =>
  Array.from({ length: count }, (_, n) => `u${first + n}`).join(", ");

/** Random cells, at least 2 apart. */
function scattered(count: number, side: number, seed: number): string[] {
  const roll = dice(seed);
  const cells = new Set<string>();
  while (cells.size < count) cells.add(`${2 * roll(side / 2)},${2 * roll(side / 2)}`);
  return [...cells];
}

/** With a `goalSeed` of 1, each unit starts on its goal. */
function errands(units: number, side: number, when: string, goalSeed = 2): string {
  const [starts, goals] = [1, goalSeed].map((seed) => scattered(units, side, seed));
  return open(side) + lines(units, (n) => `unit u${n} ${starts[n]}\nu${n}: reach ${goals[n]} ${when}`);
}

/** Squads start in rows at the top. Each leader's goal is far below, and half a row of squads to one side. */
function squad(index: number): string {
  const [column, y] = [index % 20, 8 * Math.floor(index / 20)];
  const first = 5 * index;
  return [
    lines(5, (n) => `unit u${first + n} ${12 * column + (n % 3)},${y + Math.floor(n / 3)}`),
    `${names(5, first)}: together distance[0,4]\n`,
    `u${first}: reach ${12 * ((column + 10) % 20)},${y + 170} time end`,
  ].join("");
}

const SCENES: Record<string, () => string> = {
  "One unit crosses 1,000 by 1,000, `for 1`": () => `${open(1000)}unit a 0,0\na: reach 999,999 for 1\n`,
  "Two tied units take 40 steps in a corner of 3,200 by 3,200": () =>
    `${open(3200)}unit a 1,0\nunit b 0,0\na: reach 21,20\nb: follow a distance[1,3]\n`,
  "100 units on 100 by 100 each reach a cell `for 2`": () => errands(100, 100, "for 2"),
  "100 units on 100 by 100 keep 2 apart": () =>
    `${errands(100, 100, "time end")}${names(100)}: avoid distance[2,inf]\n`,
  "1,000 units on 256 by 256 need not move, `for 2`": () => errands(1000, 256, "for 2", 1),
  "200 squads of 5 on 256 by 256 each stay together": () => open(256) + lines(200, squad),
};

printMachine(`Times in ms, medians of ${ROUNDS}; memory in MB.`);
printHeading("Scene", "Verdict", "Time", "Whole process", "Peak memory");
for (const [name, text] of Object.entries(SCENES)) {
  const file = scratchFile("cliff.pincer", text());
  const [run] = inTurn([() => native(file)], ROUNDS);
  // Every one has a plan.
  if (run.status !== "solved" && run.status !== "unknown") process.exitCode = 1;
  printRow(name, run.status, ...[run.ms, run.wholeMs, run.megabytes].map(figure));
}
