import { element, inPlayer, onClick } from "../page/dom.ts";
import { recall, remember } from "../page/settings.ts";
import { savedScenes } from "../storage/saved-scenes.ts";

/** On the first visit only. */
export function showFirstHint(learn: () => void): void {
  if (inPlayer() || recall("hint") !== null || savedScenes().length > 0) return;
  remember("hint", "shown");
  const hint = element("hint", HTMLElement);
  hint.hidden = false;
  onClick("hint-learn", learn);
  hint.addEventListener("click", ({ target }) => (hint.hidden = target instanceof HTMLButtonElement));
}
