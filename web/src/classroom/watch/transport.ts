import back from "lucide-static/icons/chevron-left.svg";
import on from "lucide-static/icons/chevron-right.svg";
import pause from "lucide-static/icons/pause.svg";
import play from "lucide-static/icons/play.svg";
import start from "lucide-static/icons/skip-back.svg";
import end from "lucide-static/icons/skip-forward.svg";
import { make } from "../../page/dom.ts";
import { figure } from "../../page/strings.ts";
import { button, iconButton, setIcon } from "../controls.ts";

/** At the usual speed, a trace takes about this long, unless it has only a few steps. */
const SECONDS_TO_WATCH = 20;
const FEWEST_STEPS_A_SECOND = 1.5;
const SPEEDS = [1, 4, 0.25];

/** The scrubber and its buttons. */
export class Transport {
  readonly element: HTMLElement;
  step = 0;
  lastStep = 0;

  readonly #moved: () => void;
  readonly #scrubber = make("input", { type: "range", min: "0", max: "0", value: "0", ariaLabel: "Step" });
  readonly #counter = make("span", { className: "counter" });
  readonly #play = iconButton("Play", play, () => {
    this.toggle();
  });
  readonly #speedButton = button("1×", () => {
    this.#speed = SPEEDS[SPEEDS.indexOf(this.#speed) + 1] ?? 1;
    this.#speedButton.textContent = `${this.#speed}×`.replace("0.25", "¼");
  });
  #speed = 1;
  #frame: number | undefined;

  constructor(moved: () => void) {
    this.#moved = moved;
    this.#speedButton.title = "Speed";
    this.#play.classList.add("primary");
    this.#scrubber.oninput = () => {
      this.seek(this.#scrubber.valueAsNumber);
    };
    this.element = make(
      "div",
      { className: "transport" },
      iconButton("First step", start, () => {
        this.seek(0);
      }),
      iconButton("Step back", back, () => {
        this.seek(this.step - 1);
      }),
      this.#play,
      iconButton("Step on", on, () => {
        this.seek(this.step + 1);
      }),
      iconButton("Last step", end, () => {
        this.seek(Infinity);
      }),
      this.#scrubber,
      this.#counter,
      this.#speedButton,
    );
  }

  get playing(): boolean {
    return this.#frame !== undefined;
  }

  /** For new traces. From the end it goes to their end, so that an edit shows its outcome. */
  load(lastStep: number): void {
    const atEnd = this.lastStep > 0 && this.step === this.lastStep;
    this.#scrubber.max = String((this.lastStep = lastStep));
    this.#show(atEnd ? lastStep : this.step);
  }

  seek(step: number): void {
    this.pause();
    this.#show(step);
  }

  pause(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
  }

  toggle(): void {
    if (this.playing) {
      this.seek(this.step);
      return;
    }
    let position = this.step === this.lastStep ? 0 : this.step;
    let before: number | undefined;
    const onFrame = (now: number): void => {
      position +=
        (Math.min(now - (before ?? now), 250) / 1000) *
        this.#speed *
        Math.max(FEWEST_STEPS_A_SECOND, this.lastStep / SECONDS_TO_WATCH);
      before = now;
      this.#frame = position < this.lastStep ? requestAnimationFrame(onFrame) : undefined;
      if (Math.floor(position) !== this.step || !this.playing) this.#show(Math.floor(position));
    };
    this.#frame = requestAnimationFrame(onFrame);
    this.#show(position);
  }

  #show(step: number): void {
    this.#scrubber.valueAsNumber = this.step = Math.max(0, Math.min(step, this.lastStep));
    this.#counter.textContent = `${figure(this.step)} / ${figure(this.lastStep)}`;
    this.#counter.style.minWidth = `${2 * figure(this.lastStep).length + 2}ch`;
    setIcon(this.#play, this.playing ? "Pause" : "Play", this.playing ? pause : play);
    this.#moved();
  }
}
