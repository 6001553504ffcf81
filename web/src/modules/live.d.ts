declare module "pincer:live" {
  export interface RunHost {
    /** The ticks that an edit leaves alone are kept. */
    adopt(text: string): void;
    /** Runs for a few milliseconds. Returns bytes for `App.showRun`, or nothing while it is catching up. */
    serve(request: object): Uint8Array | undefined;
  }

  export interface LiveModule {
    RunHost: new () => RunHost;
    /** Returns the JSON of `pincer simulate`. */
    simulate(text: string, lastTick: number | undefined): string;
  }

  export default function load(): Promise<LiveModule>;
}
