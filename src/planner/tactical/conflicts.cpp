#include "planner/tactical/conflicts.hpp"

namespace pincer::tactical {

std::vector<Conflict> conflictsOf(int unit, const Problem& problem, const Schedule& schedule,
                                  const std::vector<Path>& paths) {
  std::vector<Conflict> conflicts;
  const Actor& actor = problem.actors[unit];
  problem.context.budget().spend((std::ssize(actor.constraints) + problem.units()) * (problem.lastTick + 1));
  for (const int index : actor.constraints) {
    const Constraint& constraint = problem.constraints[index];
    const int partner = constraint.relation.partnerOf(unit);
    const int first = schedule.earliest(constraint.timing);
    if (schedule.decided(constraint.timing)) {
      for (int tick = first + constraint.from; tick <= problem.endOf(constraint, first); ++tick) {
        if (!constraint.relation.metBy(paths, tick)) conflicts.push_back({index, unit, partner, tick});
      }
      continue;
    }
    bool met = false;
    for (int tick = first; tick <= schedule.latest(constraint.timing) && !met; ++tick) {
      met = constraint.relation.metBy(paths, tick);
    }
    if (!met) conflicts.push_back({index, unit, partner, Conflict::kWholeWindow});
  }
  for (int other = 0; other < problem.units(); ++other) {
    for (int tick = 1; tick <= problem.lastTick && other != unit; ++tick) {
      if (collide(paths[unit], paths[other], tick)) {
        conflicts.push_back({Conflict::kCollision, unit, other, tick});
      }
    }
  }
  return conflicts;
}

int lastStepOf(const Path& path) {
  int tick = static_cast<int>(path.size()) - 1;
  while (tick > 0 && path[tick] == path[tick - 1]) --tick;
  return tick;
}

Plan planOf(const Problem& problem, const std::vector<Path>& paths) {
  Plan plan{problem.lastTick, paths, {}};
  const int moments = static_cast<int>(problem.context.scenario().moments.size());
  const std::optional<Schedule> schedule = moments > 0 ? scheduleFor(problem, paths) : std::nullopt;
  for (int moment = 0; moment < moments && schedule; ++moment) {
    plan.moments.push_back(schedule->earliest(1 + moment));
  }
  return plan;
}

std::optional<Schedule> scheduleFor(const Problem& problem, const std::vector<Path>& paths) {
  Schedule schedule(problem);
  for (const Constraint& constraint : problem.constraints) {
    if (schedule.wipedOut()) return std::nullopt;
    schedule.requirePossible(problem, constraint,
                             [&](int tick) { return constraint.relation.metBy(paths, tick); });
  }
  if (!schedule.closeGaps(problem.gaps)) return std::nullopt;
  return schedule;
}

}  // namespace pincer::tactical
