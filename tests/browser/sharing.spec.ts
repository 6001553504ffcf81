import { expect } from "@playwright/test";
import readQrCode from "jsqr";
import { click } from "./pointing";
import { EXAMPLE, expectStage, expectVerdict, openScene, pincer, test } from "./site";

const SENTENCE = "Guard stays 3 to 5 from Town at time 3";

test("a link can open at the current time and selection, and its QR code reads back", async ({
  page,
  site,
}) => {
  await openScene(page, site, EXAMPLE);
  await click(page, SENTENCE, "One tick back");
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByLabel("Open at the current time").check();
  const link = await page.getByLabel("Link to this scene").inputValue();
  expect(link).toBe(`${site}${pincer("link", EXAMPLE)}&t=35&sel=27`);

  await page.getByRole("button", { name: "QR code" }).click();
  const code = page.getByRole("img", { name: "A QR code" });
  expect((await code.boundingBox()).height).toBe(page.viewportSize().height);
  const { side, pixels } = await code.evaluate((code: HTMLCanvasElement) => {
    const side = 3 * code.width;
    const context = Object.assign(new OffscreenCanvas(side, side).getContext("2d"), {
      imageSmoothingEnabled: false,
    });
    context.drawImage(code, 0, 0, side, side);
    return { side, pixels: new TextDecoder("latin1").decode(context.getImageData(0, 0, side, side).data) };
  });
  expect(readQrCode(new Uint8ClampedArray(Buffer.from(pixels, "latin1")), side, side).data).toBe(link);

  const other = await page.context().newPage();
  await other.goto(link);
  await expectStage(other, { tick: 35, playing: false });
  await expect(other.locator("#inspector-title")).toHaveText(SENTENCE);
});

test("the snippet embeds a player that cannot edit and lets its page scroll", async ({ page, site }) => {
  await openScene(page, site, EXAMPLE);
  await page.getByRole("button", { name: "Share" }).click();
  const snippet = await page.getByLabel("HTML that embeds").inputValue();
  const body = `<link rel="icon" href="icon.svg">${snippet}<div style="height: 3000px"></div>`;
  await page.route(`${site}lesson`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(`${site}lesson`);

  const player = page.frameLocator("iframe");
  await expect(player.getByRole("status")).toHaveText(/^Solved.*6 rules/);
  await expect(player.getByRole("link", { name: "Open in Pincer" })).toHaveAttribute(
    "href",
    pincer("link", EXAMPLE),
  );
  await expect(player.locator("#canvas").getByText("Play or pause")).toBeAttached();
  await expect(player.locator("#canvas").getByText("Brush")).toHaveCount(0);
  await expect(player.getByLabel("Scenario text")).toBeHidden();
  for (const key of ["ControlOrMeta+a", "Delete", "End"]) await player.locator("#canvas").press(key);
  await expect(player.locator("#canvas")).toHaveAttribute("data-tick", "36");
  await expect(player.getByRole("status")).toHaveText(/^Solved.*6 rules/);

  await page.mouse.move(400, 200);
  await page.mouse.wheel(0, 300);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
});

test("a long link gets a warning and a file instead", async ({ page, site }) => {
  let noise = 1;
  const row = () =>
    Array.from({ length: 170 }, () => ((noise = (noise * 48271) % 2147483647) % 3 ? "." : "#")).join("");
  await openScene(page, site, `map\n${Array.from({ length: 170 }, row).join("\n")}\nend\n`);
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByText(/This link has \d,\d{3} characters.*no QR code/)).toBeVisible();
  await expect(page.getByRole("button", { name: "QR code" })).toBeDisabled();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save a file instead" }).click();
  expect((await download).suggestedFilename()).toBe("scene.pincer");
  await expectVerdict(page, /^Solved/);
});
