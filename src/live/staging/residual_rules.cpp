#include "live/staging/residual_rules.hpp"

#include <array>
#include <utility>

#include "scenario/parts.hpp"

namespace pincer::live::staging {
namespace {

/// In cells. A plan aims for more room than it takes to call for a new one, so that it lasts a few steps.
constexpr int kRoomAimedFor = 2;
constexpr int kRoomNeeded = 1;
/// In units of time: how soon a lost every-tick rule might hold again.
constexpr std::array kDelays{0, 2, 8};

Rational plus(const Rational& value, int whole) {
  return {value.numerator() + whole * value.denominator(), value.denominator()};
}

/// The band stays a cell wide. Its far edge gives first, since what is followed tends to run away.
Range narrowed(Range band, int room) {
  if (band.max) band.max = std::min(*band.max, std::max(plus(*band.max, -room), plus(band.min, 1)));
  if (band.min > 1) {
    const Rational wanted = plus(band.min, room);
    band.min = band.max ? std::max(band.min, std::min(wanted, plus(*band.max, -1))) : wanted;
  }
  return band;
}

Rule narrowed(const Rule& rule, int room) {
  Rule stricter = rule;
  for (const Condition& condition : rule.conditions) {
    stricter.conditions.set(match(
        condition,
        [&](const Distance& distance) -> Condition { return Distance{narrowed(distance.range, room)}; },
        [&](const Direction&) { return condition; }, [&](const Containment&) { return condition; },
        [&](const Side&) { return condition; },
        [&](const WalkingDistance& walk) -> Condition { return WalkingDistance{narrowed(walk.range, room)}; },
        [&](const Seeing&) { return condition; }, [&](const Seen&) { return condition; },
        [&](const Unseen&) { return condition; }));
  }
  return stricter;
}

/// The ticks for which a rule between a planned unit and a free unit should have room to spare, if it is one.
std::optional<Ticks> ticksForMargin(const Board& board, const Ledger& ledger, int index) {
  const Scenario& scenario = board.scenario();
  const Rule& rule = scenario.rules[index];
  const std::optional<Ticks> window = ledger.window(scenario, index);
  if (rule.sometime() || rule.region || !window || (rule.weight && ledger.broken(index))) return std::nullopt;
  int first = kNoTick;
  bool free = false;
  for (const int unit : partiesTo(rule)) {
    free |= mayWander(board, unit);
    if (board.role(unit) != Role::Planned || board.speed(unit) == 0) continue;
    first = std::max({first, window->first, board.nextBeat(unit, board.beatsOwed(unit) + kRoomAimedFor - 1)});
  }
  const int last =
      std::min({window->last, scenario.lastTick.value_or(kForever), ledger.cutOff(scenario, index)});
  return free && first != kNoTick && first <= last ? std::optional(Ticks{first, last}) : std::nullopt;
}

}  // namespace

ResidualRules::ResidualRules(const Board& board, const Ledger& ledger, const Aims& aims,
                             const Residual& residual, Stretches stretches)
    : board_(board),
      scenario_(board.scenario()),
      ledger_(ledger),
      residual_(residual),
      stretches_(stretches) {
  for (int moment = 0; moment < std::ssize(scenario_.moments); ++moment) {
    const bool open = ledger.begun(moment) != kNoTick && !ledger.over(moment) &&
                      ledger.mayBegin(scenario_, moment, board.tick(), aims);
    choices_ += open ? 1 : 0;
    fixed_.push_back(open && stretches == Stretches::Restart ? kNoTick : ledger.begun(moment));
  }
  for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
    std::optional<std::vector<Rule>>& parts = parts_.emplace_back(split(rule));
    if (parts) addLength(rule, *parts);
  }
}

/// Whether the ticks of its window are known.
bool ResidualRules::timed(const Rule& rule) const {
  if (rule.atEnd) return scenario_.lastTick.has_value();
  return std::ranges::all_of(rule.after, [&](int moment) { return fixed_[moment] != kNoTick; });
}

int ResidualRules::cutOff(const Rule& rule) const {
  return latestBefore(scenario_, rule, rule.until ? fixed_[*rule.until] : kNoTick);
}

/// For a some-tick rule whose stretch ends at `last`: keeps its `until` after that. Returns whether it can
/// be.
bool ResidualRules::addEnding(const Rule& rule, int last, std::vector<Rule>& parts) const {
  if (rule.until && fixed_[*rule.until] == kNoTick && last >= ledger_.tick()) {
    parts.push_back(
        residual_.during(residual_.vacuous({.weight = rule.weight, .until = rule.until}), {last, last}));
  }
  return last <= cutOff(rule);
}

