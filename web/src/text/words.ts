// The language's words, for colours and completion.

/** Each with the words that may follow in its line. */
export const DECLARATIONS: Record<string, string[]> = {
  pincer: [],
  title: [],
  moves: [],
  ticks: [],
  horizon: [],
  budget: [],
  map: [],
  place: [],
  area: ["rect", "circle", "cells"],
  door: ["closed", "every", "wait"],
  unit: ["speed", "route", "wait"],
  group: [],
};

export const VERBS: Record<string, string> = {
  reach: "a place, at some time",
  leave: "a place, at some time",
  monitor: "a place, all the time",
  intercept: "a unit, at some time",
  escape: "a unit, at some time",
  follow: "a unit, all the time",
  together: "near each other",
  avoid: "an area, or each other",
  stay: "in an area",
};

/** Each with what completion inserts. */
export const RULE_PARTS: Record<string, string> = {
  distance: "distance[${1:0},${2:3}]",
  time: "time[${1:0},${2:inf}]",
  direction: "direction[${1:315},${2:45}]",
  for: "for ${1:1}",
  as: "as ${name}",
  after: "after ",
  optional: "optional",
};

/** The orders for units. */
export const DEEDS: Record<string, string> = {
  go: "to a place, in Live",
  navigate: "how to find the way, in Live",
  hold: "its position, in Live",
  stop: "and stand idle, in Live",
  steer: "by the compass, in Live",
  hunt: "a unit, in Live",
  flee: "from its hunters, in Live",
};

/** The orders for the map, which begin a line. Each with the kinds of things that it takes. */
export const MAP_DEEDS: Record<string, string[]> = {
  open: ["door"],
  close: ["door"],
  wall: ["place", "area"],
  floor: ["place", "area"],
};

export const HEADINGS = [
  "north",
  "east",
  "south",
  "west",
  "northeast",
  "southeast",
  "southwest",
  "northwest",
];
