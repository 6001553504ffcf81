import type { Exchange, Verdict } from "./messages.ts";
import { Planner } from "./planner.ts";
import type { Action, VerdictBar } from "./verdict-bar.ts";

/** A plan that takes longer gets a progress bar; a quicker one replaces the last without a flicker. */
const PATIENCE_MS = 200;
/** After this long without an edit, the worker looks for a cheaper plan. */
const IDLE_MS = 400;

export interface PlanningListener {
  /** `reply` holds a plan for the latest text, or is empty. It is `final` unless the search goes on. */
  answered(reply: string, final: boolean): void;
  /** Whether an edit is under way, during which paths should not change by themselves. */
  editing(): boolean;
}

/** Gets each text its answer, and says how that is going. */
export class Planning {
  readonly #planner: Planner;
  readonly #verdict: VerdictBar;
  readonly #listener: PlanningListener;
  #solved: Exchange | undefined;
  #nextStep: number | undefined;

  constructor(code: WebAssembly.Module, verdict: VerdictBar, listener: PlanningListener) {
    this.#planner = new Planner(code);
    this.#verdict = verdict;
    this.#listener = listener;
  }

  /** The planner's JSON if this text is solved, and otherwise empty. */
  replyFor(text: string): string {
    return this.#solved?.text === text ? this.#solved.reply : "";
  }

  stop(): void {
    clearTimeout(this.#nextStep);
    this.#planner.cancel();
  }

  /** For another scene, whose plan owes nothing to the last. */
  reset(): void {
    this.stop();
    this.#solved = undefined;
  }

  planAgain(text: string): Action {
    return {
      label: "Plan again",
      run: () => {
        this.plan(text);
      },
    };
  }

  plan(text: string): void {
    this.#verdict.expectChange();
    this.#after(PATIENCE_MS, () => {
      this.#listener.answered("", false);
      this.#verdict.showPlanning(() => {
        this.#planner.cancel();
        this.show(text, { status: "unknown", summary: "Undecided. Planning was cancelled." }, "");
      });
    });
    this.#planner.run(
      { kind: "plan", text, earlier: this.#solved },
      {
        progress: (share) => {
          this.#verdict.showProgress(share);
        },
        answer: (verdict, reply) => {
          this.show(text, verdict, reply);
          if (verdict.status === "solved") this.#improveWhenIdle({ text, reply });
        },
      },
    );
  }

  /** There is no `reply` if the planner was interrupted. */
  show(text: string, verdict: Verdict, reply: string): void {
    clearTimeout(this.#nextStep);
    if (verdict.status === "solved") this.#solved = { text, reply };
    this.#verdict.show(verdict, reply === "" ? this.planAgain(text) : undefined);
    this.#listener.answered(verdict.status === "solved" ? reply : "", true);
  }

  /** Replaces whatever step was waiting. */
  #after(milliseconds: number, step: () => void): void {
    clearTimeout(this.#nextStep);
    this.#nextStep = setTimeout(step, milliseconds);
  }

  #improveWhenIdle(solved: Exchange): void {
    this.#after(IDLE_MS, () => {
      if (this.#listener.editing()) {
        this.#improveWhenIdle(solved);
        return;
      }
      const answer = (verdict: Verdict, reply: string): void => {
        if (verdict.status === "solved") this.show(solved.text, verdict, reply);
      };
      this.#planner.run({ kind: "improve", solved }, { answer });
    });
  }
}
