import { element, onClick } from "../page/dom.ts";
import { figure } from "../page/strings.ts";
import type { Improvement } from "./improvement.ts";

/** Of the picture's view box, which is stretched to fit. */
const SIDE = 100;
const MOST_POINTS = 300;

function excessOf(cost: number, bound: number): string {
  const percent = (100 * (cost - bound)) / Math.max(bound, 1);
  return `${percent.toFixed(percent < 1 ? 2 : 1)}%`;
}

function remarkOn({ running, optimal, failure, points, latest }: Improvement): string {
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
  readonly #panel = element("improvement", HTMLElement);
  #improvement: Improvement | undefined;
  #due = false;

  constructor() {
    onClick("improvement-action", () => {
      if (this.#improvement?.running) this.#improvement.stop();
      else this.#improvement?.goOn();
    });
  }

  /** It stays in place until the next answer, so that the panels below do not jump. */
  expectChange(): void {
    this.#improvement = undefined;
    this.#panel.inert = true;
  }

  show(improvement: Improvement | undefined): void {
    this.#improvement = improvement;
    this.#panel.inert = false;
    if (!improvement) this.#panel.hidden = true;
    if (!improvement || this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      if (this.#improvement) this.#draw(this.#improvement);
    });
  }

  #draw(improvement: Improvement): void {
    const { bound, points, latest, running, optimal, goal } = improvement;
    const first = points[0]?.cost ?? 0;
    const write = (id: string, text: string): void => {
      const { firstChild } = element(id, HTMLElement);
      // Replacing the text under a pressed pointer would lose the click.
      if (firstChild?.textContent !== text) element(id, HTMLElement).textContent = text;
    };
    write("improvement-cost", figure(latest.cost));
    write(
      "improvement-excess",
      latest.cost === bound ? "at the bound" : `${excessOf(latest.cost, bound)} over the bound`,
    );
    write("improvement-first", `First plan ${figure(first)}`);
    write("improvement-bound", `Lower bound ${figure(bound)}`);
    write("improvement-remark", remarkOn(improvement));
    write("improvement-action", running ? "Stop" : "Improve more");
    element("improvement-action", HTMLElement).hidden = optimal;
    element("improvement-plot", HTMLElement).hidden = optimal && points.length === 1;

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
