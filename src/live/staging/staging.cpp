#include "live/staging/staging.hpp"

#include <utility>

#include "live/staging/residual_rules.hpp"
#include "scenario/changing_map.hpp"
#include "scenario/limits.hpp"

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
/// For the first plan, which is made before the clock starts.
constexpr std::int64_t kOpeningWork = 500'000'000;
/// The most of its savings that a repair spends in one tick: about half a frame.
constexpr std::int64_t kMostInATick = 8'000'000;
/// Where guards come round, to stand still for a repair is to be seen, which is worse than a slow tick.
constexpr std::int64_t kMostInARestlessTick = 100'000'000;
/// The planner's work that counts as one expansion of A*.
constexpr std::int64_t kWorkPerExpansion = 100;
/// With more idle walkers than this, the first plan leaves them to be pushed.
constexpr int kMostExtras = 64;
/// In units of time. Repairs for one moving unit that follow closer than this make one event.
constexpr int kQuietTime = 3;
constexpr int kMostDoublings = 3;
/// In units of time. A restless run that outlasts its plan is planned on by this much at a time.
constexpr int kExtension = 8;

std::int64_t allowanceAfter(std::int64_t firstPlan) {
  return std::clamp(firstPlan * kTimesTheFirstPlan, kLeastAllowance, kMostAllowance);
}

bool hasMembers(const Board& board) {
  for (int unit = 0; unit < board.units(); ++unit) {
    if (board.role(unit) == Role::Planned) return true;
  }
  return false;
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
  if (board.tick() == 0) begin(board);
  save(turn, turn.work);
  ledger_.observe(board, board.tick(), posesOn(board, ledger_.restless()), script_->aims);
  for (int rule = 0; rule < std::ssize(scenario.rules); ++rule) {
    if (!ledger_.broken(rule)) continue;
    // Who sees whom is news even if the loss was foreseen.
    const std::optional<Offence>& offence = ledger_.offence(rule);
    const bool sighting = offence && offence->kind != Offence::Kind::Position && !sighted_[rule];
    if (reported_[rule] && !sighting) continue;
    reported_[rule] = sighted_[rule] = true;
    turn.tell(staging::breachEvent(board, scenario.rules[rule], offence));
  }
}

void Staging::begin(const Board& board) {
  const Scenario& scenario = board.scenario();
  ledger_ = staging::Ledger(scenario);
  lookout_ = staging::Lookout(scenario);
  reported_.resize(scenario.rules.size());
  sighted_.resize(scenario.rules.size());
  extras_.resize(board.units());
  hadMembers_ = hasMembers(board);
  lastTick_ = 1;
  auto setting = std::make_shared<Scenario>(scenario);
  setting->orders.clear();
  setting_ = std::move(setting);
  prepare(board);
  Script script{.aims = {std::vector(scenario.rules.size(), true),
                         std::vector(scenario.moments.size(), scenario.lastTick == 0 ? 0 : kNoTick)}};
  if (firstPlan_ && firstPlan_->status == Status::Solved) {
    // A moment at tick 0 may end a rule or set off an order at once.
    script.aims.moments = firstPlan_->plan.moments;
    const bool keepsAll = std::ranges::all_of(firstPlan_->report.rules, &RuleVerdict::held);
    if (endsTheRun(board) && keepsAll) lastTick_ = std::min(1, firstPlan_->plan.lastTick);
  }
  script_ = std::make_shared<Script>(std::move(script));
}

void Staging::think(Turn& turn, const staging::CourseOf& courseOf) {
  if (!script_) return;
  lookout_.listen(turn, courseOf);
  if (turn.board.tick() == 1) {
    open(turn);
  } else {
    // Chases come later in the tick, and could take all of the rest.
    save(turn, turn.work / 2);
    watch(turn);
  }
  lookout_.followRoutes(turn.board);
}

