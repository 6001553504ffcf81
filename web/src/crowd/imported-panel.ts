import type { Finding, Imported } from "pincer:converter";
import { element, make, onClick } from "../dom.ts";
import type { Workbench } from "../workbench.ts";

/** Lists what is wrong with another solver's plan, and keeps that plan at hand beside our own. */
export class ImportedPanel {
  readonly #panel = element("imported", HTMLElement);
  readonly #list = element("findings", HTMLOListElement);
  readonly #workbench: Workbench;
  #imported: Imported | undefined;

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
    const setAside = (): void => {
      this.#arrange(false);
    };
    workbench.watchers.push({ opened: setAside, outdated: setAside });
    onClick("imported-show", () => {
      this.#play();
      workbench.stage.canvas.focus({ preventScroll: true, focusVisible: false });
    });
  }

  /** It is for the text that is open. */
  show(fileName: string, imported: Imported): void {
    const { findings, findingCount, cost } = (this.#imported = imported);
    const standing = `${"reply" in imported ? "Valid" : "Not valid"}, cost ${cost.toLocaleString("en")}`;
    element("imported-name", HTMLElement).replaceChildren(fileName, make("small", {}, standing));
    const unlisted = findingCount - findings.length;
    this.#list.replaceChildren(
      ...[...findings].sort((a, b) => a.tick - b.tick).map((finding) => this.#itemFor(finding)),
      ...(unlisted > 0
        ? [make("li", { className: "small" }, `and ${unlisted.toLocaleString("en")} more`)]
        : []),
    );
    this.#play();
  }

  #play(): void {
    if (this.#imported) this.#workbench.showImported(this.#imported);
    this.#arrange(true);
  }

  #arrange(playing: boolean): void {
    this.#panel.hidden = this.#imported?.text !== this.#workbench.text;
    this.#list.hidden = !playing || this.#imported?.findings.length === 0;
    element("imported-show", HTMLElement).hidden = playing;
  }

  #itemFor({ sentence, tick, x, y, units }: Finding): HTMLLIElement {
    const { app, stage } = this.#workbench;
    const button = make("button", {}, sentence);
    button.addEventListener("click", () => {
      this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.ariaCurrent = "true";
      app.visitMishap(tick, x, y, units);
      // On a phone the list is below the stage.
      stage.canvas.scrollIntoView({ block: "nearest" });
      stage.wake();
    });
    return make("li", {}, button);
  }
}
