/** One of its options may follow the method's id after a dot. The first has an empty id and is the default. */
interface MethodSetting {
  label: string;
  options: { id: string; label: string }[];
}

interface Method {
  id: string;
  label: string;
  settings: MethodSetting[];
}

const MOVES: MethodSetting = {
  label: "Moves",
  options: [
    { id: "", label: "Scene's moves" },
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
    { id: "", label: "Lookahead 8" },
    { id: "look1", label: "Lookahead 1" },
    { id: "look20", label: "Lookahead 20" },
    { id: "look100", label: "Lookahead 100" },
  ],
};

const TRIPS: MethodSetting = {
  label: "Trips",
  options: [
    { id: "", label: "1 trip" },
    { id: "trips5", label: "5 trips" },
    { id: "trips20", label: "20 trips" },
  ],
};

/** What can be traced. */
export const METHODS: Method[] = [
  { id: "bfs", label: "Breadth-first search", settings: [MOVES] },
  { id: "dijkstra", label: "Dijkstra", settings: [MOVES] },
  { id: "astar", label: "A*", settings: [MOVES, WEIGHT] },
  { id: "jps", label: "Jump Point Search", settings: [MOVES] },
  { id: "paper", label: "The paper's method", settings: [] },
  { id: "sets", label: "Pincer's propagation", settings: [] },
  { id: "rtaa", label: "RTAA*", settings: [MOVES, LOOKAHEAD, TRIPS] },
];
