#include "support/scenes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "scenario/reader.hpp"
#include "service/sentences.hpp"

namespace pincer::test {

Scenario parsed(const std::string& text) {
  Reading reading = readScenario(text);
  if (!reading.scenario) throw std::invalid_argument(firstErrorOf(reading.diagnostics) + "\n" + text);
  return std::move(*reading.scenario);
}

std::string mapOf(std::string rows) {
  std::ranges::replace(rows, '/', '\n');
  return "map\n" + rows + "\nend\n";
}

std::string openMap(int width, int height) {
  std::string rows(width, '.');
  for (int y = 1; y < height; ++y) rows += '/' + std::string(width, '.');
  return mapOf(rows);
}

Path pathOf(const std::string& cells) {
  Path path;
  std::istringstream words(cells);
  Cell cell;
  for (char comma = 0; words >> cell.x >> comma >> cell.y;) path.push_back(cell);
  return path;
}

Plan planOf(const std::vector<std::string>& paths, std::vector<int> moments) {
  Plan plan{static_cast<int>(pathOf(paths.at(0)).size()) - 1, {}, std::move(moments)};
  for (const std::string& path : paths) plan.paths.push_back(pathOf(path));
  return plan;
}

std::string fileText(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::invalid_argument("Cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::filesystem::path> scenarioFiles(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".pincer") files.push_back(entry.path());
  }
  if (files.empty()) throw std::invalid_argument("No scenarios in " + folder.string());
  std::ranges::sort(files);
  return files;
}

std::vector<std::filesystem::path> plannedGallery() {
  std::vector<std::filesystem::path> files = scenarioFiles("scenarios");
  std::erase_if(files, [](const std::filesystem::path& file) { return file.parent_path() != "scenarios"; });
  return files;
}

std::string needlessSteps(const Scenario& scenario, const Plan& plan) {
  const auto kept = [&](const Plan& some) {
    const Report report = checkPlan(scenario, some);
    return report.valid ? std::ranges::count(report.rules, true, &RuleVerdict::held) : -1;
  };
  const auto rulesKept = kept(plan);
  for (std::size_t unit = 0; unit < plan.paths.size(); ++unit) {
    const Path& path = plan.paths[unit];
    for (int from = 1; from <= plan.lastTick && !scenario.units[unit].scripted; ++from) {
      if (path[from] == path[from - 1]) continue;
      Plan trial = plan;
      for (int tick = from; tick <= plan.lastTick; ++tick) {
        trial.paths[unit][tick] = path[from - 1];
        const bool rejoins =
            tick == plan.lastTick || (path[tick] != path[from - 1] && path[tick + 1] == path[from - 1]);
        if (rejoins && kept(trial) >= rulesKept) {
          return fmt::format("{} could stand still from tick {} to {}", scenario.units[unit].name, from,
                             tick);
        }
      }
    }
  }
  return {};
}

}  // namespace pincer::test
