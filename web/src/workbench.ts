import type { App, AppModule } from "pincer:app";
import example from "../../scenarios/villager-and-guard.pincer";
import { element } from "./dom.ts";
import { ExplanationPanel } from "./explanation.ts";
import { Inspector } from "./inspector.ts";
import type { Diagnosis, Verdict } from "./messages.ts";
import { Planner } from "./planner.ts";
import { Planning } from "./planning.ts";
import { Keeper, setAddress } from "./scenes/keeper.ts";
import { readViewOptions, type ViewOptions } from "./sharing/view-options.ts";
import { mirrorControls } from "./stage/mirror.ts";
import { type FontFiles, Stage } from "./stage/stage.ts";
import { TextEditor } from "./text/text-editor.ts";
import { hideToast, toast } from "./toast.ts";
import type { VerdictBar } from "./verdict-bar.ts";

/** Keeps the text, the stage, the inspector and the planner on one scene. */
export class Workbench {
  readonly app: App;
  readonly stage: Stage;
  readonly editor: TextEditor;
  readonly keeper = new Keeper(() => this);
  title = "";

  readonly #module: AppModule;
  readonly #verdict: VerdictBar;
  readonly #planning: Planning;
  /** A second worker, so that an overlay never holds up a plan. */
  readonly #scout: Planner;
  readonly #inspector: Inspector;
  readonly #explanation = new ExplanationPanel(this);
  readonly #mirror: ReturnType<typeof mirrorControls>;
  #revision = -1;
  #hasScene = false;
  /** The link's tick, until there is a plan to go to it in. */
  #wantedTick: number | undefined;

  constructor(module: AppModule, plannerCode: WebAssembly.Module, fonts: FontFiles, verdict: VerdictBar) {
    const app = (this.app = new module.App());
    this.#module = module;
    this.#verdict = verdict;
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
    this.stage = new Stage(app, fonts, () => {
      this.#takeNews();
    });
    this.editor = new TextEditor({
      edited: () => {
        hideToast();
        this.#explanation.show(undefined);
        this.#wantedTick = undefined;
        this.keeper.noteEdit();
        if (this.#read()) this.#planning.plan(this.text);
      },
      pointedAt: (line) => {
        app.selectLines([line]);
        this.stage.wake();
      },
      names: () => app.names(),
    });
    this.#inspector = new Inspector((label, value) => this.#acting(() => app.submit(label, value)));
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

  /** The planner's JSON if the text is solved, and otherwise empty. */
  get reply(): string {
    return this.#planning.replyFor(this.text);
  }

  /** The scene's link, from "#s=" on. */
  get fragment(): string {
    return this.#module.makeLink(this.text, this.reply);
  }

  get viewOptions(): ViewOptions {
    return { tick: this.app.state().tick, lines: this.app.selection().lines };
  }

  command(id: string): void {
    this.#acting(() => {
      this.app.command(id);
    });
  }

  /** `keep` puts it among the recent scenes even before its first edit. */
  openText(text: string, { keep } = { keep: false }): void {
    this.openLink(this.#module.makeLink(text, ""));
    if (keep) this.keeper.noteEdit();
  }

  /** As a new entry of the history, so that Back returns to what was open. */
  openLink(fragment: string): void {
    this.keeper.flush();
    setAddress(fragment, "pushState");
    this.show(fragment);
  }

  /** Shows the scene in the fragment, or the example if that is empty. */
  show(fragment: string): void {
    const opened: ReturnType<AppModule["openLink"]> =
      fragment === "" ? { text: example } : this.#module.openLink(fragment);
    this.#begin(fragment, opened.text ?? "");
    if (opened.text === undefined) {
      this.#showDamage(opened.error ?? "");
      return;
    }
    if (!this.#read()) return;
    this.app.selectLines(readViewOptions(fragment).lines ?? []);
    if (opened.reply !== undefined) {
      this.#planning.show(this.text, JSON.parse(opened.reply) as Verdict, opened.reply);
    } else if (opened.error === undefined) {
      this.#planning.plan(this.text);
    } else {
      const summary = `Error: ${opened.error} The scene is whole; only the sender's plan is lost.`;
      this.#verdict.show({ status: "error", summary }, this.#planning.planAgain(this.text));
    }
  }

  #begin(fragment: string, text: string): void {
    const { tick, player = false } = readViewOptions(fragment);
    this.keeper.flush({ toAddress: false });
    this.keeper.noteOpening(fragment);
    this.#planning.reset();
    this.#hasScene = false;
    this.#wantedTick = tick;
    this.editor.open(text);
    this.#explanation.show(undefined);
    this.app.clear();
    this.app.setPlayerOnly(player);
    this.#showTitle("");
    document.body.classList.toggle("player", player);
    element("open-whole", HTMLAnchorElement).href = fragment.replace("&view=player", "");
    hideToast();
    this.stage.wake();
  }

  #showDamage(error: string): void {
    this.stage.explain("There is no scene to show, because the link could not be read.");
    this.#enable("share", false);
    this.editor.showProblems([]);
    const run = (): void => {
      this.openText(example);
    };
    this.#verdict.show({ status: "error", summary: `Error: ${error}` }, { label: "Open the example", run });
  }

  /** Hands the text to the app, and shows what is wrong with it. Returns whether it can be planned. */
  #read(): boolean {
    const { text } = this;
    const diagnosis = JSON.parse(this.#module.diagnose(text)) as Diagnosis;
    const valid = diagnosis.status === "valid";
    this.app.load(text);
    if (valid && !this.#hasScene) this.app.setPlaying(this.#startsPlaying());
    this.#hasScene ||= valid;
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
      this.#verdict.show(diagnosis);
    }
    return valid;
  }

  #startsPlaying(): boolean {
    return this.#wantedTick === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  #showAnswer(reply: string, final: boolean): void {
    this.#explanation.show(undefined);
    this.app.showAnswer(reply);
    if (final && this.#wantedTick !== undefined) this.app.seek(this.#wantedTick);
    if (final) this.#wantedTick = undefined;
    this.keeper.notePlan();
    this.stage.wake();
  }

  #acting<Result>(act: () => Result): Result {
    const result = act();
    this.#takeNews();
    this.stage.wake();
    return result;
  }

  #takeNews(): void {
    const { edits, notice, controls, revision } = this.app.takeNews();
    for (const { text, stroke } of edits) this.editor.applyStroke(text, stroke);
    if (controls) this.#mirror(controls);
    if (notice) {
      const run = (): void => {
        this.editor.undo();
      };
      toast(
        notice.text,
        notice.refusal ? { bad: true } : { action: edits.length > 0 ? { label: "Undo", run } : undefined },
      );
    }
    if (revision !== this.#revision && !this.app.state().previewing) this.#showSelection();
    this.#revision = revision;
  }

  #showSelection(): void {
    const { lines, watch } = this.app.selection();
    this.#inspector.show(this.app.form(), lines.length > 0);
    this.editor.markLines(lines, "marked");
    if (!watch) {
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
    element("scene-title", HTMLElement).textContent = this.title = title;
    document.title = title === "" ? "Pincer" : `${title} · Pincer`;
  }
}
