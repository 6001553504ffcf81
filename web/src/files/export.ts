import { element, make, onClick } from "../dom.ts";
import { simulate } from "../live/live-handle.ts";
import { reportFailure } from "../toast.ts";
import type { Workbench } from "../workbench.ts";
import { converter, textOf } from "./converter.ts";
import { recordPlayback } from "./video.ts";

/** Of a PNG, in pixels. */
const LONGER_SIDE = 2400;

export function download(
  { title }: { title: string },
  extension: string,
  content: BlobPart,
  type: string,
): void {
  const stem = title
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(0, 80)
    .replaceAll(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: `${stem || "scene"}.${extension}` }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

export function saveText(workbench: Workbench): void {
  // As text/plain, some browsers would add .txt to its name.
  download(workbench, "pincer", workbench.text, "application/octet-stream");
}

/** The plan, or the run as far as the timeline has it. */
function jsonOf({ live, text, reply, app }: Workbench): Promise<string> {
  return live ? simulate(text, app.state().lastTick) : Promise.resolve(reply);
}

async function csvOf(workbench: Workbench): Promise<string> {
  const { live, text } = workbench;
  const [module, json] = await Promise.all([converter(), jsonOf(workbench)]);
  return textOf(live ? module.runCsv(text, json) : module.planCsv(text, json));
}

async function svgOf(workbench: Workbench): Promise<string> {
  const { tick, playing } = workbench.app.state();
  const { live, text } = workbench;
  const [module, json] = await Promise.all([converter(), jsonOf(workbench)]);
  const shown = playing || tick === 0 || json === "" ? -1 : tick;
  return textOf(live ? module.runSvg(text, json, shown) : module.sceneSvg(text, json, shown));
}

async function pngOf(svg: string): Promise<Blob> {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = LONGER_SIDE / Math.max(image.width, image.height);
  const canvas = make("canvas", {
    width: Math.round(image.width * scale),
    height: Math.round(image.height * scale),
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((done) => {
    canvas.toBlob(done);
  });
  if (!png) throw new Error("The browser could not make the PNG. Try SVG.");
  return png;
}

async function saveSolution(workbench: Workbench, byAgent: boolean): Promise<void> {
  const { text, reply } = workbench;
  const solution = textOf((await converter()).planSolution(text, reply, byAgent));
  download(workbench, byAgent ? "paths.txt" : "solution.txt", solution, "text/plain");
}

export function installExport(workbench: Workbench): void {
  const dialog = element("save-dialog", HTMLDialogElement);
  const writers: Record<string, () => Promise<void> | void> = {
    pincer: () => {
      saveText(workbench);
    },
    json: async () => {
      const { text } = workbench;
      let json = await jsonOf(workbench);
      // A large plan is packed behind its first line.
      if (!workbench.live && json.includes("\n")) json = textOf((await converter()).planJson(text, json));
      download(workbench, "json", `${json}\n`, "application/json");
    },
    "by-tick": () => saveSolution(workbench, false),
    "by-agent": () => saveSolution(workbench, true),
    csv: async () => {
      download(workbench, "csv", await csvOf(workbench), "text/csv");
    },
    svg: async () => {
      download(workbench, "svg", await svgOf(workbench), "image/svg+xml");
    },
    png: async () => {
      download(workbench, "png", await pngOf(await svgOf(workbench)), "image/png");
    },
    video: async () => {
      const video = await recordPlayback(workbench);
      if (video) download(workbench, video.type.includes("mp4") ? "mp4" : "webm", video, video.type);
    },
  };
  const buttons = [...dialog.querySelectorAll<HTMLButtonElement>("button[data-needs]")];
  for (const button of buttons) {
    button.addEventListener("click", () => {
      reportFailure(Promise.resolve(writers[button.value]?.()));
    });
  }
  onClick("save", () => {
    const { planned, stale, live, lastTick } = workbench.app.state();
    const has = {
      text: true,
      scene: !stale && workbench.text !== "" && (!live || lastTick > 0),
      plan: live ? !stale && lastTick > 0 : planned && workbench.reply !== "",
      solution: planned && workbench.reply !== "",
    };
    for (const noun of dialog.querySelectorAll(".noun")) noun.textContent = live ? "run" : "plan";
    for (const button of buttons) button.disabled = !has[button.dataset["needs"] as keyof typeof has];
    element("save-note", HTMLElement).hidden = has.plan;
    for (const button of buttons) button.hidden = live && button.dataset["needs"] === "solution";
    dialog.showModal();
  });
}
