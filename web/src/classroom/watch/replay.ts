import type { Trace } from "pincer:tutor";

export interface Line {
  kind: number;
  unit: number;
  cells: Int32Array;
}

/** A trace as it stands at one step. Moving costs only the changes in between. */
export class Replay {
  readonly trace: Trace;
  step = 0;
  /** For each cell, the change that gave it its state, or -1. */
  readonly #latest: Int32Array;
  #applied = 0;

  constructor(trace: Trace, cells: number) {
    this.trace = trace;
    this.#latest = new Int32Array(cells).fill(-1);
  }

  get lastStep(): number {
    return this.trace.steps.captions.length - 1;
  }

  /** Past its end it stays there. */
  seek(step: number): void {
    const { cell, previous } = this.trace.changes;
    this.step = Math.min(step, this.lastStep);
    const end = this.now("changesEnd");
    for (; this.#applied < end; ++this.#applied) this.#latest[cell[this.#applied] ?? 0] = this.#applied;
    while (this.#applied > end) this.#latest[cell[--this.#applied] ?? 0] = previous[this.#applied] ?? -1;
  }

  now(column: Exclude<keyof Trace["steps"], "captions">): number {
    return this.trace.steps[column][this.step] ?? -1;
  }

  marksAt(cell: number): number {
    const change = this.#latest[cell] ?? -1;
    return change < 0 ? 0 : (this.trace.changes.marks[change] ?? 0);
  }

  parentOf(cell: number): number {
    return this.trace.changes.parent[this.#latest[cell] ?? -1] ?? -1;
  }

  /** In the order of the trace's `valueNames`, with -1 for none. */
  valuesAt(cell: number): number[] {
    const change = this.#latest[cell] ?? -1;
    const { length } = this.trace.valueNames;
    return change < 0 ? [] : [...this.trace.changes.values.subarray(change * length, (change + 1) * length)];
  }

  lines(): Line[] {
    const { kind, unit, from, until, cellsEnd, cells } = this.trace.lines;
    const shown: Line[] = [];
    for (let line = 0; (from[line] ?? Infinity) <= this.step; ++line) {
      if (this.step >= (until[line] ?? 0)) continue;
      shown.push({
        kind: kind[line] ?? 0,
        unit: unit[line] ?? -1,
        cells: cells.subarray(cellsEnd[line - 1] ?? 0, cellsEnd[line]),
      });
    }
    return shown;
  }

  /** Whether this step begins a run of steps of one stage. */
  beginsStage(step: number): boolean {
    const { stage } = this.trace.steps;
    return stage[step] !== stage[step - 1];
  }

  /** The steps that begin a run of that stage. */
  startsOf(stage: number): number[] {
    return [...this.trace.steps.stage.keys()].filter(
      (step) => this.trace.steps.stage[step] === stage && this.beginsStage(step),
    );
  }
}
