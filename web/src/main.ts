import fontAddress from "@expo-google-fonts/inter/500Medium/Inter_500Medium.ttf";
import loadApp from "pincer:app";
import { element } from "./dom.ts";
import { Planner } from "./planner.ts";
import { openShareDialog } from "./share-dialog.ts";
import { Stage } from "./stage.ts";
import { VerdictBar } from "./verdict-bar.ts";
import { Workbench } from "./workbench.ts";

async function download(address: string): Promise<ArrayBuffer> {
  const response = await fetch(new URL(address, import.meta.url));
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response.arrayBuffer();
}

async function start(verdict: VerdictBar): Promise<void> {
  const [module, fontFile, planner] = await Promise.all([
    loadApp({ canvas: element("canvas", HTMLCanvasElement) }),
    download(fontAddress),
    download("planner.wasm").then(async (bytes) => new Planner(await WebAssembly.compile(bytes))),
  ]);
  const workbench = new Workbench(module, planner, new Stage(module, new Uint8Array(fontFile)), verdict);
  workbench.openAddress();
  addEventListener("hashchange", () => {
    workbench.openAddress();
  });
  element("share", HTMLButtonElement).addEventListener("click", () => {
    openShareDialog(workbench.link);
  });
}

element("help", HTMLButtonElement).addEventListener("click", () => {
  element("help-dialog", HTMLDialogElement).showModal();
});

const verdict = new VerdictBar();
start(verdict).catch((error: unknown) => {
  verdict.show({
    status: "error",
    summary: `Error: Pincer could not start. Reload the page, in a browser from 2023 or later. (${String(error)})`,
  });
});
