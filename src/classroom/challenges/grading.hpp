// Grades a list of the links that students have handed in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/scenario.hpp"

namespace pincer::classroom {

struct Grade {
  int line = 0;
  std::string label;  ///< Whatever stands on the line beside the link.
  std::string name;   ///< As the student has typed it.
  std::string result;
  int scene = 0;  ///< Counts the different scenes from 1, so that a changed one stands out.
  std::string title;
  std::optional<std::int64_t> cost;
  std::optional<std::int64_t> plannerCost;
  std::optional<int> optionalKept;
  std::optional<int> plannerOptionalKept;
  bool plannerOptimal = false;
  std::string problem;
};

/// One for each link, and for each other line that is neither blank nor a comment. If the scene that was
/// `set` is given, an attempt at any other fails.
std::vector<Grade> gradeLinks(std::string_view list, const Scenario* set);

std::string gradesCsv(const std::vector<Grade>& grades);

}  // namespace pincer::classroom
