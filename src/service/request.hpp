// What the page asks for, in texts and JSON. Each reply is an answer's JSON, or that of an error.
#pragma once

#include <string>
#include <string_view>

#include "planner/planner.hpp"

namespace pincer {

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

}  // namespace pincer
