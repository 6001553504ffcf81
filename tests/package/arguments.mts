// The npm package's answers to careless calls. ./run copies this beside the installed package.
import assert from "node:assert/strict";
import { load } from "pincer-planner";

const pincer = await load(import.meta.resolve("pincer-planner/library.wasm"));
const scenario = "map\n....\nend\nunit ann 0,0\nann: reach 3,0";

assert.equal(pincer.check(scenario, JSON.stringify(pincer.plan(scenario, null))).status, "valid");
assert.equal(pincer.judge(scenario).slack[0].margins[0].best, 3);
const approved = pincer.plan(scenario);
assert.deepEqual(approved.motion.ann.steps[1], [1, 1, 90]);
for (const before of [approved, JSON.stringify(approved), scenario]) {
  assert.deepEqual(pincer.plan(`${scenario}\nunit bob 3,0 speed 0`, { before }).status, "infeasible");
  assert.deepEqual(pincer.plan(scenario, { before }).changed, []);
}
assert.throws(() => pincer.plan(scenario, { before: 3 }), /before must be a string/);
assert.equal(pincer.plan("unit").status, "error");
assert.throws(() => pincer.plan(undefined), /scenario must be a string/);
assert.throws(() => pincer.check(scenario, undefined), /plan must be a string/);
for (const timeLimit of [0, -1, NaN, "1"]) {
  assert.throws(() => pincer.plan(scenario, { timeLimit }), /timeLimit must be/);
}
