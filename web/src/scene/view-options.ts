// The pairs of a link that say how to show its scene. docs/app.md lists them.

export interface ViewOptions {
  tick?: number;
  lines?: number[];
  player?: boolean;
  heat?: boolean;
  watched?: boolean;
  usable?: boolean;
  /** The selected unit. */
  follow?: boolean;
  /** Without it, a scene with orders opens in Live. */
  live?: boolean;
}

export function readViewOptions(fragment: string): ViewOptions {
  const pairs = new URLSearchParams(fragment.slice(1));
  const numbers = (key: string): number[] =>
    (pairs.get(key)?.match(/\d+/g) ?? []).map((digits) => Math.min(Number(digits), 1e9));
  const mode = /^(live|plan)/.exec(pairs.get("mode") ?? "")?.[0];
  return {
    tick: numbers("t")[0],
    lines: numbers("sel"),
    player: pairs.get("view")?.startsWith("player") ?? false,
    heat: numbers("heat")[0] === 1,
    watched: numbers("watched")[0] === 1,
    usable: numbers("usable")[0] === 1,
    follow: numbers("follow")[0] === 1,
    live: mode === undefined ? undefined : mode === "live",
  };
}

export function writeViewOptions(options: ViewOptions): string {
  const { tick, lines = [], player, live, heat, watched, usable, follow } = options;
  return (
    (live === undefined ? "" : `&mode=${live ? "live" : "plan"}`) +
    (heat ? "&heat=1" : "") +
    (watched ? "&watched=1" : "") +
    (usable ? "&usable=1" : "") +
    (tick === undefined ? "" : `&t=${tick}`) +
    (lines.length === 0 ? "" : `&sel=${lines.join("-")}`) +
    (follow ? "&follow=1" : "") +
    (player ? "&view=player" : "")
  );
}
