// What the page asks for, in texts and JSON. Each reply is an answer as reply.hpp has it, or an error's JSON.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "planner/planner.hpp"

namespace pincer {

/// What the page spends on a cheaper plan once the user pauses: about half a second.
inline constexpr std::int64_t kIdleWork = 500'000'000;

/// A text and the reply that it got.
struct Exchange {
  std::string text;
  std::string reply;
};

/// Reads and plans a scenario. If `earlier` was solved, its paths are kept where the edit leaves them be.
std::string planText(std::string_view text, const Exchange& earlier = {}, PlanOptions options = {});

/// For a text that is proved infeasible: that answer again, with its explanation.
std::string explainText(std::string_view text, const PlanOptions& options);

/// Spends idle time on a solved exchange.
std::string improveText(const Exchange& solved, const PlanOptions& options);

/// Hears how a crowd's plan improves.
struct CostWatcher {
  /// Is given each lower cost, and says whether it wants that plan too.
  std::function<bool(std::int64_t)> wantsPlanAt;
  std::function<void(const std::string&)> takeReply;
};

/// Improves a crowd's plan. Unless this is the `usual` round, which anyone who opens the text gets too, a
/// cheaper plan is marked as one that a link must carry. So is each that the watcher takes on the way.
std::string improveCrowdText(const Exchange& solved, PlanOptions options, bool usual,
                             const CostWatcher& watcher);

}  // namespace pincer
