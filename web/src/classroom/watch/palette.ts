import type { Role } from "pincer:tutor";
import { colourOf } from "../../stage/stage.ts";

const NAMES = [
  "floor",
  "wall",
  "slow",
  "water",
  "brush",
  "door",
  "border",
  "panel",
  "text",
  "muted",
  "accent",
  "good",
  "bad",
] as const;

/** The style sheet's colours, as 0xRRGGBB. */
export interface Palette {
  plain: Record<(typeof NAMES)[number], number>;
  /** Of the roles that fill their cells. */
  fills: Partial<Record<Role, number>>;
  units: number[];
}

export function mixed(from: number, to: number, share: number): number {
  const part = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return part(16) | part(8) | part(0);
}

export function css(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

export function readPalette(): Palette {
  const plain = Object.fromEntries(NAMES.map((name) => [name, colourOf(`--${name}`)])) as Palette["plain"];
  const roles = ["visited", "frontier", "candidate", "possible", "removed", "learned"] as const;
  return {
    plain,
    fills: Object.fromEntries(roles.map((role) => [role, colourOf(`--${role}`)])),
    units: Array.from({ length: 8 }, (_, index) => colourOf(`--unit-${index + 1}`)),
  };
}
