// What the bundler supplies: the two Emscripten modules, and files imported as text or as an address.

declare module "pincer:planner" {
  export interface PlannerModule {
    /**
     * Returns an answer's JSON, keeping what it can of the earlier reply, which may be empty.
     * `onProgress` is given the share of the budget used, about once a millisecond.
     */
    plan(
      text: string,
      earlierText: string,
      earlierReply: string,
      onProgress: (share: number) => void,
    ): string;
    improve(text: string, reply: string): string;
  }

  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<PlannerModule>;
}

declare module "pincer:app" {
  export interface App {
    /** `answer` is the planner's JSON for this text if that holds a plan, and otherwise empty. */
    show(text: string, answer: string): void;
    clear(): void;
    setStale(stale: boolean): void;
    pause(): void;
    /** In device pixels. */
    resize(width: number, height: number, pixelRatio: number): void;
    /** Returns whether it drew anything. */
    frame(seconds: number): boolean;
    state(): Record<string, number | boolean>;
  }

  export interface AppModule {
    /** Returns a Diagnosis as JSON. */
    diagnose(text: string): string;
    /** Returns the fragment, from "#s=" on. `reply` is the planner's for this text, or empty. */
    makeLink(text: string, reply: string): string;
    /** `reply` is for the link's own plan, if it has one. With both a text and an error, only that plan is lost. */
    openLink(link: string): { text?: string; reply?: string; error?: string };
    startApp(colourOf: (property: string) => number, fontFile: Uint8Array): { app: App } | { error: string };
  }

  export default function load(options: { canvas: HTMLCanvasElement }): Promise<AppModule>;
}

declare module "*.pincer" {
  const text: string;
  export default text;
}

declare module "*.ttf" {
  const address: string;
  export default address;
}
