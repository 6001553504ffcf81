// The pairs of a link that say how to show its scene. docs/app.md lists them.

export interface ViewOptions {
  tick?: number;
  lines?: number[];
  player?: boolean;
}

export function readViewOptions(fragment: string): ViewOptions {
  const pairs = new URLSearchParams(fragment.slice(1));
  const numbers = (key: string): number[] =>
    (pairs.get(key)?.match(/\d+/g) ?? []).map((digits) => Math.min(Number(digits), 1e9));
  return {
    tick: numbers("t")[0],
    lines: numbers("sel"),
    player: pairs.get("view")?.startsWith("player") ?? false,
  };
}

export function writeViewOptions({ tick, lines = [], player }: ViewOptions): string {
  return (
    (tick === undefined ? "" : `&t=${tick}`) +
    (lines.length === 0 ? "" : `&sel=${lines.join("-")}`) +
    (player ? "&view=player" : "")
  );
}
