#include "live/staging/staging.hpp"

#include <utility>

#include "live/staging/residual_rules.hpp"

namespace pincer::live {
namespace {

using staging::Cause;
using staging::kNoTick;
using staging::Loss;
using staging::Obstacle;
using staging::Outlook;
using staging::Script;
using staging::Trajectory;

/// A repair gets a few times what the first plan took, within these bounds.
constexpr std::int64_t kLeastAllowance = 100'000'000;
constexpr std::int64_t kMostAllowance = 1'000'000'000;
constexpr std::int64_t kTimesTheFirstPlan = 4;
/// With less than this saved, a repair waits.
constexpr std::int64_t kLeastCredit = 10'000'000;
/// The planner's work that counts as one expansion of A*.
constexpr std::int64_t kWorkPerExpansion = 100;
/// With more idle walkers than this, the first plan leaves them to be pushed.
constexpr int kMostExtras = 64;
/// In units of time. Repairs for one moving unit that follow closer than this make one event.
constexpr int kQuietTime = 3;
constexpr int kMostDoublings = 3;

std::vector<Cell> cellsOf(const Board& board) {
  std::vector<Cell> cells(board.units());
  for (int unit = 0; unit < board.units(); ++unit) cells[unit] = board.cell(unit);
  return cells;
}

/// The number of required rules, and then the weight of optional ones.
std::pair<int, std::int64_t> scoreOf(const Scenario& scenario, const std::vector<bool>& held) {
  std::pair<int, std::int64_t> score;
  for (std::size_t rule = 0; rule < held.size(); ++rule) {
    if (!held[rule]) continue;
    score.first += scenario.rules[rule].weight ? 0 : 1;
    score.second += scenario.rules[rule].weight.value_or(0);
  }
  return score;
}

}  // namespace

void Staging::review(Turn& turn) {
  const Board& board = turn.board;
  const Scenario& scenario = board.scenario();
  if (scenario.rules.empty()) return;
  if (board.tick() == 0) {
    ledger_ = staging::Ledger(scenario);
    lookout_ = staging::Lookout(scenario);
    reported_.resize(scenario.rules.size());
    extras_.resize(board.units());
    lastTick_ = 1;
    script_ = std::make_shared<Script>(
        Script{.aims = {std::vector(scenario.rules.size(), true),
                        std::vector(scenario.moments.size(), scenario.lastTick == 0 ? 0 : kNoTick)}});
  }
  save(turn, turn.work);
  ledger_.observe(scenario, board.tick(), cellsOf(board), script_->aims);
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    if (!ledger_.broken(rule) || reported_[rule]) continue;
    reported_[rule] = true;
    turn.tell(staging::breachEvent(board, scenario.rules[rule], ledger_.offender(rule)));
  }
}

void Staging::move(Turn& turn) {
  if (!script_) return;
  if (turn.board.tick() == 1) {
    open(turn);
  } else {
    // Chases come later in the tick, and could take all of the rest.
    save(turn, turn.work / 2);
    watch(turn);
  }
  lookout_.followRoutes(turn.board);
  walk(turn);
}

void Staging::open(Turn& turn) {
  obstacles_ = lookout_.obstacles(turn.board);
  if (!openAsPlanned(turn)) {
    allowance_ = kMostAllowance;
    replan(turn, Need::Opening, {});
  }
  allowance_ = std::clamp(-credit_ * kTimesTheFirstPlan, kLeastAllowance, kMostAllowance);
  credit_ = 2 * allowance_;
  // The first step may already meet a walker.
  watch(turn);
}

