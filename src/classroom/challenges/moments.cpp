#include "classroom/challenges/moments.hpp"

#include <algorithm>
#include <utility>

#include "check/rules.hpp"

namespace pincer::classroom {
namespace {

class MomentSearch {
 public:
  MomentSearch(const Scenario& scenario, Plan& plan, std::int64_t& work)
      : scenario_(scenario), plan_(plan), work_(work) {}

  void run() {
    plan_.moments.assign(scenario_.moments.size(), 0);
    std::int64_t mostWeight = 0;
    bool hopeless = false;
    for (const Rule& rule : scenario_.rules) {
      const bool possible = isEverMet(rule);
      hopeless |= !possible && !rule.weight;
      if (possible && rule.origin()) mostWeight += rule.weight.value_or(0);
    }
    for (int moment = hopeless ? 0 : search(mostWeight); moment < count(); ++moment) placeNearestMiss(moment);
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(plan_.moments.size()); }

  bool holds(const Rule& rule) {
    work_ -= std::ssize(scenario_.rules) + (rule.moment ? 1 : plan_.lastTick);
    return check::judgeRule(scenario_, plan_, rule).held;
  }

  /// Whatever the moments are. Half-drawn paths mostly fail here, which spares the search.
  bool isEverMet(Rule rule) {
    if (!rule.sometime() || (!rule.moment && !rule.origin())) return true;
    if (rule.origin()) rule.time = {};
    rule.moment.reset();
    rule.after.clear();
    return holds(rule);
  }

  /// The required rules that depend on it and on no later one.
  bool fits(int moment) {
    return std::ranges::all_of(scenario_.rules, [&](const Rule& rule) {
      return rule.weight || std::max(rule.moment.value_or(-1), rule.origin().value_or(-1)) != moment ||
             holds(rule);
    });
  }

  std::int64_t weightKept() {
    std::int64_t weight = 0;
    for (const Rule& rule : scenario_.rules) {
      if (rule.weight && rule.origin() && holds(rule)) weight += *rule.weight;
    }
    return weight;
  }

  /// Returns how many moments fit.
  int search(std::int64_t mostWeight) {
    std::vector<int>& ticks = plan_.moments;
    std::vector<int> best = ticks;
    std::pair<int, std::int64_t> merit{0, 0};
    for (int moment = 0; moment >= 0 && work_ > 0 && merit < std::pair(count(), mostWeight) && count() > 0;
         --work_) {
      if (ticks[moment] > plan_.lastTick) {
        ticks[moment] = 0;
        if (--moment >= 0) ++ticks[moment];
        continue;
      }
      const bool fitting = fits(moment);
      const bool last = moment + 1 == count();
      if (const std::pair reached(moment + 1, fitting && last ? weightKept() : 0);
          fitting && reached > merit) {
        merit = reached;
        best = ticks;
      }
      fitting && !last ? ++moment : ++ticks[moment];
    }
    ticks = std::move(best);
    return merit.first;
  }

  /// Inside its rules' windows, where most of them hold. It is the earliest such tick if all do, which leaves
  /// most time for what follows, and else the latest, which is when the chance has gone.
  void placeNearestMiss(int moment) {
    std::pair best{-1, 0};
    int& tick = plan_.moments[moment];
    for (tick = 0; tick <= plan_.lastTick; ++tick) {
      int merit = 0;
      bool all = true;
      for (const Rule& rule : scenario_.rules) {
        if (rule.moment != moment) continue;
        const RuleVerdict verdict = check::judgeRule(scenario_, plan_, rule);
        const bool inside = verdict.window && tick >= verdict.window->first &&
                            tick + rule.duration.ceilTimes(scenario_.rate) <= verdict.window->last;
        merit += static_cast<int>(inside) + static_cast<int>(verdict.held);
        all &= verdict.held;
      }
      if (all) return;
      best = std::max(best, {merit, tick});
    }
    tick = best.second;
  }

  const Scenario& scenario_;
  Plan& plan_;
  std::int64_t& work_;
};

}  // namespace

void timeMoments(const Scenario& scenario, Plan& plan, std::int64_t& work) {
  MomentSearch(scenario, plan, work).run();
}

}  // namespace pincer::classroom
