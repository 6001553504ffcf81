// The header's buttons, and the keys.
import type { AppModule } from "pincer:app";
import { element, isTyping, onClick } from "./dom.ts";
import { saveText } from "./files/export.ts";
import { copyLines } from "./lines-clipboard.ts";
import { showFirstHint } from "./hint.ts";
import { showOpenDialog } from "./scenes/open-dialog.ts";
import { installShortcuts, type Shortcut } from "./shortcuts.ts";
import { reportFailure } from "./toast.ts";
import type { Workbench } from "./workbench.ts";

const EMPTY_SCENE = `pincer 1\nmap\n${`${".".repeat(20)}\n`.repeat(12)}end\n`;

export function installActions(module: AppModule, workbench: Workbench): void {
  const { editor } = workbench;
  const actions = {
    new: () => {
      workbench.openText(EMPTY_SCENE);
    },
    open: () => {
      workbench.keeper.flush();
      showOpenDialog((fragment) => {
        workbench.openLink(fragment);
      });
    },
    undo: () => {
      editor.undo();
    },
    redo: () => {
      editor.redo();
    },
    learn: () => {
      reportFailure(workbench.classroom().then((classroom) => classroom.showMenu()));
    },
    help: () => {
      element("help-dialog", HTMLDialogElement).showModal();
    },
    deselect: () => {
      workbench.app.selectLines([]);
      workbench.stage.canvas.focus({ preventScroll: true, focusVisible: false });
      workbench.stage.wake();
    },
  };
  for (const [id, run] of Object.entries(actions)) onClick(id, run);
  showFirstHint(actions.learn);
  for (const mode of ["plan", "live"]) {
    onClick(`mode-${mode}`, () => {
      if (workbench.live !== (mode === "live")) workbench.command("mode.switch");
      // The keys that steer and play are the stage's.
      workbench.stage.canvas.focus({ preventScroll: true, focusVisible: false });
    });
  }
  const save = (): void => {
    saveText(workbench);
  };
  onClick("storage-save", save);

  const onStage = module.listCommands().map(({ id, label, keys, inPlan, inLive }): Shortcut => ({
    label: id.startsWith("tool.") ? `${label} tool` : label,
    keys,
    scope: "stage",
    mode: inPlan === inLive ? undefined : inLive ? "live" : "plan",
    run: () => {
      workbench.command(id);
    },
  }));
  installShortcuts(
    [
      ...onStage,
      { label: "Undo", keys: "Mod+z", scope: "page", run: actions.undo },
      { label: "Redo", keys: "Mod+Shift+z Mod+y", scope: "page", run: actions.redo },
      { label: "Open", keys: "Mod+o", scope: "always", run: actions.open },
      { label: "Save the scene as a file", keys: "Mod+s", scope: "always", run: save },
      { label: "Help", keys: "?", scope: "stage", run: actions.help },
    ],
    () => workbench.live,
  );

  addEventListener("copy", (event) => {
    const lines = isTyping(document.activeElement) || getSelection()?.toString() ? "" : copyLines(workbench);
    if (lines === "") return;
    event.clipboardData?.setData("text/plain", lines);
    event.preventDefault();
  });
  // A click beside a dialog closes it.
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof HTMLDialogElement) target.close();
  });
}
