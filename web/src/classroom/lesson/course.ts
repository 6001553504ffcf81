import type { Converter, Lesson, LessonStep } from "pincer:converter";
import { inPlayer } from "../../dom.ts";
import { download } from "../../files/export.ts";
import { messageOf, reportFailure, toast } from "../../toast.ts";
import type { Workbench } from "../../workbench.ts";
import type { Activities } from "../activities.ts";
import { pack, unpack } from "../packing.ts";
import { LessonPanel, type PanelListener } from "./panel.ts";
import { shortfallOf } from "./tasks.ts";

/** What the student has made of one step: its scene's text, or a packed attempt. */
interface Work {
  text?: string;
  attempt?: string;
}

function worksIn(json: string): Map<number, Work> {
  const entries = Object.entries(JSON.parse(json) as Record<string, Record<string, unknown> | null>);
  const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  return new Map(
    entries.map(([page, work]) => [
      Number(page) - 1,
      { text: textOf(work?.["text"]), attempt: textOf(work?.["attempt"]) },
    ]),
  );
}

/** A lesson as someone goes through it. */
export class Course {
  readonly #workbench: Workbench;
  readonly #activities: Activities;
  readonly #module: Converter;
  readonly #lesson: Lesson;
  readonly #link: string;
  readonly #panel: LessonPanel;
  /** By page. That of the open page may lag behind. */
  #works = new Map<number, Work>();
  #page = 0;
  #turns = 0;

  /** Throws if the text has an error. */
  constructor(
    workbench: Workbench,
    activities: Activities,
    module: Converter,
    text: string,
    outside: Pick<PanelListener, "more" | "present">,
  ) {
    const read = module.readLesson(text);
    if ("error" in read) throw new Error(`the lesson cannot be read. ${read.error}`);
    this.#workbench = workbench;
    this.#activities = activities;
    this.#module = module;
    this.#lesson = read.lesson;
    this.#link = `#s=${pack(workbench.module, text)}`;
    this.#panel = new LessonPanel(read.lesson, {
      ...outside,
      turnTo: (page) => {
        this.#turnTo(page);
      },
      check: (typed) => {
        reportFailure(this.#check(typed));
      },
      reveal: () => {
        this.#reveal();
      },
      reset: () => {
        this.#replaceWork({});
      },
      toggleEditing: () => {
        this.#showPanel(document.body.dataset["lesson"] === "both" ? this.#panelWanted : "both");
      },
      save: () => {
        download(read.lesson, "lesson", text, "application/octet-stream");
      },
    });
  }

  get title(): string {
    return this.#lesson.title;
  }

  get fragment(): string {
    this.#keepWork();
    const works = Object.fromEntries([...this.#works].map(([page, work]) => [page + 1, work]));
    return (
      this.#link +
      (this.#page > 0 ? `&page=${this.#page + 1}` : "") +
      (this.#works.size > 0 ? `&w=${pack(this.#workbench.module, JSON.stringify(works))}` : "")
    );
  }

  /** Opens the page and the work that a link names. */
  resume(pairs: URLSearchParams): void {
    let damage: unknown;
    try {
      const packed = pairs.get("w");
      if (packed !== null) this.#works = worksIn(unpack(this.#workbench.module, packed));
    } catch (error) {
      damage = error;
    }
    this.#show(Math.min(Math.max(parseInt(pairs.get("page") ?? "") || 1, 1), this.#lesson.steps.length) - 1);
    if (damage !== undefined)
      toast(`The lesson is whole, but the work in its link is lost. ${messageOf(damage)}`, { bad: true });
  }

  /** A step that says `clicker` goes through its activity first. */
  advance(by: 1 | -1): void {
    if (!(this.#step.pairs.includes("&clicker=") && this.#activities.current?.advance?.(by)))
      this.#turnTo(this.#page + by);
  }

  noteEdit(): void {
    this.#keepWork();
    this.#panel.tell(undefined);
  }

  close(): void {
    ++this.#turns;
    this.#panel.close();
    delete document.body.dataset["lesson"];
  }

  get #step(): LessonStep {
    return this.#lesson.steps[this.#page] ?? { heading: "", paragraphs: [], scene: "", pairs: "" };
  }

  get #panelWanted(): string {
    return new URLSearchParams(this.#step.pairs).get("panel") ?? "";
  }

  #keepWork(): void {
    const { text } = this.#workbench;
    const { current } = this.#activities;
    // A challenge takes a moment to open.
    const attempt = current
      ? (new URLSearchParams(current.pairs).get("a") ?? undefined)
      : this.#works.get(this.#page)?.attempt;
    const work = { text: text === this.#step.scene ? undefined : text, attempt };
    if (work.text === undefined && attempt === undefined) this.#works.delete(this.#page);
    else this.#works.set(this.#page, work);
    this.#panel.showWork(this.#works.has(this.#page));
  }

  #turnTo(page: number): void {
    if (page < 0 || page >= this.#lesson.steps.length) return;
    this.#keepWork();
    this.#show(page);
    this.#workbench.keeper.noteView();
  }

  #show(page: number): void {
    ++this.#turns;
    this.#page = page;
    const { scene, pairs } = this.#step;
    const { text = scene, attempt } = this.#works.get(page) ?? {};
    const wanted = new URLSearchParams(pairs);
    if (attempt !== undefined) wanted.set("a", attempt);
    this.#activities.close();
    this.#workbench.showScene({ text }, `#${pairs}`);
    this.#panel.show(page);
    this.#panel.showWork(this.#works.has(page));
    this.#showPanel(this.#panelWanted);
    reportFailure(this.#activities.open(wanted, true));
  }

  #showPanel(panel: string): void {
    const fixed = inPlayer() || /&(challenge|experiment)=/.test(this.#step.pairs);
    document.body.dataset["lesson"] = fixed ? "" : panel;
    this.#panel.showEditing(fixed ? undefined : panel === "both");
    this.#workbench.app.setPlayerOnly(fixed || (panel !== "tools" && panel !== "both"));
    this.#workbench.stage.wake();
    if (panel === "text") this.#workbench.editor.showEnd();
  }

  async #check(typed: string): Promise<void> {
    const [step, turns] = [this.#step, this.#turns];
    if (!step.task) return;
    const shortfall = await shortfallOf(this.#module, step, step.task, {
      workbench: this.#workbench,
      standing: this.#activities.current?.standing ?? {},
      typed,
    });
    if (turns === this.#turns) this.#panel.tell(shortfall);
  }

  #reveal(): void {
    const { task } = this.#step;
    if (task?.kind === "number") this.#panel.fillIn(task.number);
    else if (task)
      this.#replaceWork(
        task.kind.startsWith("draw")
          ? { attempt: pack(this.#workbench.module, task.answer) }
          : { text: task.answer },
      );
  }

  /** What was there can be brought back. */
  #replaceWork(work: Work): void {
    this.#keepWork();
    const page = this.#page;
    const before = this.#works.get(page);
    const put = (next: Work): void => {
      this.#works.set(page, next);
      this.#show(page);
      this.#keepWork();
      this.#workbench.keeper.noteEdit();
    };
    put(work);
    if (before)
      toast("Your own work on this step was put aside.", {
        action: {
          label: "Bring it back",
          run: () => {
            put(before);
          },
        },
      });
  }
}
