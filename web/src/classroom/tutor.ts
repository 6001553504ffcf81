// The page's side of the tutor's worker. It outlives an activity, so that a lesson's next step starts at once.
import type { TutorModule } from "pincer:tutor";
import type { TutorJob, TutorReply } from "../workers/messages.ts";
import { WorkerHandle } from "../workers/worker-handle.ts";

let worker: WorkerHandle<TutorJob, TutorReply> | undefined;
let busy = false;

/** Whatever was asked before is never answered. */
export function dismissTutor(): void {
  if (!busy) return;
  worker?.end();
  worker = undefined;
  busy = false;
}

/** One question at a time: this dismisses the last if it is still open. */
export function askTutor<Call extends keyof TutorModule>(
  call: Call,
  ...given: Parameters<TutorModule[Call]>
): Promise<ReturnType<TutorModule[Call]>> {
  dismissTutor();
  busy = true;
  return new Promise((resolve, reject) => {
    (worker ??= new WorkerHandle("tutor-worker.js")).ask({ call, given }, (reply) => {
      if (reply.kind === "failure") {
        dismissTutor();
        reject(new Error(`The search stopped, because ${reply.cause}.`));
      } else {
        busy = false;
        resolve(reply.result as ReturnType<TutorModule[Call]>);
      }
    });
  });
}
