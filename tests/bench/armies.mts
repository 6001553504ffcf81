// Scenes with many units under orders. The orders come at time 1, so that a timed tick gives them.
import { readFileSync } from "node:fs";
import { dice } from "./texts.mts";

const BLOCK = 16;

export type Cell = [x: number, y: number];
export interface Ground {
  name: string;
  rows: string[];
  doors: Cell[];
}
export interface Squad {
  starts: Cell[];
  goal: Cell;
}

function grid(side: number, wallAt: (x: number, y: number) => boolean): string[] {
  return Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => (wallAt(x, y) ? "#" : ".")).join(""),
  );
}

export function field(side: number): Ground {
  return { name: "Open", rows: grid(side, () => false), doors: [] };
}

export function scatter(side: number): Ground {
  const roll = dice(1);
  return {
    name: "15% walls",
    rows: grid(side, () => roll(100) < 15),
    doors: [],
  };
}

/** Rooms joined by gaps three cells wide. One wall in eight has a door as well, which opens and shuts. */
export function rooms(side: number): Ground {
  const roll = dice(2);
  const doors: Cell[] = [];
  const rows = grid(side, (x, y) => {
    if (x % BLOCK > 0 && y % BLOCK > 0) return false;
    const along = (x % BLOCK) + (y % BLOCK);
    if (along === 12 && x > 0 && y > 0 && roll(8) === 0) return doors.push([x, y]) < 0;
    return along < 3 || along > 5;
  });
  return { name: "Rooms and doors", rows, doors };
}

export function movingAi(name: string, file: string): Ground {
  const lines = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  return {
    name,
    rows: lines.map((line) => line.replace(/[^.]/g, "#")),
    doors: [],
  };
}

/** The floor that can be walked to from a cell, nearest first, up to about `most` cells. */
function reachableFrom({ rows, doors }: Ground, from: Cell, most = Infinity): Cell[] {
  const keyOf = ([x, y]: Cell): number => y * rows[0].length + x;
  const seen = new Set([from, ...doors].map(keyOf));
  const cells = [from];
  for (const [x, y] of cells) {
    if (cells.length > most) break;
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const next: Cell = [x + dx, y + dy];
      if (rows[next[1]]?.[next[0]] !== "." || seen.has(keyOf(next))) continue;
      seen.add(keyOf(next));
      cells.push(next);
    }
  }
  return cells;
}

/** Squads of that size start bunched at random places, and each goes to another. One army crosses the map. */
export function squadsOn(ground: Ground, units: number, size: number): Squad[] {
  const roll = dice(size);
  const { rows } = ground;
  const floorCells = rows.join("").replaceAll("#", "").length;
  let floor: Cell[] = [];
  while (floor.length < floorCells / 2)
    floor = reachableFrom(ground, [roll(rows[0].length), roll(rows.length)]);
  floor.shift();
  const anywhere = (): Cell => floor[roll(floor.length)];
  const taken = new Set<string>();
  const squads: Squad[] = [];
  while (taken.size < units) {
    const centre = size === units ? floor.at(-1) : anywhere();
    const near = size === 1 ? [centre] : reachableFrom(ground, centre, size + taken.size);
    const starts = near.filter((cell) => !taken.has(String(cell))).slice(0, size);
    for (const cell of starts) taken.add(String(cell));
    const goal =
      size === units ? reachableFrom(ground, centre).at(-Math.min(4 * units, floor.length >> 2)) : anywhere();
    if (starts.length > 0) squads.push({ starts, goal });
  }
  return squads;
}

/** With `again`, every squad is sent to another's goal that often, nine times in all. */
export function sceneOf(ground: Ground, squads: Squad[], moves: number, again?: number): string {
  const roll = dice(3);
  const lines = ["map", ...ground.rows, "end", `moves ${moves}`];
  for (const [index, door] of ground.doors.entries()) {
    lines.push(`door d${index} ${door} closed [${roll(50)},${50 + roll(40)}] every 100`);
  }
  let units = 0;
  for (const [index, { starts, goal }] of squads.entries()) {
    const names = starts.map((cell) => {
      lines.push(`unit u${units} ${cell}`);
      return `u${units++}`;
    });
    const subject = names.length > 1 ? `g${index}` : names[0];
    if (names.length > 1) lines.push(`group ${subject} ${names.join(", ")}`);
    lines.push(`${subject}: go ${goal} at 1`);
    for (let round = 1; again && round < 10; ++round) {
      const other = squads[(index + round) % squads.length];
      lines.push(`${subject}: go ${round % 2 ? other.starts[0] : other.goal} at ${1 + round * again}`);
    }
  }
  return lines.join("\n");
}

export function nameOfOrders(units: number, size: number): string {
  return size === units ? "One army" : size === 1 ? "Each its own" : `${units / size} squads`;
}
