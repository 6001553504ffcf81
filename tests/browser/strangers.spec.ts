import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { click, drag, expectText, sceneText, settle } from "./pointing";
import {
  expectStage,
  expectVerdict,
  HARD,
  finalPicture,
  openScene,
  pincer,
  press,
  replaceText,
  ROOT,
  test,
} from "./site";

const golden = (name: string) => readFileSync(`${ROOT}/tests/golden/1/${name}`, "utf8").trim();

test("what was stored in format 1 opens whole", async ({ page, site }) => {
  await page.addInitScript(
    (saved) => localStorage.setItem("pincer:scene:1-2", saved),
    golden("autosave.json"),
  );
  await page.goto(site);
  await expectText(page, golden("every-rule.pincer"));
  await page.goto(site + golden("own-plan.link"));
  await expectVerdict(page, /^Solved by the plan in the link.*cost 4/);
  await expectStage(page, { tick: 2 });
  await page.goto(site + golden("attempt.link"));
  await expectVerdict(page, /^Your plan is valid, and costs 5.*Ada/);
  await page.goto(site + golden("lesson.link"));
  await expectVerdict(page, /^Your plan is valid, and costs 2/);
  await press(page, "Back");
  await expect(page.locator(".pane h2")).toHaveText("A*, 8 directions");
});

test("a name in another script is drawn by the browser, and not as boxes", async ({ page, site }) => {
  // Our font has neither, and the system's has both. As boxes they would look alike.
  const pictures = [];
  for (const name of ["שלום", "سلام"]) {
    await openScene(page, site, `map\n....\nend\nunit ${name} 0,0\n${name}: reach 3,0`);
    await expect(page.getByRole("button", { name: new RegExp(`^${name} reaches`) }).first()).toBeAttached();
    const line = page.locator(".cm-line", { hasText: "unit" });
    const [word, cell] = [line.getByText(name), line.getByText("0", { exact: true }).first()];
    expect((await word.boundingBox()).x).toBeLessThan((await cell.boundingBox()).x);
    pictures.push(await finalPicture(page));
  }
  expect(pictures[0].equals(pictures[1])).toBe(false);
});

test("the page refuses inline scripts and styles", async ({ browser, site }) => {
  const page = await browser.newPage();
  await openScene(page, site);
  const effects = await page.evaluate(() => {
    const add = (tag: string, textContent: string) =>
      document.body.append(Object.assign(document.createElement(tag), { textContent }));
    add("script", "document.title = 'ran'");
    add("style", "h1 { display: none }");
    return [document.title === "ran", getComputedStyle(document.querySelector("h1")).display === "none"];
  });
  expect(effects).toEqual([false, false]);
  await page.close();
});

const chase = (time: number) =>
  `map\n${`${".".repeat(200)}\n`.repeat(200)}end\nunit a 0,0\nunit b 9,9\na: intercept b time[${time},${time}]\n`;

test("a scene too large to plan is undecided, and the page goes on", async ({ page, site }) => {
  await page.goto(site + pincer("link", chase(900_000)));
  await expectVerdict(page, /^Undecided.*memory/);
  await replaceText(page, "map\n..\nend\nunit a 0,0");
  await expectVerdict(page, /^Solved/);
});

test("a worker that is refused memory is undecided, and the page goes on", async ({ page, site }) => {
  await openScene(page, site);
  await expectVerdict(page, /optimal/);
  await page.workers()[0].evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError("No more");
    };
  });
  await replaceText(page, chase(400_000));
  await expectVerdict(page, /^Undecided.*memory/);
  await replaceText(page, "map\n..\nend\nunit a 0,0");
  await expectVerdict(page, /^Solved/);
});

test("after any edits, undos, plans and cancels, the verdict is that of the text", async ({ page, site }) => {
  let seed = 9;
  const below = (count: number) => (seed = (seed * 48271) % 2147483647) % count;
  const anywhere = (): [number, number] => [below(12), below(6)];
  const start = `horizon 20\nmap\n${"............\n".repeat(6)}end\nunit a 0,5\nunit b 11,5\na: reach 11,4\n`;
  const append = async (line: string) => {
    await page.getByLabel("Scenario text").press("ControlOrMeta+End");
    await page.keyboard.insertText(`${line}\n`);
  };
  // A button may go while the pointer is on its way, and then nothing happens.
  const pressIfThere = (id: string) =>
    page.locator(id).evaluate((button: HTMLElement) => button.hidden || button.click());
  const actions = [
    () => click(page, "Brush", anywhere()),
    async () => {
      await click(page, "Select");
      await drag(page, anywhere(), anywhere());
    },
    () => append(`b: reach ${anywhere()} time[0,${below(12)}]`),
    async () => {
      await append("unit");
      await pressIfThere("#undo");
    },
    () => pressIfThere("#undo"),
    () => pressIfThere("#redo"),
    () => pressIfThere("#verdict-action"),
    async () => {
      const before = await sceneText(page);
      await replaceText(page, HARD);
      if (below(2) === 0) await press(page, "Cancel");
      await replaceText(page, before);
    },
  ];
  await openScene(page, site, start);
  for (let round = 0; round < 12; ++round) {
    for (let step = 0; step < 4; ++step) await actions[below(actions.length)]();
    if ((await sceneText(page)).includes("area pen")) await replaceText(page, start);
    await settle(page);
    await expect(async () => {
      if (await page.getByRole("button", { name: "Plan again" }).isVisible()) await press(page, "Plan again");
      const { status } = JSON.parse(pincer("plan", await sceneText(page), "--json"));
      await expect(page.locator('#verdict:has([aria-busy="false"])')).toHaveAttribute("data-kind", status, {
        timeout: 5000,
      });
    }).toPass({ timeout: 60_000 });
  }
});
