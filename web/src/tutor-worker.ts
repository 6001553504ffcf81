// Traces searches and runs trials, and answers each message once. It is fetched when an activity first needs it.
import load, { type TutorModule } from "pincer:tutor";
import type { TutorJob, TutorReply } from "./classroom/tutor.ts";

const loading = load().catch(() => undefined);

function answer(module: TutorModule | undefined, { call, given }: TutorJob): TutorReply {
  if (!module) return { kind: "failure", cause: "its code could not be fetched or started" };
  try {
    return { kind: "result", result: (module[call] as (...given: unknown[]) => unknown)(...given) };
  } catch (error) {
    return { kind: "failure", cause: `it failed with ${String(error)}` };
  }
}

addEventListener("message", ({ data }: MessageEvent<TutorJob>) => {
  void loading.then((module) => {
    postMessage(answer(module, data));
  });
});
