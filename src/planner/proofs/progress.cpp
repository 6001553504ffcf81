#include "planner/proofs/progress.hpp"

#include <algorithm>

namespace pincer::proofs {

Progress::Progress(const Facts& facts, const std::vector<Demand>& demands, bool everyone,
                   std::span<const int> cues)
    : facts_(facts), chronology_(facts.chronology), slots_(chronology_.events(), -1) {
  std::vector<bool> needed(chronology_.events(), everyone);
  for (const Demand& demand : demands) {
    const Rule& rule = facts.scenario.rules[demand.rule];
    (isGoal(rule) ? goals_ : rule.atEnd && !rule.moment ? atTheEnd_ : others_).push_back(&demand);
    for (const Interval& window : chronology_.windowsOf(demand.rule)) needed[window.event] = true;
    if (rule.moment) needed[kFirstMoment + *rule.moment] = true;
    if (rule.until) needed[kFirstMoment + *rule.until] = true;
  }
  for (const int moment : cues) needed[kFirstMoment + moment] = true;
  followMoments(std::move(needed));
  Stage outset(moments_.size(), -1);
  outset.resize(moments_.size() + goals_.size());
  numberOf(outset);
}

/// Those that are needed, and all that they wait for.
void Progress::followMoments(std::vector<bool> needed) {
  std::vector<Moment> all(chronology_.events());
  for (const int index : facts_.allRules) {
    const Rule& rule = facts_.scenario.rules[index];
    if (rule.moment && !rule.subjects.empty()) all[kFirstMoment + *rule.moment].rules.push_back(index);
  }
  const auto unplaced = [&](int event) { return event >= kFirstMoment && slots_[event] < 0; };
  for (int first = kFirstMoment; first < chronology_.events(); ++first) {
    for (std::vector<int> open(needed[first] && unplaced(first) ? 1 : 0, first); !open.empty();) {
      Moment& moment = all[open.back()];
      const std::size_t depth = open.size();
      for (const int rule : moment.rules) {
        for (const Interval& window : chronology_.windowsOf(rule)) {
          if (open.size() == depth && unplaced(window.event)) open.push_back(window.event);
        }
      }
      if (open.size() > depth) continue;
      moment.event = open.back();
      slots_[moment.event] = static_cast<int>(moments_.size());
      moments_.push_back(moment);
      open.pop_back();
    }
  }
}

std::int64_t Progress::ageOf(int event, const Stage& stage) const {
  return event == kStart ? tick_ : event == kEnd ? 0 : stage[slots_[event]];
}

std::pair<std::int64_t, std::int64_t> Progress::placeInWindow(int rule, const Stage& stage) const {
  std::pair place(kOpen, kOpen);
  for (const Interval& window : chronology_.windowsOf(rule)) {
    place = {std::min(place.first, ageOf(window.event, stage) - window.from), window.to - window.from};
  }
  return place;
}

bool Progress::cutOff(int rule, const Stage& stage) const {
  const std::optional<int> until = facts_.scenario.rules[rule].until;
  return until && follows(*until) && ageOf(kFirstMoment + *until, stage) >= 0;
}

/// Whether a moment or a goal is still open that had to be over before another moment.
bool Progress::comesTooLate(const Stage& stage) const {
  for (const Moment& moment : moments_) {
    for (const int rule : moment.rules) {
      if (cutOff(rule, stage) && ageOf(moment.event, stage) <= chronology_.stretchOf(rule)) return true;
    }
  }
  for (int goal = 0; goal < std::ssize(goals_); ++goal) {
    const int rule = goals_[goal]->rule;
    if (cutOff(rule, stage) && stage[moments_.size() + goal] <= chronology_.stretchOf(rule)) return true;
  }
  return false;
}

void Progress::confine(int moment, std::int64_t first, std::int64_t last) {
  if (!follows(moment)) return;
  Moment& own = moments_[slots_[kFirstMoment + moment]];
  std::tie(own.first, own.last) = std::pair(first, last);
}

tactical::Relation Progress::exact(const tactical::Relation& relation, const Branch& branch,
                                   std::optional<int> facing) const {
  for (const tactical::Case& one : relation.cases) {
    const auto ended = [&](int moment) { return follows(moment) && !pending(moment, branch); };
    const auto waits = [&](int moment) { return pending(moment, branch); };
    if ((!one.facing || one.facing == facing) && std::ranges::all_of(one.ended, ended) &&
        std::ranges::all_of(one.pending, waits)) {
      return relation.in(one);
    }
  }
  return relation;
}

int Progress::advancement(int stage) const {
  const Stage& own = *stages_[stage];
  int count = 0;
  for (const Moment& moment : moments_) count += ageOf(moment.event, own) >= 0 ? 1 : 0;
  for (int goal = 0; goal < std::ssize(goals_); ++goal) {
    count += own[moments_.size() + goal] > chronology_.stretchOf(goals_[goal]->rule) ? 1 : 0;
  }
  return count;
}

void Progress::setTick(std::int64_t tick) {
  tick_ = tick;
  branches_.clear();
}

/// Replaces each stage by those in which the moment begins now, or has begun, or can still wait.
void Progress::decide(const Moment& moment, std::vector<Stage>& stages) const {
  const int slot = slots_[moment.event];
  std::vector<Stage> decided;
  for (Stage& stage : stages) {
    bool mayBegin = stage[slot] < 0 && tick_ >= moment.first;
    bool mayGoOn = stage[slot] >= 0 || tick_ < moment.last;
    for (const int rule : moment.rules) {
      const auto [age, length] = placeInWindow(rule, stage);
      const std::int64_t latest = length - chronology_.stretchOf(rule);
      mayBegin &= age >= 0 && age <= latest;
      // A moment at the end has no tick after it.
      mayGoOn &= facts_.scenario.rules[rule].atEnd ? stage[slot] < 0 : stage[slot] >= 0 || age < latest;
    }
    if (mayBegin) decided.emplace_back(stage)[slot] = 0;
    if (mayGoOn) decided.push_back(std::move(stage));
    facts_.budget.spend(20 + 8 * std::ssize(moment.rules) + (mayBegin ? 4 * std::ssize(decided.back()) : 0));
  }
  requireRoom(16 * std::ssize(decided) * std::ssize(*stages_[kOutset]));
  stages = std::move(decided);
}

Progress::Branch Progress::branchTo(Stage stage) const {
  Branch branch;
  for (const Demand* demand : others_) {
    const std::optional<int> moment = facts_.scenario.rules[demand->rule].moment;
    const auto [age, length] =
        moment ? std::pair(ageOf(kFirstMoment + *moment, stage), chronology_.stretchOf(demand->rule))
               : placeInWindow(demand->rule, stage);
    if (age >= 0 && age <= length && !cutOff(demand->rule, stage)) branch.required.push_back(demand);
  }
  for (int goal = 0; goal < std::ssize(goals_); ++goal) {
    const int rule = goals_[goal]->rule;
    const bool met = stage[moments_.size() + goal] > chronology_.stretchOf(rule);
    if (!met && placeInWindow(rule, stage).first >= 0) branch.goals.push_back(goal);
  }
  facts_.budget.spend(100 + 10 * std::ssize(others_) + 10 * std::ssize(goals_));
  branch.stage = std::move(stage);
  return branch;
}

std::vector<Progress::Branch>& Progress::branchesFrom(int stage) {
  if (const auto known = branches_.find(stage); known != branches_.end()) return known->second;
  std::vector<Stage> stages{*stages_[stage]};
  for (const Moment& moment : moments_) {
    std::int64_t& age = stages[0][slots_[moment.event]];
    if (age >= 0) {
      age = std::min(age, std::max(chronology_.tailOf(moment.event), chronology_.lengthOf(moment.event))) + 1;
    }
  }
  for (const Moment& moment : moments_) decide(moment, stages);
  std::vector<Branch> branches;
  branches.reserve(stages.size());
  for (Stage& next : stages) {
    if (!comesTooLate(next)) branches.push_back(branchTo(std::move(next)));
  }
  return branches_[stage] = std::move(branches);
}

int Progress::outcomeOf(Branch& branch, unsigned met) {
  const auto [entry, fresh] = branch.outcomes.try_emplace(met, kFailed);
  if (!fresh) return entry->second;
  Stage stage = branch.stage;
  facts_.budget.spend(200 + 20 * std::ssize(stage));
  for (const int goal : branch.goals) {
    const int rule = goals_[goal]->rule;
    const auto [age, length] = placeInWindow(rule, stage);
    std::int64_t& held = stage[moments_.size() + goal];
    held = (met >> goal & 1) != 0 ? held + 1 : 0;
    if (age + chronology_.stretchOf(rule) + 1 - held > length) return kFailed;
  }
  return entry->second = numberOf(stage);
}

int Progress::numberOf(const Stage& stage) {
  const auto [entry, fresh] = numbers_.try_emplace(stage, static_cast<int>(stages_.size()));
  if (fresh) stages_.push_back(&entry->first);
  requireRoom(8 * std::ssize(stages_) * (10 + std::ssize(stage)));
  return entry->second;
}

bool Progress::complete(int stage) const {
  const Stage& own = *stages_[stage];
  for (int goal = 0; goal < std::ssize(goals_); ++goal) {
    if (own[moments_.size() + goal] <= chronology_.stretchOf(goals_[goal]->rule)) return false;
  }
  return std::ranges::all_of(moments_, [&](const Moment& moment) {
    return ageOf(moment.event, own) >= chronology_.tailOf(moment.event);
  });
}

}  // namespace pincer::proofs
