// A greedy pass finds a good plan. Implicit hitting sets (Davies and Bacchus, 2011) then better it or prove
// it best: give up the lightest soft rules that touch every known conflict, and see if the rest can hold.
#include "planner/soft_rules.hpp"

#include <algorithm>

#include "check/rules.hpp"
#include "planner/choice.hpp"
#include "planner/cores.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

/// What an attempt to keep more optional rules may cost, beyond a multiple of the plan without any.
constexpr std::int64_t kWorkPerSoftRule = 200'000'000;
constexpr std::int64_t kAttemptsForTheProof = 4;

class SoftRules {
 public:
  SoftRules(tactical::Context& context, const std::vector<int>& required, std::vector<int> softRules,
            const Guess& guess, Plan& plan)
      : context_(context),
        required_(required),
        softRules_(std::move(softRules)),
        guess_(guess),
        best_(plan),
        allowance_(kWorkPerSoftRule + 8 * context.budget().spent()) {
    for (const Rule& rule : context.scenario().rules) weights_.push_back(rule.weight.value_or(0));
    std::ranges::stable_sort(softRules_, std::greater(), [&](int rule) { return weights_[rule]; });
    lost_ = weightBrokenBy(plan);
  }

  /// Halving the batches that fail finds the few rules that do not fit.
  Pausable<> addGreedily() {
    std::vector<int> kept;
    for (std::vector<std::span<const int>> batches{softRules_}; !batches.empty() && lost_ > 0;) {
      const std::span<const int> batch = batches.back();
      batches.pop_back();
      std::vector<int> more = kept;
      more.insert(more.end(), batch.begin(), batch.end());
      if (co_await attempt(more) == Status::Solved) {
        kept = std::move(more);
      } else if (batch.size() > 1) {
        batches.push_back(batch.subspan(batch.size() / 2));
        batches.push_back(batch.first(batch.size() / 2));
      }
    }
  }

  Pausable<bool> proveBest() {
    Budget& budget = context_.budget();
    const std::int64_t giveUpAt = 2 * budget.spent() + kAttemptsForTheProof * allowance_;
    const SubsetTest test = [&](const std::vector<int>& some) -> Pausable<Status> {
      if (some.empty()) co_return Status::Solved;
      co_return co_await attempt(some);
    };
    std::vector<std::vector<int>> cores;
    while (budget.spent() < giveUpAt) {
      std::optional<std::vector<int>> cover;
      const bool decided = co_await runWithin(budget, allowance_, [&]() -> Pausable<> {
        cover = co_await lightestCover(cores, weights_, lost_, budget);
      });
      if (!cover) co_return decided;
      std::vector<int> rest = softRules_;
      std::erase_if(rest, [&](int rule) { return std::ranges::count(*cover, rule) > 0; });
      const Status status = co_await attempt(rest);
      if (status != Status::Infeasible) co_return status == Status::Solved;
      co_await shrink(rest, test);
      cores.push_back(std::move(rest));
    }
    co_return false;
  }

 private:
  [[nodiscard]] std::int64_t weightBrokenBy(const Plan& plan) const {
    const Scenario& scenario = context_.scenario();
    std::int64_t weight = 0;
    for (const int rule : softRules_) {
      weight += check::judgeRule(scenario, plan, scenario.rules[rule]).held ? 0 : weights_[rule];
    }
    return weight;
  }

  /// Plans for these soft rules, and keeps the plan if it is the best so far.
  Pausable<Status> attempt(const std::vector<int>& softRules) {
    std::vector<int> rules = required_;
    rules.insert(rules.end(), softRules.begin(), softRules.end());
    FoundPlan found;
    const TurnEnd end = co_await takeTurn(context_.budget(), allowance_, [&]() -> Pausable<> {
      found = co_await findPlan(context_, rules, guess_);
    });
    if (end != TurnEnd::Finished) co_return Status::Unknown;
    std::optional<Plan>& plan = found.plan;
    if (!plan) co_return Status::Infeasible;
    if (const std::int64_t lost = weightBrokenBy(*plan); lost < lost_) {
      lost_ = lost;
      best_ = std::move(*plan);
    }
    co_return Status::Solved;
  }

  tactical::Context& context_;
  const std::vector<int>& required_;
  std::vector<int> softRules_;
  const Guess& guess_;
  Plan& best_;
  std::int64_t allowance_;
  std::vector<std::int64_t> weights_;  ///< By rule.
  std::int64_t lost_ = 0;              ///< The weight that the best plan breaks.
};

}  // namespace

std::vector<int> rulesHeldBy(const Scenario& scenario, const Plan& plan) {
  std::vector<int> rules = allRulesOf(scenario);
  std::erase_if(rules, [&](int index) {
    const Rule& rule = scenario.rules[index];
    return rule.weight && !check::judgeRule(scenario, plan, rule).held;
  });
  return rules;
}

Pausable<bool> addSoftRules(tactical::Context& context, const std::vector<int>& required,
                            std::vector<int> softRules, const Guess& guess, Plan& plan) {
  SoftRules search(context, required, std::move(softRules), guess, plan);
  co_await search.addGreedily();
  co_return co_await search.proveBest();
}

}  // namespace pincer
