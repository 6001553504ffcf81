// The small parts that the classroom's panels are made of.
import { make } from "../page/dom.ts";

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", onclick, className }, label);
}

/** `icon` is the markup of one of our own SVG files. */
export function setIcon(target: HTMLButtonElement, label: string, icon: string): void {
  if (target.ariaLabel === label) return;
  Object.assign(target, { ariaLabel: label, title: label, innerHTML: icon });
  target.querySelector("svg")?.setAttribute("aria-hidden", "true");
}

export function iconButton(label: string, icon: string, onclick: () => void): HTMLButtonElement {
  const made = button("", onclick, "icon");
  setIcon(made, label, icon);
  return made;
}

export function choice(
  label: string,
  options: { id: string; label: string }[],
  chosen: string,
  choose: (id: string) => void,
): HTMLSelectElement {
  const select = make(
    "select",
    { ariaLabel: label, title: label },
    ...options.map(({ id, label }) => make("option", { value: id, selected: id === chosen }, label)),
  );
  select.addEventListener("change", () => {
    choose(select.value);
  });
  return select;
}

/** To two or three digits, which is all that a browser's clock is good for. */
export function duration(milliseconds: number): string {
  const rounded = (value: number): string =>
    value.toLocaleString("en", { maximumSignificantDigits: value < 100 ? 2 : 3 });
  if (milliseconds < 0.1) return `${rounded(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}

export function dialogHeading(title: string): HTMLFormElement {
  return make(
    "form",
    { method: "dialog", className: "row" },
    make("h2", {}, title),
    make("button", {}, "Close"),
  );
}