/// Until the first order, the scene is just what the planner takes it for.
bool Staging::openAsPlanned(Turn& turn) {
  const Board& board = turn.board;
  const Scenario& scenario = board.scenario();
  int walkers = 0;
  for (int unit = 0; unit < board.units(); ++unit) walkers += board.role(unit) == Role::Walker ? 1 : 0;
  const auto given = [&](const Order& order) {
    return order.deed != Deed::Navigate && order.tick(scenario.rate) <= board.tick();
  };
  if (walkers > kMostExtras || std::ranges::any_of(scenario.orders, given)) return false;
  std::int64_t spent = 0;
  Answer answer = staging::planCounting(scenario, kDefaultWork, spent);
  credit_ -= spent;
  if (answer.status != Status::Solved) return false;

  staging::RepairedPlan first{
      .losses = std::vector(scenario.rules.size(), answer.keepsMost ? Loss::Proved : Loss::Undecided),
      .orphans = std::vector<bool>(scenario.rules.size())};
  first.script.lastTick = answer.plan.lastTick;
  first.script.aims.moments = answer.plan.moments;
  for (const RuleVerdict& verdict : answer.report.rules) first.script.aims.kept.push_back(verdict.held);
  std::vector<bool> extras(board.units());
  for (int unit = 0; unit < board.units(); ++unit) {
    Trajectory trajectory{unit, 0, std::move(answer.plan.paths[unit])};
    trajectory.trim();
    extras[unit] = board.role(unit) == Role::Walker && trajectory.last() > 0;
    if (board.role(unit) == Role::Routed) {
      first.outlook.trajectories.push_back(std::move(trajectory));
    } else if (board.role(unit) == Role::Planned || extras[unit]) {
      first.script.trajectories.push_back(std::move(trajectory));
    }
  }
  const staging::Rehearsal rehearsal = staging::rehearse(board, ledger_, first.script, first.outlook);
  adopt(turn, std::move(first), rehearsal, {});
  extras_ = std::move(extras);
  return true;
}

void Staging::readOrders(const Board& board, News& news) {
  const Scenario& scenario = board.scenario();
  for (const Order& order : scenario.orders) {
    if (order.deed == Deed::Navigate || order.tick(scenario.rate) != board.tick()) continue;
    for (const int unit : order.subjects) extras_[unit] = false;
    if (!order.changesMap()) continue;
    // Should only a route be hit, the cause is the order all the same.
    const Cell cell = order.place->points[0];
    if (order.deed == Deed::Close) {
      news.cause = {.kind = Cause::Kind::Door,
                    .door = board.graph().doorAt(board.graph().vertexOf(cell)),
                    .cell = cell};
    } else if (order.deed == Deed::Wall) {
      news.cause = {.kind = Cause::Kind::Wall,
                    .cell = {order.place->spans[0].first, order.place->spans[0].y}};
    } else {
      if (!news.cause) news.cause.emplace();
      lookout_.forgive();
      changed_ = true;
      retryAt_ = retries_ = 0;
    }
  }
}

