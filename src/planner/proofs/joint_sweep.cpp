// One unit, the one with the most room, moves as a set of cells. The others are listed one state at a time.
#include "planner/proofs/joint_sweep.hpp"

#include <algorithm>

#include "planner/proofs/state_table.hpp"
#include "planner/proofs/surroundings.hpp"
#include "scenario/limits.hpp"
#include "scenario/parts.hpp"

namespace pincer::proofs {
namespace {

using tactical::Relation;

/// The places in a state's key. A rest is the beats that a unit has yet to sit out on slow ground. After
/// these comes each listed unit's cell and rest.
enum KeyPart : std::uint8_t { Phase, Stage, SweptRest, FirstListed };

constexpr int kRests = 16;
constexpr int kWorkPerState = 60;

class JointSweep {
 public:
  JointSweep(const Facts& facts, std::vector<int> group, const std::vector<Demand>& demands)
      : facts_(facts),
        layout_(facts.layout),
        movement_(facts.context.movement()),
        surroundings_(facts, group),
        cells_(surroundings_.cells()),
        progress_(facts, demands, facts.isEveryone(group)),
        listed_(std::move(group)),
        swept_(takeRoomiest()),
        key_(FirstListed + listed_.size()),
        now_(layout_, static_cast<int>(key_.size())),
        next_(now_),
        seen_(now_),
        moved_(layout_, movement_.slowest() + 1),
        parts_(layout_, 2) {}

  Pausable<std::optional<int>> run() {
    for (std::size_t at = 0; at < listed_.size(); ++at) {
      key_[FirstListed + at] = codeOf(cells_[listed_[at]], 0);
    }
    // Without a unit to sweep, any one cell stands for the state.
    layout_.add(now_[key_], swept_ == kNobody ? Cell{} : cells_[swept_]);
    const std::optional<int> horizon = facts_.scenario.lastTick;
    for (tick_ = 0; now_.rows() > 0 && tick_ <= horizon.value_or(tick_); ++tick_) {
      if (tick_ > limits::kLastTick) throw Stopped(Stopped::Cause::Size);
      if (!surroundings_.advanceTo(tick_)) break;
      progress_.advanceTo(tick_);
      key_[Phase] = surroundings_.phaseOf(tick_);
      mayEnd_ = horizon ? key_[Phase] == surroundings_.phaseOf(*horizon)
                        : tick_ >= facts_.chronology.tailOf(kStart);
      for (int row = 0; row < now_.rows(); ++row) {
        if (!beginWith(row)) continue;
        while (nextJointStep()) {
          arrive(now_.keyOf(row)[Stage]);
          if (ended_) co_return tick_;
          co_await facts_.budget.pause();
        }
      }
      std::swap(now_, next_);
      next_.clear();
      co_await facts_.budget.pause();
    }
    co_return std::nullopt;
  }

 private:
  int takeRoomiest() {
    if (listed_.empty()) return kNobody;
    const int unit = std::ranges::max(listed_, {}, [&](int each) { return facts_.territories.sizeOf(each); });
    std::erase(listed_, unit);
    return unit;
  }

  [[nodiscard]] int codeOf(Cell cell, int rest) const {
    return (cell.y * layout_.width + cell.x) * kRests + rest;
  }
  [[nodiscard]] Cell cellOf(int code) const {
    return {code / kRests % layout_.width, code / kRests / layout_.width};
  }
  [[nodiscard]] bool hasBeat(int unit) const {
    return unit != kNobody && tick_ > 0 &&
           clockOf(facts_.scenario, facts_.scenario.units[unit]).beatAt(tick_);
  }
  bool without(Word* out, const Word* set, const Word* removed) const {
    return layout_.assign(out, [=](int index) { return load(set + index) & ~load(removed + index); });
  }

  /// Takes a row of the tick before. Returns false if it has nothing new.
  bool beginWith(int row) {
    from_ = now_.keyOf(row);
    Word* before = now_.cellsOf(row);
    before_ = before;
    facts_.budget.spend(kWorkPerState + layout_.words * (4 + movement_.slowest()));
    if (tick_ > surroundings_.settledAt()) {
      Word* seen = seen_[from_];
      if (!without(before, before, seen)) return false;
      layout_.unite(seen, seen, before);
    }
    sweptSteps_ = hasBeat(swept_) && from_[SweptRest] == 0;
    if (sweptSteps_) moveSwept();
    steps_ = surroundings_.steps();
    tried_.assign(1, 0);
    return true;
  }

