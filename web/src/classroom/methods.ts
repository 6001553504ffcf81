import type { Method, MethodSetting } from "./trace.ts";

const MOVES: MethodSetting = {
  label: "Moves",
  options: [
    { id: "", label: "As in the scene" },
    { id: "moves4", label: "4 directions" },
    { id: "moves8", label: "8 directions" },
  ],
};

const WEIGHT: MethodSetting = {
  label: "Heuristic",
  options: [
    { id: "", label: "h × 1" },
    { id: "weight2", label: "h × 2" },
    { id: "weight5", label: "h × 5" },
  ],
};

const LOOKAHEAD: MethodSetting = {
  label: "Lookahead",
  options: [
    { id: "", label: "8 cells" },
    { id: "look1", label: "1 cell" },
    { id: "look20", label: "20 cells" },
    { id: "look100", label: "100 cells" },
  ],
};

/** What can be traced. */
export const METHODS: Method[] = [
  { id: "bfs", label: "Breadth-first search", settings: [MOVES] },
  { id: "dijkstra", label: "Dijkstra", settings: [MOVES] },
  { id: "astar", label: "A*", settings: [MOVES, WEIGHT] },
  { id: "jps", label: "Jump Point Search", settings: [MOVES] },
  { id: "paper", label: "The paper's method", settings: [] },
  { id: "sets", label: "Propagation", settings: [] },
  { id: "rtaa", label: "RTAA*", settings: [MOVES, LOOKAHEAD] },
];
