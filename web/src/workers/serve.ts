import type { Failure } from "./messages.ts";

/** The worker's side of a WorkerHandle: once the module has loaded, it answers each job once. */
export function serve<Module>(
  load: () => Promise<Module>,
  answer: (module: Module, job: never) => unknown,
): void {
  const loading = load().catch(() => undefined);
  const failure = (cause: string): Failure => ({ kind: "failure", cause });
  addEventListener("message", ({ data }: MessageEvent<unknown>) => {
    void loading
      .then((module) =>
        module ? answer(module, data as never) : failure("its code could not be fetched or started"),
      )
      .catch((error: unknown) => failure(`it failed with ${String(error)}`))
      .then((reply) => {
        postMessage(reply);
      });
  });
}
