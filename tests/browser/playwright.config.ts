import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../build/browser-results",
  reporter: "list",
  forbidOnly: true,
  // Software rendering takes every core that it can get.
  workers: 1,
  // These only end a run that hangs.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 1100, height: 700 },
    // Each test would fetch the whole site again. offline.spec.ts allows it.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.PINCER_CHROMIUM || undefined,
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
    },
  },
});
