import type { LiveJob, LiveReply } from "../workers/messages.ts";
import { WorkerHandle } from "../workers/worker-handle.ts";

export class LiveHandle extends WorkerHandle<LiveJob, LiveReply> {
  constructor() {
    super("live-worker.js");
  }
}

/** The JSON of `pincer simulate`. It has a worker of its own, so the run on the stage goes on meanwhile. */
export function simulate(text: string, lastTick?: number): Promise<string> {
  const worker = new LiveHandle();
  return new Promise((resolve, reject) => {
    worker.ask({ kind: "simulate", text, lastTick }, (reply) => {
      worker.end();
      if (reply.kind === "json") resolve(reply.json);
      if (reply.kind === "failure")
        reject(new Error(`The run could not be completed, because ${reply.cause}.`));
    });
  });
}
