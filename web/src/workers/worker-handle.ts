import type { Failure } from "./messages.ts";

/** A worker that the browser has killed sends no error. One that lives may have a scene's rules to plan first. */
const SILENCE_MS = 90_000;

/** The page's handle on a worker that takes one job at a time, and answers each once. */
export class WorkerHandle<Job, Reply> {
  readonly #worker: Worker;
  #timer: number | undefined;

  constructor(script: string) {
    this.#worker = new Worker(new URL(script, document.baseURI), { type: "module" });
  }

  ask(job: Job, listener: (reply: Reply | Failure) => void): void {
    const hear = (reply: Reply | Failure): void => {
      this.#stopListening();
      listener(reply);
    };
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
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
