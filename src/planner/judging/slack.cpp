#include "planner/judging/slack.hpp"

#include <algorithm>
#include <functional>
#include <new>

#include "check/rules.hpp"
#include "planner/explain/trials.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

using explaining::Trial;
using Kind = Margin::Kind;

/// The checker's, for one unit at one tick.
constexpr std::int64_t kWorkOfAVerdict = 100;

/// One number of a rule, which can be turned in steps.
struct Dial {
  Margin margin;  ///< With the `best` that the first plan shows.
  std::int64_t steps = 0;
  /// Takes so many steps, and returns the new number.
  std::function<Rational(Rule&, int)> turn;
};

void addTimeDial(std::vector<Dial>& dials, const Rule& rule, const RuleVerdict& verdict, int rate) {
  const std::int64_t first = rule.time.min.ceilTimes(rate);
  if (rule.atEnd || (!rule.sometime() && first == 0)) return;
  if (!rule.sometime()) {
    dials.push_back({{Kind::Sooner, false, rule.time.min, rule.time.min}, first, [=](Rule& tight, int ticks) {
                       return tight.time.min = Rational(first - ticks, rate);
                     }});
    return;
  }
  const std::int64_t wait = verdict.tick.value() - verdict.window.value().first;
  const std::int64_t met = first + wait + rule.duration.ceilTimes(rate);
  const bool justInTime = rule.time.max && rule.time.max->floorTimes(rate) == met;
  dials.push_back({{Kind::Sooner, false, rule.time.max, justInTime ? *rule.time.max : Rational(met, rate)},
                   wait,
                   [=](Rule& tight, int ticks) { return *(tight.time.max = Rational(met - ticks, rate)); }});
}

/// `far` is more than any such distance on the map. A least distance of 0 is turned only if `shy`.
template <typename Measure>
void addRangeDials(std::vector<Dial>& dials, const Range& range, std::int64_t far, bool shy) {
  constexpr bool kOnFoot = std::is_same_v<Measure, WalkingDistance>;
  constexpr int kParts = kOnFoot ? 1 : 2;
  if (range.max == range.min) return;
  if (range.max) {
    const std::int64_t high = std::min(range.max->ceilTimes(kParts), far * kParts);
    dials.push_back({{Kind::Nearer, kOnFoot, range.max, *range.max},
                     high - range.min.ceilTimes(kParts),
                     [=](Rule& tight, int steps) {
                       return *(tight.conditions.edit<Measure>().range.max = Rational(high - steps, kParts));
                     }});
  }
  if (range.min == 0 && !shy) return;
  const std::int64_t low = range.min.floorTimes(kParts);
  dials.push_back({{Kind::Further, kOnFoot, range.min, range.min},
                   std::min(range.max.value_or(far).floorTimes(kParts), far * kParts) - low,
                   [=](Rule& tight, int steps) {
                     return tight.conditions.edit<Measure>().range.min = Rational(low + steps, kParts);
                   }});
}

std::vector<Dial> dialsOf(const Scenario& scenario, const Rule& rule, const RuleVerdict& verdict) {
  std::vector<Dial> dials;
  if (rule.subjects.size() <= (rule.pairwise() ? 1U : 0U)) return dials;
  addTimeDial(dials, rule, verdict, scenario.rate);
  const std::int64_t across = scenario.map.width + scenario.map.height;
  if (const auto* distance = rule.conditions.find<Distance>()) {
    addRangeDials<Distance>(dials, distance->range, across, rule.conditions.has(Unseen{}));
  }
  if (const auto* walk = rule.conditions.find<WalkingDistance>()) {
    addRangeDials<WalkingDistance>(dials, walk->range, std::ssize(scenario.map.ground), false);
  }
  if (rule.keepsOut()) {
    dials.push_back({{Kind::Further, false, 1, 1}, 2 * across, [](Rule& tight, int halves) {
                       const Rational least(2 + halves, 2);
                       tight.verb = Verb::Monitor;
                       tight.conditions = {Distance{{least, std::nullopt}}, Direction{}};
                       return least;
                     }});
  }
  return dials;
}

/// Turns the dial of one rule until there is no plan. The scenario has only rules that the plan keeps.
Pausable<Margin> marginOf(Scenario scenario, Plan plan, int index, const Dial& dial, Budget& budget) {
  explaining::Trials trials(budget);
  const Rule given = scenario.rules[index];
  Rule& rule = scenario.rules[index];
  Margin margin = dial.margin;
  margin.beyond = Margin::Beyond::Nothing;
  // The search only ever raises the steps that pass and lowers those that fail, so the last of each counts.
  const explaining::NumberTest fails = [&](int steps) -> Pausable<bool> {
    rule = given;
    const Rational number = dial.turn(rule, steps);
    budget.spend(kWorkOfAVerdict * std::ssize(partiesTo(rule)) * (plan.lastTick + 1));
    co_await budget.pause();
    if (!check::judgeRule(scenario, plan, rule).held) {
      Trial trial = co_await trials.run(scenario);
      if (!trial.solved() || !keeps(scenario, trial.plan, allRulesOf(scenario))) {
        margin.beyond =
            trial.status == Status::Infeasible ? Margin::Beyond::NoPlan : Margin::Beyond::Undecided;
        co_return true;
      }
      plan = std::move(trial.plan);
    }
    margin.best = number;
    co_return false;
  };
  co_await explaining::leastPassing(1, static_cast<int>(std::max<std::int64_t>(dial.steps, 0)), fails);
  co_return margin;
}

}  // namespace

SlackJob::SlackJob(const Scenario& scenario, Plan plan, const PlanOptions& options)
    : scenario_(scenario), plan_(std::move(plan)), budget_(options.work, options.keepGoing) {}

bool SlackJob::advance(std::int64_t work) {
  if (over()) return true;
  budget_.endSliceAt(budget_.spent() + std::min(work, Budget::kUnlimited));
  if (search_) {
    budget_.resume();
  } else {
    search_.emplace(search());
  }
  if (over()) search_->get();
  return over();
}

Pausable<> SlackJob::search() {
  try {
    const Report report = checkPlan(scenario_, plan_);
    std::vector<int> kept = allRulesOf(scenario_);
    std::erase_if(kept, [&](int rule) { return !report.rules.at(rule).held; });
    const Scenario part = withRules(scenario_, kept);
    const Plan plan = explaining::transplanted(plan_, scenario_, part);
    for (int index = 0; const RuleVerdict& verdict : report.rules) {
      RuleSlack slack{verdict.held};
      if (verdict.held) {
        const std::vector<Dial> dials = dialsOf(part, part.rules[index], verdict);
        for (const Dial& dial : dials) {
          // NOLINTNEXTLINE(misc-const-correctness): awaiting it takes its result.
          Pausable<Margin> measuring = marginOf(part, plan, index, dial, budget_);
          const Margin margin = co_await measuring;
          slack.margins.push_back(margin);
        }
        ++index;
      }
      found_.rules.push_back(std::move(slack));
    }
    found_.finished = true;
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what was found stands, marked as unfinished.
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): likewise.
  }
}

Slack slackOf(const Scenario& scenario, const Plan& plan, const PlanOptions& options) {
  SlackJob job(scenario, plan, options);
  job.advance(Budget::kUnlimited);
  return job.slack();
}

}  // namespace pincer
