import { expect } from "@playwright/test";
import {
  type Cell,
  click,
  drag,
  dragWithoutRelease,
  expectText,
  pointIn,
  pointOf,
  sceneText,
} from "./pointing";
import { expectStage, expectVerdict, OPENING, openScene, test } from "./site";

const HALL =
  "horizon 20\nmap\n.........\n.........\n.........\n.........\n.........\nend\nunit Ann 0,0\n" +
  "unit Guard 4,4 sight 2 cone 90 facing 0 route\nAnn: reach 8,0 time[0,12]\nAnn: hide from Guard\n";

test("the site opens on the heist, and plays it", async ({ page, site }) => {
  await page.goto(site);
  await expectVerdict(page, /^Solved .* All 4 rules hold/);
  expect(await sceneText(page)).toBe(OPENING);
  await expect(page.locator("#canvas")).not.toHaveAttribute("data-tick", "0");
});

test("a guard and his patrol are drawn with the pointer, and hidden from", async ({ page, site }) => {
  await openScene(page, site, "map\n.........\n.........\n.........\n.........\nend\nunit Ann 0,0\n");
  await click(page, "Guard");
  await drag(page, [7, 3], [5, 3]);
  await click(page, "Route", [4, 3], [7, 3]);
  await drag(page, [4, 3], [4, 1]);
  await click(page, "Select", [0, 0], "hide", [7, 3]);
  await expectText(page, "unit Guard 7,3 sight 2 cone 90 facing 270 route 4,3 look 0 wait 2 loop\n");
  await expectText(page, "Ann: hide from Guard\n");
  await expectVerdict(page, /^Solved/);
});

test("both overlays follow a guard who is being dragged, and are kept in the link", async ({
  page,
  site,
}) => {
  await openScene(page, site, HALL);
  await click(page, "Share of time watched");
  await pointIn(page, "Watched   never");
  const colourOf = async (cell: Cell) => {
    const clip = { ...(await pointOf(page, cell)), width: 1, height: 1 };
    return (await page.screenshot({ clip })).toString("hex");
  };
  const [hot, cold] = [await colourOf([4, 2]), await colourOf([7, 2])];
  expect(hot).not.toBe(cold);
  await dragWithoutRelease(page, [4, 4], [5, 4], [7, 4]);
  await expect.poll(async () => [await colourOf([4, 2]), await colourOf([7, 2])]).toEqual([cold, hot]);
  await page.mouse.up();

  await click(page, "Share of time watched", "Cells that plans can use");
  await pointIn(page, "Used by some plan");
  await expect(page).toHaveURL(/&usable=1/);
  await expect.poll(() => colourOf([4, 2])).not.toBe(cold);
  const [open, barred] = [await colourOf([4, 2]), await colourOf([7, 2])];
  await dragWithoutRelease(page, [7, 4], [5, 4], [4, 4]);
  await expectStage(page, { stroking: true });
  await expect.poll(async () => [await colourOf([4, 2]), await colourOf([7, 2])]).toEqual([barred, open]);
});

test("the inspector gets a rule's slack from the worker, and again after an edit", async ({ page, site }) => {
  await openScene(page, site, HALL);
  await page.locator(".cm-line", { hasText: "Ann: reach" }).click();
  await expect(page.locator("#inspector")).toContainText("Could be 4 sooner");
  await page.getByLabel("Time to").fill("9");
  await page.keyboard.press("Enter");
  await expect(page.locator("#inspector")).toContainText("Could be 1 sooner");
});
