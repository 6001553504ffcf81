// How pointing turns into moves. It never searches: the way is the student's to find.
import type { Cell, Judged, Pen } from "pincer:converter";
import { isWalkable, WALL } from "../ground.ts";

export const same = (a: Cell | undefined, b: Cell | undefined): boolean => a?.x === b?.x && a?.y === b?.y;

/** Where the pen is after all but its last `back` moves. */
export const tipOf = ({ start, moves }: Pick<Pen, "start" | "moves">, back = 0): Cell =>
  moves.at(-1 - back) ?? start;

/** The next cell on the straight way to the goal, unless a wall or water is in the way. */
export function stepToward({ width, ground, diagonals }: Judged, from: Cell, goal: Cell): Cell | undefined {
  const open = ({ x, y }: Cell): boolean => x >= 0 && x < width && isWalkable(ground[y * width + x] ?? WALL);
  const [right, down] = [goal.x - from.x, goal.y - from.y];
  const across = { x: from.x + Math.sign(right), y: from.y };
  const along = { x: from.x, y: from.y + Math.sign(down) };
  const slanted = { x: across.x, y: along.y };
  if (diagonals && [across, along, slanted].every(open) && !same(slanted, from)) return slanted;
  return (Math.abs(right) >= Math.abs(down) ? [across, along] : [along, across]).find(
    (cell) => !same(cell, from) && open(cell),
  );
}

/** docs/challenges.md has the format. */
export function attemptText(name: string, pens: Pick<Pen, "start" | "moves">[]): string {
  const lineOf = ({ start, moves }: Pick<Pen, "start" | "moves">): string =>
    moves
      .map((cell, at) => (same(cell, moves[at - 1] ?? start) ? "wait" : `${cell.x},${cell.y}`))
      .join(" ") || "-";
  return [`attempt 1 ${name.replaceAll(/\s+/g, " ")}`, ...pens.map(lineOf), ""].join("\n");
}
