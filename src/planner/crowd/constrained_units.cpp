#include "planner/crowd/constrained_units.hpp"

#include <algorithm>
#include <numeric>

#include "planner/tactical/lengths.hpp"
#include "scenario/parts.hpp"

namespace pincer::crowd {
namespace {

/// For a courtesy, which the constrained units can do without.
constexpr std::int64_t kCourtesyWork = 100'000'000;

/// The constrained units alone, under what these rules ask of them.
Scenario sceneOfConstrained(const Scenario& scenario, std::span<const int> rules,
                            const Partition& partition) {
  Scenario scene = withRules(scenario, rules);
  std::erase_if(scene.rules, [&](const Rule& rule) { return kindOf(scenario, rule) == RuleKind::Nothing; });
  for (Rule& rule : scene.rules) {
    std::erase_if(rule.subjects, [&](int unit) { return !partition.isConstrained[unit]; });
  }
  std::erase_if(scene.rules, [](const Rule& rule) { return rule.subjects.empty() && !rule.moment; });
  return withUnits(scene, partition.constrained);
}

/// Adds the rule, which has a window already, that the planned units keep off these cells.
void keepOff(Scenario& scene, std::vector<Cell> cells, Rule rule) {
  for (int unit = 0; unit < std::ssize(scene.units); ++unit) {
    if (!isFixed(scene.units[unit])) rule.subjects.push_back(unit);
  }
  if (cells.empty() || rule.subjects.empty()) return;
  scene.rules.push_back(aboutCells(scene, std::move(rule), Verb::Avoid, std::move(cells)));
}

/// The cells on which one of the others must be at the end.
std::vector<Cell> homesOfOthers(const Scenario& scenario, std::span<const int> rules,
                                const Partition& partition) {
  std::vector<Cell> homes;
  for (const int index : rules) {
    const Rule& rule = scenario.rules[index];
    if (kindOf(scenario, rule) != RuleKind::End) continue;
    const std::optional<Cell> home = onlyCellOf(scenario, rule);
    if (home &&
        std::ranges::any_of(rule.subjects, [&](int unit) { return !partition.isConstrained[unit]; })) {
      homes.push_back(*home);
    }
  }
  return homes;
}

std::optional<Plan> planScene(const Scenario& scene, Budget& budget, const std::vector<Path>& guesses) {
  std::vector<int> rules(scene.rules.size());
  std::iota(rules.begin(), rules.end(), 0);
  tactical::Context context(scene, budget);
  return tactical::planForRules(context, rules, guesses);
}

/// Puts a plan for the constrained units' scene into the terms of the whole scenario.
Plan inWholeScenario(Plan plan, const Scenario& scene, const Scenario& scenario, const Partition& partition) {
  Plan whole{plan.lastTick, std::vector<Path>(scenario.units.size()),
             std::vector<int>(scenario.moments.size())};
  for (std::size_t index = 0; index < partition.constrained.size(); ++index) {
    whole.paths[partition.constrained[index]] = std::move(plan.paths[index]);
  }
  for (std::size_t moment = 0; moment < scene.moments.size(); ++moment) {
    whole.moments[std::ranges::find(scenario.moments, scene.moments[moment]) - scenario.moments.begin()] =
        plan.moments[moment];
  }
  return whole;
}

}  // namespace

std::optional<Plan> planConstrained(tactical::Context& context, std::span<const int> rules,
                                    const Partition& partition, const std::vector<Path>& guesses, int round) {
  const Scenario& scenario = context.scenario();
  if (partition.constrained.empty()) return Plan{};
  Scenario scene = sceneOfConstrained(scenario, rules, partition);
  keepOff(scene, homesOfOthers(scenario, rules, partition), {.atEnd = true});
  std::vector<Path> theirs;
  for (const int unit : partition.constrained) {
    if (!guesses.empty() && round == 0) theirs.push_back(guesses[unit]);
  }
  std::optional<Plan> plan;
  if (round > 0) {
    Scenario courteous = scene;
    std::vector<Cell> starts;
    for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
      if (!partition.isConstrained[unit]) starts.push_back(scenario.units[unit].start);
    }
    keepOff(courteous, std::move(starts), {.time = {0, round}});
    runWithin(context.budget(), kCourtesyWork, [&] { plan = planScene(courteous, context.budget(), {}); });
  }
  if (!plan) plan = planScene(scene, context.budget(), theirs);
  if (!plan) return std::nullopt;
  return inWholeScenario(std::move(*plan), scene, scenario, partition);
}

}  // namespace pincer::crowd
