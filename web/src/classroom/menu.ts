import { fetchOwn, make } from "../page/dom.ts";
import { dialogHeading } from "./controls.ts";

/** An entry of lessons.json, which web/tools/gallery.ts writes. */
interface Listed {
  title: string;
  summary: string;
  fragment: string;
}

export interface MenuListener {
  openLesson(fragment: string): void;
  /** An activity, by its link's pairs. */
  begin(pairs: string): void;
  present(): void;
}

const ACTIVITIES = [
  ["Watch", "Step through a search on this scene", "&watch=astar"],
  ["Compare", "Two searches, side by side", "&watch=dijkstra,astar"],
  ["Challenge", "Draw the paths yourself, or set homework", "&challenge=1"],
  ["Experiment", "Repeat the paper's study", "&experiment=1"],
] as const;

/** The dialog behind Learn. */
export class Menu {
  readonly #listener: MenuListener;
  readonly #lessons = make("ol", { id: "lessons", className: "choices" });
  readonly #dialog = make("dialog", { id: "learn-dialog", ariaLabel: "Learn and teach" });

  constructor(listener: MenuListener) {
    this.#listener = listener;
    const activities = ACTIVITIES.map(([title, summary, pairs]) =>
      this.#entry(title, summary, () => {
        listener.begin(pairs);
      }),
    );
    const present = this.#entry("Present", "Full screen, for a projector and a clicker", () => {
      listener.present();
    });
    this.#dialog.append(
      make(
        "div",
        { className: "sheet" },
        dialogHeading("Learn and teach"),
        make("div", { id: "activities", className: "choices" }, ...activities, present),
        make("h3", {}, "Lessons"),
        this.#lessons,
        make(
          "p",
          { className: "small" },
          "A lesson is a plain text file. Save one from its last step, change it, and drop it on this page.",
        ),
      ),
    );
    document.body.append(this.#dialog);
  }

  async show(): Promise<void> {
    try {
      const lessons = (await (await fetchOwn("lessons.json")).json()) as Listed[];
      this.#lessons.replaceChildren(
        ...lessons.map(({ title, summary, fragment }, index) =>
          make(
            "li",
            {},
            this.#entry(`${index + 1}. ${title}`, summary, () => {
              this.#listener.openLesson(fragment);
            }),
          ),
        ),
      );
    } catch {
      this.#lessons.replaceChildren(
        make("li", {}, "The lessons could not be fetched. Check your connection."),
      );
    }
    this.#dialog.showModal();
  }

  #entry(title: string, summary: string, run: () => void): HTMLButtonElement {
    const onclick = (): void => {
      this.#dialog.close();
      run();
    };
    return make("button", { onclick }, `${title} `, make("small", {}, summary));
  }
}
