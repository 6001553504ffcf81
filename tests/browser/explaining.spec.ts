import { expect } from "@playwright/test";
import { click, drag, expectText, sceneText } from "./pointing";
import { EXAMPLE, expectStage, expectVerdict, openScene, press, replaceText, test } from "./site";

test("a broken gallery scene gives its reason, and a fix that is previewed, applied and undone", async ({
  page,
  site,
}) => {
  await openScene(page, site, EXAMPLE);
  await drag(page, [3, 3], [0, 5]);
  await expectVerdict(page, /^No plan\. Villager needs [\d.]+ to come within 8 of Town, but has 3\.$/);
  const broken = await sceneText(page);
  await expect(page.locator(".cm-line.blamed")).toHaveText(/^Villager: reach Town/);
  await expectStage(page, { planned: false, closest: true });

  const fix = page.locator("#explanation .fix").first();
  await fix.hover();
  await expectStage(page, { previewing: true, planned: true });
  await expectVerdict(page, /^No plan/);
  expect(await sceneText(page)).toBe(broken);
  await page.locator("h1").hover();
  await expectStage(page, { previewing: false, planned: false });

  await fix.click();
  await expectVerdict(page, /^Solved/);
  await expect(page.locator("#explanation")).toBeHidden();
  await expect(page.locator(".cm-line.blamed")).toHaveCount(0);
  await expectText(page, "// The example of Wang");

  await page.keyboard.press("ControlOrMeta+z");
  expect(await sceneText(page)).toBe(broken);
  await page.getByRole("button", { name: "Play the closest plan" }).click();
  await expectStage(page, { playing: true, planned: false });
  await expectVerdict(page, /^No plan/);
});

test("the fixes come into view below a selected rule's form", async ({ page, site }) => {
  await openScene(page, site, EXAMPLE);
  await click(page, "Guard stays 3 to 5 from Town at time 3");
  await click(page, "Brush", [15, 0], [16, 1], [17, 0]);
  await expectVerdict(page, /^No plan/);
  await expect(page.locator("#inspector")).toHaveClass(/selected/);
  await expect(page.locator("#explanation .fix").first()).toBeInViewport();
});

test("Search longer goes on with an explanation, without planning again", async ({ page, site }) => {
  await openScene(page, site);
  await expectVerdict(page, /optimal/);
  const asked = await page.evaluateHandle(() => {
    const kinds: string[] = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      if (request.job) kinds.push(request.job.kind);
      // The first round gets no budget.
      if (request.job?.kind === "explain" && request.job.effort === 1) request.job.effort = 0;
      postMessage.call(this, request);
    };
    return kinds;
  });
  await replaceText(page, "map\n.#.\nend\nunit a 0,0\na: reach 2,0");
  await press(page, "Search longer");
  await expectVerdict(page, /^No plan.*walled off/);
  await expect(page.getByRole("button", { name: "Search longer" })).toBeHidden();
  expect(await asked.jsonValue()).toEqual(["plan", "explain", "explain"]);
});
