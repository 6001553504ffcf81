// Keeps a live run. It is fetched when Live is first used.
import load, { type RunHost } from "pincer:live";
import type { LiveJob, LiveReply } from "./messages.ts";
import { serve } from "./serve.ts";

let host: RunHost | undefined;

serve(load, (module, job: LiveJob): LiveReply => {
  if (job.kind === "simulate") return { kind: "json", json: module.simulate(job.text, job.lastTick) };
  host ??= new module.RunHost();
  if (job.text !== undefined) host.adopt(job.text);
  return { kind: "news", bytes: host.serve(job.request) };
});
