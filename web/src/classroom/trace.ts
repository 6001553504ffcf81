// What a search did, in one shape for all methods. A cell is `y * width + x`, and -1 is none.

/** How a kind of mark or line is drawn. */
export type Role =
  // Areas, which fill their cells.
  | "visited"
  | "frontier"
  | "candidate"
  | "possible"
  | "removed"
  | "learned"
  // Signs on top of them.
  | "jump"
  | "current"
  | "goal"
  | "refused"
  | "unit"
  // Lines.
  | "ray"
  | "trail"
  | "path";

export interface Kind {
  label: string;
  role: Role;
}

/** Columns with one entry for each step. Step 0 is the start, and the last one states the outcome. */
export interface Steps {
  /** One plain line. */
  captions: string[];
  /** An index into `stages`. */
  stage: Int32Array;
  /** Step i makes the changes from `changesEnd[i - 1]` (or 0) up to `changesEnd[i]`. */
  changesEnd: Int32Array;
  /** So far, by the search's own count. */
  expansions: Int32Array;
  /** The cell that the caption is about, or -1. */
  cell: Int32Array;
  /** The unit that it is about, by its place among the scenario's units, or -1. */
  unit: Int32Array;
  /** The scene's tick that it shows, or -1 if the method knows no time. */
  tick: Int32Array;
}

/** Columns with one entry for each change, which is the whole new state of one cell. Cells start blank. */
export interface Changes {
  cell: Int32Array;
  /** Bit k is set if the cell bears `legend[k]`. Later kinds are drawn over earlier ones. */
  marks: Int32Array;
  /** Where its arrow points: the cell that it was reached from, which after a jump is not a neighbour. */
  parent: Int32Array;
  /** `valueNames.length` numbers for each change, NaN where the cell has none. */
  values: Float32Array;
  /** The same cell's previous change, or -1: what stepping back restores. */
  previous: Int32Array;
}

/** Columns with one entry for each line through the centres of cells. */
export interface Lines {
  /** An index into `legend`. */
  kind: Int32Array;
  /** Whose path it is, or -1. */
  unit: Int32Array;
  /** It is shown at the steps with `from <= step < until`. */
  from: Int32Array;
  until: Int32Array;
  /** Line i runs through `cells` from `cellsEnd[i - 1]` (or 0) up to `cellsEnd[i]`. */
  cellsEnd: Int32Array;
  cells: Int32Array;
}

export interface Totals {
  /** The search's own count. */
  expansions: number;
  /** What it counts: "expansions", or "narrowings" for propagation. */
  counted: string;
  /** Of a run without the listener. */
  milliseconds: number;
  /** Null if it found no path or plan. */
  cost: number | null;
  /** What the cost is in: "steps" for one unit's search, "s" for a plan. */
  costUnit: string;
  /** The memory bound was reached, so the last step skips to the outcome. The totals are still whole. */
  cut: boolean;
}

export interface Trace {
  /** Such as "A*, 8 directions". */
  title: string;
  /** What the student should know about the whole run, such as that JPS does not apply here. Often empty. */
  note: string;
  width: number;
  height: number;
  /** At most 31 kinds, of marks and of lines. */
  legend: Kind[];
  /** Such as g, h and f. The last is the one to print in a cell that has room for only one. May be empty. */
  valueNames: string[];
  stages: string[];
  steps: Steps;
  changes: Changes;
  lines: Lines;
  totals: Totals;
}

export type Traced = Trace | { error: string };

/** One of its options may follow the method's id after a dot. The first has an empty id and is the default. */
export interface MethodSetting {
  label: string;
  options: { id: string; label: string }[];
}

export interface Method {
  id: string;
  label: string;
  settings: MethodSetting[];
}