/// Likewise, with what is left of the stretch, for that subject or for all if it is kNobody.
bool ResidualRules::addRestOf(Rule rule, int subject, int last, std::vector<Rule>& parts) const {
  if (!addEnding(rule, last, parts)) return false;
  if (subject != kNobody) rule.subjects = {subject};
  rule.anyOf = false;
  rule.until.reset();
  if (last > ledger_.tick()) parts.push_back(residual_.keptUntil(std::move(rule), last));
  return true;
}

/// A run lasts for the whole of a rule's window, and in a restless scene the others must hold for as long.
void ResidualRules::addLength(int index, std::vector<Rule>& parts) const {
  const Rule& rule = scenario_.rules[index];
  if (!ledger_.restless() || scenario_.lastTick || !timed(rule)) return;
  const Ticks window = ledger_.window(scenario_, index).value_or(Ticks{});
  const int needed = window.last == kForever ? window.first : window.last;
  if (needed <= ledger_.tick()) return;
  Rule length =
      residual_.during(residual_.vacuous({.verb = Verb::Monitor, .weight = rule.weight}), {needed, needed});
  const auto lasts = [&](const Rule& part) {
    return part.time.max.value_or(part.time.min) >= length.time.min;
  };
  if (std::ranges::none_of(parts, lasts)) parts.push_back(std::move(length));
}

std::optional<std::vector<Rule>> ResidualRules::split(int index) {
  Rule rule = scenario_.rules[index];
  if (rule.subjects.empty()) rule.until.reset();
  const bool ended = rule.until && (rule.atEnd || fixed_[*rule.until] != kNoTick);
  if (ledger_.broken(index) || (ledger_.offence(index) && !ended)) return std::nullopt;
  const int now = ledger_.tick();
  rule.subjectNames.clear();
  if (rule.atEnd) rule.after.clear();
  if (rule.moment && fixed_[*rule.moment] != kNoTick) return splitInMoment(index, rule);
  if (!timed(rule)) {
    if (ended && rule.sometime()) return std::nullopt;
    return std::vector{ended ? residual_.vacuous(rule) : rule};
  }
  Ticks window = ledger_.window(scenario_, index).value_or(Ticks{});
  if (scenario_.lastTick && std::max(window.first, window.last) > *scenario_.lastTick) return std::nullopt;
  window.last = std::min(window.last, cutOff(rule));
  if (rule.sometime()) return splitBySubject(index, std::move(rule), window);
  if (window.last <= now || (rule.until && window.last < window.first)) return std::vector<Rule>();
  return std::vector{window.first <= now ? residual_.keptUntil(rule, window.last)
                                         : residual_.during(rule, window)};
}

std::optional<std::vector<Rule>> ResidualRules::splitInMoment(int index, const Rule& rule) {
  if (ledger_.missed(index)) return std::nullopt;
  const int last = fixed_[rule.moment.value()] + ledger_.stretch(index);
  int keeper = kNobody;
  for (int subject = 0; rule.anyOf && last > ledger_.tick() && subject < std::ssize(rule.subjects);
       ++subject) {
    if (!ledger_.standsIn(index, subject)) continue;
    if (keeper == kNobody) {
      keeper = rule.subjects[subject];
    } else {
      choices_ += 2;
    }
  }
  std::vector<Rule> parts;
  return addRestOf(rule, keeper, last, parts) ? std::optional(parts) : std::nullopt;
}

std::optional<std::vector<Rule>> ResidualRules::splitBySubject(int index, Rule rule, Ticks window) {
  const int now = ledger_.tick();
  const int stretch = ledger_.stretch(index);
  std::vector<Rule> parts;
  if (const int met = rule.moment ? kNoTick : ledger_.metAt(scenario_, index); met != kNoTick) {
    return addEnding(rule, met, parts) ? std::optional(parts) : std::nullopt;
  }
  // The ground has moved on since the previous tick, so the planner cannot judge that one.
  int first = now;
  if (dependOnGround(rule.conditions)) {
    const Poses poses = posesOn(board_, true);
    if (!rule.moment || Tableau(board_, now, poses, ledger_.happened()).offenceIn(rule)) ++first;
  }
  const bool open = now + 1 + stretch <= window.last;
  const std::vector<int> subjects = std::exchange(rule.subjects, {});
  std::vector<std::pair<int, int>> finishers;
  for (int subject = 0; subject < std::ssize(subjects); ++subject) {
    const int since = ledger_.since(index, subject);
    if (since == Ledger::kMet) continue;
    const bool underWay = since != kNoTick && since < first;
    choices_ += underWay && (open || rule.anyOf) ? 1 : 0;
    if (underWay && (!open || stretches_ == Stretches::Finish)) {
      finishers.emplace_back(since + stretch, subjects[subject]);
    } else {
      rule.subjects.push_back(subjects[subject]);
    }
  }
  if (rule.anyOf && !finishers.empty()) {
    finishers = {std::ranges::min(finishers)};
    rule.subjects.clear();
  }
  for (const auto& [last, subject] : finishers) {
    if (!addRestOf(rule, subject, last, parts)) return std::nullopt;
  }
  if (rule.subjects.empty() && !rule.moment) return parts;
  if (window.last < first || (rule.until && window.last < window.first)) return std::nullopt;
  parts.push_back(residual_.during(rule, {std::max(window.first, first), window.last}));
  return parts;
}

