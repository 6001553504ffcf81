import { element } from "../dom.ts";
import type { Workbench } from "../workbench.ts";
import type { Activity, Opener } from "./activity.ts";

/** By the link's key. Each is fetched on first use. */
const OPENERS: Record<string, () => Promise<{ open: Opener }>> = {
  // watch: () => import("./watch/watch.ts"),
  // challenge: () => import("./challenge/challenge.ts"),
  // experiment: () => import("./experiment/experiment.ts"),
};

/** Opens and closes the activity that a link's pairs ask for. */
export class Activities {
  current: Activity | undefined;

  readonly #workbench: Workbench;
  readonly #changed: () => void;
  readonly #bar = element("activity", HTMLElement);
  #turn = 0;

  constructor(workbench: Workbench, changed: () => void) {
    this.#workbench = workbench;
    this.#changed = changed;
  }

  async open(pairs: URLSearchParams, inLesson: boolean): Promise<void> {
    this.close();
    const turn = this.#turn;
    const [kind, load] = Object.entries(OPENERS).find(([key]) => pairs.has(key)) ?? [];
    if (!load) return;
    const { open } = await load();
    if (turn !== this.#turn) return;
    document.body.dataset["activity"] = kind;
    this.#bar.hidden = false;
    const leave = (): void => {
      this.close();
      this.#changed();
    };
    const setting = { workbench: this.#workbench, pairs, bar: this.#bar, inLesson };
    this.current = open({ ...setting, changed: this.#changed, leave });
    this.#changed();
  }

  close(): void {
    ++this.#turn;
    this.current?.close();
    this.current = undefined;
    this.#bar.replaceChildren();
    this.#bar.hidden = true;
    delete document.body.dataset["activity"];
  }
}
