#include "formats/plan_csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"

namespace pincer {
namespace {

std::string fieldOf(const std::string& name) {
  // A spreadsheet runs a cell that begins like a formula, in quotes or not.
  const bool formula = decodeUtf8(name).find_first_of(U"=+-@＝＋－＠\t\r") == 0;
  // Some languages' spreadsheets split at semicolons.
  if (!formula && name.find_first_of(",;\"\r\n") == std::string::npos) return name;
  std::string field = formula ? "\"'" : "\"";
  for (const char letter : name) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

/// Six decimals tell all ticks apart. A fraction such as 1/3 would be taken for a date.
std::string timeOf(std::int64_t tick, std::int64_t rate) {
  const std::int64_t millionths = (tick * 2'000'000 + rate) / (2 * rate);
  std::string text = fmt::format("{}.{:06}", millionths / 1'000'000, millionths % 1'000'000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

bool hasAsciiName(const Unit& unit) {
  return std::ranges::all_of(unit.name, [](unsigned char byte) { return byte < 0x80; });
}

}  // namespace

std::string planCsv(const Scenario& scenario, const Plan& plan) {
  // Excel needs the byte-order mark to read UTF-8, but it trips some scripts, so it comes only when needed.
  std::string text = std::ranges::all_of(scenario.units, hasAsciiName) ? "" : "\xEF\xBB\xBF";
  text += "unit,tick,time,x,y\r\n";
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    const std::string name = fieldOf(scenario.units[unit].name);
    for (int tick = 0; tick <= plan.lastTick; ++tick) {
      const Cell cell = plan.paths[unit][tick];
      text += fmt::format("{},{},{},{},{}\r\n", name, tick, timeOf(tick, scenario.rate), cell.x, cell.y);
    }
  }
  return text;
}

}  // namespace pincer
