import { expect } from "@playwright/test";
import { EXAMPLE, expectVerdict, finalPicture, pincer, replaceText, test } from "./site";

const TINY = "title Tiny\nmap\n...\nend\nunit a 0,0\na: reach 2,0";
const LINK = pincer("link", EXAMPLE);

for (const [kind, fragment, verdict] of [
  ["cut", LINK.slice(0, 120), /^Error: This link is cut short/],
  ["damaged", `${LINK.slice(0, 90)}AAAA${LINK.slice(94)}`, /^Error: This link is (damaged|cut short)/],
  ["keyless", `#${LINK.slice(3)}`, /^Error: This link holds no scenario/],
] as const) {
  test(`a ${kind} link says so and shows no scene`, async ({ page, site }) => {
    await page.goto(site + fragment);
    await expectVerdict(page, verdict);
    await expect(page.getByLabel("Scenario text")).toHaveText("");
    await expect(page.getByText("the link could not be read")).toBeVisible();
    expect(page.url()).toBe(site + fragment);
    await page.getByRole("button", { name: "Open the example" }).click();
    await expectVerdict(page, /^Solved/);
  });
}

test("edits survive a reload, and going back from another link", async ({ page, site }) => {
  await page.goto(site);
  await expectVerdict(page, /^Solved/);
  await replaceText(page, TINY);
  await expect(page).toHaveURL(site + pincer("link", TINY));
  await page.reload();
  await expect(page).toHaveTitle(/Tiny/);
  await page.goto(site + LINK);
  await expect(page).toHaveTitle(/Villager/);
  await page.goBack();
  await expect(page).toHaveTitle(/Tiny/);
});

test("an edit keeps the other paths, and the link shows that very plan", async ({ page, site }) => {
  // With its goal in 2,2, a has two equally good ways. The avoided cells make it take the one that it would not pick.
  const open = "horizon 4\nmap\n...\n...\n...\nend\nunit a 0,0\na: reach 2,2\n";
  const { paths } = JSON.parse(pincer("plan", open, "--json"));
  await page.goto(site + pincer("link", `${open}a: avoid ${paths.a[2]}\na: avoid 1,1`));
  await expectVerdict(page, /^Solved/);
  await replaceText(page, open);
  await expectVerdict(page, /^Solved.*The rule holds.*optimal/);
  await expect(page).toHaveURL(/&p=/);
  const link = page.url();
  const seen = await finalPicture(page);
  expect(JSON.parse(pincer("plan", link, "--json")).paths).not.toEqual(paths);

  await page.reload();
  await expectVerdict(page, /^Solved by the plan in the link/);
  expect((await finalPicture(page)).equals(seen)).toBe(true);

  await page.goto(link.slice(0, -5));
  await expectVerdict(page, /^Error: This link is cut short.*only the sender's plan is lost/);
  await page.getByRole("button", { name: "Plan again" }).click();
  await expectVerdict(page, /^Solved in/);
});

test("without a clipboard the link is selected instead", async ({ page, site }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.goto(site + LINK);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText("The link is selected")).toBeVisible();
  expect(await page.evaluate(() => getSelection().toString())).toBe(site + LINK);
});
