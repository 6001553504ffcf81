import { expect, type Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { randomLiveScene } from "./random-live-scenes";
import { pincer, ROOT, test, timelessRun } from "./site";

const RANDOM_SCENES = 120;

/** Returns a function that gives the JSON of a text's run, from the site's live worker. */
async function startWorker(page: Page, site: string): Promise<(text: string) => Promise<string>> {
  const body = '<link rel="icon" href="icon.svg">';
  await page.route(`${site}blank`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(`${site}blank`);
  const worker = await page.evaluateHandle(() => new Worker("live-worker.js", { type: "module" }));
  return (text) =>
    worker.evaluate(
      (worker, text) =>
        new Promise<string>((resolve, reject) => {
          worker.onmessage = ({ data }) => (data.kind === "json" ? resolve(data.json) : reject(data.cause));
          worker.postMessage({ kind: "simulate", text });
        }),
      text,
    );
}

test("the worker and the native build give identical runs of the gallery", async ({ page, site }) => {
  const simulate = await startWorker(page, site);
  for (const folder of ["scenarios/live", "scenarios"]) {
    const files = readdirSync(`${ROOT}/${folder}`).filter((file) => file.endsWith(".pincer"));
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) {
      const text = readFileSync(`${ROOT}/${folder}/${file}`, "utf8");
      const native = timelessRun(pincer("simulate", text, "--json"));
      expect(native.valid, file).toBe(true);
      expect(timelessRun(await simulate(text)), file).toEqual(native);
    }
  }
});

test("the worker and the native build give identical runs of random scenes", async ({ page, site }) => {
  const simulate = await startWorker(page, site);
  const kinds = new Set<string>();
  for (let seed = 1; seed <= RANDOM_SCENES; ++seed) {
    const text = randomLiveScene(seed);
    const native = timelessRun(pincer("simulate", text, "--json"));
    expect(native.valid, text).toBe(true);
    expect(timelessRun(await simulate(text)), text).toEqual(native);
    for (const { kind } of native.events) kinds.add(kind);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["replan", "wait", "yield", "arrive", "capture"]));
});
