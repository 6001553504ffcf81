// Plans one request at a time. It hears nothing while it plans, so the page cancels by ending it.
import load, { type PlannerModule } from "pincer:planner";
import type { PlanReply, PlanRequest, Verdict } from "./messages.ts";

const PROGRESS_EVERY_MS = 50;

let planner: Promise<PlannerModule> | undefined;

function reply(message: PlanReply): void {
  postMessage(message);
}

function start(code: WebAssembly.Module): Promise<PlannerModule> {
  return new Promise((resolve, reject) => {
    load({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(code, imports).then(done).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

async function plan({ code, job }: PlanRequest): Promise<void> {
  const module = await (planner ??= start(code));
  if (job.kind === "whereabouts") {
    reply({ kind: "whereabouts", numbers: module.whereabouts(job.text, job.unit, job.lastTick) });
    return;
  }
  let reportedAt = performance.now();
  const report = (share: number): void => {
    if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    reply({ kind: "progress", share });
  };
  const json =
    job.kind === "plan"
      ? module.plan(job.text, job.earlier?.text ?? "", job.earlier?.reply ?? "", job.effort ?? 1, report)
      : job.kind === "explain"
        ? module.explain(job.text, job.effort, report)
        : module.improve(job.solved.text, job.solved.reply);
  const { status, summary } = JSON.parse(json) as Verdict;
  reply({ kind: "answer", verdict: { status, summary }, json });
}

addEventListener("message", (event: MessageEvent<PlanRequest>) => {
  plan(event.data).catch((error: unknown) => {
    reply({ kind: "failure", cause: String(error) });
  });
});
