// The slack of a scene's rules, in words and as JSON. docs/command-line.md lists the fields.
#pragma once

#include <string>

#include "planner/judging/slack.hpp"

namespace pincer {

/// "Could be 3 sooner: by time 12." or "Cannot be nearer."
std::string sentenceOf(const Scenario& scenario, const Rule& rule, const Margin& margin);

/// Those of all its margins, or why it has none.
std::string summaryOf(const Scenario& scenario, const Rule& rule, const RuleSlack& slack);

/// An object with `slack`, which lists the rules in their order, and `slack_finished`.
std::string slackJson(const Scenario& scenario, const Slack& slack);

}  // namespace pincer
