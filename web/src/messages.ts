// What passes between the page, the workers and the modules. docs/command-line.md describes the JSON.

export interface Problem {
  severity: "error" | "warning" | "hint";
  line: number;
  /** From 1, in code points, as is the length. */
  column: number;
  length: number;
  cause: string;
  fix: string;
}

export type Diagnosis = { diagnostics: Problem[] } & (
  { status: "valid"; title: string } | { status: "error"; summary: string }
);

export interface Verdict {
  status: "solved" | "infeasible" | "unknown" | "error";
  summary: string;
}

export interface Undecided {
  tried?: string;
  budget_ended?: boolean;
}

export interface Patch {
  caption: string;
  rows: number[][];
}

export interface Fix {
  summary: string;
  scenario: string;
  plan: object;
}

export interface Explanation {
  conflict: number[];
  conflict_rules: string[];
  conflict_minimal: boolean;
  reason: string;
  picture?: { have: Patch; need: Patch };
  fixes: Fix[];
  closest?: { broken: number[] };
  explained_fully: boolean;
}

/** A text and the planner's JSON for it. */
export interface Exchange {
  text: string;
  reply: string;
}

export type Job =
  | { kind: "plan"; text: string; earlier?: Exchange; effort?: number }
  | { kind: "explain"; text: string; effort: number }
  | { kind: "improve"; solved: Exchange }
  | { kind: "whereabouts"; text: string; unit: number; lastTick: number };

/** src/service/run_news.hpp describes it. The page only passes it on. */
export type RunRequest = object;

export type LiveJob =
  /** Without a text it is for the one before. */
  { kind: "run"; text?: string; request: RunRequest } | { kind: "simulate"; text: string; lastTick?: number };

export type LiveReply =
  /** There are no bytes while the run is catching up. */
  { kind: "news"; bytes?: Uint8Array } | { kind: "json"; json: string } | { kind: "failure"; cause: string };

export interface PlanRequest {
  /** The compiled planner, so that a fresh worker need not fetch or compile it again. */
  code: WebAssembly.Module;
  job: Job;
}

export type PlanReply =
  | { kind: "progress"; share: number }
  | { kind: "answer"; verdict: Verdict; json: string }
  | { kind: "whereabouts"; numbers: Int32Array }
  | { kind: "failure"; cause: string };
