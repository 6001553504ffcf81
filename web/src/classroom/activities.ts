import { element } from "../dom.ts";
import { converter } from "../files/converter.ts";
import { setAddress } from "../scenes/keeper.ts";
import type { Workbench } from "../workbench.ts";
import type { Activity, Loader, Setting } from "./activity.ts";
import { Challenge } from "./challenge/challenge.ts";
import { Experiment } from "./experiment/experiment.ts";
import { Watch } from "./watch/watch.ts";

/** By the link's key. */
const LOADERS: Record<string, Loader> = {
  challenge: () => converter().then((module) => (setting) => new Challenge(setting, module)),
  watch: () => Promise.resolve((setting) => new Watch(setting)),
  experiment: () => Promise.resolve((setting) => new Experiment(setting)),
};

/** Opens and closes the activity that a link's pairs ask for. */
export class Activities {
  current: Activity | undefined;

  readonly #workbench: Workbench;
  readonly #changed: Setting["changed"];
  readonly #bar = element("activity", HTMLElement);
  #turn = 0;

  constructor(workbench: Workbench, changed: Setting["changed"]) {
    this.#workbench = workbench;
    this.#changed = changed;
  }

  async open(pairs: URLSearchParams, inLesson: boolean): Promise<void> {
    this.close();
    const turn = this.#turn;
    const [kind, load] = Object.entries(LOADERS).find(([key]) => pairs.has(key)) ?? [];
    if (!load) return;
    const open = await load();
    if (turn !== this.#turn) return;
    document.body.dataset["activity"] = kind;
    this.#bar.hidden = false;
    const leave = (): void => {
      this.end();
    };
    this.current = open({
      workbench: this.#workbench,
      pairs,
      bar: this.#bar,
      inLesson,
      changed: this.#changed,
      leave,
    });
  }

  /** Returns to the scene and its plan. */
  end(): void {
    if (!this.current) return;
    const workbench = this.#workbench;
    workbench.keeper.flush();
    this.close();
    // As a new entry of the history, so that Back returns to the activity and the work in it.
    setAddress(workbench.fragment, "pushState");
    workbench.keeper.noteOpening(workbench.fragment);
    workbench.app.setPlayerOnly(false);
    if (!workbench.app.state().stale) workbench.planAfresh();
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
