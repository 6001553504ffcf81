#include "live/staging/ledger.hpp"

#include <algorithm>

#include "planner/tactical/relations.hpp"

namespace pincer::live::staging {
namespace {

int capped(std::int64_t ticks) {
  return static_cast<int>(std::min<std::int64_t>(ticks, kForever - 1));
}

bool fits(const Scenario& scenario, const Rule& rule, std::size_t index, std::span<const Cell> cells) {
  const Cell cell = cells[rule.subjects[index]];
  if (rule.region) return tactical::holdAt(rule.conditions, cell, scenario.regions[*rule.region]);
  if (!rule.others.empty()) return tactical::holdAt(rule.conditions, cell, cells[rule.others[0]]);
  if (index > 0 && !tactical::holdAt(rule.conditions, cell, cells[rule.subjects[0]])) return false;
  const Conditions later = index > 1 ? betweenLaterSubjects(rule.conditions) : Conditions{};
  for (std::size_t earlier = 1; earlier < index; ++earlier) {
    if (!tactical::holdAt(later, cell, cells[rule.subjects[earlier]])) return false;
  }
  return true;
}

}  // namespace

int offenderOf(const Scenario& scenario, const Rule& rule, std::span<const Cell> cells) {
  for (std::size_t index = 0; index < rule.subjects.size(); ++index) {
    if (!fits(scenario, rule, index, cells)) return rule.subjects[index];
  }
  return kNobody;
}

Ledger::Ledger(const Scenario& scenario) : moments_(scenario.moments.size()), end_(scenario.lastTick) {
  for (const Rule& rule : scenario.rules) {
    const Ticks time{capped(rule.time.min.ceilTimes(scenario.rate)),
                     rule.time.max ? capped(rule.time.max->floorTimes(scenario.rate)) : kForever};
    const int stretch = capped(rule.duration.ceilTimes(scenario.rate));
    entries_.push_back({time, stretch, std::vector(rule.subjects.size(), kNoTick)});
    if (!rule.moment) continue;
    Moment& moment = moments_[*rule.moment];
    moment.length = std::max(moment.length, stretch);
    moment.atEnd |= rule.atEnd;
  }
}

std::optional<Ticks> Ledger::window(const Scenario& scenario, int rule) const {
  const Rule& source = scenario.rules[rule];
  if (source.atEnd) return end_ ? std::optional(Ticks{*end_, *end_}) : std::nullopt;
  const Ticks time = entries_[rule].time;
  if (!source.origin()) return Ticks{time.first, std::min(time.last, scenario.lastTick.value_or(kForever))};
  if (begun(*source.origin()) == kNoTick) return std::nullopt;
  const int origin = begun(*source.origin()) + length(*source.origin());
  return Ticks{origin + time.first,
               time.last == kForever ? scenario.lastTick.value_or(kForever) : origin + time.last};
}

bool Ledger::fitsWindow(const Scenario& scenario, int rule, int tick) const {
  const std::optional<Ticks> ticks = window(scenario, rule);
  return ticks && ticks->first <= tick && tick + stretch(rule) <= ticks->last &&
         ticks->last <= scenario.lastTick.value_or(ticks->last);
}

bool Ledger::mayBegin(const Scenario& scenario, int moment, int tick, const Aims& aims) const {
  for (int rule = 0; rule < std::ssize(entries_); ++rule) {
    if (scenario.rules[rule].moment != moment || !aims.kept[rule] || broken(rule)) continue;
    if (!fitsWindow(scenario, rule, tick)) return false;
  }
  return true;
}

void Ledger::observe(const Scenario& scenario, int tick, std::span<const Cell> cells, const Aims& aims) {
  tick_ = tick;
  // One moment may begin in the tick in which another ends.
  for (std::ptrdiff_t ended = -1, before = -2; ended != before;) {
    before = ended;
    for (int moment = 0; moment < std::ssize(moments_); ++moment) {
      if (!over(moment)) observeMoment(scenario, moment, cells, aims);
    }
    ended = std::ranges::count_if(moments_, &Moment::over);
  }
  for (int rule = 0; rule < std::ssize(entries_); ++rule) {
    if (!broken(rule)) observeRule(scenario, rule, cells);
    if (tick == scenario.lastTick && !held(scenario, rule)) entries_[rule].broken = true;
  }
}

int Ledger::nextTickThatCounts(const Scenario& scenario, const Aims& aims) const {
  int next = end_.value_or(kForever);
  const auto consider = [&](int tick) {
    if (tick >= tick_) next = std::min(next, std::max(tick, tick_ + 1));
  };
  for (int moment = 0; moment < std::ssize(moments_); ++moment) {
    consider(aims.moments[moment]);
    if (begun(moment) != kNoTick) consider(begun(moment) + length(moment));
  }
  for (int rule = 0; rule < std::ssize(entries_); ++rule) {
    if (const std::optional<Ticks> ticks = window(scenario, rule)) {
      consider(ticks->first);
      consider(ticks->last);
    }
  }
  return std::max(next, tick_ + 1);
}

void Ledger::observeMoment(const Scenario& scenario, int moment, std::span<const Cell> cells,
                           const Aims& aims) {
  Moment& state = moments_[moment];
  int due = aims.moments[moment];
  // Without a horizon, the end goes on receding for as long as the run lasts.
  if (state.atEnd && due != kNoTick) due = end_.value_or(due);
  if (state.begun != due) state.begun = kNoTick;
  if (due == tick_ && mayBegin(scenario, moment, tick_, aims)) state.begun = tick_;
  if (state.begun == kNoTick) return;
  bool spoilt = false;
  for (int rule = 0; rule < std::ssize(entries_); ++rule) {
    if (scenario.rules[rule].moment != moment) continue;
    Entry& entry = entries_[rule];
    if (tick_ == state.begun) entry.missed = !fitsWindow(scenario, rule, tick_);
    if (entry.missed || tick_ > state.begun + entry.stretch) continue;
    entry.missed = offenderOf(scenario, scenario.rules[rule], cells) != kNobody;
    spoilt |= entry.missed && aims.kept[rule] && !entry.broken;
  }
  if (spoilt && mayBegin(scenario, moment, tick_ + 1, aims)) state.begun = kNoTick;
  state.over = state.begun != kNoTick && tick_ >= state.begun + state.length;
}

void Ledger::observeRule(const Scenario& scenario, int index, std::span<const Cell> cells) {
  const Rule& rule = scenario.rules[index];
  Entry& entry = entries_[index];
  const std::optional<Ticks> ticks = window(scenario, index);
  if (rule.moment && over(*rule.moment)) entry.broken = entry.missed;
  if (!ticks || (rule.origin() && !rule.atEnd && !over(*rule.origin()))) return;
  if (scenario.lastTick && std::max(ticks->first, ticks->last) > *scenario.lastTick) {
    entry.broken = true;
  } else if (rule.moment) {
    entry.broken |= begun(*rule.moment) == kNoTick && tick_ + entry.stretch > ticks->last;
  } else if (tick_ < ticks->first || tick_ > ticks->last) {
    return;
  } else if (!rule.sometime()) {
    entry.offender = offenderOf(scenario, rule, cells);
    entry.broken = entry.offender != kNobody;
  } else {
    for (std::size_t subject = 0; subject < rule.subjects.size(); ++subject) {
      int& since = entry.since[subject];
      if (since == kMet) continue;
      since = !fits(scenario, rule, subject, cells) ? kNoTick : since == kNoTick ? tick_ : since;
      entry.broken |= (since == kNoTick ? tick_ + 1 : since) + entry.stretch > ticks->last;
      if (since != kNoTick && tick_ >= since + entry.stretch) since = kMet;
    }
  }
}

bool Ledger::held(const Scenario& scenario, int rule) const {
  const Rule& source = scenario.rules[rule];
  const Entry& entry = entries_[rule];
  const std::optional<Ticks> ticks = window(scenario, rule);
  if (entry.broken || !ticks || ticks->first > tick_) return false;
  if (!source.sometime()) return true;
  if (!source.moment) return std::ranges::all_of(entry.since, [](int since) { return since == kMet; });
  return begun(*source.moment) != kNoTick && !entry.missed && tick_ >= begun(*source.moment) + entry.stretch;
}

}  // namespace pincer::live::staging
