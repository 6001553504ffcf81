import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expectText } from "./pointing";
import { EXAMPLE, expectVerdict, openScene, pincer, ROOT, save, test } from "./site";

const MOVING_AI = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.T.\r\n..@\r\n";

async function pick(page: Page, name: string, content: string | Buffer, mimeType = ""): Promise<void> {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles({ name, mimeType, buffer: Buffer.from(content) });
}

test("files open by picker, drop and paste, and a bad one changes nothing", async ({
  page,
  site,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openScene(page, site);
  await pick(page, "short.map", MOVING_AI.replace("..@", ".."));
  await expect(page.locator("#toast")).toContainText(/Cannot open short.map.*ine 6/);
  await expect(page).toHaveTitle(/Museum heist/);

  await pick(page, "mine.pincer", Buffer.from("\uFEFFtitle Größe\r\nmap\r\n..\r\nend\r\n", "utf16le"));
  await expect(page).toHaveTitle(/Größe/);

  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "arena.map"));
    return transfer;
  }, MOVING_AI);
  await page.getByLabel("Scenario text").dispatchEvent("drop", { dataTransfer });
  await expectText(page, /^pincer 1\ntitle arena\nmap\n\.#\.\n\.\.#\nend\n$/);

  for (const [pasted, title] of [
    [readFileSync(`${ROOT}/scenarios/vault.pincer`, "utf8"), /vault/],
    [site + pincer("link", EXAMPLE), /Villager/],
  ] as const) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), pasted);
    await page.locator("#canvas").press("ControlOrMeta+v");
    await expect(page).toHaveTitle(title);
  }
});

test("a Tiled map asks for its wall layer", async ({ page, site }) => {
  const layer = (name: string, data: number[]) => ({ type: "tilelayer", name, width: 2, height: 2, data });
  const map = {
    orientation: "orthogonal",
    width: 2,
    height: 2,
    layers: [layer("Grass", [1, 1, 1, 1]), layer("<b>Rocks", [0, 5, 0, 0])],
  };
  await openScene(page, site);
  await pick(page, "level.tmj", JSON.stringify(map));
  await expect(page.getByRole("button", { name: "Import" })).toBeDisabled();
  await page.getByLabel("<b>Rocks").check();
  await expect(page.getByText("2 by 2 cells, 25% walls")).toBeVisible();
  await page.getByRole("button", { name: "Import" }).click();
  await expectText(page, "map\n.#\n..\nend");
});

test("a PNG is previewed at its threshold", async ({ page, site }) => {
  await openScene(page, site);
  const png = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 2 });
    const context = canvas.getContext("2d");
    ["#000", "#999", "#fff"].forEach((grey, index) =>
      Object.assign(context, { fillStyle: grey }).fillRect(2 * index, 0, 2, 2),
    );
    return canvas.toDataURL().split(",")[1];
  });
  await pick(page, "floor plan.png", Buffer.from(png, "base64"), "image/png");
  await expect(page.getByText("8 by 2 cells, 25% walls")).toBeVisible();
  await page.getByLabel("Pixels a cell").fill("2");
  await page.getByLabel("Walls are darker than").fill("200");
  await expect(page.getByText("4 by 1 cells, 50% walls")).toBeVisible();
  await page.getByRole("button", { name: "Import" }).click();
  await expectText(page, "title floor plan\nstyle natural\nmap\n##..\nend");
});

test("the scene and its plan are saved in every format", async ({ page, site }) => {
  await openScene(page, site, EXAMPLE);
  await expectVerdict(page, /optimal/);
  const scene = await save(page, "Scene");
  expect([scene.name, scene.bytes.toString()]).toEqual(["villager-and-guard.pincer", EXAMPLE]);
  expect(JSON.parse(pincer("check", EXAMPLE, (await save(page, "JSON")).path, "--json")).status).toBe(
    "valid",
  );
  expect((await save(page, "CSV")).bytes.toString()).toContain("Monster,36,3,6,8");
  expect((await save(page, "SVG")).bytes.toString()).toMatch(/<svg[^]*>Villager</);
  const png = (await save(page, "PNG")).bytes;
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 2400]);

  const video = await save(page, "Video");
  expect(video.name).toMatch(/\.(webm|mp4)$/);
  const player = await page.context().newPage();
  const width = await player.evaluate(async (base64) => {
    const video = Object.assign(document.createElement("video"), {
      src: `data:video/webm;base64,${base64}`,
      muted: true,
    });
    await video.play();
    return video.videoWidth;
  }, video.bytes.toString("base64"));
  expect(width).toBeGreaterThan(500);
});
