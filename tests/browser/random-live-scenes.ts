/** A scene with groups, a chase, doors and changing walls. The same seed gives the same text. */
export function randomLiveScene(seed: number): string {
  let noise = seed * 7919;
  const below = (count: number): number => (noise = (noise * 48271) % 2147483647) % count;
  const anyOf = (words: string): string => words.split("|")[below(words.split("|").length)];
  const [width, height, walls] = [12 + below(30), 10 + below(20), 5 + below(25)];
  const rows = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => (below(100) < walls ? "#" : below(40) === 0 ? anyOf("2|3") : ".")),
  );
  const free = rows.flatMap((row, y) => row.flatMap((ground, x) => (ground === "#" ? [] : [`${x},${y}`])));
  const cell = (): string => free.splice(below(free.length), 1)[0];
  const several = (count: number, line: (index: number) => string): string[] =>
    Array.from({ length: count }, (_, index) => line(index));
  const at = (): string => `at ${below(30)}`;

  const doors = 1 + below(5);
  const squad = 2 + below(10);
  const go = (who: string): string =>
    `${who}: go ${cell()} formation ${anyOf("offset|bump|line|box|wedge")} pace ${anyOf("own|slowest")} ` +
    `search ${anyOf("auto|bfs|dijkstra|astar|jps|flow")} ${at()}`;
  const hunt = (who: string): string =>
    `${who}: hunt prey by ${anyOf("cutoff|tao|astar|trail")} window ${anyOf("on|off")} sense ${anyOf("inf|12")}`;
  return [
    `moves ${anyOf("4|8")}\nhorizon 60\nbudget ${anyOf("60|500|10000")}\nmap`,
    ...rows.map((row) => row.join("")),
    "end",
    ...several(
      doors,
      (door) => `door d${door} ${cell()} ${anyOf("|closed [2,5] every 9|closed [0,8] wait 8")}`,
    ),
    ...["red", "blue"].flatMap((side) => [
      ...several(squad, (unit) => `unit ${side}${unit} ${cell()} speed ${1 + below(3)}`),
      `group ${side} ${several(squad, (unit) => side + unit).join(", ")}`,
      `${side}: navigate blocked ${anyOf("nearest|wait|fail")} ahead ${anyOf("1|10")} sight ${anyOf("3|inf")} ` +
        `replan ${anyOf("steady|naive")}`,
      go(side),
      go(side),
    ]),
    `unit prey ${cell()} speed 2\nunit wolf ${cell()} speed 3\nunit hound ${cell()} speed 2`,
    `prey: ${anyOf(`flee by trailmax|flee by greedy|flee ${cell()} by run|steer east`)}`,
    hunt("wolf"),
    hunt("hound"),
    ...several(4, () => `${anyOf("open|close")} d${below(doors)} ${at()}`),
    ...several(3, () => `${anyOf("wall|floor")} ${cell()} ${below(width)},${below(height)} ${at()}`),
    "",
  ].join("\n");
}
