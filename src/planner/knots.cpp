#include "planner/knots.hpp"

#include <algorithm>
#include <iterator>

#include "planner/fallbacks.hpp"
#include "planner/prioritized/planner.hpp"
#include "planner/proving.hpp"
#include "planner/sweeps/planner.hpp"
#include "planner/tactical/problem.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

/// With sets of fewer words, the tactical planner is about as quick, and its first plans are cheaper.
constexpr std::int64_t kLeastWords = 40'000;
/// The same for the sweep planner, which gains sooner, since it keeps no sets for the fixed units.
constexpr std::int64_t kLeastWordsForSweeps = 10'000;
/// The prioritized planner may take about what the tactical one would.
constexpr std::int64_t kWorkPerWord = 100;
constexpr std::int64_t kLeastWorkForSweeps = 1'000'000'000;
constexpr std::int64_t kLeastWork = 2'000'000;
constexpr std::int64_t kHeadStartOfAMission = 30'000'000;
constexpr std::int64_t kLongestHeadStart = 200'000'000;
/// With more, the tactical planner has too many orders and ticks to choose from, however small the map.
constexpr int kMostStops = 8;

/// Of all planned units' sets, in a plan that lasts to the horizon or crosses the map, and again for each
/// moment.
std::int64_t likelyWords(const tactical::Context& context) {
  const Scenario& scenario = context.scenario();
  const Layout& layout = context.layout();
  const std::int64_t across = layout.width + layout.height;
  std::int64_t words = 0;
  for (const Unit& unit : scenario.units) {
    if (isFixed(unit)) continue;
    const std::int64_t beats =
        scenario.lastTick
            ? std::min<std::int64_t>(clockOf(scenario, unit).beatsBy(*scenario.lastTick), 4 * across)
            : across;
    // Each unit is also checked against all the others.
    words += beats * (layout.words + std::ssize(scenario.units));
  }
  return words * (1 + std::ssize(scenario.moments));
}

/// Most scenes of this size that have a plan are solved with less.
std::int64_t usualWorkFor(const tactical::Context& context) {
  return kLeastWork + kWorkPerWord * likelyWords(context);
}

std::vector<int> united(const std::vector<int>& one, const std::vector<int>& other) {
  std::vector<int> both;
  std::ranges::set_union(one, other, std::back_inserter(both));
  return both;
}

/// The most goals and moments that any planned unit has.
int mostStops(const Scenario& scenario, std::span<const int> rules) {
  std::vector<int> stops(scenario.units.size() + 1);
  for (const int index : rules) {
    const Rule& rule = scenario.rules[index];
    for (const int unit : rule.subjects) {
      stops[unit] += rule.sometime() && !isFixed(scenario.units[unit]) ? 1 : 0;
    }
  }
  return std::ranges::max(stops);
}

/// Returns whether it has a plan, or a proof that there is none.
Pausable<bool> planBySweeps(tactical::Context& context, std::span<const int> rules,
                            std::optional<Plan>& plan) {
  bool decided = false;
  co_await takeTurn(context.budget(), kLeastWorkForSweeps + 20 * usualWorkFor(context),
                    [&]() -> Pausable<> { decided = co_await sweeps::plan(context, rules, plan); });
  context.effort().doubtful |= !decided;
  co_return decided;
}

/// Standley's independence detection (2010): groups are planned apart, and merged once they prove to clash.
class Knots {
 public:
  Knots(tactical::Context& context, std::span<const int> rules)
      : context_(context), rules_(rules), planner_(context, rules) {
    const std::vector<Unit>& units = context.scenario().units;
    for (int unit = 0; unit < std::ssize(units); ++unit) {
      if (isFixed(units[unit])) fixed_.push_back(unit);
    }
  }