/// Until the first order, the scene is just what the planner takes it for. Makes that plan if it will be of
/// use.
void Staging::prepare(const Board& board) {
  const Scenario& scenario = board.scenario();
  int walkers = 0;
  for (int unit = 0; unit < board.units(); ++unit) walkers += board.role(unit) == Role::Walker ? 1 : 0;
  const auto given = [&](const Order& order) {
    return !order.after && order.deed != Deed::Navigate && order.tick(scenario.rate) <= 1;
  };
  if (walkers > kMostExtras || std::ranges::any_of(scenario.orders, given)) {
    firstPlan_.reset();
    allowance_ = kMostAllowance;
  } else if (!firstPlan_) {
    PlanJob job(scenario, {.work = kOpeningWork});
    job.advance(Budget::kUnlimited);
    allowance_ = allowanceAfter(job.spent());
    firstPlan_ = std::make_shared<Answer>(std::move(job).answer());
  }
}

void Staging::open(Turn& turn) {
  obstacles_ = lookout_.obstacles(turn.board);
  // Orders for this tick may have come since.
  prepare(turn.board);
  const auto disturbs = [&](int order) { return turn.board.scenario().orders[order].deed != Deed::Navigate; };
  if (std::ranges::any_of(turn.orders, disturbs)) firstPlan_.reset();
  credit_ = 2 * allowance_;
  if (!openAsPlanned(turn)) replan(turn, Need::Opening, {});
  // The first step may already meet a walker.
  if (!pending_) watch(turn);
}

bool Staging::openAsPlanned(Turn& turn) {
  const Board& board = turn.board;
  const Scenario& scenario = board.scenario();
  const std::shared_ptr<const Answer> planned = std::exchange(firstPlan_, nullptr);
  if (!planned || planned->status != Status::Solved) return false;

  const Answer& answer = *planned;
  staging::RepairedPlan first{
      .losses = std::vector(scenario.rules.size(), answer.keepsMost ? Loss::Proved : Loss::Undecided),
      .orphans = std::vector<bool>(scenario.rules.size())};
  first.script.lastTick = answer.plan.lastTick;
  first.script.aims.moments = answer.plan.moments;
  for (const RuleVerdict& verdict : answer.report.rules) first.script.aims.kept.push_back(verdict.held);
  std::vector<bool> extras(board.units());
  for (int unit = 0; unit < board.units(); ++unit) {
    Trajectory trajectory{unit, 0, answer.plan.paths[unit]};
    trajectory.trim();
    extras[unit] = board.role(unit) == Role::Walker && trajectory.last() > 0;
    if (board.role(unit) == Role::Routed) {
      first.outlook.trajectories.push_back(std::move(trajectory));
    } else if (board.role(unit) == Role::Planned || extras[unit]) {
      first.script.trajectories.push_back(std::move(trajectory));
    }
  }
  // The plan's paths have no facings, and say nothing of how a loop goes on.
  if (ledger_.restless()) first.outlook = forecast(turn, first.script.aims);
  const staging::Rehearsal rehearsal = staging::rehearse(board, ledger_, first.script, first.outlook);
  adopt(turn, std::move(first), rehearsal, {});
  extras_ = std::move(extras);
  return true;
}

