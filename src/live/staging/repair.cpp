// A greedy pass finds required rules that hold together, and hitting sets over their conflicts find the most,
// as planner/soft_rules.cpp does for optional rules. Remnants of the others, margins and optional rules then
// fill in.
#include "live/staging/repair.hpp"

#include <tuple>
#include <utility>

#include "live/staging/residual_rules.hpp"
#include "planner/cores.hpp"

namespace pincer::live::staging {
namespace {

constexpr std::int64_t kWorkOfCovers = 5'000'000;

class Choice {
 public:
  Choice(const Board& board, const Ledger& ledger, const Aims& aims, Residual& residual, Stretches stretches,
         std::int64_t work, std::int64_t& spent)
      : scenario_(board.scenario()),
        residual_(residual),
        residualRules_(board, ledger, aims, residual, stretches),
        work_(work),
        spent_(spent),
        losses_(scenario_.rules.size(), Loss::Proved) {
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      if (!residualRules_.of(rule)) continue;
      (scenario_.rules[rule].weight ? softRules_ : required_).push_back(rule);
      losses_[rule] = Loss::Undecided;
    }
    // Those that name a moment come before those that wait for it.
    std::vector<int> depths(scenario_.moments.size());
    const auto depthOf = [&](const Rule& rule) { return rule.after ? depths[*rule.after] + 1 : 0; };
    for (std::size_t pass = 0; pass < depths.size(); ++pass) {
      for (const Rule& rule : scenario_.rules) {
        if (rule.moment) depths[*rule.moment] = std::max(depths[*rule.moment], depthOf(rule));
      }
    }
    std::ranges::sort(required_, {}, [&](int rule) {
      return std::tuple(!aims.kept[rule], depthOf(scenario_.rules[rule]), rule);
    });
  }

  /// Returns whether there is any plan.
  bool keepMost() {
    required_ = withoutOrphans(required_);
    if (tryToKeep(required_, 2) == Status::Solved) return true;
    if (required_.empty() || tryToKeep({}) != Status::Solved) return false;
    addGreedily();
    const std::size_t greedy = kept_.size();
    if (greedy + 1 < required_.size()) coverConflicts();
    // What did not fit was proved against another set.
    if (kept_.size() > greedy) addGreedily();
    return true;
  }

