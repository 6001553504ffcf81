import type { RunEvent } from "pincer:app";
import { element, make } from "../page/dom.ts";

/** Lists what has happened in a live run, and why. */
export class EventList {
  readonly #panel = element("events", HTMLElement);
  readonly #list = element("event-list", HTMLOListElement);
  readonly #seek: (tick: number) => void;
  #items = new Map<string, HTMLLIElement>();
  #latest: HTMLLIElement | undefined;

  constructor(seek: (tick: number) => void) {
    this.#seek = seek;
  }

  reset(shown: boolean): void {
    this.#panel.hidden = !shown;
    this.show([], false);
  }

  /** They are `narrowed` if they are only those of the selected units. */
  show(events: RunEvent[], narrowed: boolean): void {
    this.#panel.classList.toggle("narrowed", narrowed);
    const items = new Map<string, HTMLLIElement>();
    let latest: HTMLLIElement | undefined;
    for (const event of events) {
      const key = `${event.time} ${event.tick} ${event.sentence}`;
      const item = items.get(key) ?? this.#items.get(key) ?? this.#itemFor(event);
      item.classList.toggle("ahead", !event.past);
      if (event.past) latest = item;
      items.set(key, item);
    }
    // Those that stay are left in place, so that a click or the focus on one is not lost.
    for (const [key, item] of this.#items) if (!items.has(key)) item.remove();
    let next = this.#list.firstElementChild;
    for (const item of items.values()) {
      if (item === next) next = item.nextElementSibling;
      else this.#list.insertBefore(item, next);
    }
    this.#items = items;
    if (latest !== this.#latest) this.#reveal(latest);
    this.#latest = latest;
  }

  /** scrollIntoView would move the page too. */
  #reveal(item: HTMLLIElement | undefined): void {
    const list = this.#list;
    const fade = parseFloat(getComputedStyle(list).paddingTop);
    const top = (item?.offsetTop ?? 0) - fade;
    const bottom = top + (item?.offsetHeight ?? 0) + 2 * fade;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
  }

  #itemFor({ tick, time, tone, sentence }: RunEvent): HTMLLIElement {
    const onclick = (): void => {
      this.#seek(tick);
    };
    return make(
      "li",
      {},
      make("button", { className: tone, onclick }, make("small", {}, time), " ", make("span", {}, sentence)),
    );
  }
}
