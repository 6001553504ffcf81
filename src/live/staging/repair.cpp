// A greedy pass finds required rules that hold together, and hitting sets over their conflicts find the most,
// as planner/soft_rules.cpp does for optional rules. Remnants of the others, margins and optional rules then
// fill in.
#include "live/staging/repair.hpp"

#include <tuple>
#include <utility>

#include "live/granted_work.hpp"
#include "live/staging/residual_rules.hpp"
#include "planner/cores.hpp"
#include "scenario/parts.hpp"

namespace pincer::live::staging {
namespace {

constexpr std::int64_t kWorkOfCovers = 5'000'000;
/// For each way of leaving room to spare, while a leader walks on.
constexpr std::int64_t kWorkOfAHastyMargin = 500'000;

class Choice {
 public:
  Choice(const Board& board, const Ledger& ledger, const Aims& aims, Residual& residual, Stretches stretches,
         std::int64_t work, Budget& budget)
      : scenario_(board.scenario()),
        ledger_(ledger),
        residual_(residual),
        residualRules_(board, ledger, aims, residual, stretches),
        work_(work),
        budget_(budget),
        losses_(scenario_.rules.size(), Loss::Proved) {
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      if (!residualRules_.of(rule)) continue;
      (scenario_.rules[rule].weight ? softRules_ : required_).push_back(rule);
      losses_[rule] = Loss::Undecided;
    }
    // Those that name a moment come before those that wait for it.
    std::vector<int> depths(scenario_.moments.size());
    const auto depthOf = [&](const Rule& rule) {
      int depth = 0;
      for (const int moment : rule.after) depth = std::max(depth, depths[moment] + 1);
      return depth;
    };
    for (std::size_t pass = 0; pass < depths.size(); ++pass) {
      for (const Rule& rule : scenario_.rules) {
        if (rule.moment) depths[*rule.moment] = std::max(depths[*rule.moment], depthOf(rule));
      }
    }
    // So do those whose moment opens a door or ends a rule, since others may hold only with them.
    std::vector<int> helpful = doorCuesOf(scenario_);
    for (const Rule& rule : scenario_.rules) {
      if (rule.until) helpful.push_back(*rule.until);
    }
    rulesHelp_ = !helpful.empty();
    std::ranges::sort(required_, {}, [&](int rule) {
      const bool helps = std::ranges::count(helpful, scenario_.rules[rule].moment.value_or(-1)) > 0;
      return std::tuple(!helps, !aims.kept[rule], depthOf(scenario_.rules[rule]), rule);
    });
  }

  /// Returns whether there is any plan.
  Pausable<bool> keepMost() {
    required_ = withoutOrphans(required_);
    const std::vector<int> none;
    if (co_await tryToKeep(required_, 2) == Status::Solved) co_return true;
    if (required_.empty()) co_return false;
    if (co_await tryToKeep(none) != Status::Solved) co_return false;
    co_await addAllThatFit();
    const std::size_t greedy = kept_.size();
    if (greedy + 1 < required_.size()) co_await coverConflicts();
    // What did not fit was proved against another set.
    if (kept_.size() > greedy) co_await addAllThatFit();
    co_return true;
  }

