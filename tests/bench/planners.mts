// The contestants. Each takes a file and says what it found, in how long, and in how much memory.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

export interface Run {
  status: string;
  ms: number;
  megabytes: number;
  cost?: number;
  lowerBound?: number;
}

export const PINCER = "build/native/pincer";
const GNU_TIME = "/usr/bin/time";
const measuresMemory = process.platform === "linux" && existsSync(GNU_TIME);

/** Runs the command in a process of its own, as a user would. The time is the whole process's. */
export function timed(...input: string[]) {
  const command = [PINCER, ...input];
  const [program, ...words] = measuresMemory ? [GNU_TIME, "--format=%M", ...command] : command;
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 30 });
  const kilobytes = measuresMemory ? Number(stderr.trim().split("\n").at(-1)) : NaN;
  return {
    code: status,
    out: stdout,
    errors: stderr,
    ms: performance.now() - began,
    megabytes: kilobytes / 1024,
  };
}

export function native(...input: string[]): Run {
  const { out, megabytes } = timed("plan", ...input, "--json");
  const answer = JSON.parse(out);
  return { status: answer.status, ms: answer.solve_ms, megabytes, lowerBound: answer.lower_bound };
}

/** A fresh instance of a worker's module. */
export async function loadModule(name: "planner" | "live") {
  Object.assign(globalThis, { self: { location: { href: "" } } });
  const source = readFileSync(`build/wasm/${name}.js`, "utf8").replaceAll(
    "import.meta.url",
    JSON.stringify(pathToFileURL(resolve("x"))),
  );
  const { default: load } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let memory: WebAssembly.Memory;
  const module = await load({
    instantiateWasm(imports, done) {
      void WebAssembly.instantiate(readFileSync(`build/wasm/${name}.wasm`), imports).then(({ instance }) => {
        memory = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
        done(instance);
      });
      return {};
    },
  });
  return { module, memory };
}

/** Its memory is its whole heap so far. */
export async function wasm(): Promise<(file: string) => Run> {
  const { module: planner, memory } = await loadModule("planner");
  return (file) => {
    // A large plan follows the reply's one line of JSON.
    const [head] = planner.plan(readFileSync(file, "utf8"), "", "", 1, () => undefined).split("\n", 1);
    const answer = JSON.parse(head);
    return { status: answer.status, ms: answer.solve_ms, megabytes: memory.buffer.byteLength / 2 ** 20 };
  };
}

/** A script that prints "FILE STATUS N ms" for the SAT solver's process, without the time to encode. */
export function oracle(script: string, file: string): Run {
  const done = spawnSync("python3", ["-B", script, file], { encoding: "utf8" });
  const found = /(\w+) (\d+) ms$/.exec(done.stdout.trim());
  if (!found) throw new Error(`${script} failed on ${file}; it needs cadical on the path.\n${done.stderr}`);
  return { status: found[1], ms: Number(found[2]), megabytes: NaN };
}
