// Propagate, then repair; when that is not enough, split the sets where the repair is stuck and try each
// half. The halves cover everything, so running out of them is a proof. Rounds of doubling length keep an
// unlucky early choice from using up the budget.
#include "planner/tactical/search.hpp"

#include "planner/tactical/conflicts.hpp"
#include "planner/tactical/tidy.hpp"

namespace pincer::tactical {
namespace {

/// Cuts a timing's ticks, or one layer's cells, in two.
struct Split {
  int timing = kStartOfPlan;  ///< kStartOfPlan when it cuts cells.
  int unit = 0;
  int layer = 0;
  bool byColumn = false;
  int cut = 0;  ///< The last tick, column or row of the lower half.
  bool lower = true;
};

class Search {
 public:
  Search(const Problem& problem, Propagator& propagator)
      : problem_(problem),
        propagator_(propagator),
        root_(propagator.checkpoint()),
        repair_(problem, propagator),
        half_(problem.world.layout(), 1) {}

  std::optional<Plan> run() {
    for (round_ = 0;; ++round_) {
      const Outcome outcome = dive();
      if (outcome == Outcome::Refuted) return std::nullopt;
      if (outcome == Outcome::Solved) return finish();
      propagator_.restore(root_);
      repair_.forgetPaths(random_);
    }
  }

 private:
  enum class Outcome : std::uint8_t { Solved, Refuted, Paused };

  Outcome dive() {
    const Budget& budget = problem_.world.budget();
    std::vector<std::pair<Propagator::Checkpoint, Split>> untried;
    std::int64_t redraws = std::int64_t{2} * problem_.units() << std::min(round_, 30);
    std::int64_t pauseAt = Budget::kUnlimited;
    for (bool alive = true;; alive = propagator_.run()) {
      if (budget.spent() > pauseAt) return Outcome::Paused;
      std::optional<Split> split = alive ? openTiming() : std::nullopt;
      if (alive && !split) {
        const std::int64_t before = budget.spent();
        if (repair_.run(redraws)) return Outcome::Solved;
        // Splitting gets as much work as the round's first, long repair had.
        if (std::exchange(redraws, 0) > 0) {
          pauseAt = budget.spent() + std::max(budget.spent() - before, kLeastRound << std::min(round_, 30));
        }
        split = splitAt(repair_.blame());
      }
      if (split) {
        untried.emplace_back(propagator_.checkpoint(), *split);
        narrowed_ |= !problem_.timings[split->timing].scheduled;
      } else if (untried.empty()) {
        return Outcome::Refuted;
      } else {
        propagator_.restore(untried.back().first);
        split = untried.back().second;
        split->lower = !split->lower;
        untried.pop_back();
      }
      apply(*split);
    }
  }

  /// The first round makes every story happen as early as it can. Later ones vary that.
  std::optional<Split> openTiming() {
    const Schedule& schedule = propagator_.schedule();
    std::optional<int> first;
    for (int timing = 0; timing < std::ssize(problem_.timings); ++timing) {
      if (!problem_.timings[timing].scheduled || schedule.decided(timing)) continue;
      if (!first || schedule.earliest(timing) < schedule.earliest(*first)) first = timing;
    }
    if (!first) return std::nullopt;
    return splitTiming(*first, round_ == 0 || random_.below(3) > 0);
  }

  [[nodiscard]] Split splitTiming(int timing, bool lower) const {
    const Schedule& schedule = propagator_.schedule();
    return {
        .timing = timing, .cut = (schedule.earliest(timing) + schedule.latest(timing)) / 2, .lower = lower};
  }

  /// None when everything about the conflict is forced, which refutes this branch.
  std::optional<Split> splitAt(const Conflict& conflict) {
    const bool collision = conflict.hold == Conflict::kCollision;
    const int timing = collision ? kStartOfPlan : problem_.holds[conflict.hold].timing;
    if (!propagator_.schedule().decided(timing)) return splitTiming(timing, random_.below(2) == 0);
    const std::vector<Path>& paths = repair_.paths();
    const bool inPassing =
        collision && paths[conflict.unit][conflict.tick] != paths[conflict.partner][conflict.tick];
    std::optional<Split> best;
    int widest = 0;
    for (const int unit : {conflict.unit, conflict.partner}) {
      for (int tick = conflict.tick - (inPassing ? 1 : 0); tick <= conflict.tick && unit != kNobody; ++tick) {
        const int layer = problem_.actors[unit].beats->layerAt[tick];
        const Box box = propagator_.track(unit).bounded(layer).box;
        const Cell size = box.high - box.low;
        if (std::max(size.x, size.y) <= widest) continue;
        widest = std::max(size.x, size.y);
        const bool byColumn = size.x > size.y;
        const int cut = (byColumn ? box.low.x + box.high.x : box.low.y + box.high.y) / 2;
        best = {kStartOfPlan, unit, layer,
                byColumn,     cut,  (byColumn ? paths[unit][tick].x : paths[unit][tick].y) <= cut};
      }
    }
    return best;
  }

  void apply(const Split& split) {
    const int first = split.lower ? 0 : split.cut + 1;
    const int last = split.lower ? split.cut : std::numeric_limits<int>::max();
    if (split.timing != kStartOfPlan) return propagator_.schedule().keepBetween(split.timing, first, last);
    const Layout& layout = problem_.world.layout();
    layout.clear(half_[0]);
    for (int y = 0; y < layout.height; ++y) {
      if (split.byColumn) layout.add(half_[0], Span{y, first, last});
      if (!split.byColumn && y >= first && y <= last) layout.add(half_[0], Span{y, 0, layout.width});
    }
    propagator_.track(split.unit).keepOnly(split.layer, half_[0]);
  }

  Plan finish() {
    // A path drawn against fewer others, and still free of conflict, is already as good as it can be.
    const bool settled =
        repair_.drawnInOneGo() && !narrowed_ && std::ranges::none_of(problem_.timings, &Timing::scheduled);
    problem_.world.budget().waiveAllowance();
    try {
      if (!settled) tidy(problem_, propagator_, root_, repair_);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the paths are a plan all the same.
    }
    Plan plan{problem_.lastTick, repair_.paths(), {}};
    const int moments = static_cast<int>(problem_.world.scenario().moments.size());
    const std::optional<Schedule> schedule = moments > 0 ? scheduleFor(problem_, plan.paths) : std::nullopt;
    for (int moment = 0; moment < moments && schedule; ++moment) {
      plan.moments.push_back(schedule->earliest(1 + moment));
    }
    return plan;
  }

  static constexpr std::int64_t kLeastRound = 500'000;

  const Problem& problem_;
  Propagator& propagator_;
  Propagator::Checkpoint root_;
  Repair repair_;
  Random random_{1};
  CellSets half_;
  int round_ = 0;
  bool narrowed_ = false;  ///< A split has kept some path from being the best.
};

}  // namespace

std::optional<Plan> search(const Problem& problem) {
  Propagator propagator(problem);
  if (!propagator.run()) return std::nullopt;
  return Search(problem, propagator).run();
}

}  // namespace pincer::tactical
