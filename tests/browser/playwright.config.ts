import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../build/browser-results",
  reporter: "list",
  forbidOnly: true,
  // A second test uses the time that the first spends waiting. Software rendering takes the remaining cores.
  workers: 2,
  fullyParallel: true,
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
      // Mesa draws in half the time that SwiftShader takes, which Chromium falls back on.
      args: [
        "--use-angle=gl-egl",
        "--ignore-gpu-blocklist",
        "--disable-gpu-rasterization",
        "--enable-unsafe-swiftshader",
        "--disable-background-networking",
      ],
    },
  },
});
