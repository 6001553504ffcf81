declare module "pincer:library" {
  /** Each returns JSON. */
  interface LibraryModule {
    plan(scenario: string, timeLimit: number, improve: number, explain: boolean, before: string): string;
    check(scenario: string, planJson: string): string;
    simulate(scenario: string): string;
    judge(scenario: string, timeLimit: number): string;
  }

  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }): Promise<LibraryModule>;
}
