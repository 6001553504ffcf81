import code from "lucide-static/icons/pencil.svg";
import screen from "lucide-static/icons/presentation.svg";
import type { Lesson, Task } from "pincer:converter";
import { element, make } from "../../page/dom.ts";
import { button, iconButton } from "../controls.ts";

export interface PanelListener {
  turnTo(page: number): void;
  check(typed: string): void;
  reveal(): void;
  reset(): void;
  restore(): void;
  toggleEditing(): void;
  save(): void;
  more(): void;
  present(): void;
}

/** Only `code` and **bold** mean anything. Whatever else a lesson holds stays text. */
function paragraph(text: string): HTMLElement {
  const parts = text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, at) => {
    if (at % 2 === 0) return part;
    return part.startsWith("`") ? make("code", {}, part.slice(1, -1)) : make("strong", {}, part.slice(2, -2));
  });
  return make("p", {}, ...parts);
}

/** A lesson's prose, its task and its buttons. */
export class LessonPanel {
  readonly #section = element("lesson", HTMLElement);
  readonly #lesson: Lesson;
  readonly #listener: PanelListener;
  readonly #count = make("p", { className: "small" });
  readonly #body = make("div", { className: "prose", tabIndex: 0, ariaLive: "polite" });
  readonly #task = make("div", { className: "task" });
  readonly #feedback = make("p", { id: "feedback", ariaLive: "polite" });
  readonly #number = make("input", { inputMode: "numeric", ariaLabel: "Your answer", size: 4 });
  readonly #back = button("Back", () => {
    this.#listener.turnTo(this.#page - 1);
  });
  readonly #next = button("Next", () => {
    if (this.#page + 1 < this.#lesson.steps.length) this.#listener.turnTo(this.#page + 1);
    else this.#listener.more();
  });
  readonly #reset = button(
    "Start again",
    () => {
      this.#listener.reset();
    },
    "quiet",
  );
  readonly #restore = button("Bring back my own", () => {
    this.#listener.restore();
  });
  readonly #edit = iconButton("Edit this scene", code, () => {
    this.#listener.toggleEditing();
  });
  #page = 0;

  constructor(lesson: Lesson, listener: PanelListener) {
    this.#lesson = lesson;
    this.#listener = listener;
    const present = iconButton("Present", screen, () => {
      listener.present();
    });
    present.id = "present";
    this.#section.replaceChildren(
      make("div", { className: "row" }, this.#count, this.#reset, this.#edit, present),
      this.#body,
      this.#restore,
      this.#task,
      make("nav", { ariaLabel: "Steps" }, this.#back, this.#next),
    );
    this.#section.hidden = false;
  }

  show(page: number): void {
    const { steps, sources } = this.#lesson;
    const { heading = "", paragraphs = [], task } = steps[(this.#page = page)] ?? {};
    const last = page + 1 === steps.length;
    const credits = make(
      "details",
      {},
      make("summary", {}, "Sources, and this lesson's file"),
      ...sources.map(paragraph),
      button("Save the lesson", () => {
        this.#listener.save();
      }),
    );
    this.#count.textContent = `Step ${page + 1} of ${steps.length}`;
    this.#section.style.setProperty("--done", String((page + 1) / steps.length));
    this.#body.replaceChildren(make("h2", {}, heading), ...paragraphs.map(paragraph), last ? credits : "");
    this.#body.scrollTop = 0;
    this.#task.replaceChildren(...(task ? this.#partsOf(task) : []));
    this.#back.disabled = page === 0;
    this.#next.textContent = last ? "More lessons" : "Next";
    this.#next.className = task ? "" : "primary";
    this.#number.value = "";
    this.tell(undefined);
  }

  showWork(changed: boolean, hasAside: boolean): void {
    this.#restore.hidden = !hasAside;
    this.#reset.hidden = !changed;
  }

  /** Without a state, the scene cannot be edited. */
  showEditing(on: boolean | undefined): void {
    this.#edit.hidden = on === undefined;
    this.#edit.ariaPressed = String(on);
  }

  /** An empty shortfall is a pass, and none takes the last remark away. */
  tell(shortfall: string | undefined): void {
    this.#feedback.textContent =
      shortfall === undefined ? "" : shortfall === "" ? "Correct." : `Not yet. ${shortfall}`;
    this.#feedback.className = shortfall === "" ? "held" : "broken";
  }

  fillIn(number: number): void {
    this.#number.value = String(number);
  }

  close(): void {
    this.#section.replaceChildren();
    this.#section.hidden = true;
  }

  #partsOf({ kind, answer }: Task): HTMLElement[] {
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      this.#listener.check(this.#number.value);
    };
    const reveal =
      kind === "number" || answer !== ""
        ? button("Show an answer", () => {
            this.#listener.reveal();
          })
        : "";
    return [
      this.#feedback,
      make(
        "form",
        { onsubmit },
        kind === "number" ? this.#number : "",
        make("button", { className: "primary" }, "Check"),
        reveal,
      ),
    ];
  }
}
