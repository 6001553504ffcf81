// Scenes with a thousand units under orders. The orders come at time 1, so that a timed tick gives them.
import { readFileSync } from "node:fs";
import { dice } from "./texts.mts";

export const SIDE = 256;
export const UNITS = 1000;
const SQUAD = 50;
const BLOCK = 16;

type Cell = [x: number, y: number];
export interface Ground {
  name: string;
  rows: string[];
  doors: Cell[];
}

function grid(wallAt: (x: number, y: number) => boolean): string[] {
  return Array.from({ length: SIDE }, (_, y) =>
    Array.from({ length: SIDE }, (_, x) => (wallAt(x, y) ? "#" : ".")).join(""),
  );
}

export function scatter(): Ground {
  const roll = dice(1);
  return { name: "15% walls", rows: grid(() => roll(100) < 15), doors: [] };
}

/** Rooms joined by gaps three cells wide. One wall in eight has a door as well, which opens and shuts. */
export function rooms(): Ground {
  const roll = dice(2);
  const doors: Cell[] = [];
  const rows = grid((x, y) => {
    if (x % BLOCK > 0 && y % BLOCK > 0) return false;
    const along = (x % BLOCK) + (y % BLOCK);
    if (along === 12 && x > 0 && y > 0 && roll(8) === 0) return doors.push([x, y]) < 0;
    return along < 3 || along > 5;
  });
  return { name: "Rooms and doors", rows, doors };
}

export function movingAi(name: string, file: string): Ground {
  const lines = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  return { name, rows: lines.map((line) => line.replace(/[^.]/g, "#")), doors: [] };
}

/** The floor that can be walked to from a cell, nearest first. */
function reachableFrom({ rows, doors }: Ground, from: Cell): Cell[] {
  const seen = new Set([from, ...doors].map(String));
  const cells = [from];
  for (const [x, y] of cells) {
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      const next: Cell = [x + dx, y + dy];
      if (rows[next[1]]?.[next[0]] !== "." || seen.has(String(next))) continue;
      seen.add(String(next));
      cells.push(next);
    }
  }
  return cells;
}

/** Squads of that size start bunched at random places, and each goes to another. */
function scene(ground: Ground, size: number): string {
  const roll = dice(size);
  let floor: Cell[] = [];
  while (floor.length < (SIDE * SIDE) / 2) floor = reachableFrom(ground, [roll(SIDE), roll(SIDE)]);
  floor.shift();
  const anywhere = (): Cell => floor[roll(floor.length)];
  const lines = ["map", ...ground.rows, "end"];
  for (const [index, door] of ground.doors.entries()) {
    lines.push(`door d${index} ${door} closed [${roll(50)},${50 + roll(40)}] every 100`);
  }
  const taken = new Set<string>();
  while (taken.size < UNITS) {
    const centre = size === UNITS ? floor.at(-1) : anywhere();
    const free = (size === 1 ? [centre] : reachableFrom(ground, centre)).filter(
      (cell) => !taken.has(String(cell)),
    );
    const names = free.slice(0, size).map((cell) => {
      lines.push(`unit u${taken.size} ${cell}`);
      return `u${taken.add(String(cell)).size - 1}`;
    });
    const goal = size === UNITS ? reachableFrom(ground, centre).at(-4 * UNITS) : anywhere();
    if (names.length > 0) lines.push(`${names.join(", ")}: go ${goal} at 1`);
  }
  return lines.join("\n");
}

export function armiesOn(ground: Ground): { orders: string; text: string }[] {
  return [
    { orders: "One army", text: scene(ground, UNITS) },
    { orders: `${UNITS / SQUAD} squads`, text: scene(ground, SQUAD) },
    { orders: "Each its own", text: scene(ground, 1) },
  ];
}