  Pausable<> fillIn(bool hasty) {
    std::vector<Rule> rules = partsOf(kept_);
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      if (keeps(rule)) continue;
      const std::vector<std::vector<Rule>> remnants = residualRules_.remnants(rule);
      for (const std::vector<Rule>& ways : remnants) {
        if (co_await addOneOf(ways, rules, work_)) ++remnants_;
      }
    }
    for (int rule = 0; rule < std::ssize(scenario_.rules); ++rule) {
      if (scenario_.rules[rule].weight) continue;
      const std::vector<Rule> ways = residualRules_.margins(rule);
      co_await addOneOf(ways, rules, hasty ? kWorkOfAHastyMargin : work_);
    }
    co_await addSoftRules(rules);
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
      return std::ranges::any_of(part.after, [&](int moment) {
        return script_.aims.moments[moment] == kNoTick && residualRules_.fixedTick(moment) == kNoTick;
      });
    };
    const auto lost = [&](int other) { return std::ranges::count(required_, other) == 0; };
    return std::ranges::any_of(partsOf(rule), waits) ||
           (residualRules_.of(rule) && std::ranges::any_of(partnersOf(rule), lost));
  }

  /// The other rules of its moment, if that is a cue and still to come.
  [[nodiscard]] std::vector<int> partnersOf(int rule) const {
    const std::optional<int> moment = scenario_.rules[rule].moment;
    if (!moment || !ledger_.isCue(*moment) || ledger_.over(*moment)) return {};
    std::vector<int> partners;
    for (int other = 0; other < std::ssize(scenario_.rules); ++other) {
      if (other != rule && scenario_.rules[other].moment == moment) partners.push_back(other);
    }
    return partners;
  }

  /// Those that are kept, and then these and their partners.
  [[nodiscard]] std::vector<int> keptWith(std::span<const int> batch) const {
    std::vector<int> rules = kept_;
    std::vector<bool> listed(scenario_.rules.size());
    for (const int rule : kept_) listed[rule] = true;
    const auto add = [&](int rule) {
      if (!listed[rule] && residualRules_.of(rule)) rules.push_back(rule);
      listed[rule] = true;
    };
    for (const int rule : batch) {
      add(rule);
      std::ranges::for_each(partnersOf(rule), add);
    }
    return withoutOrphans(std::move(rules));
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
      std::vector<bool> listed(scenario_.rules.size());
      for (const int rule : rules) {
        listed[rule] = true;
        if (const std::optional<int> moment = scenario_.rules[rule].moment) named[*moment] = true;
      }
      const auto missing = [&](int moment) {
        return !named[moment] && residualRules_.fixedTick(moment) == kNoTick;
      };
      const auto waits = [&](const Rule& part) { return std::ranges::any_of(part.after, missing); };
      changed = std::erase_if(rules, [&](int rule) {
                  return std::ranges::any_of(partsOf(rule), waits) ||
                         !std::ranges::all_of(partnersOf(rule), [&](int partner) {
                           return static_cast<bool>(listed[partner]);
                         });
                }) > 0;
    }
    return rules;
  }

  /// It gets a share of the work that is left, so that one hard question leaves some for the others.
  Pausable<Residual::Outcome> attempt(std::span<const Rule> rules, int shares = 4,
                                      std::int64_t most = Budget::kUnlimited) {
    if (budget_.spent() >= work_) co_return Residual::Outcome{};
    co_return co_await residual_.plan(rules, residualRules_.fixedTicks(),
                                      std::min(most, (work_ - budget_.spent()) / shares), budget_);
  }

  /// Adds the first of the ways that fits with the rules, and keeps that plan.
  Pausable<bool> addOneOf(const std::vector<Rule>& ways, std::vector<Rule>& rules, std::int64_t most) {
    for (const Rule& way : ways) {
      rules.push_back(way);
      Residual::Outcome outcome = co_await attempt(rules, 4, most);
      if (outcome.status == Status::Solved) {
        script_ = std::move(outcome.script);
        co_return true;
      }
      rules.pop_back();
    }
    co_return false;
  }

  /// Keeps the plan if it is the best so far.
  Pausable<Status> tryToKeep(const std::vector<int>& rules, int shares = 4) {
    const std::vector<Rule> parts = partsOf(rules);
    Residual::Outcome outcome = co_await attempt(parts, shares);
    if (outcome.status == Status::Solved && (rules.size() > kept_.size() || kept_.empty())) {
      kept_ = rules;
      script_ = std::move(outcome.script);
    }
    co_return outcome.status;
  }

  /// A rule that did not fit may do so once a later one has opened a door for it.
  Pausable<> addAllThatFit() {
    for (bool grows = true; grows;) {
      const std::size_t before = kept_.size();
      co_await addGreedily();
      grows = rulesHelp_ && kept_.size() > before && !keepsAll();
    }
  }

  /// A rule counts as lost only if it is proved not to fit with those that are kept.
  Pausable<> addGreedily() {
    std::vector<int> rest = required_;
    std::erase_if(rest, [&](int rule) { return keeps(rule); });
    for (const int rule : rest) losses_[rule] = Loss::Undecided;
    for (std::vector<std::span<const int>> batches{rest}; !batches.empty();) {
      const std::span<const int> batch = batches.back();
      batches.pop_back();
      const std::vector<int> more = keptWith(batch);
      if (more.size() == kept_.size()) continue;
      const bool tried = batch.size() > 1 && batch.size() == rest.size();
      Status status = Status::Unknown;
      if (!tried) status = co_await tryToKeep(more);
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
  Pausable<> coverConflicts() {
    const std::int64_t all = std::exchange(work_, (work_ + budget_.spent()) / 2);
    const std::vector<std::int64_t> weights(scenario_.rules.size(), 1);
    const SubsetTest test = [&](std::vector<int>& some) { return tryToKeep(some = withoutOrphans(some)); };
    std::vector<std::vector<int>> cores;
    while (budget_.spent() < work_) {
      std::optional<std::vector<int>> cover;
      co_await runWithin(budget_, kWorkOfCovers, [&]() -> Pausable<> {
        cover = co_await lightestCover(cores, weights, std::ssize(required_) - std::ssize(kept_), budget_);
      });
      if (!cover) break;
      std::vector<int> rest = required_;
      std::erase_if(rest, [&](int rule) { return std::ranges::count(*cover, rule) > 0; });
      if (co_await test(rest) != Status::Infeasible) break;
      co_await shrink(rest, test);
      cores.push_back(std::move(rest));
    }
    work_ = all;
  }

  Pausable<> addSoftRules(std::vector<Rule>& rules) {
    std::vector<int> softRules = kept_;
    softRules.insert(softRules.end(), softRules_.begin(), softRules_.end());
    softRules = withoutOrphans(std::move(softRules));
    softRules.erase(softRules.begin(), softRules.begin() + std::ssize(kept_));
    const std::size_t required = rules.size();
    std::ranges::copy(partsOf(softRules), std::back_inserter(rules));
    Residual::Outcome outcome;
    if (rules.size() > required) outcome = co_await attempt(rules, 1);
    if (outcome.status == Status::Solved) script_ = std::move(outcome.script);
    // The rehearsal finds out which of them hold.
    for (const int rule : softRules) losses_[rule] = outcome.keepsMost ? Loss::Proved : Loss::Undecided;
  }

  const Scenario& scenario_;
  const Ledger& ledger_;
  Residual& residual_;
  ResidualRules residualRules_;
  std::int64_t work_;
  Budget& budget_;
  std::vector<int> required_;
  std::vector<int> softRules_;
  std::vector<int> kept_;
  std::vector<Loss> losses_;
  Script script_;
  int remnants_ = 0;
  bool rulesHelp_ = false;
};

/// Returns whether there is any plan in the repair's outlook.
Pausable<bool> choose(const Board& board, const Ledger& ledger, const Aims& aims, std::int64_t work,
                      Budget& budget, bool shutIn, RepairedPlan& repair) {
  Residual residual(board, ledger, repair.outlook, shutIn);
  Choice finishing(board, ledger, aims, residual, Stretches::Finish, work, budget);
  if (!co_await finishing.keepMost()) co_return false;
  Choice* best = &finishing;
  std::optional<Choice> restarting;
  bool doubtful = false;
  if (!finishing.keepsAll() && finishing.choices() > 0) {
    restarting.emplace(board, ledger, aims, residual, Stretches::Restart, work, budget);
    const bool planned = co_await restarting->keepMost();
    if (planned && restarting->kept() > finishing.kept()) best = &*restarting;
    // To finish some stretches and restart others has not been tried.
    doubtful = !planned || finishing.choices() > 1 || !finishing.decided() || !restarting->decided();
  }
  co_await best->fillIn(repair.outlook.led);
  best->handOver(repair);
  if (doubtful || !residual.exact()) std::ranges::fill(repair.losses, Loss::Undecided);
  co_return true;
}

bool restsOnGuesses(const Board& board, const Outlook& outlook) {
  const auto wanders = [&](int unit) { return mayWander(board, unit); };
  return outlook.guessed || std::ranges::any_of(outlook.trajectories, wanders, &Trajectory::unit) ||
         std::ranges::any_of(outlook.obstacles, wanders, &Obstacle::unit);
}

/// The first tick of each moment that has begun, and `otherwise` for the rest.
std::vector<int> begunOr(const Scenario& scenario, const Ledger& ledger, int otherwise) {
  std::vector<int> ticks(scenario.moments.size(), otherwise);
  for (int moment = 0; moment < std::ssize(ticks); ++moment) {
    if (ledger.begun(moment) != kNoTick) ticks[moment] = ledger.begun(moment);
  }
  return ticks;
}

}  // namespace

