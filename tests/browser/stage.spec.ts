import { expect } from "@playwright/test";
import { expectStage, expectVerdict, finalPicture, test } from "./site";

test("keys step, play and zoom, and Tab leaves the canvas", async ({ page, site }) => {
  await page.goto(site);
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
    await page.locator("canvas").press(key);
    await expectStage(page, state);
  }
  await page.keyboard.press("Shift+Tab");
  await expect(page.locator("canvas")).not.toBeFocused();
});

for (const deviceScaleFactor of [1, 1.5]) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    // At this size the panel has no list of rules, so its controls stand at fixed offsets from the bottom.
    test.use({ deviceScaleFactor, viewport: { width: 880, height: 600 } });

    test("the pointer plays, scrubs, sets the speed, pans, zooms and fits", async ({ page, site }) => {
      await page.goto(site);
      await expectVerdict(page, /^Solved/);
      const canvas = page.locator("canvas");
      const box = await canvas.boundingBox();
      const click = (x: number, up: number) =>
        page.mouse.click(box.x + x, box.y + box.height - up, { delay: 60 });
      expect(Number(await canvas.getAttribute("width"))).toBe(Math.round(box.width * deviceScaleFactor));

      await click(101, 70);
      await expectStage(page, { playing: false });
      await click(box.width / 2, 22);
      await expectStage(page, { tick: 18 });
      await click(137, 70);
      await expectStage(page, { tick: 19 });
      await click(183, 70);
      await expect(async () => {
        await click(183, 190);
        await expect(canvas).toHaveAttribute("data-speed", "2", { timeout: 2000 });
      }).toPass();

      const fitted = await finalPicture(page);
      await page.mouse.move(box.x + 200, box.y + 200);
      await page.mouse.wheel(0, -300);
      await expectStage(page, { fitted: false });
      await click(box.width - 31, 70);
      await expectStage(page, { fitted: true });

      await page.mouse.move(box.x + 200, box.y + 200);
      await page.mouse.down();
      await page.mouse.move(box.x + 300, box.y + 250, { steps: 8 });
      await page.mouse.up();
      await expectStage(page, { fitted: false });
      expect((await finalPicture(page)).equals(fitted)).toBe(false);
    });
  });
}

test("the canvas follows the window", async ({ page, site }) => {
  await page.goto(site);
  await expectVerdict(page, /^Solved/);
  await page.setViewportSize({ width: 390, height: 844 });
  await expect(page.locator("canvas")).toHaveAttribute("width", "390");
});

test("without WebGL 2 the page says so and still plans", async ({ page, site }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(site);
  await expectVerdict(page, /^Solved/);
  await expect(page.getByText("needs WebGL 2")).toBeVisible();
});
