import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { pincer, ROOT, test } from "./site";

/** An answer without the two fields that mention the time it took. */
function timeless(json: string): object {
  return { ...JSON.parse(json), solve_ms: 0, summary: "" };
}

const folders = [
  "scenarios",
  "tests/planner/puzzles",
  ...readdirSync(`${ROOT}/tests/corpus`).map((set) => `tests/corpus/${set}`),
];

for (const folder of folders) {
  test(`the worker and the native build give identical answers on ${folder}`, async ({ page, site }) => {
    const body = '<link rel="icon" href="icon.svg">';
    await page.route(`${site}blank`, (route) => route.fulfill({ body, contentType: "text/html" }));
    await page.goto(`${site}blank`);
    const planner = await page.evaluateHandle(async () => ({
      worker: new Worker("worker.js", { type: "module" }),
      code: await WebAssembly.compileStreaming(fetch("planner.wasm")),
    }));
    const files = readdirSync(`${ROOT}/${folder}`).filter((file) => file.endsWith(".pincer"));
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) {
      const text = readFileSync(`${ROOT}/${folder}/${file}`, "utf8");
      const reply = await planner.evaluate(
        ({ worker, code }, text) =>
          new Promise<{ json: string }>((resolve) => {
            worker.onmessage = ({ data }) => data.kind === "progress" || resolve(data);
            worker.postMessage({ code, job: { kind: "plan", text } });
          }),
        text,
      );
      expect(timeless(reply.json), file).toEqual(timeless(pincer("plan", text, "--json")));
    }
  });
}
