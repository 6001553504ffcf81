// Light or dark, and whether the text is on show.
import { element, onClick } from "./dom.ts";
import { recall, remember } from "./settings.ts";

export function installAppearance(recolour: () => void): void {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean =>
    dataset["theme"] === "system" ? system.matches : dataset["theme"] === "dark";
  const apply = (): void => {
    element("theme", HTMLElement).ariaPressed = String(isDark());
    element("show-text", HTMLElement).ariaPressed = String(dataset["text"] === "shown");
    recolour();
  };
  const set = (setting: string, value: string): void => {
    remember(setting, (dataset[setting] = value));
    apply();
  };
  dataset["theme"] = recall("theme") ?? "system";
  dataset["text"] = recall("text") ?? "shown";
  apply();
  system.addEventListener("change", apply);
  onClick("theme", () => {
    set("theme", isDark() !== system.matches ? "system" : isDark() ? "light" : "dark");
  });
  onClick("show-text", () => {
    set("text", dataset["text"] === "shown" ? "hidden" : "shown");
  });
}
