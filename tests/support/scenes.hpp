#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "planner/planner.hpp"

namespace pincer::test {

/// Throws if the text has an error.
Scenario parsed(const std::string& text);

/// A map block from rows joined by '/'.
std::string mapOf(std::string rows);
std::string openMap(int width, int height);

/// A path written as "0,0 1,0 1,1".
Path pathOf(const std::string& cells);
Plan planOf(const std::vector<std::string>& paths, std::vector<int> moments = {});

/// Relative to the project's root, which is where the tests run.
std::string fileText(const std::filesystem::path& path);
std::vector<std::filesystem::path> scenarioFiles(const std::filesystem::path& folder);
/// The gallery without its live scenes, which need not have rules or a plan.
std::vector<std::filesystem::path> plannedGallery();

/// Describes a loop or a last stretch that some unit could skip by standing still, or is empty.
std::string needlessSteps(const Scenario& scenario, const Plan& plan);

}  // namespace pincer::test
