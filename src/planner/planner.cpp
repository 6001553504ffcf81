#include "planner/planner.hpp"

#include <algorithm>
#include <chrono>
#include <new>
#include <numeric>

#include "planner/tactical/lengths.hpp"

namespace pincer {
namespace {

/// What an attempt to keep one more optional rule may cost, beyond a multiple of the plan without any.
constexpr std::int64_t kWorkPerWish = 200'000'000;

const char* reasonFor(Stopped::Cause cause) {
  switch (cause) {
    case Stopped::Cause::Work:
      return "The planner used up its budget before it found a plan or a proof that there is none.";
    case Stopped::Cause::Caller:
      return "The time ran out before the planner found a plan or a proof that there is none.";
    case Stopped::Cause::Size:
      return "Cells times ticks times units is more than the planner has memory for.";
    default:
      return "No plan turned up at any length tried, but that does not prove that there is none. Set a "
             "horizon for a firm answer.";
  }
}

/// Adds the optional rules that fit, heaviest first. Halving the batches that fail finds the few that do not.
void addWishes(tactical::World& world, std::vector<int> kept, std::vector<int> wishes, Plan& plan) {
  const std::int64_t allowance = kWorkPerWish + 8 * world.budget().spent();
  const auto keepAlso = [&](std::span<const int> more) {
    std::vector<int> rules = kept;
    rules.insert(rules.end(), more.begin(), more.end());
    std::optional<Plan> better;
    try {
      runWithin(world.budget(), allowance, [&] { better = tactical::planForRules(world, rules); });
    } catch (const Stopped& stopped) {
      if (stopped.cause() == Stopped::Cause::Work || stopped.cause() == Stopped::Cause::Caller) throw;
    }
    if (!better) return false;
    plan = std::move(*better);
    kept = std::move(rules);
    return true;
  };
  std::ranges::stable_sort(wishes, std::greater(),
                           [&](int rule) { return world.scenario().rules[rule].weight; });
  for (std::vector<std::span<const int>> batches{wishes}; !batches.empty();) {
    const std::span<const int> batch = batches.back();
    batches.pop_back();
    if (keepAlso(batch) || batch.size() == 1) continue;
    batches.push_back(batch.subspan(batch.size() / 2));
    batches.push_back(batch.first(batch.size() / 2));
  }
}

void search(const Scenario& scenario, Budget& budget, Answer& answer) {
  std::vector<int> required;
  std::vector<int> wishes;
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    (scenario.rules[rule].weight ? wishes : required).push_back(rule);
  }
  tactical::World world(scenario, budget);
  std::optional<Plan> plan = tactical::planForRules(world, required);
  answer.status = plan ? Status::Solved : Status::Infeasible;
  if (!plan) return;
  answer.plan = std::move(*plan);
  if (!wishes.empty()) addWishes(world, std::move(required), std::move(wishes), answer.plan);
}

/// What is wrong with a plan that the checker refused.
std::string complaintOf(const Scenario& scenario, const Report& report) {
  if (!report.faults.empty()) return report.faults.front().message;
  for (std::size_t rule = 0; rule < report.rules.size(); ++rule) {
    if (!report.rules[rule].held && !scenario.rules[rule].weight) return report.rules[rule].reason + '.';
  }
  return {};
}

}  // namespace

Answer planScenario(const Scenario& scenario, const PlanOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  Budget budget(options.work, options.keepGoing);
  Answer answer;
  try {
    search(scenario, budget, answer);
  } catch (const Stopped& stopped) {
    if (answer.status == Status::Unknown) answer.reason = reasonFor(stopped.cause());
  } catch (const std::bad_alloc&) {
    if (answer.status == Status::Unknown) answer.reason = reasonFor(Stopped::Cause::Size);
  }
  answer.solveMs =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
  answer.work = budget.spent();
  if (answer.status != Status::Solved) return answer;
  answer.report = checkPlan(scenario, answer.plan);
  if (answer.report.valid) return answer;
  return {.reason = "The checker refused the planner's plan, which is a bug in Pincer: " +
                    complaintOf(scenario, answer.report),
          .solveMs = answer.solveMs,
          .work = answer.work};
}

}  // namespace pincer
