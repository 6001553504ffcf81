#include "planner/prioritized/planner.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <tuple>

#include "planner/prioritized/bounds.hpp"
#include "planner/prioritized/teams.hpp"
#include "planner/tactical/lengths.hpp"
#include "scenario/limits.hpp"

namespace pincer::prioritized {
namespace {

/// A team may fail so often, and so often for each member, without getting further.
constexpr int kStrikes = 6;
constexpr int kStrikesPerMember = 6;
/// Failures that are fewer beats apart count as one place.
constexpr int kSamePlace = 6;
/// Among many teams, a failure mostly just means that one more has to wait.
constexpr int kStrikesInACrowd = 30;
constexpr int kTeamsOfACrowd = 24;
/// At every so many failures, the first of a team goes deeper into its areas.
constexpr int kStrikesPerDepth = 5;
/// On a map of more cells, starting again a few times is cheaper than the tactical planner.
constexpr int kSmallMap = 6000;
constexpr int kRestarts = 4;
constexpr int kBerth = 4;

}  // namespace

Planner::Planner(tactical::Context& context, std::span<const int> rules)
    : mission_(context, rules),
      placed_(mission_.units()),
      story_(mission_, placed_),
      fields_(context.movement(), mission_.tiles, context.budget()),
      search_(mission_, placed_, fields_),
      teamOf_(mission_.units(), -1),
      hints_(mission_.units()),
      lessons_(mission_.units()) {
  for (std::vector<int>& members : teamsOf(mission_, story_)) {
    const int team = waiting_.emplace_back(static_cast<int>(teams_.size()));
    for (const int unit : members) teamOf_[unit] = team;
    teams_.push_back({std::move(members)});
  }
}

Path Planner::pathOf(int unit, const Walk& walk) const {
  const BeatClock clock = mission_.actors[unit].clock;
  if (clock.speed == clock.rate || walk.size() == 1) return walk;
  Path path(std::min(clock.tickOf(static_cast<int>(walk.size()) - 1), mission_.end) + 1);
  for (int tick = 0; tick < std::ssize(path); ++tick) path[tick] = walk[clock.beatsBy(tick)];
  return path;
}

Walk Planner::walkOf(int unit, const Path& path) const {
  const BeatClock clock = mission_.actors[unit].clock;
  Walk walk(clock.beatsBy(std::min(static_cast<int>(path.size()) - 1, mission_.end)) + 1);
  for (int beat = 0; beat < std::ssize(walk); ++beat) walk[beat] = path[clock.tickOf(beat)];
  return walk;
}

void Planner::suggest(const std::vector<Path>& paths, const std::vector<int>& moments) {
  const auto suggested = [&](int unit) { return !paths[unit].empty(); };
  for (int team = 0; team < std::ssize(teams_); ++team) {
    std::vector<int>& members = teams_[team].members;
    liftTeam(team);
    if (std::ranges::none_of(members, suggested)) continue;
    teams_[team].strikes = 0;
    teams_[team].rivals.clear();
    std::ranges::stable_partition(members, suggested);
    teams_[team].linedUp = true;
    for (const int unit : members)
      hints_[unit] = suggested(unit) ? Hint{walkOf(unit, paths[unit]), 0, true} : Hint{};
  }
  std::ranges::sort(waiting_, {}, [&](int team) {
    const int first = teams_[team].members[0];
    return std::tuple(!suggested(first), !hints_[first].suggested, hints_[first].walk.empty(), team);
  });
  knownMoments_ = moments;
  for (int moment = 0; moment < std::ssize(moments) && prepared_; ++moment) {
    if (moments[moment] >= 0) story_.set(moment, moments[moment]);
  }
}

/// Its path stays as its hint.
void Planner::lift(int unit) {
  if (!placed_.has(unit)) return;
  hints_[unit].walk = walkOf(unit, placed_.lift(unit));
  mission_.budget().spend(std::int64_t{6} * placed_.quietFrom());
}

/// It is planned again next, after the team that is being planned.
void Planner::liftTeam(int team) {
  for (const int unit : teams_[team].members) lift(unit);
  if (!std::exchange(teams_[team].waiting, true))
    waiting_.insert(waiting_.begin() + (waiting_.empty() ? 0 : 1), team);
}

/// Places the fixed units. Returns false if they last too long.
Pausable<bool> Planner::prepare() {
  const tactical::Context& context = mission_.context;
  for (int unit = 0; unit < mission_.units(); ++unit) {
    if (!mission_.actors[unit].fixed) continue;
    const Unit& source = mission_.scenario.units[unit];
    const std::int64_t last = std::min<std::int64_t>(context.routeEnd(source), mission_.end);
    if (last > limits::kLastTick) co_return false;
    const int beats = mission_.actors[unit].clock.beatsBy(static_cast<int>(last));
    placed_.place(unit, pathOf(unit, context.routeByBeat(source, beats)));
    mission_.budget().spend(std::int64_t{20} * placed_.quietFrom());
    co_await mission_.budget().pause();
  }
  co_return true;
}

/// The attempt refers to the itinerary.
Pausable<Attempt> Planner::draw(int unit, Itinerary& itinerary) {
  Duties duties(mission_, story_, placed_, unit);
  const Hint& hint = hints_[unit];
  if (!hint.suggested) duties.addMeetingPoints(story_);
  const Walk standing{mission_.scenario.units[unit].start};
  const Walk& ready = hint.walk.empty() ? standing : hint.walk;
  const bool fits = mission_.actors[unit].clock.tickOf(static_cast<int>(ready.size()) - 1) <= mission_.end;
  if (fits && duties.doneBy(pathOf(unit, ready))) co_return Attempt{true, ready};
  if (std::exchange(hints_[unit].suggested, false)) duties.addMeetingPoints(story_);
  fields_.makeRoom();
  itinerary = co_await itineraryOf(mission_, placed_, fields_, unit, duties, lessons_[unit]);
  if (itinerary.legs.empty()) {
    std::erase(itinerary.partners, kNobody);
    Walk walk = ready;
    walk.resize(std::min<std::size_t>(walk.size(), mission_.actors[unit].clock.beatsBy(itinerary.tick) + 1));
    co_return Attempt{false, std::move(walk), nullptr, itinerary.partners, itinerary.rule};
  }
  const int strikes = teams_[teamOf_[unit]].strikes;
  const bool lenient = (strikes < 2 || strikes % 2 == 0) && !lessons_[unit].punctual;
  co_return co_await search_.run(unit, duties, itinerary.legs, hint, lenient, 1 + strikes / kStrikes);
}

bool Planner::putOff(int moment, int ticks) {
  if (!story_.delay(moment, ticks)) return false;
  for (int unit = 0; unit < mission_.units(); ++unit) {
    if (story_.plotOfUnit(unit) == story_.plotOfMoment(moment)) liftTeam(teamOf_[unit]);
  }
  return true;
}

/// The unit goes first in its team. If it `keepsStart`, it does so from a little before the end of the walk.
void Planner::promote(int unit, const Walk& walk, bool keepsStart) {
  Team& team = teams_[teamOf_[unit]];
  liftTeam(teamOf_[unit]);
  const auto place = std::ranges::find(team.members, unit);
  std::rotate(team.members.begin(), place, place + 1);
  const int forced =
      keepsStart ? std::max(0, static_cast<int>(walk.size()) - 2 - random_.below(2 + 2 * team.strikes)) : 0;
  hints_[unit] = {walk, forced};
  hints_[unit].walk.resize(forced + 1);
  team.haltedFor = kNobody;
}

/// Those before the unit in its team stand still for a while, a little before it lost them.
void Planner::halt(int unit, const Attempt& failure) {
  Team& team = teams_[teamOf_[unit]];
  const Actor& actor = mission_.actors[unit];
  liftTeam(teamOf_[unit]);
  const bool again = std::exchange(team.haltedFor, unit) == unit;
  if (!again) team.beforeHalt.clear();
  const int beat =
      std::max(0, static_cast<int>(failure.walk.size()) - 1 - random_.below(2 + 2 * team.strikes));
  const int from = actor.clock.tickOf(beat);
  const int until = actor.after(from, 1 + random_.below(1 + team.strikes));
  for (std::size_t at = 0; team.members[at] != unit; ++at) {
    const BeatClock clock = mission_.actors[team.members[at]].clock;
    Hint& hint = hints_[team.members[at]];
    // A halt that did not help is taken back.
    if (again) hint = team.beforeHalt[at];
    if (!again) team.beforeHalt.push_back(hint);
    const int first = clock.beatsBy(from);
    if (first + 1 >= std::ssize(hint.walk)) continue;
    hint.forced = clock.beatsBy(until);
    hint.walk.insert(hint.walk.begin() + first, hint.forced - first, Cell(hint.walk[first]));
  }
  hints_[unit] = {failure.walk, std::min(hints_[unit].forced, beat)};
  hints_[unit].walk.resize(beat + 1);
  team.frontier += until - from;
}

/// Changes only how the unit itself goes about its legs. Returns whether there was anything to learn.
bool Planner::learn(int unit, const Attempt& failure, bool mates) {
  Lessons& lessons = lessons_[unit];
  ++lessons.failures;
  const Leg* leg = failure.leg;
  if (failure.blamed.empty() && std::exchange(hints_[unit], {}).forced > 0) return true;
  if (failure.rule >= 0 && story_.windowOf(failure.rule).first > 0 &&
      !mission_.timings[failure.rule].floats &&
      !bandOf(mission_.scenario.rules[failure.rule].conditions).max &&
      lessons.appointed.insert(failure.rule).second) {
    return true;
  }
  if (leg == nullptr) return false;
  if (mates && !isOwnTrouble(unit, failure) && !std::exchange(lessons.trails, true)) {
    hints_[unit] = {};
    return true;
  }
  return leg->kind == Leg::Kind::Visit && failure.blamed.empty() && lessons.urgent.insert(leg->rule).second;
}

/// Whether it failed on a rule that the first of its team knew nothing of.
bool Planner::isOwnTrouble(int unit, const Attempt& failure) const {
  const std::vector<Constraint>& shared = mission_.actors[teams_[teamOf_[unit]].members[0]].constraints;
  const auto own = [&](int rule) {
    return rule >= 0 && std::ranges::count(shared, rule, &Constraint::rule) == 0;
  };
  return hasErrand(mission_, unit) && (failure.leg == nullptr || own(failure.leg->rule) || own(failure.rule));
}

/// Returns false if there is nothing left to try.
bool Planner::repair(int unit, const Attempt& failure) {
  Team& team = teams_[teamOf_[unit]];
  const Actor& actor = mission_.actors[unit];
  const int tick = actor.clock.tickOf(static_cast<int>(failure.walk.size()) - 1);
  if (team.frontier < 0 || tick > actor.after(team.frontier, kSamePlace)) {
    team.frontier = tick;
    team.strikes = 0;
    team.haltedFor = kNobody;
  }
  const int strike = team.strikes++;
  std::vector<int> rivals;
  bool mates = false;
  for (const int other : failure.blamed) {
    mates |= teamOf_[other] == teamOf_[unit];
    if (teamOf_[other] != teamOf_[unit] && !mission_.actors[other].fixed) rivals.push_back(other);
  }
  if (strike == 0) team.rivals.clear();
  team.rivals.insert(team.rivals.end(), rivals.begin(), rivals.end());
  if (strike >= kStrikes + kStrikesPerMember * (std::ssize(team.members) - 1) +
                    (std::ssize(teams_) >= kTeamsOfACrowd ? kStrikesInACrowd : 0))
    return false;

  const Rule* rule = failure.leg != nullptr && failure.leg->rule >= 0
                         ? &mission_.scenario.rules[failure.leg->rule]
                         : nullptr;
  const bool late = failure.late > 0 && rule != nullptr;
  if (late && rule->moment && (strike % 2 == 0 || failure.blamed.empty())) {
    team.frontier += failure.late;
    if (putOff(*rule->moment, failure.late)) return true;
    if (!std::exchange(lessons_[unit].punctual, true)) return true;
  }
  if (learn(unit, failure, mates)) return true;
  const bool follows = team.members[0] != unit;
  if (!rivals.empty() && (!follows || !mates || strike % 4 == 3)) {
    for (const int rival : rivals) liftTeam(teamOf_[rival]);
    hints_[unit].forced = 0;
    return true;
  }
  if (!follows) return late && rule->after && !rule->atEnd && putOff(*rule->after, failure.late);
  lessons_[unit].exact |= strike > 1 && mates;
  const bool own = isOwnTrouble(unit, failure);
  if (own && strike % 3 != 2) {
    promote(unit, failure.walk, strike > 2 && random_.below(2) == 0);
  } else if (hasErrand(mission_, unit) && (strike % 2 == 0 || !mates)) {
    promote(unit, failure.walk, true);
  } else {
    halt(unit, failure);
  }
  if (strike % kStrikesPerDepth == kStrikesPerDepth - 1) {
    lessons_[team.members[0]].depth = 1 + strike / kStrikesPerDepth % 2;
    for (const int member : team.members)
      hints_[member].walk.resize(
          std::min<std::size_t>(hints_[member].walk.size(), hints_[member].forced + 1));
  }
  return true;
}

/// Plans the unit's team and plot from scratch, in another way. Returns false if that has been tried enough.
Pausable<bool> Planner::restart(int unit) {
  const std::vector<int> plot = plotOf(unit);
  const int restarts = teams_[teamOf_[unit]].restarts + 1;
  if (restarts > (std::ssize(mission_.scenario.map.ground) > kSmallMap ? kRestarts : 0)) co_return false;
  for (const int other : plot) {
    Team& team = teams_[teamOf_[other]];
    liftTeam(teamOf_[other]);
    team.restarts = restarts;
    team.frontier = -1;
    hints_[other] = {};
    lessons_[other] = {.depth = restarts % 3};
    const auto place = std::ranges::find(team.members, other);
    if (hasErrand(mission_, other) && random_.below(2) == 0)
      std::rotate(team.members.begin(), place, place + 1);
  }
  co_await story_.retell(fields_, story_.plotOfUnit(unit), kBerth * restarts * restarts);
  co_return true;
}

std::vector<int> Planner::plotOf(int unit) const {
  std::vector<int> units = teams_[teamOf_[unit]].members;
  for (int other = 0; other < mission_.units(); ++other) {
    if (teamOf_[other] != teamOf_[unit] && story_.plotOfUnit(other) == story_.plotOfUnit(unit))
      units.push_back(other);
  }
  return units;
}

std::vector<int> Planner::knotAround(std::vector<int> units) const {
  std::set<int> knot;
  while (!units.empty()) {
    const int unit = units.back();
    units.pop_back();
    if (!knot.insert(unit).second) continue;
    std::ranges::copy_if(plotOf(unit), std::back_inserter(units),
                         [&](int other) { return !knot.contains(other); });
  }
  return {knot.begin(), knot.end()};
}

/// None if the fixed units break a rule by themselves, or the plan lasts too long.
Pausable<std::optional<Plan>> Planner::finish() {
  const Scenario& scenario = mission_.scenario;
  int last = scenario.lastTick ? *scenario.lastTick
                               : std::max(tactical::shortestLength(mission_.context, mission_.rules),
                                          story_.leastLastTick());
  const auto floats = [&](const Constraint& constraint) { return mission_.timings[constraint.rule].floats; };
  for (int unit = 0; unit < mission_.units(); ++unit) {
    const Actor& actor = mission_.actors[unit];
    last = std::max(last, placed_.lastStep(unit));
    if (!actor.fixed && (scenario.lastTick || std::ranges::none_of(actor.constraints, floats))) continue;
    Path path = placed_.lift(unit);
    const std::optional<int> done = Duties(mission_, story_, placed_, unit).doneBy(path);
    placed_.place(unit, std::move(path));
    if (!done) co_return std::nullopt;
    last = std::max(last, *done);
    co_await mission_.budget().pause();
  }
  if (last > limits::kLastTick) co_return std::nullopt;
  requireRoom(std::int64_t{last} * mission_.units());
  Plan plan{last, {}, story_.ticks()};
  for (int unit = 0; unit < mission_.units(); ++unit) {
    Path& path = plan.paths.emplace_back();
    path.reserve(last + 1);
    path = placed_.pathOf(unit);
    path.resize(last + 1, Cell(path.back()));
    mission_.budget().spend(std::int64_t{3} * last);
    co_await mission_.budget().pause();
  }
  co_return plan;
}

Pausable<Planner::Result> Planner::run() {
  std::vector<int> planned;
  for (int unit = 0; unit < mission_.units(); ++unit) {
    if (!mission_.actors[unit].fixed) planned.push_back(unit);
  }
  if (!std::exchange(prepared_, true)) {
    if (!co_await prepare()) co_return Result{.knot = planned};
    if (const std::optional<int> unfit = co_await story_.estimate(fields_, knownMoments_)) {
      const bool refuted = co_await provedTooFar(mission_, story_, fields_, planned);
      co_return Result{std::nullopt, refuted, planned};
    }
  }
  while (!waiting_.empty()) {
    Team& team = teams_[waiting_.front()];
    if (!std::exchange(team.linedUp, true)) co_await lineUp(mission_, fields_, team.members);
    const auto next = std::ranges::find_if(team.members, [&](int unit) { return !placed_.has(unit); });
    if (next == team.members.end()) {
      team.waiting = false;
      waiting_.pop_front();
      continue;
    }
    const int unit = *next;
    Itinerary itinerary;
    const Attempt attempt = co_await draw(unit, itinerary);
    ++mission_.context.effort().redraws;
    co_await mission_.budget().pause();
    if (attempt.found) {
      placed_.place(unit, pathOf(unit, attempt.walk));
      mission_.budget().spend(std::int64_t{4} * placed_.quietFrom());
      continue;
    }
    const bool repaired = repair(unit, attempt);
    const bool suspect = !repaired || attempt.late > 0 || attempt.leg == nullptr;
    if (suspect && !std::exchange(team.bounded, true)) {
      const std::vector<int> plot = plotOf(unit);
      if (co_await provedTooFar(mission_, story_, fields_, plot)) co_return Result{.refuted = true};
    }
    if (repaired) continue;
    if (co_await restart(unit)) continue;
    team.rivals.push_back(unit);
    co_return Result{.knot = knotAround(team.rivals)};
  }
  std::optional<Plan> plan = co_await finish();
  co_return Result{std::move(plan), false, planned};
}

}  // namespace pincer::prioritized