/// The planner has units arrive as early as they can, so the last tick of a window asks for just that.
Rule ResidualRules::lastOf(Rule rule, Ticks window) const {
  rule = residual_.during(std::move(rule), {window.last, window.last});
  rule.atEnd = window.last == kForever;
  if (rule.atEnd) rule.time = {};
  return rule;
}

std::vector<std::vector<Rule>> ResidualRules::remnants(int rule) const {
  Rule part = scenario_.rules[rule];
  const std::optional<Ticks> known = ledger_.window(scenario_, rule);
  if (part.weight || part.moment || (!timed(part) && !part.atEnd)) return {};
  Ticks window = known.value_or(Ticks{kForever, kForever});
  window = {std::max(window.first, board_.tick()),
            std::min({window.last, scenario_.lastTick.value_or(kForever), cutOff(part)})};
  if (window.first > window.last) return {};
  const auto isPlanned = [&](int unit) { return board_.role(unit) == Role::Planned; };
  const auto over = [&](Ticks ticks) {
    return ticks.first == kForever ? lastOf(part, ticks) : residual_.during(part, ticks);
  };
  const auto addShare = [&](std::vector<std::vector<Rule>>& shares) {
    std::vector<Rule>& ways = shares.emplace_back(1, over(window));
    if (part.sometime() || window.first == window.last) return;
    for (const int delay : kDelays) {
      const int first = board_.tick() + delay * scenario_.rate;
      if (first > window.first && first < window.last) ways.push_back(over({first, window.last}));
    }
    ways.push_back(lastOf(part, window));
  };
  std::vector<std::vector<Rule>> shares;
  if (part.pairwise() || part.anyOf) {
    if (part.sometime() || std::ranges::none_of(partiesTo(part), isPlanned)) return {};
    addShare(shares);
    return shares;
  }
  const std::vector<int> subjects = part.subjects;
  for (int subject = 0; subject < std::ssize(subjects); ++subject) {
    const bool settled =
        part.sometime() && (subjects.size() == 1 || ledger_.since(rule, subject) == Ledger::kMet);
    part.subjects = {subjects[subject]};
    if (!settled && std::ranges::any_of(partiesTo(part), isPlanned)) addShare(shares);
  }
  return shares;
}

std::vector<Rule> ResidualRules::margins(int rule) const {
  const std::optional<Ticks> ticks = ticksForMargin(board_, ledger_, rule);
  if (!ticks || !timed(scenario_.rules[rule])) return {};
  const Rule roomy = narrowed(scenario_.rules[rule], kRoomAimedFor);
  if (roomy.conditions == scenario_.rules[rule].conditions) return {};
  return {residual_.during(roomy, *ticks), lastOf(roomy, *ticks),
          residual_.during(narrowed(scenario_.rules[rule], kRoomNeeded), *ticks)};
}

bool cutsItFine(const Board& board, const Ledger& ledger, const Script& script, const Outlook& outlook,
                int mover) {
  const Scenario& scenario = board.scenario();
  for (int index = 0; index < std::ssize(scenario.rules); ++index) {
    const Rule& rule = scenario.rules[index];
    if (!rule.refersTo(mover) && std::ranges::count(rule.subjects, mover) == 0) continue;
    const std::optional<Ticks> ticks = ticksForMargin(board, ledger, index);
    if (!ticks || (rule.weight && !script.aims.kept[index])) continue;
    const Poses poses = posesAt(board, ledger, script, outlook, ticks->first);
    if (Tableau(board, ticks->first, poses, script.aims.moments).offenceIn(narrowed(rule, kRoomNeeded))) {
      return true;
    }
  }
  return false;
}

}  // namespace pincer::live::staging
