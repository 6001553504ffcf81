import { converter } from "../files/converter.ts";
import { reportFailure } from "../toast.ts";
import type { Workbench } from "../workbench.ts";
import { Activities } from "./activities.ts";
import { listenToClicker } from "./clicker.ts";
import { Course } from "./lesson/course.ts";
import { Menu } from "./menu.ts";
import { Presenting } from "./presenting.ts";

/** Lessons and activities on the workbench. It is fetched when a link or the user first asks for one. */
export class Classroom {
  readonly #workbench: Workbench;
  readonly #activities: Activities;
  readonly #presenting = new Presenting(() => {
    this.#workbench.keeper.noteView();
  });
  readonly #menu: Menu;
  #course: Course | undefined;
  #scenes = 0;

  constructor(workbench: Workbench) {
    this.#workbench = workbench;
    this.#activities = new Activities(workbench, (what) => {
      if (what === "view") {
        workbench.keeper.noteView();
        return;
      }
      workbench.keeper.noteEdit();
      this.#course?.noteEdit();
    });
    this.#menu = new Menu({
      openLesson: (fragment) => {
        workbench.openLink(fragment);
      },
      begin: (pairs) => {
        this.#begin(pairs);
      },
      present: () => {
        this.#presenting.begin();
      },
    });
    listenToClicker(this.#presenting, (by) => this.#advance(by));
  }

  get pairs(): string {
    return this.#activities.current?.pairs ?? "";
  }

  get lessonFragment(): string | undefined {
    return this.#course?.fragment;
  }

  get lessonTitle(): string | undefined {
    return this.#course?.title;
  }

  showMenu(): Promise<void> {
    return this.#menu.show();
  }

  /** The link's scene is open, unless it holds a lesson. Throws if that has an error. */
  async follow(fragment: string, lessonText?: string): Promise<void> {
    // Chat programs leave their punctuation on a link.
    const pairs = new URLSearchParams(fragment.slice(1).replace(/[.,;:!?)\]>"']+$/, ""));
    if (pairs.has("present")) this.#presenting.begin();
    if (lessonText === undefined) return this.#activities.open(pairs, false);
    const scenes = this.#scenes;
    const module = await converter();
    if (scenes !== this.#scenes) return;
    this.#course = new Course(this.#workbench, this.#activities, module, lessonText, {
      more: () => {
        reportFailure(this.showMenu());
      },
      present: () => {
        this.#presenting.begin();
      },
    });
    this.#course.resume(pairs);
  }

  leaveScene(): void {
    ++this.#scenes;
    this.#activities.close();
    this.#course?.close();
    this.#course = undefined;
  }

  refresh(): void {
    this.#activities.current?.refresh();
    this.#course?.noteEdit();
  }

  /** On the scene as it stands. In a lesson, that leaves the lesson, and Back returns to it. */
  #begin(pairs: string): void {
    const workbench = this.#workbench;
    if (this.#course || this.#activities.current) {
      workbench.openLink((workbench.sceneFragment.split("&")[0] ?? "") + pairs);
    } else {
      reportFailure(
        this.#activities.open(new URLSearchParams(pairs), false).then(() => {
          workbench.keeper.noteView();
        }),
      );
    }
  }

  /** Returns whether there was anything for a clicker to move. */
  #advance(by: 1 | -1): boolean {
    const activity = this.#activities.current;
    if (this.#course) this.#course.advance(by);
    else if (activity?.advance) activity.advance(by);
    else if (this.#presenting.on) this.#workbench.command(by > 0 ? "view.on" : "view.back");
    else return false;
    return true;
  }
}
