#include "service/slack_report.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "scenario/rule_sentence.hpp"
#include "service/json_parts.hpp"

namespace pincer {
namespace {

const char* nameOf(Margin::Kind kind) {
  return std::array{"sooner", "nearer", "further"}.at(static_cast<std::size_t>(kind));
}

const char* nameOf(Margin::Beyond beyond) {
  return std::array{"no plan", "nothing", "undecided"}.at(static_cast<std::size_t>(beyond));
}

/// To two decimals, as times are shown.
double spareOf(const Margin& margin) {
  return std::round(std::abs(margin.given.value().toDouble() - margin.best.toDouble()) * 100) / 100;
}

/// "by time 12", "within 3".
std::string boundWords(const Scenario& scenario, const Rule& rule, const Margin& margin) {
  const std::string number = margin.best.toString();
  if (margin.kind != Margin::Kind::Sooner) {
    const char* steps = margin.best == 1 ? " step" : " steps";
    return fmt::format(
        fmt::runtime(margin.kind == Margin::Kind::Nearer ? "within {}{}" : "at least {}{} away"), number,
        margin.onFoot ? steps : "");
  }
  if (rule.after.empty()) return (rule.sometime() ? "by time " : "from time ") + number;
  return fmt::format("{} {} after {}", rule.sometime() ? "within" : "from", number,
                     awaitedBy(scenario, rule));
}

}  // namespace

std::string sentenceOf(const Scenario& scenario, const Rule& rule, const Margin& margin) {
  const bool sure = margin.beyond != Margin::Beyond::Undecided;
  const std::string way = nameOf(margin.kind) + std::string(margin.onFoot ? " on foot" : "");
  if (margin.given == margin.best) {
    return fmt::format(fmt::runtime(sure ? "Cannot be {}." : "Whether it could be {} is undecided."), way);
  }
  const std::string bound = boundWords(scenario, rule, margin);
  if (!margin.given) {
    return fmt::format("Could be met {}{}.", bound, sure ? " at best" : "; sooner is undecided");
  }
  return fmt::format("Could be {} {}: {}{}.", spareOf(margin), way, bound, sure ? "" : "; more is undecided");
}

std::string summaryOf(const Scenario& scenario, const Rule& rule, const RuleSlack& slack) {
  if (!slack.kept) return "Not kept by this plan.";
  std::string text;
  for (const Margin& margin : slack.margins) {
    text += (text.empty() ? "" : " ") + sentenceOf(scenario, rule, margin);
  }
  return text.empty() ? "It has no time or distance to tighten." : text;
}

std::string slackJson(const Scenario& scenario, const Slack& slack) {
  Json rules = Json::array();
  for (const RuleSlack& each : slack.rules) {
    const Rule& rule = scenario.rules[rules.size()];
    Json margins = Json::array();
    for (const Margin& margin : each.margins) {
      Json entry{{"kind", nameOf(margin.kind)},
                 {"of", margin.kind == Margin::Kind::Sooner ? "time"
                        : margin.onFoot                     ? "walk"
                                                            : "distance"},
                 {"best", margin.best.toDouble()},
                 {"beyond", nameOf(margin.beyond)},
                 {"text", sentenceOf(scenario, rule, margin)}};
      if (margin.given) {
        entry["given"] = margin.given->toDouble();
        entry["spare"] = spareOf(margin);
      }
      margins.push_back(std::move(entry));
    }
    rules.push_back({{"line", rule.line},
                     {"rule", sentenceOf(scenario, rule)},
                     {"kept", each.kept},
                     {"summary", summaryOf(scenario, rule, each)},
                     {"margins", std::move(margins)}});
  }
  return textOf({{"slack", std::move(rules)}, {"slack_finished", slack.finished}});
}

}  // namespace pincer
