#include "planner/explain/explain.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <new>
#include <numeric>

#include "planner/explain/conflicts.hpp"
#include "planner/explain/fixes.hpp"
#include "planner/explain/phrases.hpp"
#include "planner/explain/reasons.hpp"
#include "planner/explain/sightings.hpp"
#include "scenario/parts.hpp"

namespace pincer {
namespace {

using explaining::Trials;

/// Rounds of shrinking, each with twice the work for a trial, while some stay unknown.
constexpr int kRounds = 3;
/// No further one begins after this much work, or none would be left for the fixes.
constexpr std::int64_t kWorkForMoreRounds = 300'000'000;
constexpr std::int64_t kWorkForNarrowing = kDefaultWork / 2;
/// A proof for more may have to wait long for its turn.
constexpr std::size_t kFewUnits = 48;

/// Of the fixes' plans that are legal in the scenario as it is, the one that breaks the fewest rules. Among
/// equals it is the gentlest fix's, which misses its rule by the least. But one that shows a `sighting`
/// goes before one that does not.
std::optional<Plan> closestOf(const Scenario& scenario, const std::vector<Fix>& fixes, bool sighting) {
  std::optional<Plan> closest;
  std::pair<std::ptrdiff_t, bool> fewest;
  for (const Fix& fix : fixes) {
    if (fix.document.scenario->rate != scenario.rate) continue;
    Plan plan = explaining::transplanted(fix.plan, *fix.document.scenario, scenario);
    const Report report = checkPlan(scenario, plan);
    if (!report.faults.empty()) continue;
    const std::vector<int> required = requiredRules(scenario);
    const std::pair broken(
        std::ranges::count_if(required, [&](int rule) { return !report.rules[rule].held; }),
        sighting &&
            std::ranges::none_of(required, [&](int rule) { return report.rules[rule].line.has_value(); }));
    if (closest && broken >= fewest) continue;
    closest = std::move(plan);
    fewest = broken;
  }
  return closest;
}

/// Empty unless one of the fixes only takes out pins.
std::string blameOnPins(const Scenario& scenario, const std::vector<Fix>& fixes) {
  const auto fix = std::ranges::find(fixes, "unpin", &Fix::kind);
  std::vector<int> units;
  for (int unit = 0; fix != fixes.end() && unit < std::ssize(scenario.units); ++unit) {
    if (scenario.units[unit].pinned && !fix->document.scenario->units[unit].pinned) units.push_back(unit);
  }
  if (units.empty()) return {};
  return (units.size() == 1 ? " A pin causes this" : " Pins cause this") +
         (": there is a plan if you unpin " + explaining::namesOf(scenario, units) + '.');
}

/// The rules are a conflict or a hard part wherever this is stopped.
Pausable<> narrowDown(const Scenario& scenario, Explanation& found, Trials& trials) {
  if (!found.proved) {
    trials.makeHaste();
    co_await explaining::shrinkToHardPart(scenario, found.conflict, trials, found.proved);
  } else if (scenario.units.size() > kFewUnits) {
    const Scenario required = withRules(scenario, found.conflict);
    co_await trials.calibrate(required);
  }
  for (int round = 0; round < kRounds && found.proved && !found.minimal; ++round) {
    if (round > 0 && trials.budget().spent() > kWorkForMoreRounds) break;
    if (round > 0) trials.tryHarder();
    found.minimal = co_await explaining::shrinkToConflict(scenario, found.conflict, trials);
  }
}

Pausable<> findReason(const Scenario& scenario, Explanation& explanation, Trials& trials) {
  try {
    explanation.reason = co_await explaining::reasonFor(scenario, explanation.conflict, trials);
  } catch (const Stopped& stopped) {
    // A picture that would take too much memory is no cause to go without fixes.
    if (stopped.cause() != Stopped::Cause::Size) throw;
  }
}

}  // namespace

ExplainJob::ExplainJob(const Document& document, Status status, const PlanOptions& options)
    : document_(document),
      found_{status == Status::Infeasible, requiredRules(*document.scenario)},
      budget_(options.work, options.keepGoing) {}

bool ExplainJob::advance(std::int64_t work) {
  if (over()) return true;
  sliceBegan_ = std::chrono::steady_clock::now();
  budget_.endSliceAt(budget_.spent() + std::min(work, Budget::kUnlimited));
  if (search_) {
    budget_.resume();
  } else {
    search_.emplace(search());
  }
  found_.explainMs = elapsedMs();
  if (over()) search_->get();
  return over();
}

double ExplainJob::elapsedMs() const {
  return found_.explainMs +
         std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - sliceBegan_).count();
}

Pausable<> ExplainJob::search() {
  const Scenario& scenario = *document_.scenario;
  Trials trials(budget_);
  const std::function<void(Fix, double)> keep = [this](Fix fix, double size) {
    if (fixes_.empty()) found_.firstFixMs = elapsedMs();
    std::erase_if(fixes_,
                  [&](const auto& other) { return other.second.kind == fix.kind && fix.kind != "drop"; });
    fixes_.emplace_back(size, std::move(fix));
  };
  try {
    co_await runWithin(budget_, kWorkForNarrowing, [&] { return narrowDown(scenario, found_, trials); });
    if (found_.proved) co_await findReason(scenario, found_, trials);
    co_await explaining::findFixes(document_, found_.conflict, trials, keep);
    found_.finished = true;
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): what was found stands, marked as unfinished.
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): likewise.
  }
}

Explanation ExplainJob::explanation() const {
  Explanation explanation = found_;
  if (explanation.reason.text.empty()) {
    explanation.reason =
        explaining::generalReason(*document_.scenario, explanation.conflict, explanation.proved);
  }
  std::vector<std::size_t> order(fixes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t fix) { return fixes_[fix].first; });
  for (const std::size_t fix : order) explanation.fixes.push_back(fixes_[fix].second);
  const Scenario& scenario = *document_.scenario;
  const bool sighting = explanation.reason.kind == "sight";
  explanation.closest = closestOf(scenario, explanation.fixes, sighting);
  if (sighting && explanation.closest) {
    explaining::retellFor(*explanation.closest, scenario, explanation.conflict, explanation.reason);
  }
  if (explanation.proved) explanation.reason.text += blameOnPins(scenario, explanation.fixes);
  return explanation;
}

Explanation explain(const Document& document, const PlanOptions& options, Status status) {
  ExplainJob job(document, status, options);
  job.advance(Budget::kUnlimited);
  return job.explanation();
}

}  // namespace pincer