  void fillIn() {
    std::vector<Rule> rules = partsOf(kept_);
    const auto addOneOf = [&](const std::vector<Rule>& ways) {
      return std::ranges::any_of(ways, [&](const Rule& way) {
        rules.push_back(way);
        Residual::Outcome outcome = attempt(rules);
        if (outcome.status != Status::Solved) {
          rules.pop_back();
          return false;
        }
        script_ = std::move(outcome.script);
        return true;
      });
    };
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      if (keeps(rule)) continue;
      for (const std::vector<Rule>& ways : residualRules_.remnants(rule)) remnants_ += addOneOf(ways) ? 1 : 0;
    }
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      if (!scenario_.rules[rule].weight) addOneOf(residualRules_.margins(rule));
    }
    addSoftRules(std::move(rules));
  }

  [[nodiscard]] std::size_t kept() const { return kept_.size(); }
  [[nodiscard]] bool keepsAll() const { return kept_.size() == required_.size(); }
  [[nodiscard]] int choices() const { return residualRules_.choices(); }

  /// Whether each required rule that it leaves out, other than for want of a moment, is proved not to fit.
  [[nodiscard]] bool decided() const {
    return std::ranges::all_of(required_, [&](int rule) {
      return keeps(rule) || losses_[rule] == Loss::Proved || lacksMoment(rule);
    });
  }

  void handOver(RepairedPlan& repair) {
    repair.script = script_;
    repair.script.remnants = remnants_;
    Aims& aims = repair.script.aims;
    aims.kept.assign(scenario_.rules.size(), false);
    for (const int rule : kept_) aims.kept[rule] = true;
    for (int moment = 0; moment < std::ssize(aims.moments); ++moment) {
      if (residualRules_.fixedTick(moment) != kNoTick) {
        aims.moments[moment] = residualRules_.fixedTick(moment);
      }
    }
    repair.losses = losses_;
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      repair.orphans[rule] = lacksMoment(rule);
      if (repair.orphans[rule]) repair.losses[rule] = decided() ? Loss::Proved : Loss::Undecided;
    }
  }

 private:
  [[nodiscard]] bool keeps(int rule) const { return std::ranges::count(kept_, rule) > 0; }

  [[nodiscard]] bool lacksMoment(int rule) const {
    const auto waits = [&](const Rule& part) {
      return part.after && script_.aims.moments[*part.after] == kNoTick;
    };
    return std::ranges::any_of(partsOf(rule), waits);
  }

  [[nodiscard]] std::span<const Rule> partsOf(int rule) const {
    const auto& parts = residualRules_.of(rule);
    return parts ? std::span<const Rule>(*parts) : std::span<const Rule>();
  }

  [[nodiscard]] std::vector<Rule> partsOf(const std::vector<int>& rules) const {
    std::vector<Rule> parts;
    for (const int rule : rules) std::ranges::copy(partsOf(rule), std::back_inserter(parts));
    return parts;
  }

  [[nodiscard]] std::vector<int> withoutOrphans(std::vector<int> rules) const {
    for (bool changed = true; changed;) {
      std::vector<bool> named(scenario_.moments.size());
      for (const int rule : rules) {
        if (const std::optional<int> moment = scenario_.rules[rule].moment) named[*moment] = true;
      }
      const auto waits = [&](const Rule& part) { return part.after && !named[*part.after]; };
      changed = std::erase_if(rules, [&](int rule) { return std::ranges::any_of(partsOf(rule), waits); }) > 0;
    }
    return rules;
  }

  /// It gets a share of the work that is left, so that one hard question leaves some for the others.
  Residual::Outcome attempt(std::span<const Rule> rules, int shares = 4) {
    if (spent_ >= work_) return {};
    return residual_.plan(rules, (work_ - spent_) / shares, spent_);
  }

  /// Keeps the plan if it is the best so far.
  Status tryToKeep(const std::vector<int>& rules, int shares = 4) {
    Residual::Outcome outcome = attempt(partsOf(rules), shares);
    if (outcome.status == Status::Solved && (rules.size() > kept_.size() || kept_.empty())) {
      kept_ = rules;
      script_ = std::move(outcome.script);
    }
    return outcome.status;
  }

  /// A rule counts as lost only if it is proved not to fit with those that are kept.
  void addGreedily() {
    std::vector<int> rest = required_;
    std::erase_if(rest, [&](int rule) { return keeps(rule); });
    for (const int rule : rest) losses_[rule] = Loss::Undecided;
    for (std::vector<std::span<const int>> batches{rest}; !batches.empty();) {
      const std::span<const int> batch = batches.back();
      batches.pop_back();
      std::vector<int> more = kept_;
      more.insert(more.end(), batch.begin(), batch.end());
      more = withoutOrphans(std::move(more));
      if (more.size() == kept_.size()) continue;
      const bool tried = batch.size() > 1 && batch.size() == rest.size();
      const Status status = tried ? Status::Unknown : tryToKeep(more);
      if (status == Status::Solved) continue;
      if (batch.size() > 1) {
        batches.push_back(batch.subspan(batch.size() / 2));
        batches.push_back(batch.first(batch.size() / 2));
      } else if (status == Status::Infeasible) {
        losses_[batch[0]] = Loss::Proved;
      }
    }
  }

  /// It may take half of the work that is left.
  void coverConflicts() {
    const std::int64_t all = std::exchange(work_, (work_ + spent_) / 2);
    const std::vector<std::int64_t> weights(scenario_.rules.size(), 1);
    std::vector<std::vector<int>> cores;
    while (spent_ < work_) {
      Budget budget;
      std::optional<std::vector<int>> cover;
      runWithin(budget, kWorkOfCovers, [&]() -> Pausable<> {
        cover = co_await lightestCover(cores, weights, std::ssize(required_) - std::ssize(kept_), budget);
      }).get();
      spent_ += budget.spent();
      if (!cover) break;
      std::vector<int> rest = required_;
      std::erase_if(rest, [&](int rule) { return std::ranges::count(*cover, rule) > 0; });
      const SubsetTest test = [&](std::vector<int>& some) -> Pausable<Status> {
        co_return tryToKeep(some = withoutOrphans(some));
      };
      if (test(rest).get() != Status::Infeasible) break;
      shrink(rest, test).get();
      cores.push_back(std::move(rest));
    }
    work_ = all;
  }

  void addSoftRules(std::vector<Rule> rules) {
    std::vector<int> softRules = kept_;
    softRules.insert(softRules.end(), softRules_.begin(), softRules_.end());
    softRules = withoutOrphans(std::move(softRules));
    softRules.erase(softRules.begin(), softRules.begin() + std::ssize(kept_));
    const std::size_t required = rules.size();
    std::ranges::copy(partsOf(softRules), std::back_inserter(rules));
    Residual::Outcome outcome = rules.size() > required ? attempt(rules, 1) : Residual::Outcome{};
    if (outcome.status == Status::Solved) script_ = std::move(outcome.script);
    // The rehearsal finds out which of them hold.
    for (const int rule : softRules) losses_[rule] = outcome.keepsMost ? Loss::Proved : Loss::Undecided;
  }

  const Scenario& scenario_;
  Residual& residual_;
  ResidualRules residualRules_;
  std::int64_t work_;
  std::int64_t& spent_;
  std::vector<int> required_;
  std::vector<int> softRules_;
  std::vector<int> kept_;
  std::vector<Loss> losses_;
  Script script_;
  int remnants_ = 0;
};

