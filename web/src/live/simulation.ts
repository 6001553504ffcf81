import type { App } from "pincer:app";
import type { LiveReply } from "../workers/messages.ts";
import { LiveHandle } from "./live-handle.ts";

/** A job for an outdated text gets this long. A new worker would have to run the scene from its start. */
const GRACE_MS = 2000;

export interface SimulationListener {
  /** The app has been told more of the run. */
  advanced(): void;
  failed(cause: string): void;
}

/** Fetches from the worker whatever the app wants to know of its live run. */
export class Simulation {
  readonly #app: App;
  readonly #listener: SimulationListener;
  #worker: LiveHandle | undefined;
  /** The text to run, and the one that the worker has. */
  #text: string | undefined;
  #sent: string | undefined;
  #busy = false;
  #retried = false;
  #grace: number | undefined;

  constructor(app: App, listener: SimulationListener) {
    this.#app = app;
    this.#listener = listener;
  }

  /** It has a text, and has not failed on it. */
  get running(): boolean {
    return this.#text !== undefined;
  }

  /** For the text that the app has loaded. */
  run(text: string): void {
    this.#text = text;
    this.#retried = false;
    if (this.#busy) {
      this.#grace ??= setTimeout(() => {
        this.#discardWorker();
        this.poll();
      }, GRACE_MS);
    }
    this.poll();
  }

  /** For another scene, or for Plan. It frees the run's memory. */
  stop(): void {
    this.#text = undefined;
    this.#discardWorker();
  }

  /** Whenever the playhead or the selection may have changed. */
  poll(): void {
    const text = this.#text;
    const request = this.#busy || text === undefined ? undefined : this.#app.runRequest();
    if (!request) return;
    this.#busy = true;
    this.#worker ??= new LiveHandle();
    this.#worker.ask({ kind: "run", text: text === this.#sent ? undefined : text, request }, (reply) => {
      this.#hear(reply);
    });
    this.#sent = text;
  }

  #hear(reply: LiveReply): void {
    if (reply.kind === "failure") {
      this.#recover(reply.cause);
      return;
    }
    this.#endJob();
    if (reply.kind === "news" && reply.bytes) {
      this.#app.showRun(reply.bytes, this.#sent === this.#text);
      this.#listener.advanced();
    }
    this.poll();
  }

  /** Each text gets a second worker, and no third. */
  #recover(cause: string): void {
    this.#discardWorker();
    if (this.#retried) {
      this.#text = undefined;
      this.#listener.failed(cause);
    }
    this.#retried = true;
    this.poll();
  }

  #endJob(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
    this.#busy = false;
  }

  #discardWorker(): void {
    this.#endJob();
    this.#worker?.end();
    this.#worker = this.#sent = undefined;
  }
}
