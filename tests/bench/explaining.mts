// How soon a scenario without a plan is explained.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { figure, median, printHeading, printRow } from "./tables.mts";

interface LabelledSet {
  name: string;
  labels: { file: string; status: string }[];
}

/** The set's infeasible scenarios or, if it has none, each with its first deadline cut to a third. */
function troubledTexts({ labels }: LabelledSet): string[] {
  const read = ({ file }): string => readFileSync(file, "utf8");
  const infeasible = labels.filter(({ status }) => status === "infeasible");
  const cut = (text: string): string =>
    text.replace(/(: reach .*)time\[\d+,(\d+)\]/, (_, rule, end) => `${rule}time[0,${Math.floor(end / 3)}]`);
  return infeasible.length > 0 ? infeasible.map(read) : labels.map(read).map(cut);
}

export function printExplaining(sets: LabelledSet[]): void {
  printHeading("Set", "Explained", "First fix, median", "Worst", "Everything, median", "Worst");
  for (const set of sets) {
    const answers = troubledTexts(set)
      .map((input) =>
        spawnSync("build/native/pincer", ["plan", "-", "--json", "--explain"], {
          input,
          encoding: "utf8",
          maxBuffer: 2 ** 30,
        }),
      )
      .map(({ stdout }) => JSON.parse(stdout))
      .filter(({ status }) => status === "infeasible");
    const whole = answers.filter((answer) => answer.conflict_minimal && answer.fixes.length > 0);
    const figures = (field: string): string[] => {
      const times = whole.map((answer) => answer.solve_ms + answer[field]);
      return [figure(median(times)), figure(Math.max(...times))];
    };
    printRow(
      set.name,
      `${whole.length} of ${answers.length}`,
      ...figures("first_fix_ms"),
      ...figures("explain_ms"),
    );
  }
}