  /// Returns whether it has a plan, or a proof that there is none.
  Pausable<bool> run(const Guess& guess, std::optional<Plan>& plan) {
    if (!guess.frozen.empty()) {
      std::vector<Path> kept(guess.paths.size());
      for (std::size_t unit = 0; unit < kept.size(); ++unit) {
        if (guess.frozen[unit]) kept[unit] = guess.paths[unit];
      }
      planner_.suggest(kept, guess.moments);
    }
    const std::int64_t allowance = usualWorkFor(context_);
    while (true) {
      prioritized::Planner::Result result;
      const TurnEnd end = co_await takeTurn(context_.budget(), allowance,
                                            [&]() -> Pausable<> { result = co_await planner_.run(); });
      plan = std::move(result.plan);
      if (plan || result.refuted) co_return true;
      if (end != TurnEnd::Finished || !grow(result.knot)) {
        // With a horizon, the tactical planner mostly decides what is left.
        context_.effort().doubtful |= !context_.scenario().lastTick;
        co_return false;
      }
      bool possible = true;
      const TurnEnd untied = co_await takeTurn(context_.budget(), Budget::kUnlimited / 2,
                                               [&]() -> Pausable<> { possible = co_await untie(); });
      if (untied != TurnEnd::Finished || !possible) co_return !possible;
    }
  }

 private:
  /// Makes the last knot one that has not been planned. Returns false if that takes all units.
  bool grow(std::vector<int> knot) {
    const auto meets = [&](const std::vector<int>& old) {
      return united(old, knot).size() < old.size() + knot.size();
    };
    const auto holds = [&](const std::vector<int>& old) { return std::ranges::includes(old, knot); };
    const bool known = std::ranges::any_of(knots_, holds);
    std::vector<int> merged = knot;
    std::erase_if(knots_, [&](const std::vector<int>& old) {
      if (!known && !meets(old)) return false;
      merged = united(merged, old);
      return true;
    });
    if (known && merged == lastMerged_) return false;
    if (known) lastMerged_ = merged;
    knots_.push_back(std::move(merged));
    return knots_.back().size() + fixed_.size() < context_.scenario().units.size();
  }

  /// Plans the last knot by itself, for the others to keep out of its way. Returns false if it has no plan.
  Pausable<bool> untie() {
    const Scenario& scenario = context_.scenario();
    const std::vector<int> units = united(knots_.back(), fixed_);
    const Scenario scene = sceneOf(scenario, rules_, units);
    const std::vector<int> rules = allRulesOf(scene);
    const std::vector<Path> none;
    tactical::Context context(scene, context_.budget(), &context_.effort());
    context_.budget().spend(4 * std::ssize(scenario.map.ground));
    const Opinion noOther;
    const Planning planning = [&] { return planWithFallbacks(context, rules, none, noOther); };
    std::optional<Plan> plan = co_await planOrProve(context, rules, headStartFor(context_), planning);
    if (!plan) co_return false;
    const Plan whole = inWholeScenario(std::move(*plan), scene, scenario, units, -1);
    planner_.suggest(whole.paths, whole.moments);
    co_return true;
  }

  tactical::Context& context_;
  std::span<const int> rules_;
  prioritized::Planner planner_;
  std::vector<int> fixed_;
  std::vector<std::vector<int>> knots_;
  std::vector<int> lastMerged_;
};

}  // namespace

std::int64_t headStartFor(const tactical::Context& context) {
  const std::int64_t least = likelyWords(context) >= kLeastWords ? kHeadStartOfAMission : 0;
  return std::clamp(usualWorkFor(context), least, kLongestHeadStart);
}

bool suitsPrioritizing(const tactical::Context& context, std::span<const int> rules) {
  const Scenario& scenario = context.scenario();
  const std::int64_t least =
      prioritized::Mission::covers(scenario, rules) ? kLeastWords : kLeastWordsForSweeps;
  return likelyWords(context) >= least || mostStops(scenario, rules) > kMostStops;
}

Pausable<std::optional<Plan>> planTied(tactical::Context& context, std::span<const int> rules,
                                       const Guess& guess) {
  Opinion oneByOne = [&](std::optional<Plan>& plan) -> Pausable<bool> {
    if (!prioritized::Mission::covers(context.scenario(), rules)) {
      co_return co_await planBySweeps(context, rules, plan);
    }
    Knots knots(context, rules);
    co_return co_await knots.run(guess, plan);
  };
  if (suitsPrioritizing(context, rules)) {
    std::optional<Plan> plan;
    if (co_await oneByOne(plan)) co_return plan;
    oneByOne = nullptr;
  }
  co_return co_await planWithFallbacks(context, rules, guess.paths, oneByOne);
}

Pausable<std::optional<Plan>> planScene(const Scenario& scene, Budget& budget, const Guess& guess) {
  const std::vector<int> rules = allRulesOf(scene);
  tactical::Context context(scene, budget);
  co_return co_await planTied(context, rules, guess);
}

}  // namespace pincer
