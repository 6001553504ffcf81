import type { RunStanding } from "pincer:app";
import type { Verdict } from "../workers/messages.ts";
import { element } from "./dom.ts";

export interface Action {
  label: string;
  run(): void;
}

/** The verdict in words, with the one thing that can be done about it. */
export class VerdictBar {
  readonly #bar = element("verdict", HTMLElement);
  readonly #status = element("status", HTMLElement);
  readonly #button = element("verdict-action", HTMLButtonElement);
  readonly #progress = element("progress", HTMLProgressElement);

  /** The verdict on show is out of date. Most new ones come too quickly for more than that to be worth showing. */
  expectChange(): void {
    this.#status.ariaBusy = "true";
  }

  showPlanning(cancel: () => void): void {
    this.#show("busy", "Planning…", { label: "Cancel", run: cancel });
  }

  showProgress(share: number): void {
    this.#progress.value = share;
  }

  show(verdict: Verdict, action?: Action): void {
    this.#show(verdict.status, verdict.summary, action);
    this.#progress.value = 0;
  }

  showError(cause: string, action?: Action): void {
    this.show({ status: "error", summary: `Error: ${cause}` }, action);
  }

  /** It comes at every tick, and a screen reader should hear only what has changed. */
  showRun({ status, summary }: RunStanding): void {
    if (summary === this.#status.textContent && status === this.#bar.dataset["kind"]) return;
    this.#show(status, summary);
    this.#progress.hidden = true;
  }

  #show(kind: Verdict["status"] | RunStanding["status"], text: string, action?: Action): void {
    this.#bar.dataset["kind"] = kind;
    this.#status.textContent = text;
    this.#status.ariaBusy = String(kind === "busy");
    this.#progress.hidden = kind !== "busy";
    this.#button.hidden = !action;
    this.#button.textContent = action?.label ?? "";
    this.#button.onclick = () => action?.run();
  }
}
