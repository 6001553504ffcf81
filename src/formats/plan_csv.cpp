#include "formats/plan_csv.hpp"

#include <fmt/core.h>

#include "formats/csv.hpp"

namespace pincer {
namespace {

/// Six decimals tell all ticks apart. A fraction such as 1/3 would be taken for a date.
std::string timeOf(std::int64_t tick, std::int64_t rate) {
  const std::int64_t millionths = (tick * 2'000'000 + rate) / (2 * rate);
  std::string text = fmt::format("{}.{:06}", millionths / 1'000'000, millionths % 1'000'000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::string planCsv(const Scenario& scenario, const Plan& plan, check::Mode mode) {
  const std::vector<std::vector<int>> facings = facingsIn(scenario, plan, mode);
  std::string text = fmt::format("unit,tick,time,x,y{}\r\n", facings.empty() ? "" : ",facing");
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    const std::string name = csvField(scenario.units[unit].name);
    for (int tick = 0; tick <= plan.lastTick; ++tick) {
      const Cell cell = plan.paths[unit][tick];
      text += fmt::format("{},{},{},{},{}{}\r\n", name, tick, timeOf(tick, scenario.rate), cell.x, cell.y,
                          facings.empty() ? "" : fmt::format(",{}", facings[unit][tick]));
    }
  }
  return csvFile(std::move(text));
}

}  // namespace pincer
