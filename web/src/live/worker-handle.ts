import type { LiveJob, LiveReply } from "../messages.ts";

/** A worker that the browser has killed sends no error. One that lives may have a scene's rules to plan first. */
const SILENCE_MS = 90_000;

/** The page's handle on a live worker, which takes one job at a time. */
export class LiveWorker {
  readonly #worker = new Worker(new URL("live-worker.js", document.baseURI), { type: "module" });
  #timer: number | undefined;

  ask(job: LiveJob, listener: (reply: LiveReply) => void): void {
    const hear = (reply: LiveReply): void => {
      this.#stopListening();
      listener(reply);
    };
    this.#worker.onmessage = ({ data }: MessageEvent<LiveReply>) => {
      hear(data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      hear({ kind: "failure", cause: "its worker could not be fetched or run" });
    };
    this.#timer = setTimeout(() => {
      hear({ kind: "failure", cause: "its worker stopped answering" });
    }, SILENCE_MS);
    this.#worker.postMessage(job);
  }

  /** Its job is never answered. */
  end(): void {
    this.#stopListening();
    this.#worker.terminate();
  }

  #stopListening(): void {
    clearTimeout(this.#timer);
    this.#worker.onmessage = this.#worker.onerror = null;
  }
}

/** The JSON of `pincer simulate`. It has a worker of its own, so the run on the stage goes on meanwhile. */
export function simulate(text: string, lastTick: number): Promise<string> {
  const worker = new LiveWorker();
  return new Promise((resolve, reject) => {
    worker.ask({ kind: "simulate", text, lastTick }, (reply) => {
      worker.end();
      if (reply.kind === "json") resolve(reply.json);
      if (reply.kind === "failure") reject(new Error(`The run could not be saved, because ${reply.cause}.`));
    });
  });
}
