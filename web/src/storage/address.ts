// The scene's link in the address bar.

/** Browsers refuse longer addresses. */
const LONGEST_ADDRESS = 1_000_000;

const LAST_MOVE = "pincer:last-move";

/** Puts a scene's link in the address bar, as a new entry of the history or over the current one. */
export function setAddress(fragment: string, how: "pushState" | "replaceState"): void {
  try {
    history[how](
      null,
      "",
      fragment.length > LONGEST_ADDRESS ? location.pathname + location.search : fragment,
    );
  } catch {
    // The scene is among the saved ones too.
  }
}

/** A reload takes the address from before the page's last words, so the latest move is noted for it. */
export function moveAddress(to: string): void {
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
