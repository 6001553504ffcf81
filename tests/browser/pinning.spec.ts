import { expect } from "@playwright/test";
import { click, expectText, sceneText } from "./pointing";
import { expectStage, expectVerdict, openScene, press, replaceText, test } from "./site";

const LANES = "map\n.....\n.....\n.....\nend\nunit a 0,0\nunit b 0,2\na: reach 4,0\nb: reach 4,2\n";

test("an edit names the unit that it changes, and a detour goes with its wall", async ({ page, site }) => {
  await openScene(page, site, LANES);
  await click(page, "Brush", [2, 2]);
  await expectVerdict(page, /^Solved.* 10 steps.*Changed: b\.$/);
  await click(page, "Erase", [2, 2]);
  await expectVerdict(page, /^Solved.* 8 steps.*Changed: b\.$/);
});

test("a path is pinned, blamed for a conflict, and unpinned by the fix", async ({ page, site }) => {
  await openScene(page, site, LANES);
  await expectStage(page, { planned: true });
  await click(page, [0, 0]);
  await press(page, "Pin path");
  await expectText(page, "unit a 0,0 pinned route 4,0\n");
  await expectVerdict(page, /^Solved.*Every path is kept\.$/);
  await page.locator("#canvas").press("k");
  await expectText(page, "unit a 0,0\n");
  await page.keyboard.press("ControlOrMeta+z");
  await expectText(page, "pinned");

  await replaceText(page, `${await sceneText(page)}a: avoid 2,0\n`);
  await expectVerdict(page, /^No plan.*A pin causes this: there is a plan if you unpin a\.$/);
  await press(page, "Unpin a");
  await expectVerdict(page, /^Solved.*Changed: a\.$/);
  expect(await sceneText(page)).not.toContain("pinned");
});