Staging::News Staging::gatherNews(const Turn& turn) {
  const Board& board = turn.board;
  const int tick = board.tick();
  News news;
  if (tick > 1) readOrders(board, news);
  const auto note = [&](Cause::Kind kind, int unit) {
    if (news.cause && news.cause->kind != Cause::Kind::Scene) return;
    news.cause = {.kind = kind, .other = unit, .cell = board.cell(unit)};
  };
  for (const Trajectory& trajectory : script_->trajectories) {
    if (board.role(trajectory.unit) == Role::Planned) {
      if (!follows(board, trajectory, tick - 1)) note(Cause::Kind::HeldUp, trajectory.unit);
      const int other = board.occupant(board.graph().vertexOf(trajectory.at(tick)));
      if (other == kNobody || extras_[other] || turn.traffic.intention(other) != kNowhere) continue;
      if (board.role(other) != Role::Walker || !board.ready(other)) lookout_.blame(board, other);
    } else if (lookout_.isParty(trajectory.unit) &&
               std::ranges::count(outlook_->trajectories, trajectory.unit, &Trajectory::unit) == 0) {
      note(Cause::Kind::Left, trajectory.unit);
      news.movers.push_back(trajectory.unit);
    }
  }
  for (const Trajectory& trajectory : outlook_->trajectories) {
    const bool free = staging::movesFreely(board, trajectory.unit);
    if (board.cell(trajectory.unit) == trajectory.at(tick - 1) &&
        (!free || staging::Lookout::nextCell(turn, trajectory.unit) == trajectory.at(tick))) {
      continue;
    }
    note(free ? Cause::Kind::Moved : Cause::Kind::HeldUp, trajectory.unit);
    if (free) news.movers.push_back(trajectory.unit);
    // Or else a route that is blocked for good would be expected to go on at every beat.
    const int blocker = board.occupant(board.graph().vertexOf(trajectory.at(tick - 1)));
    if (!free && blocker != kNobody && blocker != trajectory.unit) lookout_.blame(board, blocker);
    changed_ = true;
  }
  const std::vector<Obstacle> before = std::exchange(obstacles_, lookout_.obstacles(board));
  if (before == obstacles_) return news;
  const auto among = [](const std::vector<Obstacle>& all, const Obstacle& one) {
    const auto found = std::ranges::lower_bound(all, one.vertex, {}, &Obstacle::vertex);
    return found != all.end() && *found == one;
  };
  for (const Obstacle& obstacle : obstacles_) {
    if (!among(before, obstacle)) note(Cause::Kind::InTheWay, obstacle.unit);
  }
  for (const Obstacle& obstacle : before) {
    const bool relents = obstacle.until == staging::kForever && !among(obstacles_, obstacle);
    changed_ |= relents || board.vertex(obstacle.unit) != obstacle.vertex;
  }
  if (!news.cause) news.cause.emplace();
  return news;
}

void Staging::watch(Turn& turn) {
  const Board& board = turn.board;
  const News news = gatherNews(turn);
  if (news.cause && !damage_) {
    outlook_ = std::make_shared<Outlook>(lookout_.forecast(turn));
    damage_ = staging::hindranceTo(board, *script_, *outlook_);
  }
  if (news.cause && !damage_) {
    const staging::Rehearsal rehearsal = staging::rehearse(board, ledger_, *script_, *outlook_);
    lastTick_ = rehearsal.lastTick;
    for (int rule = 0; rule < std::ssize(reported_); ++rule) {
      if (!reported_[rule] && !rehearsal.held[rule]) damage_ = news.cause;
    }
  }
  if (damage_) {
    const bool waited = std::exchange(starved_, credit_ < kLeastCredit);
    if (!starved_) return replan(turn, Need::Repair, *std::exchange(damage_, std::nullopt));
    if (!waited) tellOfPlannedUnits(turn, staging::delayEvent(*damage_));
    return;
  }
  // What can wait leaves a whole allowance for what cannot.
  if (credit_ <= allowance_) return;
  for (const int mover : news.movers) {
    if (!staging::cutsItFine(board, ledger_, *script_, *outlook_, mover)) continue;
    return replan(turn, Need::Margin,
                  {.kind = Cause::Kind::Moved, .other = mover, .cell = board.cell(mover)});
  }
  if (hasHopes() && board.tick() >= retryAt_) replan(turn, Need::Retry, {});
}

bool Staging::hasHopes() const {
  return changed_ && std::ranges::count(reported_, true) > 0;
}

