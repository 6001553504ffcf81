#include "live/groups/knot_job.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "planner/crowd/plan.hpp"

namespace pincer::live {
namespace {

Scenario withoutLastRules(Scenario scenario, int count) {
  scenario.rules.resize(scenario.rules.size() - count);
  return scenario;
}

}  // namespace

const KnotPlan* KnotJob::resultWithin(std::int64_t granted) {
  budget_.endSliceAt(granted + 1);
  if (!search_) {
    search_.emplace(run());
  } else if (!search_->done() && spent() <= granted) {
    budget_.resume();
  }
  if (!search_->done() || spent() > granted) return nullptr;
  search_->get();
  return &result_;
}

Pausable<> KnotJob::run() {
  if (scene_.courteous) {
    co_await planTimeless(*scene_.courteous);
    if (result_.status == Status::Solved && !(scene_.timed && passesTimedDoor())) co_return;
  }
  for (const int dropped : scene_.concessions) {
    const Scenario timeless = withoutLastRules(scene_.timeless, dropped);
    co_await planTimeless(timeless);
    // What cannot be done with the doors open cannot be done among their windows.
    if (scene_.timed && (result_.status == Status::Unknown || passesTimedDoor())) {
      const Scenario timed = withoutLastRules(*scene_.timed, dropped);
      co_await planWithEveryMethod(timed, true);
    } else if (result_.status == Status::Unknown) {
      co_await planWithEveryMethod(timeless, false);
    }
    result_.dropped = dropped;
    if (result_.status == Status::Solved) co_return;
    if (!(result_.status == Status::Infeasible ? effort_.concedesIfProved : effort_.concedesInDoubt))
      co_return;
  }
}

/// By the crowd planner, however few the units are.
Pausable<> KnotJob::planTimeless(const Scenario& scenario) {
  result_ = {};
  std::vector<int> rules(scenario.rules.size());
  std::iota(rules.begin(), rules.end(), 0);
  const crowd::Partition partition(scenario, rules);
  const std::vector<Path> guesses;
  const auto search = [&]() -> Pausable<> {
    tactical::Context context(scenario, budget_);
    crowd::CrowdResult found = co_await crowd::attempt(context, rules, partition, guesses, 0);
    if (found.refuted) result_.status = Status::Infeasible;
    if (found.plan) result_ = {Status::Solved, std::move(found.plan->paths)};
  };
  co_await takeTurn(budget_, effort_.work, search);
}

Pausable<> KnotJob::planWithEveryMethod(const Scenario& scenario, bool timed) {
  Answer answer = co_await planWithin(budget_, effort_.work, scenario);
  result_ = {answer.status, std::move(answer.plan.paths), 0, timed};
}

bool KnotJob::passesTimedDoor() const {
  return std::ranges::any_of(scene_.timed.value().doors, [&](const Door& door) {
    return door.everShuts() && std::ranges::any_of(result_.paths, [&](const Path& path) {
             return std::ranges::find(path, door.cell) != path.end();
           });
  });
}

}  // namespace pincer::live