/// Returns whether there is any plan in the repair's outlook.
bool choose(const Board& board, const Ledger& ledger, const Aims& aims, std::int64_t work, bool shutIn,
            RepairedPlan& repair) {
  Residual residual(board, ledger, repair.outlook, shutIn);
  Choice finishing(board, ledger, aims, residual, Stretches::Finish, work, repair.spent);
  if (!finishing.keepMost()) return false;
  Choice* best = &finishing;
  std::optional<Choice> restarting;
  bool doubtful = false;
  if (!finishing.keepsAll() && finishing.choices() > 0) {
    restarting.emplace(board, ledger, aims, residual, Stretches::Restart, work, repair.spent);
    const bool planned = restarting->keepMost();
    if (planned && restarting->kept() > finishing.kept()) best = &*restarting;
    // To finish some stretches and restart others has not been tried.
    doubtful = !planned || finishing.choices() > 1 || !finishing.decided() || !restarting->decided();
  }
  best->fillIn();
  best->handOver(repair);
  if (doubtful) std::ranges::fill(repair.losses, Loss::Undecided);
  return true;
}

bool restsOnGuesses(const Board& board, const Outlook& outlook) {
  const auto wanders = [&](int unit) { return mayWander(board, unit); };
  return std::ranges::any_of(outlook.trajectories, wanders, &Trajectory::unit) ||
         std::ranges::any_of(outlook.obstacles, wanders, &Obstacle::unit);
}

}  // namespace

RepairedPlan repair(const Turn& turn, const Ledger& ledger, const Aims& aims, const Lookout& lookout,
                    std::int64_t work) {
  const Board& board = turn.board;
  const std::size_t rules = board.scenario().rules.size();
  RepairedPlan repair{.losses = std::vector(rules, Loss::Undecided), .orphans = std::vector<bool>(rules)};
  // A planned unit that cannot get out of a door is shut in, and one that cannot get out of a route's way
  // holds it up.
  for (const auto& [shutIn, plannedStand] :
       {std::pair(false, false), {true, false}, {false, true}, {true, true}}) {
    repair.outlook = lookout.forecast(turn, plannedStand);
    if (!choose(board, ledger, aims, work, shutIn, repair)) continue;
    if (plannedStand || restsOnGuesses(board, repair.outlook)) {
      std::ranges::replace(repair.losses, Loss::Proved, Loss::Expected);
    }
    return repair;
  }
  repair.script.aims.kept.assign(rules, false);
  for (int moment = 0; moment < std::ssize(aims.moments); ++moment) {
    repair.script.aims.moments.push_back(ledger.begun(moment));
  }
  for (int unit = 0; unit < board.units(); ++unit) {
    if (board.role(unit) == Role::Planned) {
      repair.script.trajectories.push_back({unit, ledger.tick(), {board.cell(unit)}});
    }
  }
  return repair;
}

}  // namespace pincer::live::staging
