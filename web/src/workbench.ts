import type { App, AppModule, Pointed } from "pincer:app";
import type { Imported } from "pincer:converter";
import example from "../../scenarios/villager-and-guard.pincer";
import type { Classroom } from "./classroom/classroom.ts";
import { element, inPlayer } from "./dom.ts";
import { ExplanationPanel } from "./explanation.ts";
import { Inspector } from "./inspector.ts";
import { EventList } from "./live/event-list.ts";
import { Simulation } from "./live/simulation.ts";
import { type Diagnosis, verdictIn } from "./messages.ts";
import { Planner } from "./planner.ts";
import { Planning } from "./planning.ts";
import { Keeper, setAddress } from "./scenes/keeper.ts";
import { readViewOptions, type ViewOptions, writeViewOptions } from "./sharing/view-options.ts";
import { mirrorControls } from "./stage/mirror.ts";
import { type FontFiles, Stage } from "./stage/stage.ts";
import { TextEditor } from "./text/text-editor.ts";
import { hideToast, messageOf, toast } from "./toast.ts";
import type { VerdictBar } from "./verdict-bar.ts";

/** The modules' glue would encode a string letter by letter, which takes long for a crowd's. */
const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

const LESSON = /^\s*pincer\s+lesson\b/i;

/** Keeps the text, the stage, the inspector, and the planner or the live run, on one scene. */
export class Workbench {
  readonly app: App;
  readonly stage: Stage;
  readonly editor: TextEditor;
  readonly keeper = new Keeper(() => this);
  title = "";
  /** The mode that the page shows. The app switches, and the page follows. */
  live = false;
  /** For panels that are fetched later. They hear when another scene opens, and when its plan is asked for. */
  readonly watchers: { opened(): void; outdated(): void }[] = [];

  readonly module: AppModule;
  readonly verdict: VerdictBar;

  readonly #planning: Planning;
  /** A second worker, so that an overlay never holds up a plan. */
  readonly #scout: Planner;
  readonly #simulation: Simulation;
  readonly #events: EventList;
  readonly #inspector: Inspector;
  readonly #explanation = new ExplanationPanel(this);
  readonly #mirror: ReturnType<typeof mirrorControls>;
  #classroom: Classroom | undefined;
  /** While a student draws, the planner's answer is withheld, and this hears the pointer. */
  #pen: ((pointed: Pointed) => void) | undefined;
  #shown = 0;
  #revision = -1;
  #hasScene = false;
  #heat = false;
  #link = { text: "", reply: "", fragment: "" };
  /** The link's tick, until there is a plan to go to it in. */
  #wantedTick: number | undefined;
  /** The link's mode, until there is a scene. */
  #wantedLive: boolean | undefined;