  /// Sorts the cells that it can stay on or step to by the rest that it then has.
  void moveSwept() {
    Word* all = moved_[movement_.slowest()];
    movement_.spread(all, before_, before_, movement_.passable());
    without(all, all, before_);
    for (int rest = 0; rest < movement_.slowest(); ++rest) {
      without(moved_[rest], all, movement_.slowerThan(rest + 1));
      without(all, all, moved_[rest]);
    }
    layout_.unite(moved_[0], moved_[0], before_);
  }

  [[nodiscard]] bool clear(Step step) const {
    return std::ranges::none_of(
        steps_, [&](const Step& other) { return collide(step.from, step.to, other.from, other.to); });
  }

  /// Lets a listed unit stay (choice 0) or step, if it can.
  bool tryChoice(std::size_t at, int choice) {
    const int code = from_[FirstListed + at];
    const Cell cell = cellOf(code);
    const bool beat = hasBeat(listed_[at]);
    if (choice > 0 && (!beat || code % kRests > 0 || !movement_.canStep(cell, choice - 1))) return false;
    const Cell to = choice == 0 ? cell : cell + kSteps[choice - 1];
    if (!layout_.has(surroundings_.free(), to) || !clear({cell, to})) return false;
    const int rest = choice > 0 ? movement_.beatsOn(to) - 1 : std::max(0, code % kRests - (beat ? 1 : 0));
    key_[FirstListed + at] = codeOf(to, rest);
    cells_[listed_[at]] = to;
    steps_.push_back({cell, to});
    return true;
  }

  /// Goes on to the next steps that the listed units can take together. `tried_` counts each one's choices,
  /// and has one entry more, for the whole.
  bool nextJointStep() {
    while (!tried_.empty()) {
      const std::size_t at = tried_.size() - 1;
      const int choice = tried_.back()++;
      facts_.budget.spend(10 + std::ssize(steps_));
      if (at == listed_.size() && choice == 0) return true;
      if (at == listed_.size() || choice > movement_.directions()) {
        tried_.pop_back();
        if (at > 0) steps_.pop_back();
      } else if (tryChoice(at, choice)) {
        tried_.push_back(0);
      }
    }
    return false;
  }

  /// Whether the swept unit can get to the cell without meeting another unit halfway.
  [[nodiscard]] bool reachable(Cell cell) const {
    bool found = layout_.has(before_, cell);
    forDirections(movement_.exits(cell), [&](int direction) {
      const Cell from = cell + kSteps[direction];
      found = found || (layout_.has(before_, from) && clear({from, cell}));
    });
    return found;
  }

  /// Takes from the swept unit's cells those that the other units' steps rule out.
  void giveWay(Word* set) const {
    layout_.intersect(set, set, surroundings_.free());
    for (const Step& step : steps_) {
      layout_.remove(set, step.to);
      if (!sweptSteps_ || step.from == step.to) continue;
      forOncomingSteps(movement_, step.from, step.to, directionOf(step.to - step.from),
                       [&](Cell from, Cell to, int) {
                         if (layout_.has(before_, from) && layout_.has(set, to) && !reachable(to)) {
                           layout_.remove(set, to);
                         }
                       });
    }
  }

  /// The listed units have taken their steps.
  void arrive(int stage) {
    for (int rest = 0; rest < (sweptSteps_ ? movement_.slowest() : 1); ++rest) {
      key_[SweptRest] = sweptSteps_ ? rest : from_[SweptRest] - (hasBeat(swept_) ? 1 : 0);
      if (!layout_.copy(parts_[0], sweptSteps_ ? moved_[rest] : before_)) continue;
      if (swept_ != kNobody) giveWay(parts_[0]);
      for (Progress::Branch& branch : progress_.branchesFrom(stage)) {
        facts_.budget.spend(kWorkPerState + layout_.words * (3 + std::ssize(branch.required)));
        if (layout_.copy(parts_[1], parts_[0]) && keepAll(branch.required, parts_[1])) splitByGoals(branch);
      }
    }
  }

