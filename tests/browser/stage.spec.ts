import { expect } from "@playwright/test";
import { click } from "./pointing";
import { EXAMPLE, expectStage, expectVerdict, finalPicture, pincer, test } from "./site";

test("keys step, play and zoom, and Tab leaves the canvas", async ({ page, site }) => {
  await page.goto(site + pincer("link", EXAMPLE));
  await expectVerdict(page, /^Solved/);
  for (const [key, state] of [
    ["Home", { playing: false, tick: 0 }],
    ["ArrowRight", { tick: 1 }],
    ["End", { tick: 36 }],
    ["ArrowLeft", { tick: 35 }],
    ["Space", { playing: true }],
    ["-", { fitted: false }],
    ["f", { fitted: true }],
  ] as const) {
    await page.locator("#canvas").press(key);
    await expectStage(page, state);
  }
  await page.keyboard.press("Shift+Tab");
  await expect(page.locator("#canvas")).not.toBeFocused();
});

for (const deviceScaleFactor of [1, 1.5]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, viewport: { width: 880, height: 600 } });

    test("the pointer plays, scrubs, sets the speed, pans, zooms and fits", async ({ page, site }) => {
      await page.goto(site + pincer("link", EXAMPLE));
      await expectVerdict(page, /^Solved/);
      const canvas = page.locator("#canvas");
      const box = await canvas.boundingBox();
      expect(Number(await canvas.getAttribute("width"))).toBe(Math.round(box.width * deviceScaleFactor));

      await click(page, "Play or pause");
      await expectStage(page, { playing: false });
      await click(page, "scrubber");
      await expectStage(page, { tick: 18 });
      await click(page, "One tick on", "Next speed", "speed 2×");
      await expectStage(page, { tick: 19, speed: 2 });

      const fitted = await finalPicture(page);
      await page.mouse.move(box.x + 200, box.y + 200);
      await page.mouse.wheel(0, -300);
      await expectStage(page, { fitted: false });
      await click(page, "Fit the map");
      await expectStage(page, { fitted: true });

      await page.mouse.move(box.x + 200, box.y + 200);
      await page.mouse.down({ button: "right" });
      await page.mouse.move(box.x + 300, box.y + 250, { steps: 8 });
      await page.mouse.up({ button: "right" });
      await expectStage(page, { fitted: false });
      expect((await finalPicture(page)).equals(fitted)).toBe(false);
    });
  });
}

test("the canvas follows the window", async ({ page, site }) => {
  await page.goto(site + pincer("link", EXAMPLE));
  await expectVerdict(page, /^Solved/);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.locator("#canvas")).toHaveAttribute("width", "390");
});