RepairJob::RepairJob(std::shared_ptr<const Scenario> setting, const Turn& turn, Ledger ledger, Aims aims,
                     const Lookout& lookout, std::int64_t work, int standsUntil)
    : setting_(std::move(setting)),
      board_(turn.board),
      ledger_(std::move(ledger)),
      aims_(std::move(aims)),
      outlooks_{lookout.forecast(turn, begunOr(*setting_, ledger_, ledger_.tick())),
                lookout.forecast(turn, begunOr(*setting_, ledger_, kNoTick), true)},
      work_(work) {
  board_.rebind(*setting_);
  for (Outlook& outlook : outlooks_) outlook.standsUntil = standsUntil;
}

const RepairedPlan* RepairJob::resultWithin(std::int64_t granted) {
  return endsWithin(granted, budget_, search_, [this] { return run(); }) ? &result_ : nullptr;
}

Pausable<> RepairJob::run() {
  const std::size_t rules = setting_->rules.size();
  result_.losses.assign(rules, Loss::Undecided);
  result_.orphans.resize(rules);
  // A planned unit that cannot get out of a door is shut in, and one that cannot get out of a route's way
  // holds it up.
  for (int variant = 0; variant < 4; ++variant) {
    const bool shutIn = variant % 2 == 1;
    const bool plannedStand = variant >= 2;
    result_.outlook = outlooks_[plannedStand ? 1 : 0];
    if (!co_await choose(board_, ledger_, aims_, work_, budget_, shutIn, result_)) continue;
    if (plannedStand || restsOnGuesses(board_, result_.outlook)) {
      std::ranges::replace(result_.losses, Loss::Proved, Loss::Expected);
    }
    // What is lost by standing is lost for want of work.
    if (result_.outlook.standsUntil > 0) std::ranges::fill(result_.losses, Loss::Undecided);
    co_return;
  }
  result_.script.aims.kept.assign(rules, false);
  for (int moment = 0; moment < std::ssize(aims_.moments); ++moment) {
    result_.script.aims.moments.push_back(ledger_.begun(moment));
  }
  for (int unit = 0; unit < board_.units(); ++unit) {
    if (board_.role(unit) == Role::Planned) {
      result_.script.trajectories.push_back({unit, ledger_.tick(), {board_.cell(unit)}});
    }
  }
}

}  // namespace pincer::live::staging
