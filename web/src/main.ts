import loadApp from "pincer:app";
import { installActions } from "./actions.ts";
import { installAppearance } from "./appearance.ts";
import { element, fetchOwn } from "./dom.ts";
import { installExport } from "./files/export.ts";
import { installImport } from "./files/import.ts";
import { keepForOffline } from "./offline.ts";
import { fragmentAtStart, setAddress } from "./scenes/keeper.ts";
import { savedScenes } from "./scenes/shelf.ts";
import { installSharing } from "./sharing/share-dialog.ts";
import { readViewOptions } from "./sharing/view-options.ts";
import { toast } from "./toast.ts";
import { VerdictBar } from "./verdict-bar.ts";
import { Workbench } from "./workbench.ts";

async function download(address: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await fetchOwn(address)).arrayBuffer());
}

/** The scene in the address; without one, the last that was edited, or else the example. */
function openFirstScene(workbench: Workbench): void {
  const asked = fragmentAtStart();
  const [latest] = asked === "" ? savedScenes() : [];
  const fragment = latest?.fragment ?? asked;
  if (fragment !== location.hash) setAddress(fragment, "replaceState");
  workbench.show(fragment);
  if (latest) toast("This is the scene that you last worked on.");
}

async function start(verdict: VerdictBar): Promise<void> {
  document.body.classList.toggle("player", readViewOptions(location.hash).player);
  const [module, planner, text, icons] = await Promise.all([
    loadApp({ canvas: element("canvas", HTMLCanvasElement) }),
    download("planner.wasm").then((bytes) => WebAssembly.compile(bytes)),
    download("fonts/inter.ttf"),
    download("fonts/icons.ttf"),
  ]);
  const workbench = new Workbench(module, planner, { text, icons }, verdict);
  installAppearance(() => {
    workbench.stage.recolour();
  });
  openFirstScene(workbench);
  installActions(module, workbench);
  installSharing(workbench);
  installImport(workbench);
  installExport(workbench);
  addEventListener("popstate", () => {
    workbench.show(location.hash);
  });
  element("actions", HTMLFieldSetElement).disabled = false;
  keepForOffline(() => {
    workbench.keeper.flush();
  });
}

const verdict = new VerdictBar();
start(verdict).catch((error: unknown) => {
  verdict.show({
    status: "error",
    summary: `Error: Pincer could not start. Reload the page, in a browser from 2023 or later. (${String(error)})`,
  });
});
