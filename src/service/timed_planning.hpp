// Planning as the command line and the library do it: within seconds, and until told to stop.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "planner/explain/explain.hpp"

namespace pincer {

/// Its clock starts when it is made.
class TimedPlanning {
 public:
  struct Settings {
    std::optional<double> timeLimit;  ///< For all of it. Without one, a search has the usual budget of work.
    double improve = 0;
    bool explain = false;
    std::function<bool()> keepGoing;
    CostListener onCheaper;
  };

  explicit TimedPlanning(Settings settings) : settings_(std::move(settings)) {}

  /// They refer to this object.
  [[nodiscard]] PlanOptions options() const;
  [[nodiscard]] Answer improved(const Scenario& scenario, Answer answer) const;
  /// An unknown answer becomes infeasible if a part of the rules turns out to be.
  std::optional<Explanation> explained(std::string_view text, const Scenario& scenario, Answer& answer) const;

 private:
  [[nodiscard]] double seconds() const;
  [[nodiscard]] PlanOptions until(std::optional<double> end) const;

  Settings settings_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// The plan that the link carries, if there is a link and it has one, and else the planner's. `onDamage`
/// hears why a link's plan is of no use.
Answer planOrShared(const Scenario& scenario, std::string_view link, const PlanOptions& options,
                    const std::function<void(const char*)>& onDamage = {});

}  // namespace pincer
