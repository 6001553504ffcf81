import type { Finding, Imported } from "pincer:converter";
import { element, make, onClick } from "../../page/dom.ts";
import { figure } from "../../page/strings.ts";
import type { Answers } from "../../scene/answers.ts";
import type { OpenScene } from "../../scene/open-scene.ts";
import type { Stage } from "../../stage/stage.ts";

interface Parts {
  stage: Stage;
  answers: Answers;
  scene: OpenScene;
}

/** Lists what is wrong with another solver's plan, and keeps that plan at hand beside our own. */
export class ImportedPanel {
  readonly #panel = element("imported", HTMLElement);
  readonly #list = element("findings", HTMLOListElement);
  readonly #parts: Parts;
  #imported: Imported | undefined;

  constructor(parts: Parts) {
    const { stage, answers, scene } = (this.#parts = parts);
    const setAside = (): void => {
      this.#arrange(false);
    };
    scene.whenOpened(setAside);
    answers.whenOutdated(setAside);
    onClick("imported-show", () => {
      this.#play();
      stage.focus();
    });
  }

  /** It is for the text that is open. */
  show(fileName: string, imported: Imported): void {
    const { findings, findingCount, cost } = (this.#imported = imported);
    const standing = `${"reply" in imported ? "Valid" : "Not valid"}, cost ${figure(cost)}`;
    element("imported-name", HTMLElement).replaceChildren(fileName, make("small", {}, standing));
    const unlisted = findingCount - findings.length;
    this.#list.replaceChildren(
      ...[...findings].sort((a, b) => a.tick - b.tick).map((finding) => this.#itemFor(finding)),
      ...(unlisted > 0 ? [make("li", { className: "small" }, `and ${figure(unlisted)} more`)] : []),
    );
    this.#play();
  }

  #play(): void {
    if (this.#imported) this.#parts.answers.showImported(this.#imported);
    this.#arrange(true);
  }

  #arrange(playing: boolean): void {
    this.#panel.hidden = this.#imported?.text !== this.#parts.scene.text;
    this.#list.hidden = !playing || this.#imported?.findings.length === 0;
    element("imported-show", HTMLElement).hidden = playing;
  }

  #itemFor({ sentence, tick, x, y, units }: Finding): HTMLLIElement {
    const { stage } = this.#parts;
    const button = make("button", {}, sentence);
    button.addEventListener("click", () => {
      this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.ariaCurrent = "true";
      stage.app.visitMishap(tick, x, y, units);
      // On a phone the list is below the stage.
      stage.canvas.scrollIntoView({ block: "nearest" });
      stage.wake();
    });
    return make("li", {}, button);
  }
}
