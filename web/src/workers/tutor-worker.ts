// Traces searches and runs trials. It is fetched when an activity first needs it.
import load from "pincer:tutor";
import type { TutorJob, TutorReply } from "./messages.ts";
import { serve } from "./serve.ts";

serve(load, (module, { call, given }: TutorJob): TutorReply => ({
  kind: "result",
  result: (module[call] as (...given: unknown[]) => unknown)(...given),
}));
