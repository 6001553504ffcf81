import type { AppModule } from "pincer:app";
import example from "../../scenarios/villager-and-guard.pincer";
import { element } from "./dom.ts";
import type { Diagnosis, Verdict } from "./messages.ts";
import type { Planner } from "./planner.ts";
import type { Stage } from "./stage.ts";
import { TextEditor } from "./text-editor.ts";
import type { Action, VerdictBar } from "./verdict-bar.ts";

/** Lets a burst of keys pass as one edit. */
const TYPING_MS = 60;
/** A plan that takes longer gets a progress bar; a quicker one replaces the last without a flicker. */
const PATIENCE_MS = 150;
/** Safari refuses more than about three changes of address a second. */
const ADDRESS_MS = 400;

/** Carries the text to the planner, the stage and the address bar. */
export class Workbench {
  readonly #module: AppModule;
  readonly #planner: Planner;
  readonly #stage: Stage;
  readonly #verdict: VerdictBar;
  readonly #editor = new TextEditor(() => {
    this.#onEdit();
  });
  readonly #shareButton = element("share", HTMLButtonElement);
  #nextStep: number | undefined;
  #nextAddress: number | undefined;

  constructor(module: AppModule, planner: Planner, stage: Stage, verdict: VerdictBar) {
    this.#module = module;
    this.#planner = planner;
    this.#stage = stage;
    this.#verdict = verdict;
  }

  get link(): string {
    return new URL(this.#module.makeLink(this.#editor.text), location.href).href;
  }

  /** Opens the scene in the address, or the example if the address has none. */
  openAddress(): void {
    const opened = location.hash === "" ? { text: example } : this.#module.openLink(location.hash);
    this.#editor.replaceText("text" in opened ? opened.text : "");
    // That was no edit: the address stays as it came, even if it is damaged.
    clearTimeout(this.#nextAddress);
    clearTimeout(this.#nextStep);
    this.#nextAddress = undefined;
    this.#stage.clear(
      "text" in opened ? "" : "There is no scene to show, because the link could not be read.",
    );
    if ("text" in opened) {
      this.#replan();
      return;
    }
    this.#showTitle("");
    this.#shareButton.disabled = true;
    this.#editor.showProblems([]);
    this.#verdict.show(
      { status: "error", summary: `Error: ${opened.error}` },
      {
        label: "Open the example",
        run: () => {
          location.hash = "";
        },
      },
    );
  }

  /** Keeps the text in the address, so that reloading or going back loses nothing. */
  saveToAddress(): void {
    if (this.#nextAddress === undefined) return;
    clearTimeout(this.#nextAddress);
    this.#nextAddress = undefined;
    history.replaceState(null, "", this.link);
  }

  #onEdit(): void {
    this.#planner.cancel();
    this.#verdict.expectChange();
    this.#after(TYPING_MS, () => {
      this.#replan();
    });
    this.#nextAddress ??= setTimeout(() => {
      this.saveToAddress();
    }, ADDRESS_MS);
  }

  #after(milliseconds: number, step: () => void): void {
    clearTimeout(this.#nextStep);
    this.#nextStep = setTimeout(step, milliseconds);
  }

  #replan(): void {
    const { text } = this.#editor;
    const diagnosis = JSON.parse(this.#module.diagnose(text)) as Diagnosis;
    this.#shareButton.disabled = false;
    this.#editor.showProblems(diagnosis.diagnostics);
    if (diagnosis.status === "error") {
      this.#stage.markStale();
      this.#verdict.show(diagnosis);
      return;
    }
    this.#showTitle(diagnosis.title);
    this.#after(PATIENCE_MS, () => {
      this.#stage.show(text, "");
      this.#verdict.showPlanning(() => {
        this.#planner.cancel();
        this.#conclude({ status: "unknown", summary: "Undecided. Planning was cancelled." }, true);
      });
    });
    this.#planner.plan(text, {
      progress: (share) => {
        this.#verdict.showProgress(share);
      },
      answer: (verdict, json) => {
        this.#stage.show(text, verdict.status === "solved" ? json : "");
        this.#conclude(verdict, json === "");
      },
    });
  }

  #conclude(verdict: Verdict, interrupted: boolean): void {
    clearTimeout(this.#nextStep);
    const again: Action = {
      label: "Plan again",
      run: () => {
        this.#replan();
      },
    };
    this.#verdict.show(verdict, interrupted ? again : undefined);
  }

  #showTitle(title: string): void {
    element("scene-title", HTMLElement).textContent = title;
    document.title = title === "" ? "Pincer" : `${title} · Pincer`;
  }
}