void Staging::readOrders(const Turn& turn, News& news) {
  const Board& board = turn.board;
  for (const int index : turn.orders) {
    const Order& order = board.scenario().orders[index];
    if (order.deed == Deed::Navigate) continue;
    for (const int unit : order.subjects) {
      extras_[unit] = false;
      if (order.after && board.scenario().units[unit].scripted && !news.cause) {
        news.cause = {.kind = Cause::Kind::Moved, .other = unit, .cell = board.cell(unit)};
      }
    }
    if (!order.changesMap()) continue;
    // To sight and to walking distances, any change may be a help or a harm.
    const bool groundCounts = std::ranges::any_of(board.scenario().rules, dependOnGround, &Rule::conditions);
    changed_ |= groundCounts;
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
      if (!news.cause && groundCounts) {
        news.cause = {.kind = order.deed == Deed::Open ? Cause::Kind::Opened : Cause::Kind::Cleared,
                      .door = order.deed == Deed::Open ? doorOf(board.scenario(), order) : -1,
                      .cell = {order.place->spans[0].first, order.place->spans[0].y}};
      }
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
  if (tick > 1) readOrders(turn, news);
  if (pending_ && pending_->halts()) return news;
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
        (trajectory.facings.empty() ||
         board.facing(trajectory.unit) == trajectory.facingAt(board, tick - 1)) &&
        (!free || lookout_.nextCell(turn, trajectory.unit) == trajectory.at(tick))) {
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

/// Cues that no plan had, and the end of the plan.
void Staging::noteTime(const Board& board, News& news) {
  const auto note = [&](Cause::Kind kind) {
    if (!news.cause || news.cause->kind == Cause::Kind::Scene) news.cause = {.kind = kind};
  };
  if (std::exchange(windfalls_, ledger_.windfalls()) != ledger_.windfalls()) {
    note(Cause::Kind::Cue);
    changed_ = true;
    retryAt_ = retries_ = 0;
  }
  if (ledger_.restless() && !board.scenario().lastTick && board.tick() > lastTick_) {
    note(Cause::Kind::GoesOn);
    lookout_.expectToLast(std::min(board.tick() + kExtension * board.scenario().rate, limits::kLastTick));
  }
}

Outlook Staging::forecast(const Turn& turn, const staging::Aims& aims) const {
  std::vector<int> moments = aims.moments;
  for (int moment = 0; moment < std::ssize(moments); ++moment) {
    if (ledger_.begun(moment) != kNoTick || moments[moment] < ledger_.tick()) {
      moments[moment] = ledger_.begun(moment);
    }
  }
  return lookout_.forecast(turn, moments);
}

void Staging::watch(Turn& turn) {
  const Board& board = turn.board;
  News news = gatherNews(turn);
  if (pending_ && pending_->halts()) return goOnRepairing(turn);
  noteTime(board, news);
  if (news.cause && !damage_) {
    outlook_ = std::make_shared<Outlook>(forecast(turn, script_->aims));
    damage_ = staging::hindranceTo(board, *script_, *outlook_);
  }
  if (news.cause && !damage_) {
    const staging::Rehearsal rehearsal = staging::rehearse(board, ledger_, *script_, *outlook_);
    lastTick_ = rehearsal.lastTick;
    for (int rule = 0; rule < std::ssize(reported_); ++rule) {
      if (!reported_[rule] && !rehearsal.held[rule]) damage_ = news.cause;
    }
  }
  if (damage_) return replan(turn, Need::Repair, *std::exchange(damage_, std::nullopt));
  if (pending_) return goOnRepairing(turn);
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

void Staging::beginRepair(const Turn& turn, Need need, const Cause& cause, int standsUntil) {
  pending_ = {std::make_shared<staging::RepairJob>(setting_, turn, ledger_, script_->aims, lookout_,
                                                   allowance_, standsUntil),
              need, cause, 0, standsUntil > 0};
  changed_ = false;
}

void Staging::replan(Turn& turn, Need need, const Cause& cause) {
  beginRepair(turn, need, cause, 0);
  goOnRepairing(turn);
  if (pending_ && pending_->halts()) tellOfPlannedUnits(turn, staging::delayEvent(cause));
}

void Staging::goOnRepairing(Turn& turn) {
  const Board& board = turn.board;
  const std::int64_t most = std::max(ledger_.restless() ? kMostInARestlessTick : kMostInATick,
                                     kWorkPerExpansion * board.scenario().budget.value_or(0));
  const std::int64_t before = pending_->granted;
  pending_->granted += std::clamp<std::int64_t>(credit_, 0, most);
  repairWork_ -= pending_->job->spent();
  const staging::RepairedPlan* result = pending_->job->resultWithin(pending_->granted);
  repairWork_ += pending_->job->spent();
  credit_ -= (result != nullptr ? pending_->job->spent() : pending_->granted) - before;
  // Room to spare is of no use unless it comes at once.
  if (result == nullptr && pending_->need == Need::Margin) pending_.reset();
  if (result == nullptr) return;

  const Pending pending = *std::exchange(pending_, std::nullopt);
  const int late = board.tick() - pending.job->board().tick();
  if (pending.need == Need::Opening) {
    allowance_ = allowanceAfter(pending.job->spent());
    credit_ = 2 * allowance_;
  }
  retries_ = pending.need == Need::Retry ? std::min(retries_ + 1, kMostDoublings) : 0;
  retryAt_ = board.tick() + (board.scenario().rate << retries_);
  staging::RepairedPlan repair = *result;
  if (late == 0 || catchUp(turn, pending, repair)) return weigh(turn, pending, std::move(repair));
  changed_ = true;
  if (pending.halts()) beginRepair(turn, pending.need, pending.cause, board.tick() + 2 * late);
}

/// Fits a repair that began at an earlier tick to this one. Returns whether it is still of use.
bool Staging::catchUp(const Turn& turn, const Pending& pending, staging::RepairedPlan& repair) {
  const Board& board = turn.board;
  const int rate = board.scenario().rate;
  // By whole units of time, so that the steps fall on beats.
  const int from = std::max(pending.job->board().tick(), repair.outlook.standsUntil + 1);
  staging::delay(repair.script, from, (std::max(0, board.tick() - from) + rate - 1) / rate * rate);
  repair.outlook = forecast(turn, repair.script.aims);
  obstacles_ = lookout_.obstacles(board);
  if (changed_) std::ranges::fill(repair.losses, Loss::Undecided);
  const std::vector<bool> held = staging::rehearse(board, ledger_, repair.script, repair.outlook).held;
  bool whole = !staging::hindranceTo(board, repair.script, repair.outlook);
  for (int rule = 0; rule < std::ssize(held); ++rule) {
    whole &= held[rule] || !repair.script.aims.kept[rule] || ledger_.broken(rule);
  }
  return whole || pending.foresighted;
}

/// Adopts the repair, unless the plan that is running does better.
void Staging::weigh(const Turn& turn, const Pending& pending, staging::RepairedPlan repair) {
  const Board& board = turn.board;
  const Scenario& scenario = board.scenario();
  const Need need = pending.need;
  const Cause& cause = pending.cause;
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
void Staging::tellOfPlannedUnits(const Turn& turn, Event event) {
  int member = 0;
  while (member < turn.board.units() && turn.board.role(member) != Role::Planned) ++member;
  if (member == turn.board.units()) return;
  if (event.unit == kNobody) event.unit = member;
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
  ledger_.observe(turn.board, ledger_.tick(), posesOn(turn.board, ledger_.restless()), script_->aims);
}

/// Repairs are seldom but should be quick, so their work is saved up from the ticks' budgets.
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

void Staging::move(Turn& turn) {
  const Board& board = turn.board;
  const int tick = board.tick();
  if (!script_ || (pending_ && pending_->halts())) return;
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
    const int other = board.occupant(vertex);
    // An escort that steps up behind its leader must not push it aside.
    if (const auto course = escorts().courseOf(other); !course.empty()) turn.traffic.intend(other, course[0]);
    turn.traffic.step(unit, vertex);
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
  return board.tick() < lastTick_ || damage_ || pending_ || hasHopes() ||
         std::ranges::any_of(script_->trajectories, astray) ||
         (outlook_ && std::ranges::any_of(outlook_->trajectories, surprises));
}

bool Staging::endsTheRun(const Board& board) const {
  return ledger_.restless() && !board.scenario().lastTick && (!hadMembers_ || hasMembers(board));
}

bool Staging::arrived(const Board& board, int unit) const {
  if (board.role(unit) != Role::Planned || (pending_ && pending_->halts())) return false;
  const auto own = std::ranges::find(script_->trajectories, unit, &Trajectory::unit);
  return own != script_->trajectories.end() && board.tick() >= own->last() &&
         follows(board, *own, board.tick()) && !failures(board)[unit];
}

/// By unit: it is a subject of a required rule that is lost.
std::vector<bool> Staging::failures(const Board& board) const {
  std::vector<bool> failed(board.units());
  for (std::size_t rule = 0; rule < reported_.size(); ++rule) {
    const Rule& source = board.scenario().rules[rule];
    for (const int unit : source.subjects) failed[unit] = failed[unit] || (reported_[rule] && !source.weight);
  }
  return failed;
}

void Staging::describe(const Board& board, Overlay& overlay) const {
  if (!script_) return;
  const std::vector<bool> failed = failures(board);
  const int tick = board.tick();
  for (const Trajectory& trajectory : script_->trajectories) {
    if (board.role(trajectory.unit) != Role::Planned && !extras_[trajectory.unit]) continue;
    Activity& activity = overlay.activities[trajectory.unit];
    if (!follows(board, trajectory, tick) || (pending_ && pending_->halts())) {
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
