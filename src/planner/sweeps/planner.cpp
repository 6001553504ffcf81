#include "planner/sweeps/planner.hpp"

#include <algorithm>
#include <set>

#include "check/checker.hpp"
#include "planner/sweeps/team_search.hpp"
#include "planner/sweeps/teams.hpp"
#include "planner/sweeps/unit_sweep.hpp"
#include "planner/tactical/conflicts.hpp"

namespace pincer::sweeps {
namespace {

/// It starts again at most so often, and so often more for each moment and each planned unit.
constexpr int kRounds = 4;
constexpr int kRoundsPerMoment = 4;
constexpr int kRoundsPerUnit = 3;
constexpr int kWidestBeam = 4;

class SweepPlanner {
 public:
  SweepPlanner(tactical::Context& context, std::span<const int> rules)
      : facts_(context, rules),
        scenario_(context.scenario()),
        company_(context),
        teams_(teamsOf(facts_)),
        notBefore_(scenario_.moments.size()) {}

  Pausable<bool> run(std::optional<Plan>& plan) {
    std::int64_t rounds = kRounds + kRoundsPerMoment * std::ssize(scenario_.moments);
    for (const Team& team : teams_) rounds += kRoundsPerUnit * std::ssize(team.members);
    for (bool goesOn = !teams_.empty(); goesOn && rounds > 0; --rounds) {
      const std::optional<Turn> failed = co_await planAll();
      if (!failed) {
        plan = checkedPlan();
        // Those who were done sooner may not be able to stand where they are until the last is.
        goesOn = !plan && std::exchange(leastLastTick_, lastTick_) < lastTick_;
      } else {
        goesOn = co_await repair(*failed);
      }
    }
    co_return plan || refuted_;
  }

 private:
  struct Turn {
    std::size_t team = 0;
    int place = 0;
  };

  void dismiss() {
    company_.dismiss();
    moments_.assign(scenario_.moments.size(), std::nullopt);
    lastTick_ = leastLastTick_;
  }

  Request requestFor(Turn turn) {
    const Team& team = teams_[turn.team];
    Request request{.unit = team.members[turn.place], .leastLastTick = lastTick_};
    request.everyMoment = turn.team + 1 == teams_.size() && turn.place + 1 == std::ssize(team.members);
    for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
      request.moments.push_back(moments_[moment] ? Bounds{*moments_[moment], *moments_[moment]}
                                                 : Bounds{notBefore_[moment]});
    }
    if (turn.place == 0) {
      request.escorts = escortsOf(scenario_, team);
    } else {
      const Path leader = company_.pathOf(team.members[0], lastTick_);
      request.guide = guideFor(scenario_, team, turn.place, leader);
      if (team.formation != Team::Formation::Loose) request.earliestRest = tactical::lastStepOf(leader);
    }
    addDemands(facts_, company_, request, turn.team == 0 && turn.place == 0);
    return request;
  }

  void place(int unit, Outcome outcome) {
    lastTick_ = static_cast<int>(outcome.path.size()) - 1;
    company_.place(unit, std::move(outcome.path));
    for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
      if (outcome.moments[moment]) moments_[moment] = outcome.moments[moment];
    }
  }

  /// Along the way that the leader would take with room behind it, and then along the one that it would take
  /// alone.
  Pausable<bool> planTogether(std::size_t index) {
    Team& team = teams_[index];
    std::vector<Outcome> guides;
    for (const Team::Formation formation : {Team::Formation::File, Team::Formation::Loose}) {
      team.formation = formation;
      const Request request = requestFor({index, 0});
      Outcome guide = co_await sweepFor(facts_, company_, request);
      if (!guide.path.empty()) guides.push_back(std::move(guide));
    }
    team.formation = Team::Formation::Joint;
    Request request = requestFor({index, 0});
    request.everyMoment = index + 1 == teams_.size();
    for (int wider = 1; wider <= kWidestBeam; wider *= 2) {
      for (const Outcome& guide : guides) {
        std::vector<Outcome> outcomes =
            co_await searchTogether(facts_, company_, request, team.members, guide, wider);
        for (std::size_t at = 0; at < outcomes.size(); ++at) place(team.members[at], std::move(outcomes[at]));
        if (!outcomes.empty()) co_return true;
      }
    }
    co_return false;
  }

