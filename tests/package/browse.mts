// The part of ./run that needs a browser. It runs in the folder that ./run has filled.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";

const { chromium } = createRequire(new URL("../../web/package.json", import.meta.url))("@playwright/test");
const browser = await chromium.launch({
  executablePath: process.env.PINCER_CHROMIUM || undefined,
  args: ["--disable-gpu", "--disable-background-networking"],
});
const servers = [];

async function visit(program: string, ...flags: string[]) {
  const server = spawn(program, ["serve", "--port", "0", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  servers.push(server);
  const [address] = /http:\/\/127\.0\.0\.1\S+/.exec(String(await once(server.stdout, "data")));
  const page = await browser.newPage({ serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  return page;
}

try {
  for (const [program, ...flags] of [
    ["unpacked/bin/pincer"],
    ["prefix/bin/pincer"],
    ["prefix/bin/pincer", "--site", "unzipped"],
  ]) {
    await (await visit(program, ...flags)).getByText(/^Solved/).waitFor();
  }
  const game = await visit("prefix/bin/pincer", "--site", "packed");
  const answer = await game.evaluate(
    () =>
      new Promise((answered, failed) => {
        const worker = new Worker("worker.mjs", { type: "module" });
        worker.onmessage = ({ data }) => answered(data);
        worker.onerror = () => failed(new Error("The worker failed."));
        worker.postMessage("map\n..\nend\nunit ann 0,0\nann: reach 1,0");
      }),
  );
  assert.deepEqual(answer.paths, {
    ann: [
      [0, 0],
      [1, 0],
    ],
  });
} finally {
  await browser.close();
  for (const server of servers) server.kill();
}
