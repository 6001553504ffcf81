// The site in Chromium: what a first visit fetches, and what a frame of a large scene costs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { figure, mean, median, printHeading, printRow } from "./tables.mts";

const SIDE = 512;
const UNITS = 1000;
const TICKS = 300;
const FRAMES = 300;

/** Each unit has a goal and winds its way there. All take the same steps, so the link can carry the plan. */
function crowdLink(): string {
  let noise = 1;
  const chance = (): number => (noise = (noise * 48271) % 2147483647) / 2147483647;
  const steps = Array.from({ length: TICKS }, () => (chance() < 0.5 ? 5 : 7));
  const rows = Array.from({ length: SIDE }, () =>
    Array.from({ length: SIDE }, (): string => (chance() < 0.2 ? "#" : ".")),
  );
  const lines = Array.from({ length: UNITS }, (_, unit) => {
    let [x, y] = [(unit % 32) * 10, (unit >> 5) * 10];
    const start = `${x},${y}`;
    for (const step of [4, ...steps]) rows[(y += step === 7 ? 1 : 0)][(x += step === 5 ? 1 : 0)] = ".";
    return `unit u${unit} ${start}\nu${unit}: reach ${x},${y} time end\n`;
  });
  const text = `horizon ${TICKS}\nmap\n${rows.map((row) => row.join("")).join("\n")}\nend\n${lines.join("")}`;
  const packed = (plain: string): string => deflateSync(plain).toString("base64url");
  return `#s=${packed(text)}&p=${packed(`${TICKS}\n${`${steps.join("")}\n`.repeat(UNITS)}`)}&t=${TICKS / 2}`;
}

/** Runs in the page. Times its own callback for each frame, which leaves out the GPU's work. */
function timeFrames(count: number): Promise<number[]> {
  const request = requestAnimationFrame;
  const times: number[] = [];
  return new Promise((done) => {
    window.requestAnimationFrame = (step) =>
      request((now) => {
        const began = performance.now();
        step(now);
        if (times.push(performance.now() - began) === count) done(times);
      });
  });
}

export async function printPage(): Promise<void> {
  const { chromium } = createRequire(resolve("web/package.json"))("@playwright/test");
  const server = spawn("build/native/pincer", ["serve", "--port", "0"]);
  const [site] = /http\S+/.exec(String(await once(server.stdout, "data")));
  const browser = await chromium.launch({
    executablePath: process.env.PINCER_CHROMIUM || undefined,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
  });
  try {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      serviceWorkers: "block",
    });
    const fetched = new Set<string>();
    context.on("request", (request) => fetched.add(request.url().slice(site.length) || "index.html"));
    const page = await context.newPage();
    await page.goto(site);
    await page.getByText("(optimal)").waitFor();
    const bytes = [...fetched].reduce(
      (sum, file) => sum + gzipSync(readFileSync(`build/site/${file}`)).length,
      0,
    );

    await page.goto(site + crowdLink());
    await page.getByText("Solved by the plan in the link").waitFor();
    await page.locator("#canvas").press("Space");
    const times: number[] = await page.evaluate(timeFrames, FRAMES);
    printHeading("First load, kB gzipped", "Frame, median", "Mean", "95th percentile");
    printRow(
      figure(bytes / 1000),
      ...[median(times), mean(times), times.toSorted((a, b) => a - b)[FRAMES * 0.95]].map(figure),
    );
  } finally {
    await browser.close();
    server.kill();
  }
}
