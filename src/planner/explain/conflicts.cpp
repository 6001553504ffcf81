#include "planner/explain/conflicts.hpp"

#include "planner/cores.hpp"
#include "scenario/parts.hpp"

namespace pincer::explaining {
namespace {

Pausable<Status> statusOfSubset(const Scenario& scenario, std::vector<int>& rules, Trials& trials) {
  rules = withoutOrphans(scenario, std::move(rules));
  const Scenario part = withRules(scenario, rules);
  co_return co_await trials.statusOf(part);
}

}  // namespace

Pausable<bool> shrinkToConflict(const Scenario& scenario, std::vector<int>& rules, Trials& trials) {
  const SubsetTest test = [&](std::vector<int>& some) { return statusOfSubset(scenario, some, trials); };
  co_return co_await shrink(rules, test);
}

Pausable<> shrinkToHardPart(const Scenario& scenario, std::vector<int>& rules, Trials& trials, bool& proved) {
  const SubsetTest test = [&](std::vector<int>& some) -> Pausable<Status> {
    const Status status = co_await statusOfSubset(scenario, some, trials);
    proved |= status == Status::Infeasible;
    // A proof is not traded for a smaller set without one.
    co_return status == Status::Unknown && !proved ? Status::Infeasible : status;
  };
  co_await shrink(rules, test);
}

}  // namespace pincer::explaining
