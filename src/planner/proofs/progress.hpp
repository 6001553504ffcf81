// How far some units have got with their rules: which moments have begun and how long ago, and which goals
// are met. Ages stop counting once no window cares, so there are only so many stages.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "planner/proofs/demands.hpp"
#include "planner/proofs/facts.hpp"

namespace pincer::proofs {

class Progress {
 public:
  /// The stage before tick 0.
  static constexpr int kOutset = 0;
  static constexpr int kFailed = -1;
  /// It keeps one bit for each.
  static constexpr int kMostGoals = 30;

  /// One way to go on at a tick: some moments begin, and the others do not.
  struct Branch {
    std::vector<const Demand*> required;
    std::vector<int> goals;  ///< The numbers of those that would count now.
    std::vector<std::int64_t> stage;
    std::map<unsigned, int> outcomes;
  };

  /// The demands must outlast it. Unless they are on `everyone`, it leaves out the moments that they do not
  /// depend on, but for the `cues`.
  Progress(const Facts& facts, const std::vector<Demand>& demands, bool everyone, std::span<const int> cues);

  [[nodiscard]] const Demand& goal(int number) const { return *goals_[number]; }
  [[nodiscard]] const std::vector<const Demand*>& atTheEnd() const { return atTheEnd_; }

  /// Has a moment begin within these ticks.
  void confine(int moment, std::int64_t first, std::int64_t last);
  [[nodiscard]] bool follows(int moment) const { return slots_[kFirstMoment + moment] >= 0; }
  /// Whether the doors that the moment opens are sure to be shut for it.
  [[nodiscard]] bool pending(int moment, const Branch& branch) const {
    return follows(moment) &&
           ageOf(kFirstMoment + moment, branch.stage) <= chronology_.lengthOf(kFirstMoment + moment);
  }
  /// The case of the relation that applies, if it can tell. Otherwise the relation itself, which allows more.
  [[nodiscard]] tactical::Relation exact(const tactical::Relation& relation, const Branch& branch,
                                         std::optional<int> facing) const;
  /// How many moments have begun, and how many goals are met.
  [[nodiscard]] int advancement(int stage) const;

  /// Forgets the branches of any other tick.
  void setTick(std::int64_t tick);
  /// From a stage at the tick before.
  std::vector<Branch>& branchesFrom(int stage);
  /// One that only tells which moments have ended in the stage.
  [[nodiscard]] Branch branchAt(int stage) const { return {.stage = *stages_[stage]}; }
  /// `met` has the bit of each of the branch's goals whose relation holds.
  int outcomeOf(Branch& branch, unsigned met);
  /// For a moment that it follows.
  [[nodiscard]] bool begins(int moment, int stage) const {
    return ageOf(kFirstMoment + moment, *stages_[stage]) == 0;
  }
  /// Whether a plan may end with this stage.
  [[nodiscard]] bool complete(int stage) const;

 private:
  /// Each event's age, or -1, and then the ticks for which each goal has held.
  using Stage = std::vector<std::int64_t>;

  struct Moment {
    int event = 0;
    std::vector<int> rules;  ///< Those that name it, and have a subject.
    std::int64_t first = 0;  ///< The ticks at which it may begin.
    std::int64_t last = kOpen;
  };

  void followMoments(std::vector<bool> needed);
  /// The ticks since the event, or -1 if it has yet to come.
  [[nodiscard]] std::int64_t ageOf(int event, const Stage& stage) const;
  /// The ticks since the rule's window opened, and how many it has after its first.
  [[nodiscard]] std::pair<std::int64_t, std::int64_t> placeInWindow(int rule, const Stage& stage) const;
  /// Whether the rule's `until` has come.
  [[nodiscard]] bool cutOff(int rule, const Stage& stage) const;
  [[nodiscard]] bool comesTooLate(const Stage& stage) const;
  void decide(const Moment& moment, std::vector<Stage>& stages) const;
  [[nodiscard]] Branch branchTo(Stage stage) const;
  int numberOf(const Stage& stage);

  const Facts& facts_;
  const Chronology& chronology_;
  std::vector<const Demand*> goals_;
  std::vector<const Demand*> atTheEnd_;
  std::vector<const Demand*> others_;
  std::vector<Moment> moments_;  ///< Each after those that it waits for.
  std::vector<int> slots_;       ///< By event: its place in a stage.
  std::int64_t tick_ = 0;
  std::map<Stage, int> numbers_;
  std::vector<const Stage*> stages_;
  std::map<int, std::vector<Branch>> branches_;
};

}  // namespace pincer::proofs
