import { element, onClick } from "../dom.ts";
import type { Descent } from "./descent.ts";

/** Of the picture's view box, which is stretched to fit. */
const SIDE = 100;
const MOST_POINTS = 300;

const figure = (value: number): string => value.toLocaleString("en");

function excessOf(cost: number, bound: number): string {
  const percent = (100 * (cost - bound)) / Math.max(bound, 1);
  return `${percent.toFixed(percent < 1 ? 2 : 1)}%`;
}

function remarkOn({ running, optimal, failure, points, latest }: Descent): string {
  if (running) return "Improving. The stage takes the best plan when this ends.";
  if (optimal) return "No plan costs less.";
  const gain = (points[0]?.cost ?? 0) - latest.cost;
  return (
    failure ||
    (gain > 0 ? `The stage has this plan, ${figure(gain)} cheaper than the first.` : "No cheaper plan yet.")
  );
}

/** Plots a crowd's cost as it falls toward the lower bound. */
export class CostChart {
  readonly #panel = element("descent", HTMLElement);
  #descent: Descent | undefined;
  #due = false;

  constructor() {
    onClick("descent-action", () => {
      if (this.#descent?.running) this.#descent.stop();
      else this.#descent?.goOn();
    });
  }

  /** It stays in place until the next answer, so that the panels below do not jump. */
  expectChange(): void {
    this.#descent = undefined;
    this.#panel.inert = true;
  }

  show(descent: Descent | undefined): void {
    this.#descent = descent;
    this.#panel.inert = false;
    if (!descent) this.#panel.hidden = true;
    if (!descent || this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.#descent) this.#draw(this.#descent);
    });
  }

  #draw(descent: Descent): void {
    const { bound, points, latest, running, optimal, goal } = descent;
    const first = points[0]?.cost ?? 0;
    const write = (id: string, text: string): void => {
      const { firstChild } = element(id, HTMLElement);
      // Replacing the text under a pressed pointer would lose the click.
      if (firstChild?.textContent !== text) element(id, HTMLElement).textContent = text;
    };
    write("descent-cost", figure(latest.cost));
    write(
      "descent-excess",
      latest.cost === bound ? "at the bound" : `${excessOf(latest.cost, bound)} over the bound`,
    );
    write("descent-first", `First plan ${figure(first)}`);
    write("descent-bound", `Lower bound ${figure(bound)}`);
    write("descent-remark", remarkOn(descent));
    write("descent-action", running ? "Stop" : "Improve more");
    element("descent-action", HTMLElement).hidden = optimal;
    element("descent-plot", HTMLElement).hidden = optimal && points.length === 1;

    const x = (work: number): number => (SIDE * work) / (running || latest.work === 0 ? goal : latest.work);
    const y = (cost: number): number => (SIDE * (first - cost)) / Math.max(first - bound, 1);
    const every = Math.ceil(points.length / MOST_POINTS);
    const line = [...points.filter((_, index) => index % every === 0), latest]
      .map(({ work, cost }) => `${x(work)},${y(cost)}`)
      .join(" ");
    this.#panel.querySelector("polyline")?.setAttribute("points", line);
    this.#panel
      .querySelector("polygon")
      ?.setAttribute("points", `0,${SIDE} ${line} ${x(latest.work)},${SIDE}`);
    this.#panel.querySelector("path")?.setAttribute("d", `M${x(latest.work)},${y(latest.cost)}h0.001`);
    this.#panel.hidden = false;
  }
}
