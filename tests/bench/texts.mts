// Pieces of generated scenes, and edits to the text of a scene.
export const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
export const floor = (width: number, height: number): string => `${".".repeat(width)}\n`.repeat(height);
export const open = (width: number, height = width): string => `map\n${floor(width, height)}end\n`;

export function dice(seed: number): (sides: number) => number {
  let state = seed;
  return (sides) => (state = (state * 48271) % 2147483647) % sides;
}

/** They start in rows at the top, and each has its goal straight below. */
export function crossing(units: number, side: number, drop: number, when = "time end"): string {
  const cell = (n: number, down: number): string =>
    `${(2 * n) % side},${2 * Math.floor((2 * n) / side) + down}`;
  return open(side) + lines(units, (n) => `unit u${n} ${cell(n, 0)}\nu${n}: reach ${cell(n, drop)} ${when}`);
}

/** Its one group is the rows, each with its line end. */
export const MAP = /^map\n([^]*?)^end$/m;

export function sizeOf(text: string): [width: number, height: number] {
  const rows = MAP.exec(text)[1].trimEnd().split("\n");
  return [rows[0].length, rows.length];
}

/** The four texts in which that unit starts one cell away. Not all of them need be valid. */
export function nudged(text: string, unit: string): string[] {
  const [line, x, y] = new RegExp(`^unit ${unit} (\\d+),(\\d+)`, "m").exec(text);
  return [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ].map(([dx, dy]) => text.replace(line, `unit ${unit} ${Number(x) + dx},${Number(y) + dy}`));
}