void Staging::replan(Turn& turn, Need need, const Cause& cause) {
  const Board& board = turn.board;
  const Scenario& scenario = board.scenario();
  const std::int64_t work = need == Need::Opening ? allowance_ : std::min(allowance_, credit_);
  staging::RepairedPlan repair = staging::repair(turn, ledger_, script_->aims, lookout_, work);
  credit_ -= repair.spent;
  // What stays undecided on part of an allowance is tried again on a whole one.
  changed_ = work < allowance_ && std::ranges::count(repair.losses, Loss::Undecided) > 0;
  retries_ = need == Need::Retry ? std::min(retries_ + 1, kMostDoublings) : 0;
  retryAt_ = board.tick() + (scenario.rate << retries_);
  const staging::Rehearsal rehearsal = staging::rehearse(board, ledger_, repair.script, repair.outlook);
  // On a short budget the planner may do worse than the plan that is running.
  if (need != Need::Opening && !staging::hindranceTo(board, *script_, repair.outlook)) {
    const staging::Rehearsal running = staging::rehearse(board, ledger_, *script_, repair.outlook);
    const auto fresh = scoreOf(scenario, rehearsal.held);
    const auto old = scoreOf(scenario, running.held);
    const bool pointless = need == Need::Retry && fresh == old && repair.script.remnants <= script_->remnants;
    if (fresh < old || pointless) {
      repair.script = *script_;
      std::ranges::fill(repair.losses, Loss::Undecided);
      return adopt(turn, std::move(repair), running, cause);
    }
  }
  if (cause.kind != Cause::Kind::Scene) announce(turn, cause);
  extras_.assign(extras_.size(), false);
  adopt(turn, std::move(repair), rehearsal, cause);
}

void Staging::announce(const Turn& turn, const Cause& cause) {
  const int tick = turn.board.tick();
  const bool goesOn = cause.kind >= Cause::Kind::InTheWay && announced_.kind >= Cause::Kind::InTheWay &&
                      cause.other == announced_.other &&
                      tick - lastRepair_ <= kQuietTime * turn.board.scenario().rate;
  announced_ = cause;
  lastRepair_ = tick;
  if (!goesOn) tellOfPlannedUnits(turn, staging::repairEvent(cause));
}

/// An event that hits no member in particular goes to the first.
void Staging::tellOfPlannedUnits(const Turn& turn, Event event) const {
  const auto isPlanned = [&](const Trajectory& trajectory) {
    return turn.board.role(trajectory.unit) == Role::Planned;
  };
  const auto member = std::ranges::find_if(script_->trajectories, isPlanned);
  if (member == script_->trajectories.end()) return;
  if (event.unit == kNobody) event.unit = member->unit;
  turn.tell(event);
}

void Staging::adopt(const Turn& turn, staging::RepairedPlan repair, const staging::Rehearsal& rehearsal,
                    const Cause& cause) {
  const Scenario& scenario = turn.board.scenario();
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    if (reported_[rule] != rehearsal.held[rule]) continue;
    reported_[rule] = !rehearsal.held[rule];
    turn.tell(rehearsal.held[rule]
                  ? staging::regainEvent(scenario.rules[rule])
                  : staging::lossEvent(scenario.rules[rule], repair.losses[rule],
                                       repair.orphans[rule] ? Cause{Cause::Kind::Moment} : cause));
  }
  repair.script.aims.kept = rehearsal.held;
  lastTick_ = rehearsal.lastTick;
  script_ = std::make_shared<Script>(std::move(repair.script));
  outlook_ = std::make_shared<Outlook>(std::move(repair.outlook));
  // A moment may begin at the tick that the plan starts from.
  ledger_.observe(scenario, ledger_.tick(), cellsOf(turn.board), script_->aims);
}

/// The planner cannot be sliced, so its work is saved up from the ticks' budgets instead.
void Staging::save(Turn& turn, int most) {
  const std::int64_t wanted = (2 * allowance_ - credit_) / kWorkPerExpansion;
  const int taken = static_cast<int>(std::max<std::int64_t>(0, std::min<std::int64_t>(most, wanted)));
  turn.work -= taken;
  credit_ += taken * kWorkPerExpansion;
}

bool Staging::follows(const Board& board, const Trajectory& trajectory, int tick) const {
  return (board.role(trajectory.unit) == Role::Planned || extras_[trajectory.unit]) &&
         board.cell(trajectory.unit) == trajectory.at(tick);
}

