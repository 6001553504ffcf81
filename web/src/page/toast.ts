import { element, make } from "./dom.ts";
import type { Action } from "./verdict-bar.ts";

/** Time to read it, on top of a few seconds to notice it. */
const MS_A_LETTER = 45;

let timer: number | undefined;

export function hideToast(): void {
  clearTimeout(timer);
  element("toast", HTMLElement).replaceChildren();
}

/** A passing remark over the stage. It replaces the one before. */
export function toast(text: string, options: { bad?: boolean; action?: Action; stays?: boolean } = {}): void {
  hideToast();
  const card = make("div", { className: options.bad ? "bad" : "" }, make("p", {}, text));
  const { action } = options;
  if (action) {
    const onclick = (): void => {
      hideToast();
      action.run();
    };
    card.append(make("button", { onclick }, action.label));
  }
  element("toast", HTMLElement).append(card);
  if (!options.stays) timer = setTimeout(hideToast, 3500 + MS_A_LETTER * text.length);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For work that the user has asked for. */
export function reportFailure(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    toast(messageOf(error), { bad: true });
  });
}
