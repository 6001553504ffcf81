/** Safari refuses more than about three changes of address a second. */
const ADDRESS_MS = 400;

/** Keeps the scene's link in the address bar, so that reloading or going back loses nothing. */
export class Address {
  readonly #link: () => string;
  #following = false;
  #timer: number | undefined;

  constructor(link: () => string) {
    this.#link = link;
    for (const leaving of ["focusout", "beforeunload"]) {
      addEventListener(leaving, () => {
        if (this.#timer !== undefined) this.#save();
      });
    }
  }

  /** Leaves the address as it came, even if it is damaged, until the next edit. */
  hold(): void {
    this.#following = false;
    this.#stopTimer();
  }

  noteEdit(): void {
    this.#following = true;
    this.notePlan();
  }

  notePlan(): void {
    if (!this.#following) return;
    this.#timer ??= setTimeout(() => {
      this.#save();
    }, ADDRESS_MS);
  }

  #save(): void {
    this.#stopTimer();
    history.replaceState(null, "", this.#link());
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
