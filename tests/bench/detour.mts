// DetourCrowd as a peer, through the package `recast-navigation`. A cell is one unit of length.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Cell, Ground } from "./armies.mts";

/** A tick takes a unit one cell on. Steering needs shorter steps than that. */
export const UPDATES_PER_TICK = 4;
/** An agent or a unit has arrived when it first comes this near to its goal. */
export const NEAR = 1;
const RADIUS = 0.4;
const VOXEL = 0.25;
/** Anticipate turns, avoid obstacles, and optimise the path in both ways. */
const STEERING = 1 + 2 + 8 + 16;

export interface Walk {
  /** The milliseconds of each update or tick, with the orders in the first. */
  times: number[];
  /** In ticks, for those that have arrived. */
  arrivals: number[];
  ends: Cell[];
}

const pointOf = ([x, y]: Cell) => ({ x: x + 0.5, y: 0, z: y + 0.5 });

/** Two triangles for each run of floor in a row. */
function trianglesOf({ rows }: Ground): [positions: number[], indices: number[]] {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const [z, row] of rows.entries()) {
    for (const { 0: run, index: x } of row.matchAll(/\.{1,32}/g)) {
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      positions.push(x, 0, z, x, 0, z + 1, x + run.length, 0, z + 1, x + run.length, 0, z);
    }
  }
  return [positions, indices];
}

/** `folder` is the package's own. */
export async function loadDetour(folder: string) {
  const load = (file: string) => import(pathToFileURL(resolve(folder, file)).href);
  const { init, Crowd } = await load("index.mjs");
  const { generateTiledNavMesh } = await load("generators.mjs");
  await init();

  function meshOf(ground: Ground) {
    const { navMesh, error } = generateTiledNavMesh(...trianglesOf(ground), {
      cs: VOXEL,
      tileSize: 32 / VOXEL,
      walkableRadius: 1,
      maxEdgeLen: 0,
      maxSimplificationError: 0.9,
      minRegionArea: 0,
      bounds: [
        [0, -1, 0],
        [ground.rows[0].length, 1, ground.rows.length],
      ],
    });
    if (!navMesh) throw new Error(error);
    return navMesh;
  }

  function walk(navMesh, starts: Cell[], goals: Cell[], ticks: number): Walk {
    const crowd = new Crowd(navMesh, {
      maxAgents: starts.length,
      maxAgentRadius: RADIUS,
    });
    const agents = starts.map((start) =>
      crowd.addAgent(pointOf(start), {
        radius: RADIUS,
        maxSpeed: 1,
        maxAcceleration: 4,
        collisionQueryRange: 6 * RADIUS,
        pathOptimizationRange: 30 * RADIUS,
        updateFlags: STEERING,
      }),
    );
    const underWay = new Set(agents.keys());
    const done: Walk = { times: [], arrivals: [], ends: [] };
    for (let tick = 1; tick <= ticks && underWay.size > 0; ++tick) {
      for (let update = 0; update < UPDATES_PER_TICK; ++update) {
        const began = performance.now();
        if (done.times.length === 0) {
          for (const [index, agent] of agents.entries()) agent.requestMoveTarget(pointOf(goals[index]));
        }
        crowd.update(1 / UPDATES_PER_TICK);
        done.times.push(performance.now() - began);
      }
      for (const index of underWay) {
        const [here, goal] = [agents[index].position(), pointOf(goals[index])];
        if (Math.hypot(here.x - goal.x, here.z - goal.z) > NEAR) continue;
        underWay.delete(index);
        done.arrivals.push(tick);
      }
    }
    done.ends = agents.map((agent) => agent.position()).map(({ x, z }) => [x - 0.5, z - 0.5]);
    crowd.destroy();
    return done;
  }

  return { meshOf, walk };
}
