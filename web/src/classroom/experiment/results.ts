// The study's histograms, tables and CSV.
import type { Measurement, Trial } from "pincer:tutor";
import { make } from "../../page/dom.ts";
import { duration } from "../controls.ts";

export interface Case {
  name: "A" | "B";
  rules: string;
  /** The best, mean and worst seconds in Tables 2 and 3 of the paper. */
  published: number[];
  trials: Trial[];
}

const PLANNERS = [
  ["paper", "Paper's method"],
  ["pincer", "Pincer"],
] as const;

/** Between the bins, in milliseconds. The times are too far apart for a linear axis. */
const EDGES = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const FEWEST_BINS = 8;

export function emptyCases(): Case[] {
  return [
    { name: "A", rules: "6 movement and 3 terrain rules", published: [0.18, 0.89, 3.53], trials: [] },
    { name: "B", rules: "3 interaction rules more", published: [1.34, 3.39, 7.72], trials: [] },
  ];
}

function countsOf(measurements: Measurement[]): number[] {
  const bins = measurements.map(({ milliseconds }) => EDGES.filter((edge) => edge <= milliseconds).length);
  return [...EDGES, Infinity].map((_, bin) => bins.filter((each) => each === bin).length);
}

function histogram(trials: Trial[], tallest: number, binCount: number): HTMLElement {
  const counts = PLANNERS.map(([planner]) => countsOf(trials.map((trial) => trial[planner])));
  const bins = [...EDGES.slice(0, binCount - 1), undefined].map((edge, bin) => {
    const bars = PLANNERS.map(([planner], at) => {
      const count = counts[at]?.[bin] ?? 0;
      const bar = make(
        "div",
        { className: `bar ${planner}` },
        make("span", {}, count === 0 ? "" : String(count)),
      );
      bar.style.height = `${(100 * count) / tallest}%`;
      return bar;
    });
    return make(
      "div",
      { className: "bin" },
      ...bars,
      make("span", { className: "edge" }, String(edge ?? "")),
    );
  });
  return make(
    "div",
    {
      className: "histogram",
      role: "img",
      ariaLabel: "Scenarios by planning time. The table has the figures.",
    },
    ...bins,
  );
}

function table({ trials, published }: Case): HTMLElement {
  const row = (label: (Node | string)[], cells: string[]): HTMLElement =>
    make("tr", {}, make("th", { scope: "row" }, ...label), ...cells.map((cell) => make("td", {}, cell)));
  const rows = PLANNERS.map(([planner, label]) => {
    const times = trials.map((trial) => trial[planner].milliseconds);
    const figures = [
      Math.min(...times),
      times.reduce((sum, time) => sum + time, 0) / times.length,
      Math.max(...times),
    ];
    const verdicts = ["solved", "infeasible", "unknown"].map(
      (status) => trials.filter((trial) => trial[planner].status === status).length,
    );
    return row(
      [make("i", { className: planner }), label],
      trials.length === 0 ? Array<string>(6).fill("") : [...figures.map(duration), ...verdicts.map(String)],
    );
  });
  const heads = ["Best", "Mean", "Worst", "Solved", "No plan", "Undecided"].map((head) =>
    make("th", { scope: "col" }, head),
  );
  const then = row(["As published"], [...published.map((seconds) => `${seconds} s`), "", "", ""]);
  then.className = "published";
  return make("table", {}, make("tr", {}, make("td"), ...heads), ...rows, then);
}

export function cardsOf(cases: Case[]): HTMLElement[] {
  // Both have the same axes, so that they can be compared.
  const counts = cases.flatMap(({ trials }) =>
    PLANNERS.map(([planner]) => countsOf(trials.map((trial) => trial[planner]))),
  );
  const tallest = Math.max(1, ...counts.flat());
  const binCount = Math.max(
    FEWEST_BINS,
    ...counts.map((bins) => bins.findLastIndex((count) => count > 0) + 1),
  );
  return cases.map((each) =>
    make(
      "section",
      { ariaLabel: `Case ${each.name}` },
      make("h2", {}, `Case ${each.name} `, make("small", {}, each.rules)),
      histogram(each.trials, tallest, binCount),
      make("p", { className: "axis small" }, "Scenarios by planning time, in milliseconds"),
      table(each),
    ),
  );
}

export function csvOf(cases: Case[], seed: number): string {
  const rows = cases.flatMap(({ name, trials }) =>
    trials.flatMap((trial, index) =>
      PLANNERS.map(([planner]) => {
        const { status, milliseconds, cost, expansions, backtracks } = trial[planner];
        return [
          seed,
          name,
          index + 1,
          trial.bound,
          planner,
          status,
          milliseconds.toFixed(4),
          cost,
          expansions,
          backtracks,
          new URL(trial.fragment, location.href).href.replaceAll(",", "%2C"),
        ];
      }),
    ),
  );
  return [
    "seed,case,trial,time_bound,planner,status,milliseconds,cost,expansions,backtracks,link",
    ...rows.map((row) => row.join(",")),
    "",
  ].join("\r\n");
}
