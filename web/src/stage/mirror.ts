import type { Control } from "pincer:app";
import { make } from "../page/dom.ts";

export interface MirrorListener {
  pressed(id: string): void;
  /** With an empty id when the focus leaves. */
  focused(id: string): void;
}

/**
 * Keeps a child of the canvas for each of its controls. Browsers do not draw these, but Tab and screen
 * readers reach them. `data-box` has each one's place in device pixels.
 */
export function mirrorControls(
  canvas: HTMLCanvasElement,
  listener: MirrorListener,
): (controls: Control[]) => void {
  let known = new Map<string, HTMLElement>();
  const twinOf = ({ id }: Control): HTMLElement =>
    id === ""
      ? make("span", { hidden: true })
      : make("button", {
          onclick: () => {
            listener.pressed(id);
          },
          onfocus: () => {
            listener.focused(id);
          },
          onblur: () => {
            listener.focused("");
          },
        });

  return (controls) => {
    const twins = new Map<string, HTMLElement>();
    for (const control of controls) {
      const key = control.id || control.label;
      const twin = known.get(key) ?? twinOf(control);
      if (twin.textContent !== control.label) twin.textContent = control.label;
      twin.dataset["box"] = control.box.map(Math.round).join(" ");
      twin.ariaPressed = control.on === undefined ? null : String(control.on);
      twin.toggleAttribute("disabled", control.disabled);
      twins.set(key, twin);
    }
    for (const [key, twin] of known) if (!twins.has(key)) twin.remove();
    // Moving an element would take its focus away, so only new ones are put in place.
    let next: HTMLElement | null = null;
    for (const twin of [...twins.values()].reverse()) {
      if (!twin.isConnected) canvas.insertBefore(twin, next);
      next = twin;
    }
    known = twins;
  };
}
