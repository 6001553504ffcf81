// Holds a live run, and answers each message once. It is fetched when Live is first used.
import load, { type RunHost } from "pincer:live";
import type { LiveJob, LiveReply } from "./messages.ts";

const loading = load().catch(() => undefined);
let host: RunHost | undefined;

async function answer(job: LiveJob): Promise<LiveReply> {
  const module = await loading;
  if (!module) return { kind: "failure", cause: "its code could not be fetched or started" };
  if (job.kind === "simulate") return { kind: "json", json: module.simulate(job.text, job.lastTick) };
  host ??= new module.RunHost();
  if (job.text !== undefined) host.adopt(job.text);
  return { kind: "news", bytes: host.serve(job.request) };
}

addEventListener("message", (event: MessageEvent<LiveJob>) => {
  void answer(event.data)
    .catch((error: unknown): LiveReply => ({ kind: "failure", cause: `it failed with ${String(error)}` }))
    .then((reply) => {
      postMessage(reply);
    });
});
