#include "classroom/challenges/moments.hpp"

#include <algorithm>
#include <utility>

#include "check/rules.hpp"
#include "scenario/parts.hpp"

namespace pincer::classroom {
namespace {

class MomentSearch {
 public:
  MomentSearch(const Scenario& scenario, Plan& plan, std::int64_t& work)
      : scenario_(scenario), plan_(plan), work_(work), cues_(doorCuesOf(scenario)) {
    for (const Rule& rule : scenario.rules) lastMoments_.push_back(lastMomentOf(rule));
  }

  void run() {
    plan_.moments.assign(scenario_.moments.size(), 0);
    noteDoors();
    std::int64_t mostWeight = 0;
    bool hopeless = false;
    for (const Rule& rule : scenario_.rules) {
      const bool possible = isEverMet(rule);
      hopeless |= !possible && !rule.weight;
      if (possible && lastMomentOf(rule) >= 0) mostWeight += rule.weight.value_or(0);
    }
    for (int moment = hopeless ? 0 : search(mostWeight); moment < count(); ++moment) placeNearestMiss(moment);
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(plan_.moments.size()); }

  /// A door that a moment opens may let a unit see.
  [[nodiscard]] bool looksThroughDoors(const Rule& rule) const {
    return !cues_.empty() && usesSight(rule.conditions);
  }

  /// Of those on which it depends whether the rule holds, or -1.
  [[nodiscard]] int lastMomentOf(const Rule& rule) const {
    int last = looksThroughDoors(rule) ? cues_.back() : -1;
    for (const int moment : momentsOf(rule)) last = std::max(last, moment);
    return last;
  }

  /// For each moment, the latest first tick with which it opens its doors before a unit is in one.
  void noteDoors() {
    latest_.assign(count(), plan_.lastTick);
    for (const Door& door : scenario_.doors) {
      if (!door.until) continue;
      const std::int64_t length = check::endOfMoment(scenario_, *door.until, 0);
      for (const Path& path : plan_.paths) {
        const auto entry = std::ranges::find(path, door.cell);
        if (entry == path.end()) continue;
        latest_[*door.until] =
            std::min<std::int64_t>(latest_[*door.until], entry - path.begin() - length - 1);
      }
    }
  }

  bool holds(const Rule& rule) {
    const std::int64_t references = std::max<std::int64_t>(1, std::ssize(rule.others));
    work_ -= std::ssize(scenario_.rules) + (rule.moment ? 1 : plan_.lastTick) * references;
    return check::judgeRule(scenario_, plan_, rule).held;
  }

  /// Whatever the moments are. Half-drawn paths mostly fail here, which spares the search.
  bool isEverMet(Rule rule) {
    if (!rule.sometime() || momentsOf(rule).empty() || looksThroughDoors(rule)) return true;
    if (rule.origin()) rule.time = {};
    rule.moment.reset();
    rule.after.clear();
    rule.until.reset();
    return holds(rule);
  }

  /// The required rules that depend on it and on no later one.
  bool fits(int moment) {
    for (std::size_t index = 0; index < lastMoments_.size(); ++index) {
      const Rule& rule = scenario_.rules[index];
      if (!rule.weight && lastMoments_[index] == moment && !holds(rule)) return false;
    }
    return true;
  }

  std::int64_t weightKept() {
    std::int64_t weight = 0;
    for (std::size_t index = 0; index < lastMoments_.size(); ++index) {
      const Rule& rule = scenario_.rules[index];
      if (rule.weight && lastMoments_[index] >= 0 && holds(rule)) weight += *rule.weight;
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
      if (ticks[moment] > latest_[moment]) {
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
    std::vector<Rule> own;
    for (const Rule& rule : scenario_.rules) {
      if (rule.moment != moment) continue;
      own.push_back(rule);
      // A later moment has no tick yet.
      if (rule.until > moment) own.back().until.reset();
    }
    std::pair best{-1, 0};
    int& tick = plan_.moments[moment];
    for (tick = 0; tick <= plan_.lastTick; ++tick) {
      int merit = 0;
      bool all = true;
      for (const Rule& rule : own) {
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
  std::vector<int> cues_;
  std::vector<int> lastMoments_;  ///< By rule.
  std::vector<std::int64_t> latest_;
};

}  // namespace

void timeMoments(const Scenario& scenario, Plan& plan, std::int64_t& work) {
  MomentSearch(scenario, plan, work).run();
}

}  // namespace pincer::classroom
