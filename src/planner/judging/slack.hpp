// How much more each rule of a solved scene could ask, and still have a plan.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "planner/planner.hpp"

namespace pincer {

/// How far one number of a rule can be tightened while all else stays as it is.
struct Margin {
  enum class Kind : std::uint8_t {
    Sooner,   ///< The deadline of a some-tick rule, or the start of an every-tick rule. In ticks.
    Nearer,   ///< The greatest distance. In half cells, or in steps.
    Further,  ///< The least.
  };
  /// What is known of one step more.
  enum class Beyond : std::uint8_t {
    NoPlan,     ///< Proved.
    Nothing,    ///< The number has met the other end of its range, or the size of the map.
    Undecided,  ///< So the margin may be larger.
  };

  Kind kind = Kind::Sooner;
  bool onFoot = false;            ///< The number is one of `walk`.
  std::optional<Rational> given;  ///< None for a rule without a deadline.
  Rational best;                  ///< The checker has passed a plan for it.
  Beyond beyond = Beyond::Undecided;
};

struct RuleSlack {
  bool kept = true;  ///< Otherwise it is an optional rule that the plan breaks, and has no margins.
  std::vector<Margin> margins;
};

struct Slack {
  std::vector<RuleSlack> rules;  ///< For the scenario's rules, as far as the budget went.
  bool finished = false;
};

/// Measuring that can be paused, as a PlanJob can. The optional rules that the plan keeps have to stay kept.
class SlackJob {
 public:
  /// The plan is valid. The scenario must outlast the job. The options give the budget.
  SlackJob(const Scenario& scenario, Plan plan, const PlanOptions& options);
  SlackJob(const SlackJob&) = delete;
  SlackJob& operator=(const SlackJob&) = delete;
  ~SlackJob() = default;

  /// Goes on for about that much work. Returns whether it is over.
  bool advance(std::int64_t work);
  [[nodiscard]] bool over() const { return search_ && search_->done(); }
  [[nodiscard]] std::int64_t spent() const { return budget_.spent(); }

  /// What it has found so far.
  [[nodiscard]] const Slack& slack() const { return found_; }

 private:
  Pausable<> search();

  const Scenario& scenario_;
  Plan plan_;
  Slack found_;
  Budget budget_;
  std::optional<Pausable<>> search_;
};

/// A SlackJob in one go.
Slack slackOf(const Scenario& scenario, const Plan& plan, const PlanOptions& options = {});

}  // namespace pincer
