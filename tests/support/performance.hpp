#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "check/rules.hpp"
#include "live/run.hpp"
#include "support/scenes.hpp"

namespace pincer::test {

using Kind = live::Event::Kind;
using Sentences = std::vector<std::string>;

inline constexpr int kMostTicks = 1000;

/// A scene that has been run until nothing more happens.
class Performance {
 public:
  explicit Performance(const std::string& text) : run_(std::make_shared<Scenario>(parsed(text)), true) {
    while (!run_.world().settled() && run_.tick() < scenario().lastTick.value_or(kMostTicks)) run_.advance();
    trace_ = run_.trace();
    trace_.moments = run_.world().staging().moments();
    for (const Fault& fault : checkTrace(scenario(), trace_)) ADD_FAILURE() << fault.message << '\n' << text;
    for (int rule = 0; rule < std::ssize(scenario().rules); ++rule) {
      const bool held = std::ranges::count(broken(), rule) == 0;
      std::optional<live::Event> lastWord;
      for (const live::Event& event : run_.events()) {
        if (event.line != scenario().rules[rule].line) continue;
        lastWord = event;
        EXPECT_FALSE(held && event.phrase.find("is broken") != std::string_view::npos)
            << "Wrong on rule " << rule << " of\n"
            << text;
      }
      EXPECT_TRUE(held || (lastWord && lastWord->kind == Kind::Fail)) << "Silent on rule " << rule << " of\n"
                                                                      << text;
    }
  }

  [[nodiscard]] const Scenario& scenario() const { return run_.scenario(); }
  [[nodiscard]] const Plan& trace() const { return trace_; }
  [[nodiscard]] Cell end(int unit) const { return trace_.paths[unit].back(); }
  [[nodiscard]] bool isBystander(int unit) const {
    return run_.world().board().role(unit) == live::Role::Walker;
  }
  live::Run& run() { return run_; }

  /// By the checker, as indices.
  [[nodiscard]] std::vector<int> broken() const {
    std::vector<int> rules;
    for (int rule = 0; rule < std::ssize(scenario().rules); ++rule) {
      if (!check::judgeRule(scenario(), trace_, scenario().rules[rule], check::Mode::Live).held) {
        rules.push_back(rule);
      }
    }
    return rules;
  }

  [[nodiscard]] Sentences said(Kind kind) const {
    Sentences sentences;
    for (const live::Event& event : run_.events()) {
      if (event.kind == kind) sentences.push_back(live::sentenceOf(scenario(), event));
    }
    return sentences;
  }

  [[nodiscard]] bool wasRepaired() const {
    return std::ranges::any_of(said(Kind::Replan),
                               [](const std::string& text) { return text.starts_with("The plan"); });
  }

  /// "The rule on line N", and the rest.
  [[nodiscard]] std::string about(int rule, const std::string& rest) const {
    return fmt::format("The rule on line {} {}.", scenario().rules[rule].line, rest);
  }

 private:
  live::Run run_;
  Plan trace_;
};

/// A short way by the door `near`, and a long one by `far`.
inline std::string twoWays() {
  return mapOf("........./.#######./.........") + "door near 4,0\ndoor far 4,2\n";
}

inline void expectToRunAsPlanned(const std::string& text) {
  const Answer answer = planScenario(parsed(text));
  const Performance live(text);
  if (answer.status != Status::Solved) return;
  for (std::size_t unit = 0; unit < answer.plan.paths.size(); ++unit) {
    Path planned = answer.plan.paths[unit];
    Path walked = live.trace().paths[unit];
    // A bystander that the plan has moved aside walks back afterwards.
    if (live.isBystander(static_cast<int>(unit))) walked.resize(std::min(walked.size(), planned.size()));
    planned.resize(std::max(planned.size(), walked.size()), planned.back());
    if (live.scenario().rules.empty() || walked == planned) continue;
    ADD_FAILURE() << "Unit " << unit << " strays in\n" << text;
  }
  for (const int rule : live.broken()) EXPECT_FALSE(answer.report.rules[rule].held) << text;
  EXPECT_FALSE(live.wasRepaired()) << text;
  EXPECT_EQ(live.said(Kind::Fail).size(), live.broken().size()) << text;
}

}  // namespace pincer::test
