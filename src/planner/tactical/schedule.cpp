#include "planner/tactical/schedule.hpp"

namespace pincer::tactical {

Schedule::Schedule(const Problem& problem) {
  std::ptrdiff_t ticks = 0;
  open_.reserve(problem.timings.size());
  for (const Timing& timing : problem.timings) {
    open_.push_back({timing.earliest, timing.latest, 0, ticks - timing.earliest});
    ticks += std::max(0, timing.latest - timing.earliest + 1);
    wipedOut_ |= timing.earliest > timing.latest;
  }
  struck_.resize(ticks);
}

void Schedule::keepBetween(int timing, int first, int last) {
  Open& open = open_[timing];
  if (first <= open.earliest && last >= open.latest) return;
  open.earliest = std::max(open.earliest, first);
  open.latest = std::min(open.latest, last);
  while (open.earliest <= open.latest && struck_[open.offset + open.earliest]) ++open.earliest;
  while (open.earliest <= open.latest && struck_[open.offset + open.latest]) --open.latest;
  open.version = ++changes_;
  wipedOut_ |= open.earliest > open.latest;
}

void Schedule::strike(int timing, int tick) {
  Open& open = open_[timing];
  struck_[open.offset + tick] = true;
  open.version = ++changes_;
  if (tick == open.earliest) {
    keepBetween(timing, tick + 1, open.latest);
  } else if (tick == open.latest) {
    keepBetween(timing, open.earliest, tick - 1);
  }
}

bool Schedule::covers(const Constraint& constraint, int tick) const {
  const auto doubts = doubtsAbout(constraint, tick);
  return doubts && doubts->first == 0;
}

std::optional<std::pair<int, Premise>> Schedule::doubtsAbout(const Constraint& constraint, int tick) const {
  std::pair<int, Premise> doubts;
  const auto weigh = [&](const Premise& premise) {
    const Truth truth = truthOf(premise, tick);
    if (truth == Truth::Maybe) doubts = {doubts.first + 1, premise};
    return truth != Truth::No;
  };
  return weigh(constraint.window()) && std::ranges::all_of(constraint.premises, weigh) ? std::optional(doubts)
                                                                                       : std::nullopt;
}

void Schedule::refute(const Premise& premise, int tick) {
  const int last = std::min(latest(premise.timing), premise.highest(tick));
  for (int value = std::max(earliest(premise.timing), premise.lowest(tick)); value <= last; ++value) {
    if (allows(premise.timing, value)) strike(premise.timing, value);
  }
}

bool Schedule::closeGaps(const std::vector<Gap>& gaps) {
  for (int before = -1; before != changes_ && !wipedOut_;) {
    before = changes_;
    for (const Gap& gap : gaps) {
      if (!decided(gap.choice) || earliest(gap.choice) != gap.option) continue;
      wipedOut_ |= gap.min > gap.max;
      if (wipedOut_) break;
      keepBetween(gap.later, earliest(gap.earlier) + gap.min, latest(gap.earlier) + gap.max);
      keepBetween(gap.earlier, earliest(gap.later) - gap.max, latest(gap.later) - gap.min);
    }
  }
  return !wipedOut_;
}

}  // namespace pincer::tactical