void Staging::walk(Turn& turn) {
  const Board& board = turn.board;
  const int tick = board.tick();
  std::vector<std::pair<int, Vertex>> steps;
  for (const Trajectory& trajectory : script_->trajectories) {
    if (!follows(board, trajectory, tick - 1) || (extras_[trajectory.unit] && tick > lastTick_)) {
      extras_[trajectory.unit] = false;
    } else if (trajectory.at(tick) != trajectory.at(tick - 1)) {
      steps.emplace_back(trajectory.unit, board.graph().vertexOf(trajectory.at(tick)));
      turn.traffic.intend(trajectory.unit, steps.back().second);
    } else if (extras_[trajectory.unit]) {
      turn.traffic.hold(trajectory.unit);
    }
  }
  // Empty cells are taken first, so that no walker is pushed into one.
  std::ranges::stable_partition(steps,
                                [&](const auto& step) { return board.occupant(step.second) == kNobody; });
  for (const auto& [unit, vertex] : steps) {
    turn.traffic.step(unit, vertex);
    const int other = board.occupant(vertex);
    if (turn.traffic.moved(unit) || other == kNobody) continue;
    lookout_.blame(board, other);
    if (damage_ || board.role(unit) != Role::Planned || board.role(other) == Role::Planned) continue;
    damage_ = {.kind = Cause::Kind::InTheWay, .unit = unit, .other = other, .cell = board.cell(other)};
  }
}

bool Staging::busy(const Board& board) const {
  if (!script_) return false;
  const auto astray = [&](const Trajectory& trajectory) {
    return board.role(trajectory.unit) == Role::Planned && !follows(board, trajectory, board.tick());
  };
  const auto surprises = [&](const Trajectory& trajectory) {
    return board.cell(trajectory.unit) != trajectory.at(board.tick());
  };
  return board.tick() < lastTick_ || damage_ || hasHopes() ||
         std::ranges::any_of(script_->trajectories, astray) ||
         (outlook_ && std::ranges::any_of(outlook_->trajectories, surprises));
}

void Staging::describe(const Board& board, Overlay& overlay) const {
  if (!script_) return;
  std::vector<bool> failed(board.units());
  for (std::size_t rule = 0; rule < reported_.size(); ++rule) {
    const Rule& source = board.scenario().rules[rule];
    for (const int unit : source.subjects) failed[unit] = failed[unit] || (reported_[rule] && !source.weight);
  }
  const int tick = board.tick();
  for (const Trajectory& trajectory : script_->trajectories) {
    if (board.role(trajectory.unit) != Role::Planned && !extras_[trajectory.unit]) continue;
    Activity& activity = overlay.activities[trajectory.unit];
    if (!follows(board, trajectory, tick)) {
      activity = Activity::Waiting;
    } else if (tick >= trajectory.last()) {
      activity = failed[trajectory.unit] ? Activity::Failed : Activity::Arrived;
    } else {
      const int next = board.nextBeat(trajectory.unit, board.beatsOwed(trajectory.unit));
      activity = trajectory.at(next) == trajectory.at(tick) ? Activity::Waiting : Activity::Moving;
      Path cells(trajectory.cells.begin() + (tick - trajectory.first), trajectory.cells.end());
      cells.erase(std::ranges::unique(cells).begin(), cells.end());
      overlay.marks.push_back({Overlay::Mark::Kind::Goal, trajectory.unit, cells.back()});
      overlay.lines.push_back({Overlay::Line::Kind::Route, trajectory.unit, std::move(cells)});
    }
  }
}

std::vector<int> Staging::moments() const {
  if (!script_) return {};
  std::vector<int> ticks = script_->aims.moments;
  for (int moment = 0; moment < std::ssize(ticks); ++moment) {
    const int begun = ledger_.begun(moment);
    ticks[moment] = begun != kNoTick ? begun : std::max(ticks[moment], ledger_.tick());
  }
  return ticks;
}

}  // namespace pincer::live
