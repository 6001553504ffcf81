import type { Job, PlanReply, PlanRequest, Verdict } from "./messages.ts";

export interface PlanListener {
  progress?(share: number): void;
  answer(verdict: Verdict, json: string): void;
}

/** The page's handle on the worker. Only the latest request is ever answered. */
export class Planner {
  readonly #code: WebAssembly.Module;
  #worker: Worker | undefined;
  #listener: PlanListener | undefined;

  constructor(code: WebAssembly.Module) {
    this.#code = code;
    this.#worker = this.#spawn();
  }

  run(job: Job, listener: PlanListener): void {
    this.cancel();
    this.#listener = listener;
    this.#worker ??= this.#spawn();
    this.#worker.postMessage({ code: this.#code, job } satisfies PlanRequest);
  }

  cancel(): void {
    if (this.#listener) this.#discardWorker();
  }

  #discardWorker(): void {
    this.#worker?.terminate();
    this.#worker = this.#listener = undefined;
  }

  #spawn(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const hear = (reply: PlanReply): void => {
      if (worker === this.#worker) this.#hear(reply);
    };
    worker.addEventListener("message", (event: MessageEvent<PlanReply>) => {
      hear(event.data);
    });
    worker.addEventListener("error", () => {
      hear({ kind: "failure", cause: "its worker could not run" });
    });
    return worker;
  }

  #hear(reply: PlanReply): void {
    const listener = this.#listener;
    if (reply.kind === "progress") {
      listener?.progress?.(reply.share);
    } else if (reply.kind === "answer") {
      this.#listener = undefined;
      listener?.answer(reply.verdict, reply.json);
    } else {
      this.#discardWorker();
      listener?.answer({ status: "unknown", summary: `Undecided. The planner stopped: ${reply.cause}.` }, "");
    }
  }
}
