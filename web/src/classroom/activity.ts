import type { Workbench } from "../workbench.ts";

/** What a lesson's task can ask about an activity. */
export interface Standing {
  /** Of each search that is watched, at its end. */
  expansions?: number[];
  /** Of the paths that the student has drawn. */
  attempt?: { valid: boolean; cost: number; plannerCost?: number };
}

/** Something that a class does with the open scene. There is one at a time, and a link can open it. */
export interface Activity {
  /** The `&key=value` pairs that open it as it stands. */
  readonly pairs: string;
  readonly standing: Standing;
  /** The scene's text has changed, or its plan has come. */
  refresh(): void;
  /** For a clicker. Returns false if there is nothing further in that direction. */
  advance?(by: 1 | -1): boolean;
  close(): void;
}

export interface Setting {
  workbench: Workbench;
  pairs: URLSearchParams;
  /** Its own strip under the stage. */
  bar: HTMLElement;
  /** Whether a lesson has opened it, and so decides what is shown and when it ends. */
  inLesson: boolean;
  /** To be called when its pairs or its standing have changed. */
  changed(): void;
  /** To be called when the user ends it. */
  leave(): void;
}

export type Opener = (setting: Setting) => Activity;
