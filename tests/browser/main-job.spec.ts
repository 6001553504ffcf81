import { expect } from "@playwright/test";
import { EXAMPLE, expectStage, expectVerdict, finalPicture, HARD, pincer, replaceText, test } from "./site";

test("opens on the example, replans an edit, and shares it with a fresh browser", async ({
  page,
  context,
  browser,
  site,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(site + pincer("link", EXAMPLE));
  await expectVerdict(page, /^Solved .* All 6 rules hold.*optimal/);
  await expect(page).toHaveTitle(/Villager and guard/);
  await expectStage(page, { playing: true });
  await expect(page.locator("#canvas")).not.toHaveAttribute("data-tick", "0");
  const original = await finalPicture(page);

  const rule = "Guard: reach 17,4 time[0,2]";
  await page.getByLabel("Scenario text").press("ControlOrMeta+End");
  await page.keyboard.type(rule);
  const { cost } = JSON.parse(pincer("plan", EXAMPLE + rule, "--json", "--improve", "60"));
  const verdict = new RegExp(`^Solved .* All 7 rules hold; \\d+ steps, cost ${cost} .optimal`);
  await expectVerdict(page, verdict);
  const edited = await finalPicture(page);
  expect(edited.equals(original)).toBe(false);

  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("Copied the link")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link.split("&")[0]).toBe(site + pincer("link", EXAMPLE + rule));

  const other = await (await browser.newContext()).newPage();
  await other.goto(link);
  await expectVerdict(other, verdict);
  expect((await finalPicture(other)).equals(edited)).toBe(true);
  await other.context().close();
});

test("bad text is marked in place and leaves the last good scene, marked as stale", async ({
  page,
  site,
}) => {
  await page.goto(site + pincer("link", EXAMPLE));
  await expectVerdict(page, /^Solved/);
  await replaceText(page, "map\n...\nend\nunit 😀 0,0 sped 2\n😀: reech 2,0");
  await expectVerdict(page, /^Error: line 4, column 12\..*1 more error/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText(["sped", "reech"]);
  await expectStage(page, { stale: true, "last-tick": 36 });

  for (const word of ["speed", "reach"]) {
    await page.getByRole("button", { name: `Did you mean '${word}'?` }).click();
    await page.keyboard.type(word);
  }
  await expectVerdict(page, /^Solved/);
  await expectStage(page, { stale: false, "last-tick": 2 });
  await expect(page.locator("#problems li")).toHaveCount(0);
});

test("an impossible scene has no plan", async ({ page, site }) => {
  await page.goto(site + pincer("link", EXAMPLE + "Villager: reach Town"));
  await expectVerdict(page, /^No plan/);
  await expectStage(page, { planned: false, playing: false });
});

test("a long search shows progress, keeps the page alive, and can be cancelled, resumed or overtaken", async ({
  page,
  site,
}) => {
  await page.goto(site + pincer("link", HARD));
  await expect
    .poll(() => page.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value))
    .toBeGreaterThan(0);
  const [worker] = page.workers();
  await page.locator("#canvas").press("+");
  await expectStage(page, { fitted: false });
  await page.getByRole("button", { name: "Cancel" }).click();
  await expectVerdict(page, /^Undecided.*cancelled/);

  await page.getByRole("button", { name: "Plan again" }).click();
  await expectVerdict(page, /^Undecided.*used up its budget.*The hard part is “all keep at least 3.1 apart/);
  await expect(page.getByRole("heading", { name: "The hard part" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Play the closest plan/ })).toBeVisible();
  const progress = await page.locator("#progress").evaluateHandle((bar: HTMLProgressElement) => ({
    first: new Promise<number>((resolve) => {
      new MutationObserver(() => bar.value > 0 && resolve(bar.value)).observe(bar, { attributes: true });
    }),
  }));
  await page.getByRole("button", { name: "Search longer" }).click();
  // A quarter of the larger budget is spent already.
  expect(await progress.evaluate(({ first }) => first)).toBeGreaterThanOrEqual(0.25);
  await expect(page.getByRole("status")).toHaveText("Planning…");
  // A click could select a unit, whose shading has a worker of its own.
  await page.getByLabel("Scenario text").press("ControlOrMeta+A");
  await page.keyboard.insertText(EXAMPLE);
  await expectVerdict(page, /^Solved/);
  expect(page.workers()).toHaveLength(1);
  expect(page.workers()[0]).toBe(worker);
});

test("names and titles stay text", async ({ page, site }) => {
  const name = "<img src=x> %s%n##1";
  await page.goto(
    site + pincer("link", `title <b>bold</b>\nmap\n..\nend\nunit "${name}" 0,0\n"${name}": reach 1,0\n`),
  );
  await expectVerdict(page, /^Solved/);
  await expect(page.locator("#scene-title")).toHaveText("<b>bold</b>");
  await replaceText(page, `map\n..\nend\n"${name}": reach 1,0`);
  await expectVerdict(page, /Unknown name '<img src=x> %s%n##1'/);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("the site ships its notices", async ({ page, site }) => {
  await page.goto(site);
  await page.getByRole("button", { name: "Help" }).click();
  const address = await page.getByRole("link", { name: "Third-party notices" }).getAttribute("href");
  const notices = await (await page.request.get(site + address)).text();
  for (const name of [
    "imgui",
    "sdl",
    "zlib",
    "emscripten",
    "@codemirror/view",
    "lucide-static",
    "SIL OPEN FONT LICENSE",
  ])
    expect(notices).toContain(name);
});