  /// Writes the cells of the set on which the relation holds. Returns whether there are any.
  bool keep(const Relation& relation, Word* out, const Word* set) const {
    const auto cellOfUnit = [&](int unit) { return unit == kNobody ? Cell{} : cells_[unit]; };
    if (swept_ != kNobody && (relation.subject == swept_ || relation.other == swept_)) {
      const Cell partner = cellOfUnit(relation.partnerOf(swept_));
      return layout_.intersect(out, set, relation.cellsFor(swept_).allowed(partner, tick_));
    }
    return relation.forSubject->holds(cells_[relation.subject], cellOfUnit(relation.other), tick_) &&
           layout_.copy(out, set);
  }

  bool keepAll(const std::vector<const Demand*>& demands, Word* set) const {
    return std::ranges::all_of(demands,
                               [&](const Demand* demand) { return keep(demand->relation, set, set); });
  }

  /// Parts the second of `parts_` by the goals that hold, and notes each part as a state.
  void splitByGoals(Progress::Branch& branch) {
    met_.assign(1, 0);
    for (const int goal : branch.goals) {
      for (int part = static_cast<int>(met_.size()); part > 0; --part) {
        const int fresh = static_cast<int>(met_.size()) + 1;
        parts_.ensure(layout_, fresh + 1);
        facts_.budget.spend(std::int64_t{2} * layout_.words);
        if (!keep(progress_.goal(goal).relation, parts_[fresh], parts_[part])) continue;
        const unsigned with = met_[part - 1] | 1U << goal;
        if (layout_.subset(parts_[part], parts_[fresh])) {
          met_[part - 1] = with;
        } else {
          without(parts_[part], parts_[part], parts_[fresh]);
          met_.push_back(with);
        }
      }
    }
    for (int part = 1; part <= std::ssize(met_); ++part) {
      key_[Stage] = progress_.outcomeOf(branch, met_[part - 1]);
      if (key_[Stage] == Progress::kFailed) continue;
      Word* known = next_[key_];
      layout_.unite(known, known, parts_[part]);
      ended_ |= mayEnd_ && progress_.complete(key_[Stage]) && keepAll(progress_.atTheEnd(), parts_[part]);
    }
  }

  const Facts& facts_;
  const Layout& layout_;
  const MovementClass& movement_;
  Surroundings surroundings_;
  std::vector<Cell>& cells_;
  Progress progress_;
  std::vector<int> listed_;
  int swept_;
  std::vector<int> key_;  ///< Of the state that is being made.
  StateTable now_;
  StateTable next_;
  StateTable seen_;
  int tick_ = 0;
  bool mayEnd_ = false;
  bool ended_ = false;

  // The row that is being followed.
  std::span<const int> from_;
  const Word* before_ = nullptr;
  bool sweptSteps_ = false;
  CellSets moved_;
  std::vector<Step> steps_;
  std::vector<int> tried_;
  CellSets parts_;
  std::vector<unsigned> met_;
};

}  // namespace

std::vector<Demand> demandsOn(const Facts& facts, std::span<const int> group) {
  const auto known = [&](int unit) {
    return unit == kNobody || isFixed(facts.scenario.units[unit]) || std::ranges::binary_search(group, unit);
  };
  std::vector<Demand> demands;
  for (const int rule : facts.rules) {
    const std::vector<int>& subjects = facts.scenario.rules[rule].subjects;
    facts.budget.spend(4 * std::ssize(subjects));
    if (std::ranges::count_if(subjects, known) <= (facts.scenario.rules[rule].pairwise() ? 1 : 0)) continue;
    for (const Relation& relation : facts.context.relations().of(rule)) {
      facts.budget.spend(10);
      // What changes from tick to tick need not repeat with the rest.
      if (relation.steady && known(relation.subject) && known(relation.other)) {
        demands.push_back({relation, rule});
      }
    }
  }
  return demands;
}

Pausable<std::optional<int>> sweepJointly(const Facts& facts, std::vector<int> group,
                                          const std::vector<Demand>& demands) {
  JointSweep sweep(facts, std::move(group), demands);
  co_return co_await sweep.run();
}

}  // namespace pincer::proofs
