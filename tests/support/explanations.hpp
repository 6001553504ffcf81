#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <string>

#include "planner/explain/explain.hpp"
#include "support/scenes.hpp"

namespace pincer::test {

inline Explanation explained(const std::string& text, const PlanOptions& options = {}) {
  EXPECT_EQ(planScenario(parsed(text)).status, Status::Infeasible) << text;
  return explain(documentOf(text, parsed(text)), options);
}

inline std::string plainScene(const std::string& name) {
  return fileText("tests/corpus/plain/" + name + ".pincer");
}

/// Five chores of 3 each on the next five cells, all to be over by then.
inline std::string choresBy(int deadline) {
  std::string text = openMap(6, 2) + "unit a 0,0\n";
  for (int x = 1; x <= 5; ++x) text += fmt::format("a: reach {},0 time[0,{}] for 3\n", x, deadline);
  return text;
}

}  // namespace pincer::test
