// The pairs of a link that say how to show its scene. docs/app.md lists them.

export interface ViewOptions {
  tick?: number;
  lines?: number[];
  player?: boolean;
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
    live: mode === undefined ? undefined : mode === "live",
  };
}

export function writeViewOptions({ tick, lines = [], player, live }: ViewOptions): string {
  return (
    (live === undefined ? "" : `&mode=${live ? "live" : "plan"}`) +
    (tick === undefined ? "" : `&t=${tick}`) +
    (lines.length === 0 ? "" : `&sel=${lines.join("-")}`) +
    (player ? "&view=player" : "")
  );
}
