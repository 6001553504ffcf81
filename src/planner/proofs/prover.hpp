// Looks for a proof that some rules have no plan. It has many arguments to try, any of which may take very
// long, so each gets a limited allowance, and four times that on its next attempt.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <span>

#include "planner/proofs/facts.hpp"
#include "planner/proofs/instants.hpp"
#include "planner/proofs/joint_step.hpp"
#include "planner/proofs/progress.hpp"
#include "planner/proofs/proof.hpp"
#include "planner/proofs/trips.hpp"

namespace pincer::proofs {

class Prover {
 public:
  /// Those that count have more to say about the cause than the sweeps have.
  enum class Arguments : std::uint8_t { All, Counting };

  Prover(tactical::Context& context, std::span<const int> rules, Arguments arguments = Arguments::All);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;
  ~Prover() = default;

  /// The most work that the next attempt takes. None once there is nothing left to try.
  [[nodiscard]] std::optional<std::int64_t> nextAllowance() const;
  Finding attempt();

  /// A sweep of the whole scene may come upon one. It is checked, but not tidy.
  std::optional<Plan>& plan() { return plan_; }

 private:
  using Argument = std::function<Finding()>;

  /// The families share the work evenly, so that many arguments of one cannot crowd out the others.
  enum Family : std::uint8_t { Counts, Searches, Turns, LoneSweeps, GroupSweeps, Families };

  struct Queue {
    std::multimap<std::int64_t, Argument> waiting;  ///< By allowance.
    std::int64_t spent = 0;
  };

  void add(Family family, Argument argument, std::int64_t allowance = 0);
  [[nodiscard]] std::optional<int> nextFamily() const;
  Finding survey();
  Finding addInstants();
  Finding addJourneys();
  Finding addGroups();
  void addSweeps(const std::vector<int>& group);
  void addSweep(const Cast& cast, std::optional<int> batch = 0, int doublings = 0);
  Finding sweep(const Cast& cast, std::optional<int> batch);
  Finding trace(const Cast& cast);

  Facts facts_;
  Arguments arguments_;
  std::array<Queue, Families> queues_;
  std::vector<Instant> instants_;
  std::vector<std::vector<int>> omissions_;
  std::vector<Stop> stops_;
  std::vector<Journey> journeys_;
  std::optional<Plan> plan_;
};

}  // namespace pincer::proofs
