// Looks for a plan in which the fewest units leave their earlier paths. It frees those that the checker
// blames, and more whenever that fails. Once it has a plan, it tries to do with fewer.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "planner/replanning/blame.hpp"
#include "planner/replanning/draft.hpp"
#include "planner/replanning/holding.hpp"

namespace pincer::replanning {

class FewestChanges {
 public:
  /// Each better plan goes into the answer at once.
  FewestChanges(tactical::Context& context, const Draft& draft, std::vector<int> rules, bool approved,
                Answer& answer);

  /// Tries what keeps most paths, with a share of the budget. Unknown is then no final word.
  Pausable<Status> repair();
  /// Also for a plan that was found without the earlier one.
  void take(Plan plan);
  /// Once it has a plan.
  Pausable<> lessen();

 private:
  using Units = std::vector<int>;  ///< In ascending order.

  /// Those that have left their paths in the plan, although they need not have by themselves.
  [[nodiscard]] Units displaced() const;
  /// Adds units until each set of culprits has one among them.
  [[nodiscard]] Units covering(Units units, std::vector<Culprits> culprits, bool onlyCertain) const;
  [[nodiscard]] Units withTies(const Units& units) const;
  [[nodiscard]] Guess guess() const;
  [[nodiscard]] std::int64_t allowance() const;

  /// With these units free beside the forced ones.
  Pausable<bool> attempt(const Units& more);
  /// Adds those in the way of a plan for the free units alone. Returns false if even they have none.
  Pausable<bool> widen(Units& more);
  /// Frees one of each set of culprits, and then more for as long as that fails.
  Pausable<Status> freeTheCulprits();
  Pausable<> trySets(std::size_t size);

  tactical::Context& context_;
  const Scenario& scenario_;
  const Draft& draft_;
  std::vector<int> rules_;
  Answer& answer_;
  Plan earlier_;
  Units movable_;
  Units forced_;                          ///< They must change, whatever the others do.
  std::vector<Culprits> culprits_;        ///< Among the others.
  std::map<Units, std::int64_t> failed_;  ///< With the allowance that was not enough.
  bool approved_;
  bool solved_ = false;
  std::int64_t allowance_ = 0;  ///< For one attempt.
  std::int64_t giveUpAt_ = 0;
};

}  // namespace pincer::replanning
