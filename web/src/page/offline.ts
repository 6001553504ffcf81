import { inPlayer } from "./dom.ts";
import { toast } from "./toast.ts";

/** The first plan and the first frames come first. */
const DELAY_MS = 1500;

async function register(beforeReload: () => void): Promise<void> {
  const { serviceWorker } = navigator;
  let controlled = serviceWorker.controller !== null;
  // What this page has yet to fetch would come from the new version, so every tab changes over.
  serviceWorker.addEventListener("controllerchange", () => {
    if (controlled) {
      beforeReload();
      location.reload();
    }
    controlled = true;
  });
  // An embedded player has no business filling its visitor's disk.
  if (inPlayer()) return;
  await new Promise((later) => setTimeout(later, DELAY_MS));
  const registration = await serviceWorker.register("service-worker.js");
  const offer = (): void => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    const run = (): void => {
      controlled = true;
      waiting.postMessage("take over");
    };
    toast("A new version of Pincer is ready. Your work is kept.", {
      action: { label: "Reload", run },
      stays: true,
    });
  };
  const follow = (): void => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  await registration.update();
}

/** Browsers allow this only over HTTPS and on the loopback address. Without it, the site just needs its server. */
export function keepForOffline(beforeReload: () => void): void {
  if ("serviceWorker" in navigator) register(beforeReload).catch(() => undefined);
}