  /// Returns whose turn it was, if a unit finds no path.
  Pausable<std::optional<Turn>> planAll() {
    dismiss();
    for (Turn turn; turn.team < teams_.size(); turn = {turn.team + 1, 0}) {
      for (; turn.place < std::ssize(teams_[turn.team].members); ++turn.place) {
        if (teams_[turn.team].formation == Team::Formation::Joint) {
          const bool found = co_await planTogether(turn.team);
          if (!found) co_return turn;
          break;
        }
        const Request request = requestFor(turn);
        Outcome outcome = co_await sweepFor(facts_, company_, request);
        if (outcome.path.empty()) {
          const bool alone = turn.team == 0 && turn.place == 0 && request.escorts.empty() &&
                             leastLastTick_ == 0 &&
                             std::ranges::all_of(notBefore_, [](int tick) { return tick == 0; });
          if (alone) triedAlone_.insert(request.unit);
          refuted_ = alone && outcome.exhausted;
          co_return turn;
        }
        place(request.unit, std::move(outcome));
      }
    }
    co_return std::nullopt;
  }

  std::optional<Plan> checkedPlan() {
    requireRoom(std::int64_t{lastTick_} * facts_.units());
    Plan plan{lastTick_};
    for (int unit = 0; unit < facts_.units(); ++unit) plan.paths.push_back(company_.pathOf(unit, lastTick_));
    for (const std::optional<int> tick : moments_) plan.moments.push_back(tick.value_or(0));
    facts_.budget.spend(std::int64_t{100} * lastTick_ * facts_.units());
    return keeps(scenario_, plan, facts_.allRules) ? std::optional(std::move(plan)) : std::nullopt;
  }

  /// If the unit has a path with later moments, those before it have to wait for them.
  Pausable<bool> putOffMoments(Turn turn) {
    if (std::ranges::none_of(moments_, [](auto tick) { return tick.has_value(); })) co_return false;
    Request request = requestFor(turn);
    for (Bounds& bounds : request.moments) bounds.last = kOpen;
    const Outcome outcome = co_await sweepFor(facts_, company_, request);
    bool later = false;
    for (std::size_t moment = 0; moment < outcome.moments.size(); ++moment) {
      if (!moments_[moment] || outcome.moments[moment] <= moments_[moment]) continue;
      notBefore_[moment] = *outcome.moments[moment];
      later = true;
    }
    co_return later;
  }

  Pausable<> tryAlone(int unit) {
    dismiss();
    Request request{unit};
    addDemands(facts_, company_, request, true);
    const Outcome outcome = co_await sweepFor(facts_, company_, request);
    refuted_ = outcome.exhausted;
    hopeless_ = outcome.path.empty();
  }

  /// Returns false if there is nothing left to try.
  Pausable<bool> repair(Turn turn) {
    if (refuted_) co_return false;
    if (co_await putOffMoments(turn)) co_return true;
    Team& team = teams_[turn.team];
    const int unit = team.members[turn.place];
    if (triedAlone_.insert(unit).second) co_await tryAlone(unit);
    if (hopeless_) co_return false;
    std::ranges::fill(notBefore_, 0);
    if (team.members.size() > 1 && team.formation != Team::Formation::Joint) {
      team.formation = static_cast<Team::Formation>(static_cast<int>(team.formation) + 1);
      co_return true;
    }
    lineUp(scenario_, team, unit);
    std::rotate(teams_.begin(), teams_.begin() + static_cast<std::ptrdiff_t>(turn.team),
                teams_.begin() + static_cast<std::ptrdiff_t>(turn.team) + 1);
    co_return turn.team > 0 || turn.place > 0;
  }

  proofs::Facts facts_;
  const Scenario& scenario_;
  Company company_;
  std::vector<Team> teams_;
  std::vector<int> notBefore_;  ///< By moment.
  int leastLastTick_ = 0;
  std::set<int> triedAlone_;
  bool hopeless_ = false;  ///< A unit has no path even by itself,
  bool refuted_ = false;   ///< and that is proved.

  // Of the units that have their paths in this round.
  std::vector<std::optional<int>> moments_;
  int lastTick_ = 0;
};

}  // namespace

Pausable<bool> plan(tactical::Context& context, std::span<const int> rules, std::optional<Plan>& plan) {
  SweepPlanner planner(context, rules);
  co_return co_await planner.run(plan);
}

}  // namespace pincer::sweeps
