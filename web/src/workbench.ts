import type { AppModule } from "pincer:app";
import example from "../../scenarios/villager-and-guard.pincer";
import { Address } from "./address.ts";
import { element } from "./dom.ts";
import type { Diagnosis, Exchange, Verdict } from "./messages.ts";
import type { Planner } from "./planner.ts";
import type { Stage } from "./stage.ts";
import { TextEditor } from "./text-editor.ts";
import type { Action, VerdictBar } from "./verdict-bar.ts";

/** Lets a burst of keys pass as one edit. */
const TYPING_MS = 60;
/** A plan that takes longer gets a progress bar; a quicker one replaces the last without a flicker. */
const PATIENCE_MS = 150;
/** After this long without an edit, the worker looks for a cheaper plan. */
const IDLE_MS = 400;

const OPEN_EXAMPLE: Action = {
  label: "Open the example",
  run: () => {
    location.hash = "";
  },
};

/** Carries the text to the planner, the stage and the address bar. */
export class Workbench {
  readonly #module: AppModule;
  readonly #planner: Planner;
  readonly #stage: Stage;
  readonly #verdict: VerdictBar;
  readonly #address = new Address(() => this.link);
  readonly #editor = new TextEditor(() => {
    this.#onEdit();
  });
  readonly #shareButton = element("share", HTMLButtonElement);
  readonly #planAgain: Action = {
    label: "Plan again",
    run: () => {
      this.#replan();
    },
  };
  #solved: Exchange | undefined;
  #nextStep: number | undefined;

  constructor(module: AppModule, planner: Planner, stage: Stage, verdict: VerdictBar) {
    this.#module = module;
    this.#planner = planner;
    this.#stage = stage;
    this.#verdict = verdict;
  }

  get link(): string {
    const { text } = this.#editor;
    return new URL(
      this.#module.makeLink(text, this.#solved?.text === text ? this.#solved.reply : ""),
      location.href,
    ).href;
  }

  /** Opens the scene in the address, or the example if the address has none. */
  openAddress(): void {
    const opened: ReturnType<AppModule["openLink"]> =
      location.hash === "" ? { text: example } : this.#module.openLink(location.hash);
    this.#editor.replaceText(opened.text ?? "");
    this.#address.hold();
    clearTimeout(this.#nextStep);
    this.#solved = undefined;
    this.#showTitle("");
    this.#stage.clear(
      opened.text === undefined ? "There is no scene to show, because the link could not be read." : "",
    );
    const { text } = this.#editor;
    if (opened.text === undefined) {
      this.#shareButton.disabled = true;
      this.#editor.showProblems([]);
      this.#verdict.show({ status: "error", summary: `Error: ${opened.error ?? ""}` }, OPEN_EXAMPLE);
    } else if (opened.reply !== undefined) {
      if (this.#diagnose(text)) this.#showAnswer(text, JSON.parse(opened.reply) as Verdict, opened.reply);
    } else if (opened.error === undefined) {
      this.#replan();
    } else if (this.#diagnose(text)) {
      this.#stage.show(text, "");
      const summary = `Error: ${opened.error} The scene is whole; only the sender's plan is lost.`;
      this.#verdict.show({ status: "error", summary }, this.#planAgain);
    }
  }

  #onEdit(): void {
    this.#planner.cancel();
    this.#verdict.expectChange();
    this.#address.noteEdit();
    this.#after(TYPING_MS, () => {
      this.#replan();
    });
  }

  /** Replaces whatever step was waiting. */
  #after(milliseconds: number, step: () => void): void {
    clearTimeout(this.#nextStep);
    this.#nextStep = setTimeout(step, milliseconds);
  }

  /** Shows what is wrong with the text. Returns whether it can be planned. */
  #diagnose(text: string): boolean {
    const diagnosis = JSON.parse(this.#module.diagnose(text)) as Diagnosis;
    this.#shareButton.disabled = false;
    this.#editor.showProblems(diagnosis.diagnostics);
    if (diagnosis.status === "valid") {
      this.#showTitle(diagnosis.title);
    } else {
      this.#stage.markStale();
      this.#verdict.show(diagnosis);
    }
    return diagnosis.status === "valid";
  }

  #replan(): void {
    const { text } = this.#editor;
    if (!this.#diagnose(text)) return;
    this.#after(PATIENCE_MS, () => {
      this.#stage.show(text, "");
      this.#verdict.showPlanning(() => {
        this.#planner.cancel();
        this.#showAnswer(text, { status: "unknown", summary: "Undecided. Planning was cancelled." }, "");
      });
    });
    this.#planner.run(
      { kind: "plan", text, earlier: this.#solved },
      {
        progress: (share) => {
          this.#verdict.showProgress(share);
        },
        answer: (verdict, reply) => {
          this.#showAnswer(text, verdict, reply);
          if (verdict.status === "solved") this.#improveWhenIdle({ text, reply });
        },
      },
    );
  }

  #improveWhenIdle(solved: Exchange): void {
    this.#after(IDLE_MS, () => {
      this.#planner.run(
        { kind: "improve", solved },
        {
          answer: (verdict, reply) => {
            if (verdict.status === "solved") this.#showAnswer(solved.text, verdict, reply);
          },
        },
      );
    });
  }

  /** There is no `reply` if the planner was interrupted. */
  #showAnswer(text: string, verdict: Verdict, reply: string): void {
    clearTimeout(this.#nextStep);
    if (verdict.status === "solved") this.#solved = { text, reply };
    this.#stage.show(text, verdict.status === "solved" ? reply : "");
    this.#verdict.show(verdict, reply === "" ? this.#planAgain : undefined);
    this.#address.notePlan();
  }

  #showTitle(title: string): void {
    element("scene-title", HTMLElement).textContent = title;
    document.title = title === "" ? "Pincer" : `${title} · Pincer`;
  }
}
