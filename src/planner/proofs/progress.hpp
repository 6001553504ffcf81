// How far some units have got with their rules: which moments have begun and how long ago, and which goals
// are met. Ages stop counting once no window cares, so there are only so many stages.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "planner/proofs/facts.hpp"

namespace pincer::proofs {

/// What a rule asks of one subject, or of one pair.
struct Demand {
  tactical::Relation relation;
  int rule = 0;
};

/// Whether each subject meets it at a tick of its own choice.
inline bool isGoal(const Rule& rule) {
  return rule.sometime() && !rule.moment && !rule.atEnd;
}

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
  /// depend on.
  Progress(const Facts& facts, const std::vector<Demand>& demands, bool everyone);

  [[nodiscard]] const Demand& goal(int number) const { return *goals_[number]; }
  [[nodiscard]] const std::vector<const Demand*>& atTheEnd() const { return atTheEnd_; }

  /// Forgets the branches of any other tick.
  void setTick(std::int64_t tick);
  /// From a stage at the tick before.
  std::vector<Branch>& branchesFrom(int stage);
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
  };

  void followMoments(std::vector<bool> needed);
  /// The ticks since the event, or -1 if it has yet to come.
  [[nodiscard]] std::int64_t ageOf(int event, const Stage& stage) const;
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
