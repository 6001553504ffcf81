#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "editor/edits/ground.hpp"
#include "editor/edits/routes.hpp"
#include "editor/generators.hpp"
#include "editor/inspector/fields.hpp"
#include "editor/inspector/forms.hpp"
#include "scenario/limits.hpp"
#include "service/sentences.hpp"

namespace pincer::editor {
namespace {

void putOnMap(Change& change, Map map) {
  constexpr std::size_t kListed = 5;
  const std::vector<std::string> moved = replaceMap(change.scenario, std::move(map));
  if (moved.empty()) return;
  change.notice = fmt::format("Moved {} to fit the map.",
                              moved.size() > kListed ? counted(std::ssize(moved), "thing") : listed(moved));
}

Field sideField(const char* label, const Map& map, int Map::* side) {
  return {Field::Kind::Number, label, std::to_string(map.*side),
          [=](Workspace& workspace, const std::string& typed) {
            workspace.change([&](Change& change) {
              Map size{change.scenario.map.width, change.scenario.map.height};
              size.*side = readWhole(typed, 1, limits::kMapSide);
              putOnMap(change, resized(change.scenario.map, size.width, size.height));
            });
          }};
}

Row generatorRow() {
  Row row{"New map"};
  for (const auto& entry : {std::pair(Terrain::Rooms, "Rooms"),
                            {Terrain::Maze, "Maze"},
                            {Terrain::Caves, "Caves"},
                            {Terrain::Forest, "Forest"},
                            {Terrain::Empty, "Empty"}}) {
    row.fields.push_back(buttonField(entry.second, entry.second, [=](Change& change) {
      // Seeded by the map that it replaces, so that each click gives another.
      const Map& map = change.scenario.map;
      std::uint64_t seed = 0;
      for (const std::uint8_t ground : map.ground) seed = seed * 31 + ground;
      putOnMap(change, generateMap(entry.first, map.width, map.height, seed));
    }));
  }
  return row;
}

void setClock(Scenario& scenario, const std::optional<Rational>& horizon, int rate) {
  if (horizon && horizon->floorTimes(rate) != horizon->ceilTimes(rate)) {
    throw EditError(fmt::format("The end must fall on a tick, and ticks would be {} apart.",
                                Rational(1, rate).toString()));
  }
  if (horizon && horizon->floorTimes(rate) > limits::kLastTick) {
    throw EditError(fmt::format("A plan has at most {} ticks.", limits::kLastTick));
  }
  scenario.rate = rate;
  scenario.lastTick = horizon ? std::optional(static_cast<int>(horizon->floorTimes(rate))) : std::nullopt;
}

void addClockRows(Form& form, const Scenario& now) {
  const std::optional<Rational> horizon =
      now.lastTick ? std::optional(Rational(*now.lastTick, now.rate)) : std::nullopt;
  const auto setEnd = [](Scenario& scenario, std::optional<Rational> end) {
    setClock(scenario, end, scenario.rate);
  };
  form.rows.push_back({"Ends at", {numberField("Ends at", horizon, setEnd, "any time")}});
  const auto setRate = [=](Scenario& scenario, std::optional<Rational> rate) {
    scenario.rateGiven = rate.has_value();
    if (rate) setClock(scenario, horizon, readWhole(rate->toString(), 1, limits::kRate));
  };
  const std::optional<Rational> given = now.rateGiven ? std::optional<Rational>(now.rate) : std::nullopt;
  form.rows.push_back(
      {"Ticks",
       {numberField("Ticks", given, setRate, std::to_string(now.rate)), captionField("per unit of time")}});
}

}  // namespace

Form sceneForm(const Scenario& scenario) {
  Form form{"Scene"};
  const auto setTitle = [](Scenario& changed, const std::string& typed) {
    changed.title = encodeUtf8(trimmed(decodeUtf8(typed)));
  };
  form.rows.push_back({"Title", {textField("Title", scenario.title, setTitle, "Untitled")}});
  form.rows.push_back({"Map size",
                       {sideField("Width", scenario.map, &Map::width), captionField("by"),
                        sideField("Height", scenario.map, &Map::height)}});
  form.rows.push_back(generatorRow());
  form.rows.push_back(
      {"Steps", {toggleField("Also diagonal", scenario.moves == 8, [](Scenario& changed, bool on) {
         changed.moves = on ? 8 : 4;
         mendRoutes(changed);
       })}});
  addClockRows(form, scenario);

  Items things = itemsOf(scenario);
  const Items rules(things.end() - std::ssize(scenario.rules), things.end());
  things.resize(things.size() - rules.size());
  addLinks(form, scenario, "On the map", things);
  addLinks(form, scenario, "Rules", rules);
  return form;
}

}  // namespace pincer::editor
