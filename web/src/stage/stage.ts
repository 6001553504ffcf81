import type { App, AppModule } from "pincer:app";
import { element } from "./dom.ts";

/** SDL cancels these, and with them Tab out of the canvas, reloading and page zoom. */
function belongsToBrowser(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey || /^(Tab|F\d+)$/.test(event.key);
}

function colourOf(property: string): number {
  return parseInt(getComputedStyle(document.documentElement).getPropertyValue(property).trim().slice(1), 16);
}

/** Runs the canvas. Without WebGL 2 it says so, and the rest of the page still works. */
export class Stage {
  readonly #canvas = element("canvas", HTMLCanvasElement);
  readonly #notice = element("stage-notice", HTMLElement);
  #app: App | undefined;
  #hasScene = false;

  constructor(module: AppModule, fontFile: Uint8Array) {
    const started = module.startApp(colourOf, fontFile);
    if ("error" in started) {
      this.#giveUp(
        "The map needs WebGL 2, which this browser does not offer. Planning and sharing still work.",
      );
      console.warn(started.error);
      return;
    }
    this.#app = started.app;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#app.pause();
    this.#listen();
    this.#followSize();
    this.#drawEveryFrame();
  }

  show(text: string, answer: string): void {
    this.#hasScene = true;
    this.#app?.show(text, answer);
    this.#explain("");
  }

  /** The text has errors. */
  markStale(): void {
    if (this.#hasScene) this.#app?.setStale(true);
    else this.#explain("The scene appears here once its text has no errors.");
  }

  clear(reason: string): void {
    this.#hasScene = false;
    this.#app?.clear();
    this.#explain(reason);
  }

  #explain(message: string): void {
    if (!this.#app) return;
    this.#notice.textContent = message;
    this.#notice.hidden = message === "";
  }

  #giveUp(message: string): void {
    this.#app = undefined;
    this.#notice.textContent = message;
    this.#notice.hidden = false;
  }

  #listen(): void {
    const canvas = this.#canvas;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.focus({ preventScroll: true, focusVisible: false });
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("webglcontextlost", () => {
      this.#giveUp("The browser took the graphics away. Reload the page; your text is kept in its address.");
    });
    const shield = (event: KeyboardEvent): void => {
      if (event.target === canvas && belongsToBrowser(event)) event.stopPropagation();
    };
    addEventListener("keydown", shield, true);
    addEventListener("keypress", shield, true);
  }

  #followSize(): void {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      // The exact size in device pixels is missing in Safari, and ignores an emulated pixel ratio.
      const exact =
        "devicePixelContentBoxSize" in (entry as object) ? entry.devicePixelContentBoxSize[0] : undefined;
      const pixels = (css: number, device = 0): number =>
        Math.abs(device - css * devicePixelRatio) <= 1 ? device : Math.round(css * devicePixelRatio);
      const { width, height } = entry.contentRect;
      this.#app?.resize(pixels(width, exact?.inlineSize), pixels(height, exact?.blockSize), devicePixelRatio);
      // Resizing blanks the canvas, and the next frame would come too late to hide that.
      this.#draw(0);
    });
    const observe = (): void => {
      observer.disconnect();
      observer.observe(this.#canvas);
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, { once: true });
    };
    observe();
  }

  #drawEveryFrame(): void {
    let before = performance.now();
    const onFrame = (now: number): void => {
      this.#draw((now - before) / 1000);
      before = now;
      if (this.#app) requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  }

  #draw(seconds: number): void {
    if (!this.#app?.frame(seconds)) return;
    // The canvas is opaque to scripts and tests, so its state stands beside it.
    for (const [name, value] of Object.entries(this.#app.state())) {
      if (this.#canvas.dataset[name] !== String(value)) this.#canvas.dataset[name] = String(value);
    }
  }
}
