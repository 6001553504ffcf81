#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "editor/edits/names.hpp"
#include "editor/edits/routes.hpp"
#include "editor/inspector/fields.hpp"
#include "editor/inspector/forms.hpp"
#include "scenario/limits.hpp"
#include "scenario/rule_sentence.hpp"
#include "service/sentences.hpp"

namespace pincer::editor {
namespace {

using Kind = Item::Kind;

Field removeButton(const std::string& what, Edit edit) {
  return buttonField("Remove " + what, "×", std::move(edit));
}

void addRouteRows(Form& form, const Unit& unit, int index) {
  const auto waitAt = [=](std::ptrdiff_t position) {
    return [=](Change& change) {
      std::vector<RouteItem>& route = change.scenario.units[index].route;
      route.emplace(route.begin() + position, Rational(1));
    };
  };
  for (std::ptrdiff_t stop = 0; stop < std::ssize(unit.route); ++stop) {
    const std::string label = fmt::format("Stop {}", stop + 1);
    const auto set = [=](Scenario& scenario, RouteItem item) {
      scenario.units[index].route[stop] = item;
      repairRoutes(scenario);
    };
    Row& row = form.rows.emplace_back();
    if (const Cell* cell = std::get_if<Cell>(&unit.route[stop])) {
      row = {"Then to", cellFields(label, *cell, set)};
      row.fields.push_back(buttonField("Wait after " + label, "Wait", waitAt(stop + 1)));
    } else {
      const auto setWait = [=](Scenario& scenario, std::optional<Rational> time) {
        set(scenario, time.value_or(0));
      };
      row = {"Then waits", {numberField(label + " wait", std::get<Rational>(unit.route[stop]), setWait)}};
    }
    row.fields.push_back(removeButton(label, [=](Change& change) {
      std::vector<RouteItem>& route = change.scenario.units[index].route;
      route.erase(route.begin() + stop);
      repairRoutes(change.scenario);
    }));
  }
  form.rows.push_back({"", {buttonField("Wait at the start", "Wait at the start", waitAt(0))}});
}

void addUnitRows(Form& form, const Unit& unit, int index) {
  form.rows.push_back({"Starts at", cellFields("Start", unit.start, [=](Scenario& scenario, Cell cell) {
                         scenario.units[index].start = cell;
                         repairRoutes(scenario);
                       })});
  const auto setSpeed = [=](Scenario& scenario, int speed) { scenario.units[index].speed = speed; };
  form.rows.push_back({"Speed",
                       {wholeField("Speed", unit.speed, 0, limits::kRate, setSpeed),
                        captionField("cells per unit of time")}});
  form.rows.push_back(
      {"Path", {toggleField("Follows a fixed route", unit.scripted, [=](Scenario& scenario, bool on) {
         scenario.units[index].scripted = on;
         scenario.units[index].route.clear();
       })}});
  if (unit.scripted) addRouteRows(form, unit, index);
  if (unit.scripted && unit.route.empty()) form.note = "Click out its waypoints with the Route tool.";
}

void addGroupRows(Form& form, const Scenario& now, int index) {
  Row row{"Members"};
  const std::vector<int>& members = now.groups[index].units;
  std::vector<std::string> others;
  for (int unit = 0; unit < std::ssize(now.units); ++unit) {
    const std::string& name = now.units[unit].name;
    const auto remove = [=](Change& change) {
      std::vector<int>& units = change.scenario.groups[index].units;
      std::erase(units, unit);
      if (units.empty()) throw EditError("A group needs a member. Ungroup it instead.");
    };
    if (std::ranges::count(members, unit) == 0) {
      others.push_back(name);
    } else {
      row.fields.push_back(buttonField("Remove " + name, name, remove, Field::Kind::Chip));
    }
  }
  if (!others.empty()) {
    row.fields.push_back(
        choiceField("Add a member", "Add…", others, [=](Scenario& scenario, const std::string& name) {
          scenario.groups[index].units.push_back(itemNamed(scenario, name).value().index);
        }));
  }
  form.rows.push_back(std::move(row));
}

void addRegionRows(Form& form, const Region& region, int index) {
  const auto addPoint = [&](const char* label, std::size_t point) {
    form.rows.push_back({label, cellFields(label, region.points[point], [=](Scenario& scenario, Cell cell) {
                           scenario.regions[index].points[point] = cell;
                         })});
  };
  if (region.shape == Region::Shape::Cells) {
    form.note = counted(std::ssize(region.points), "cell") +
                ". Add or remove some with the Area tool, set to Painted.";
  } else if (region.shape == Region::Shape::Rect) {
    addPoint("Corner", 0);
    addPoint("Opposite", 1);
  } else {
    addPoint(region.shape == Region::Shape::Place ? "Cell" : "Centre", 0);
  }
  if (region.shape != Region::Shape::Circle) return;
  form.rows.push_back(
      {"Radius",
       {numberField("Radius", region.radius, [=](Scenario& scenario, std::optional<Rational> radius) {
         scenario.regions[index].radius = radius.value_or(0);
       })}});
}

void addDoorRows(Form& form, const Door& door, int index) {
  form.rows.push_back({"Cell", cellFields("Cell", door.cell, [=](Scenario& scenario, Cell cell) {
                         scenario.doors[index].cell = cell;
                         repairRoutes(scenario);
                       })});
  for (std::ptrdiff_t window = 0; window < std::ssize(door.closed); ++window) {
    const std::string label = fmt::format("Shut time {}", window + 1);
    form.rows.push_back(
        {"Shut from", rangeFields(label, door.closed[window], [=](Scenario& scenario, Range range) {
           scenario.doors[index].closed[window] = range;
         })});
    form.rows.back().fields.push_back(removeButton(label, [=](Change& change) {
      Door& changed = change.scenario.doors[index];
      changed.closed.erase(changed.closed.begin() + window);
      if (changed.closed.empty()) changed.period.reset();
    }));
  }
  form.rows.push_back({door.closed.empty() ? "Always open" : " ",
                       {buttonField("Add a shut time", "Add a shut time", [=](Change& change) {
                         std::vector<Range>& closed = change.scenario.doors[index].closed;
                         const std::int64_t from =
                             closed.empty() ? 0
                                            : closed.back().max.value_or(closed.back().min).ceilTimes(1) + 2;
                         closed.push_back({from, from + 2});
                       })}});
  const auto setPeriod = [=](Scenario& scenario, std::optional<Rational> period) {
    scenario.doors[index].period = period;
  };
  if (!door.closed.empty()) {
    form.rows.push_back(
        {"Repeats", {captionField("every"), numberField("Repeats every", door.period, setPeriod, "never")}});
  }
  const auto setWait = [=](Scenario& scenario, std::optional<Rational> wait) {
    scenario.doors[index].longestWait = wait;
  };
  form.rows.push_back({"Longest wait", {numberField("Longest wait", door.longestWait, setWait, "unknown")}});
}

Items rulesAbout(const Scenario& scenario, Item item) {
  const std::string name = nameOf(scenario, item);
  Items rules;
  for (int index = 0; index < std::ssize(scenario.rules); ++index) {
    const Rule& rule = scenario.rules[index];
    const bool subject = item.kind == Kind::Unit ? std::ranges::count(rule.subjects, item.index) > 0
                                                 : std::ranges::count(rule.subjectNames, name) > 0;
    if (subject || referenceOf(scenario, rule) == name) rules.push_back({Kind::Rule, index});
  }
  return rules;
}

}  // namespace

Form thingForm(const Workspace& workspace, Item item) {
  const Scenario& scenario = workspace.scenario();
  Form form{nounOf(scenario, item), nameOf(scenario, item)};
  form.kind[0] = static_cast<char>(std::toupper(form.kind[0]));
  form.rows.push_back(
      {"Name", {textField("Name", form.title, [=](Scenario& changed, const std::string& name) {
         rename(changed, item, name);
       })}});
  if (item.kind == Kind::Unit) addUnitRows(form, scenario.units[item.index], item.index);
  if (item.kind == Kind::Group) addGroupRows(form, scenario, item.index);
  if (item.kind == Kind::Region) addRegionRows(form, scenario.regions[item.index], item.index);
  if (item.kind == Kind::Door) addDoorRows(form, scenario.doors[item.index], item.index);
  addActions(form, workspace);
  addLinks(form, scenario, "Its rules", rulesAbout(scenario, item));
  addLinks(form, scenario, "Its orders", ordersAbout(scenario, item));
  return form;
}

}  // namespace pincer::editor
