declare module "pincer:planner" {
  export interface PlannerModule {
    /**
     * Returns a reply (src/service/reply.hpp), keeping what it can of the earlier reply, which may be empty.
     * The budget is `effort` times the usual. `onProgress` is given the share of the budget used, about once a millisecond.
     */
    plan(
      text: string,
      earlierText: string,
      earlierReply: string,
      effort: number,
      onProgress: (share: number) => void,
    ): string;
    /** For a text that is proved infeasible. */
    explain(text: string, effort: number, onProgress: (share: number) => void): string;
    improve(text: string, reply: string): string;
    /** `wantsPlanAt` is given each lower cost, and says whether `takeReply` should get that plan. */
    improveCrowd(
      text: string,
      reply: string,
      effort: number,
      onProgress: (share: number) => void,
      wantsPlanAt: (cost: number) => boolean,
      takeReply: (reply: string) => void,
    ): string;
    /** Where the unit could be at each tick, for `App.showWhereabouts`. */
    whereabouts(text: string, unit: number, lastTick: number): Int32Array;
  }

  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<PlannerModule>;
}