  constructor(module: AppModule, plannerCode: WebAssembly.Module, fonts: FontFiles, verdict: VerdictBar) {
    const app = (this.app = new module.App());
    this.module = module;
    this.verdict = verdict;
    this.#scout = new Planner(plannerCode);
    this.#planning = new Planning(plannerCode, verdict, {
      answered: (reply, final) => {
        this.#showAnswer(reply, final);
      },
      explained: (explanation) => {
        this.#explanation.show(explanation);
      },
      editing: () => app.state().stroking,
    });
    this.#simulation = new Simulation(app, {
      advanced: () => {
        this.stage.wake();
      },
      failed: (cause) => {
        this.#showRunFailure(cause);
      },
    });
    this.#events = new EventList((tick) => {
      app.seek(tick);
      this.stage.wake();
    });
    this.stage = new Stage(app, fonts, () => {
      this.#takeNews();
    });
    this.editor = new TextEditor(
      {
        edited: () => {
          hideToast();
          this.#explanation.show(undefined);
          this.#wantedTick = undefined;
          this.keeper.noteEdit();
          if (this.#read()) this.#answer();
          this.#classroom?.refresh();
        },
        pointedAt: (line) => {
          app.selectLines([line]);
          this.stage.wake();
        },
        names: () => app.names(),
      },
      module.listOptions(),
    );
    this.#inspector = new Inspector((label, value) => this.act(() => app.submit(label, value)));
    this.#mirror = mirrorControls(this.stage.canvas, {
      pressed: (id) => {
        this.command(id);
      },
      focused: (id) => {
        app.focusControl(id);
        this.stage.wake();
      },
    });
  }

  get text(): string {
    return this.editor.text;
  }

  /** The planner's reply if the text is solved in Plan, and otherwise empty. */
  get reply(): string {
    return this.live ? "" : this.#planning.replyFor(this.text);
  }

  /** The scene's link, from "#s=" on. */
  get fragment(): string {
    return this.#classroom?.lessonFragment ?? this.sceneFragment;
  }

  /** Likewise, without the lesson that it may be a step of. */
  get sceneFragment(): string {
    const { live, ordered, stale, heat } = this.app.state();
    const mode = !this.#hasScene ? this.#wantedLive : live === ordered && !stale ? undefined : live;
    return (
      this.#linkFor(this.text, this.reply) +
      writeViewOptions({ live: mode, heat }) +
      (this.#classroom?.pairs ?? "")
    );
  }

  get viewOptions(): ViewOptions {
    const { tick, following } = this.app.state();
    return { tick, lines: this.app.selection().lines, follow: following };
  }

  command(id: string): void {
    this.act(() => {
      this.app.command(id);
    });
  }

  /** `keep` puts it among the recent scenes even before its first edit. */
  openText(text: string, { keep } = { keep: false }): void {
    this.openLink(this.#linkFor(text, ""));
    if (keep && !LESSON.test(text)) this.keeper.noteEdit();
  }

  /** As a new entry of the history, so that Back returns to what was open. */
  openLink(fragment: string): void {
    this.keeper.flush();
    setAddress(fragment, "pushState");
    this.show(fragment);
    // The run starts at once, and the keys that steer are the stage's.
    if (this.live) this.stage.canvas.focus({ preventScroll: true, focusVisible: false });
  }

  /** Shows the scene in the fragment, or the example if that is empty. */
  show(fragment: string): void {
    const opened: ReturnType<AppModule["openLink"]> =
      fragment === "" ? { text: example } : this.module.openLink(fragment);
    const { text = "" } = opened;
    const { player = false } = readViewOptions(fragment);
    const shown = ++this.#shown;
    this.keeper.flush({ toAddress: false });
    this.keeper.noteOpening(fragment);
    this.#classroom?.leaveScene();
    document.body.classList.toggle("player", player);
    element("open-whole", HTMLAnchorElement).href = fragment.replace("&view=player", "");
    const lesson = LESSON.test(text) ? text : undefined;
    if (lesson === undefined) this.showScene(opened, fragment);
    else this.#begin("", "");
    if (lesson === undefined && !/&(watch|challenge|experiment|present)=/.test(fragment)) return;
    this.classroom()
      .then((classroom) => (shown === this.#shown ? classroom.follow(fragment, lesson) : undefined))
      .catch((error: unknown) => {
        if (shown === this.#shown) this.#showDamage(messageOf(error), lesson === undefined);
      });
  }

  /** As a part of what is open already, such as a step of a lesson. `fragment` says only how to show it. */
  showScene(opened: ReturnType<AppModule["openLink"]>, fragment: string): void {
    this.#begin(fragment, opened.text ?? "");
    if (opened.text === undefined) {
      this.#showDamage(opened.error ?? "");
      return;
    }
    if (!this.#read()) return;
    const { lines = [], follow } = readViewOptions(fragment);
    // The answer must not show while the challenge is being fetched.
    if (fragment.includes("&challenge=")) {
      this.verdict.show({ status: "unknown", summary: "Loading…" });
      return;
    }
    this.app.selectLines(lines);
    if (follow) this.app.command("view.follow");
    if (this.live) {
      this.#answer();
    } else if (opened.reply !== undefined) {
      this.#planning.show(this.text, verdictIn(opened.reply), opened.reply);
    } else if (opened.error === undefined) {
      this.#planning.plan(this.text);
    } else {
      const summary = `Error: ${opened.error} The scene is whole; only the sender's plan is lost.`;
      this.verdict.show({ status: "error", summary }, this.#planning.planAgain(this.text));
    }
  }

  async classroom(): Promise<Classroom> {
    const { Classroom } = await import("./classroom/classroom.ts");
    return (this.#classroom ??= new Classroom(this));
  }

  /** Without a `pen`, the pointer is the tools' again, and the planner's answer returns. */
  lendStage(pen: ((pointed: Pointed) => void) | undefined): void {
    this.#pen = pen;
    this.app.lendPointer(pen !== undefined);
    if (pen && this.live) this.command("mode.switch");
    if (!pen) return;
    this.#planning.stop();
    this.#explanation.show(undefined);
  }

  /** Runs something on the app that may edit or select. */
  act<Result>(action: () => Result): Result {
    const result = action();
    this.#takeNews();
    this.stage.wake();
    return result;
  }

  /** Plans the text as if it had just been opened. */
  planAfresh(): void {
    this.#planning.forget();
    this.#answer();
  }

  /** Takes a text whose plan should owe nothing to the last. Those of one stroke are one step to undo. */
  rewrite(text: string, stroke: number): void {
    this.#planning.forget();
    this.editor.applyStroke(text, stroke);
  }

  /** Plays another solver's plan for the text, in place of our own. */
  showImported(imported: Imported): void {
    if (this.live) this.command("mode.switch");
    this.#planning.stop();
    this.#planning.forget();
    const { summary } = imported;
    if ("reply" in imported) {
      this.#planning.show(this.text, { status: "solved", summary }, imported.reply);
    } else {
      this.#showAnswer("", true);
      const mishaps = imported.findings.flatMap(({ tick, x, y }) => [tick, x, y]);
      this.app.showFaultyPlan(imported.cells, imported.lastTick, mishaps);
    }
    const run = (): void => {
      this.planAfresh();
    };
    this.verdict.show(
      { status: "reply" in imported ? "solved" : "infeasible", summary },
      { label: "Plan with Pincer", run },
    );
  }

  /** Packing a large scene takes a while, and every autosave asks for it. */
  #linkFor(text: string, reply: string): string {
    // A plan that the text alone leads to does not change the link.
    if (/"own_plan":\s*false/.test(reply)) reply = "";
    if (text !== this.#link.text || reply !== this.#link.reply || this.#link.fragment === "")
      this.#link = { text, reply, fragment: this.module.makeLink(bytesOf(text), bytesOf(reply)) };
    return this.#link.fragment;
  }

  #begin(fragment: string, text: string): void {
    const { tick, live, heat = false } = readViewOptions(fragment);
    this.#planning.forget();
    this.#hasScene = false;
    this.#wantedTick = tick;
    this.#wantedLive = live;
    this.editor.open(text);
    this.#explanation.show(undefined);
    this.app.clear();
    this.#showMode(false);
    this.app.setPlayerOnly(inPlayer());
    this.app.showCongestion((this.#heat = heat));
    this.#showTitle("");
    hideToast();
    this.stage.wake();
    for (const watcher of this.watchers) watcher.opened();
  }

  #showDamage(error: string, sceneIsWhole = false): void {
    if (sceneIsWhole) {
      this.verdict.show({ status: "error", summary: `Error: ${error}` }, this.#planning.planAgain(this.text));
      return;
    }
    this.stage.explain("There is no scene to show, because the link could not be read.");
    this.#enable("share", false);
    this.editor.showProblems([]);
    const run = (): void => {
      this.openText(example);
    };
    this.verdict.show({ status: "error", summary: `Error: ${error}` }, { label: "Open the example", run });
  }

  /** Hands the text to the app, and shows what is wrong with it. Returns whether it can be planned or run. */
  #read(): boolean {
    const bytes = bytesOf(this.text);
    const diagnosis = JSON.parse(this.module.diagnose(bytes)) as Diagnosis;
    const valid = diagnosis.status === "valid";
    this.app.load(bytes);
    if (valid && !this.#hasScene) this.#startScene();
    this.#hasScene ||= valid;
    element("modes", HTMLFieldSetElement).disabled = !this.#hasScene;
    this.stage.explain(this.#hasScene ? "" : "The scene appears here once its text has no errors.");
    this.stage.wake();
    this.editor.showProblems(diagnosis.diagnostics);
    this.#enable("share", true);
    this.#enable("undo", this.editor.canUndo);
    this.#enable("redo", this.editor.canRedo);
    if (valid) {
      this.#showTitle(diagnosis.title);
    } else {
      this.#planning.stop();
      this.verdict.show(diagnosis);
      for (const watcher of this.watchers) watcher.outdated();
    }
    return valid;
  }

  #startScene(): void {
    const live = this.#wantedLive ?? this.app.state().ordered;
    this.app.setLive(live);
    this.#showMode(live);
    this.app.setPlaying(
      this.#wantedTick === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches,
    );
    if (!live || this.#wantedTick === undefined) return;
    this.app.seek(this.#wantedTick);
    this.#wantedTick = undefined;
  }

  /** For a text without errors. */
  #answer(): void {
    if (this.#pen) return;
    if (this.live) this.#simulation.run(this.text);
    else this.#planning.plan(this.text);
    for (const watcher of this.watchers) watcher.outdated();
  }

  #showMode(live: boolean): void {
    this.live = live;
    element("mode-plan", HTMLElement).ariaPressed = String(!live);
    element("mode-live", HTMLElement).ariaPressed = String(live);
    this.#planning.stop();
    this.#simulation.stop();
    this.#explanation.show(undefined);
    this.#events.reset(live);
  }

  #followSwitch(live: boolean): void {
    this.#wantedTick = undefined;
    this.#showMode(live);
    this.keeper.notePlan();
    if (!this.app.state().stale) this.#answer();
  }

  #showRunFailure(cause: string): void {
    const run = (): void => {
      this.#answer();
    };
    this.verdict.show(
      { status: "error", summary: `Error: the run stopped, because ${cause}.` },
      { label: "Run again", run },
    );
  }

  #showAnswer(reply: string, final: boolean): void {
    this.#explanation.show(undefined);
    this.app.showAnswer(bytesOf(reply));
    if (final && this.#wantedTick !== undefined) this.app.seek(this.#wantedTick);
    if (final) this.#wantedTick = undefined;
    this.keeper.notePlan();
    this.stage.wake();
  }

  #takeNews(): void {
    const { edits, notice, controls, revision, run, live, pointed = [] } = this.app.takeNews();
    if (live !== this.live) this.#followSwitch(live);
    for (const { text, stroke } of edits) this.editor.applyStroke(text, stroke);
    for (const each of pointed) this.#pen?.(each);
    if (controls) this.#mirror(controls);
    if (notice) {
      const undo = (): void => {
        this.editor.undo();
      };
      toast(
        notice.text,
        notice.refusal
          ? { bad: true }
          : { action: edits.length > 0 ? { label: "Undo", run: undo } : undefined },
      );
    }
    const { previewing, heat } = this.app.state();
    if (heat !== this.#heat) this.keeper.notePlan();
    this.#heat = heat;
    if (revision !== this.#revision && !previewing) this.#showSelection();
    this.#revision = revision;
    if (run && this.#simulation.running) this.verdict.showRun(run);
    if (run) this.#events.show(run.events, run.narrowed);
    // The form for units says how things stand at the playhead.
    if (run?.narrowed) this.#inspector.refresh(this.app.form());
    this.#simulation.poll();
  }

  #showSelection(): void {
    const { lines, watch } = this.app.selection();
    this.#inspector.show(this.app.form(), lines.length > 0);
    this.editor.markLines(lines, "marked");
    if (!watch || this.#pen) {
      this.#scout.cancel();
      return;
    }
    const { text } = this;
    const whereabouts = (numbers: Int32Array): void => {
      if (text === this.text && this.app.selection().watch?.unit === watch.unit)
        this.app.showWhereabouts(numbers);
      this.stage.wake();
    };
    this.#scout.run({ kind: "whereabouts", text, ...watch }, { whereabouts });
  }

  #enable(id: string, enabled: boolean): void {
    element(id, HTMLButtonElement).disabled = !enabled;
  }

  #showTitle(title: string): void {
    element("scene-title", HTMLElement).textContent = this.title = this.#classroom?.lessonTitle ?? title;
    document.title = this.title === "" ? "Pincer" : `${this.title} · Pincer`;
  }
}
