#include "live/events.hpp"

#include <array>

namespace pincer::live {
namespace {

std::string fieldOf(const Scenario& scenario, const Event& event, std::string_view name) {
  if (name == "unit") return scenario.units[event.unit].name;
  if (name == "other") return scenario.units[event.other].name;
  if (name == "door") return scenario.doors[event.door].name;
  if (name == "moment") return scenario.moments[event.number];
  if (name == "cell") return std::to_string(event.cell.x) + ',' + std::to_string(event.cell.y);
  return std::to_string(name == "line" ? event.line : event.number);
}

}  // namespace

std::string_view nameOf(Event::Kind kind) {
  static constexpr std::array<std::string_view, 8> kNames{"order",  "replan", "wait",    "yield",
                                                          "arrive", "fail",   "capture", "escape"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string sentenceOf(const Scenario& scenario, const Event& event) {
  std::string sentence;
  std::string_view rest = event.phrase;
  for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}', open);
    sentence += rest.substr(0, open);
    sentence += fieldOf(scenario, event, rest.substr(open + 1, close - open - 1));
    rest.remove_prefix(close + 1);
  }
  return sentence += rest;
}

}  // namespace pincer::live
