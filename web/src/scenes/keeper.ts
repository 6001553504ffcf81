import { element, inPlayer } from "../dom.ts";
import { freshKey, savedScenes, store } from "./shelf.ts";

/** Safari refuses more than about three changes of address a second. */
const SAVE_MS = 400;
/** Browsers refuse longer addresses. */
const LONGEST_ADDRESS = 1_000_000;

const LAST_MOVE = "pincer:last-move";

/** The text, and a student's work on it. Opening a lesson or a challenge afresh must not overwrite that. */
const textPart = (fragment: string): string => (fragment.match(/^[^&]*|&[aw]=[^&]*/g) ?? []).join("");

/** Puts a scene's link in the address bar, as a new entry of the history or over the current one. */
export function setAddress(fragment: string, how: "pushState" | "replaceState"): void {
  try {
    history[how](
      null,
      "",
      fragment.length > LONGEST_ADDRESS ? location.pathname + location.search : fragment,
    );
  } catch {
    // The shelf has the scene too.
  }
}

/** A reload takes the address from before the page's last words, so the latest move is noted for it. */
function moveAddress(to: string): void {
  try {
    sessionStorage.setItem(LAST_MOVE, JSON.stringify([location.hash, to]));
  } catch {
    // Only an edit just before a reload depends on it.
  }
  setAddress(to, "replaceState");
}

/** The link to open at the start: the address's, unless an edit was still on its way there. */
export function fragmentAtStart(): string {
  try {
    const [from, to] = JSON.parse(sessionStorage.getItem(LAST_MOVE) ?? "[]") as string[];
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (arrival?.type === "reload" && from === location.hash && to !== undefined) return to;
  } catch {
    // Storage is blocked.
  }
  return location.hash;
}

/** Keeps an edited scene in the address bar and on the shelf, so that nothing is lost. */
export class Keeper {
  readonly #scene: () => { title: string; fragment: string };
  #key: string | undefined;
  #release: (() => void) | undefined;
  #opened = 0;
  #edited = false;
  #timer: number | undefined;

  constructor(scene: () => { title: string; fragment: string }) {
    this.#scene = scene;
    for (const leaving of ["focusout", "beforeunload", "pagehide", "visibilitychange"]) {
      addEventListener(
        leaving,
        () => {
          this.flush();
        },
        true,
      );
    }
  }

  /** Another scene is open. If it came from the shelf and no other tab has it, edits go to its entry. */
  noteOpening(fragment: string): void {
    this.#edited = false;
    this.#key = undefined;
    this.#release?.();
    ++this.#opened;
    const saved = savedScenes().find((scene) => textPart(scene.fragment) === textPart(fragment));
    if (saved) this.#claim(saved.key);
  }

  noteEdit(): void {
    this.#edited = true;
    this.notePlan();
  }

  notePlan(): void {
    if (this.#edited) this.noteView();
  }

  /** Until there is an edit, only the address follows. */
  noteView(): void {
    this.#timer ??= setTimeout(() => {
      this.flush();
    }, SAVE_MS);
  }

  /** Saves what is waiting. After Back or Forward the address belongs to another scene already. */
  flush({ toAddress } = { toAddress: true }): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { title, fragment } = this.#scene();
    const presenting = document.documentElement.classList.contains("presenting");
    if (toAddress)
      moveAddress(fragment + (presenting ? "&present=1" : "") + (inPlayer() ? "&view=player" : ""));
    if (toAddress) element("open-whole", HTMLAnchorElement).href = fragment;
    if (!this.#edited || inPlayer()) return;
    if (this.#key === undefined) this.#claim((this.#key = freshKey()));
    element("storage-warning", HTMLElement).hidden = store(this.#key, {
      version: 1,
      title,
      fragment,
      savedAt: Date.now(),
    });
  }

  /** Without locks, as on plain http, every visit gets an entry of its own. */
  #claim(key: string): void {
    const opened = this.#opened;
    const hold = (lock: Lock | null): Promise<void> | undefined => {
      if (!lock || opened !== this.#opened || (this.#key ??= key) !== key) return undefined;
      return new Promise((release) => (this.#release = release));
    };
    if ("locks" in navigator)
      navigator.locks.request(key, { ifAvailable: true }, hold).catch(() => undefined);
  }
}
