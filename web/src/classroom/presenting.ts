import minimize from "lucide-static/icons/minimize.svg";
import { iconButton } from "./controls.ts";

/** Full screen, in large type. The stage scales its lines with the type. */
export class Presenting {
  readonly #root = document.documentElement;
  readonly #exit = iconButton("Stop presenting", minimize, () => {
    this.end();
  });

  readonly #ended: () => void;

  constructor(ended: () => void) {
    this.#ended = ended;
    this.#exit.id = "stop-presenting";
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.end();
    });
    addEventListener("pointerdown", () => (this.blank = false));
  }

  get on(): boolean {
    return this.#root.classList.contains("presenting");
  }

  get blank(): boolean {
    return this.#root.classList.contains("blank");
  }

  set blank(on: boolean) {
    this.#root.classList.toggle("blank", on);
  }

  /** Browsers grant the full screen only on a click or a key. Without it, the page fills its window. */
  begin(): void {
    this.#root.classList.add("presenting");
    document.querySelector("main")?.append(this.#exit);
    if (document.fullscreenEnabled && navigator.userActivation.isActive)
      this.#root.requestFullscreen().catch(() => undefined);
  }

  end(): void {
    this.#root.classList.remove("presenting", "blank");
    this.#exit.remove();
    this.#ended();
    if (document.fullscreenElement) void document.exitFullscreen();
  }
}
