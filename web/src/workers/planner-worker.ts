// Plans one request at a time. It hears nothing while it plans, so the page cancels by ending it.
import load, { type PlannerModule } from "pincer:planner";
import { type PlanJob, type PlanReply, type PlanRequest, type Progress, verdictIn } from "./messages.ts";

const PROGRESS_EVERY_MS = 50;
const PLAN_EVERY_MS = 200;
/** Of the time, at most this goes into handing over plans that are not the last. */
const SHARE_FOR_PLANS = 0.08;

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

function answer(module: PlannerModule, job: Exclude<PlanJob, { kind: "whereabouts" }>): string {
  let reportedAt = performance.now();
  const progress: Progress = { share: 0 };
  const report = (share: number): void => {
    progress.share = share;
    if (performance.now() - reportedAt < PROGRESS_EVERY_MS) return;
    reportedAt = performance.now();
    reply({ kind: "progress", ...progress });
  };
  if (job.kind === "plan")
    return module.plan(job.text, job.earlier?.text ?? "", job.earlier?.reply ?? "", job.effort ?? 1, report);
  if (job.kind === "explain") return module.explain(job.text, job.effort, report);
  if (job.kind === "improve") return module.improve(job.solved.text, job.solved.reply);

  // Stop ends this worker, so the page needs a recent plan in hand.
  let dueAt = 0;
  let askedAt = 0;
  const wantsPlanAt = (cost: number): boolean => {
    progress.cost = cost;
    return (askedAt = performance.now()) >= dueAt;
  };
  return module.improveCrowd(
    job.solved.text,
    job.solved.reply,
    job.effort,
    report,
    wantsPlanAt,
    (passing) => {
      reply({ kind: "progress", ...progress, reply: passing });
      dueAt = askedAt + Math.max(PLAN_EVERY_MS, (performance.now() - askedAt) / SHARE_FOR_PLANS);
    },
  );
}

async function plan({ code, job }: PlanRequest): Promise<void> {
  const module = await (planner ??= start(code));
  if (job.kind === "whereabouts") {
    reply({ kind: "whereabouts", numbers: module.whereabouts(job.text, job.unit, job.lastTick) });
    return;
  }
  const json = answer(module, job);
  reply({ kind: "answer", verdict: verdictIn(json), json });
}

addEventListener("message", (event: MessageEvent<PlanRequest>) => {
  plan(event.data).catch((error: unknown) => {
    reply({ kind: "failure", cause: String(error) });
  });
});
