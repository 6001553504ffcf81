#include "planner/explain/trials.hpp"

#include <algorithm>
#include <utility>

#include "planner/choice.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/parts.hpp"

namespace pincer::explaining {
namespace {

/// On top of the allowance, so that a large scene gets as far as a small one. The prover and the chapters may
/// take half of it.
constexpr std::int64_t kSweepsAllowed = 500;
constexpr std::int64_t kLargestAllowance = 400'000'000;

}  // namespace

Pausable<Trial> Trials::run(const Scenario& scenario) {
  co_await budget_.pause();
  const std::vector<int> rules = allRulesOf(scenario);
  Trial trial;
  try {
    tactical::Context context(scenario, budget_);
    budget_.spend(std::ssize(scenario.map.ground));
    const auto plan = [&]() -> Pausable<> {
      const Guess none;
      FoundPlan found = co_await findPlan(context, rules, none);
      trial.status = found.plan ? Status::Solved : Status::Infeasible;
      if (found.plan) trial.plan = std::move(*found.plan);
    };
    const std::int64_t sweep = tactical::domainWords(context, scenario.lastTick.value_or(0));
    co_await runWithin(budget_, allowance_ + kSweepsAllowed * sweep, plan);
  } catch (const Stopped& stopped) {
    if (stopped.outOfBudget()) throw;
  }
  co_return trial;
}

Pausable<Status> Trials::statusOf(const Scenario& scenario) {
  const Trial trial = co_await run(scenario);
  co_return trial.status;
}

Pausable<> Trials::calibrate(const Scenario& scenario) {
  const std::int64_t usual = std::exchange(allowance_, kLargestAllowance);
  const std::int64_t before = budget_.spent();
  const Status status = co_await statusOf(scenario);
  allowance_ = status == Status::Unknown
                   ? usual
                   : std::clamp(2 * (budget_.spent() - before), usual, kLargestAllowance);
}

Pausable<std::optional<int>> leastPassing(int first, int last, const NumberTest& passes) {
  int failed = first - 1;
  std::optional<int> passed;
  for (int stride = 1; !passed && failed < last; stride *= 2) {
    const int next = std::min(last, failed + stride);
    if (co_await passes(next)) passed = next;
    if (!passed) failed = next;
  }
  while (passed && *passed - failed > 1) {
    const int middle = failed + (*passed - failed) / 2;
    const bool good = co_await passes(middle);
    (good ? *passed : failed) = middle;
  }
  co_return passed;
}

Pausable<std::optional<int>> firstPassing(int first, int last, const NumberTest& passes) {
  for (int number = first; number <= last; ++number) {
    if (co_await passes(number)) co_return number;
  }
  co_return std::nullopt;
}

Plan transplanted(Plan plan, const Scenario& source, const Scenario& target) {
  plan.lastTick = target.lastTick.value_or(plan.lastTick);
  for (Path& path : plan.paths) path.resize(plan.lastTick + 1, Cell(path.back()));
  const std::vector<int> ticks = std::exchange(plan.moments, {});
  for (const std::string& name : target.moments) {
    const auto same = std::ranges::find(source.moments, name);
    plan.moments.push_back(same == source.moments.end()
                               ? plan.lastTick
                               : std::min(plan.lastTick, ticks[same - source.moments.begin()]));
  }
  return plan;
}

}  // namespace pincer::explaining
