import { reportFailure } from "../toast.ts";
import type { Workbench } from "../workbench.ts";
import { Activities } from "./activities.ts";

/** Lessons and activities on the workbench. It is fetched when a link or the user first asks for one. */
export class Classroom {
  readonly #activities: Activities;

  constructor(workbench: Workbench) {
    this.#activities = new Activities(workbench, () => {
      workbench.keeper.notePlan();
    });
  }

  get pairs(): string {
    return this.#activities.current?.pairs ?? "";
  }

  /** The link's scene is open. */
  follow(fragment: string): void {
    reportFailure(this.#activities.open(new URLSearchParams(fragment.slice(1)), false));
  }

  leaveScene(): void {
    this.#activities.close();
  }

  refresh(): void {
    this.#activities.current?.refresh();
  }
}
