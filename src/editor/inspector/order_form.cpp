// The forms that are made from optionSpecs(): an order's, and that of the units in a live run.
#include <algorithm>
#include <utility>

#include "base/words.hpp"
#include "editor/inspector/fields.hpp"
#include "editor/inspector/forms.hpp"
#include "editor/live/inputs.hpp"
#include "editor/live/narration.hpp"
#include "editor/sight.hpp"
#include "scenario/waypoints.hpp"

namespace pincer::editor {
namespace {

using SetOption = std::function<void(Workspace&, std::optional<int>)>;

/// An empty number stands for the default.
Row optionRow(const OptionSpec& spec, std::optional<int> value, SetOption set) {
  Field field{spec.choices.empty() ? Field::Kind::Number : Field::Kind::Choice, std::string(spec.label)};
  field.choices.assign(spec.choices.begin(), spec.choices.end());
  field.placeholder = spec.fallback == kEndless ? "∞" : spec.write(spec.fallback);
  if (value || !spec.choices.empty()) field.value = spec.write(value.value_or(spec.fallback));
  field.submit = [&spec, set = std::move(set)](Workspace& workspace, const std::string& typed) {
    if (!spec.choices.empty()) {
      const auto picked = std::ranges::find(spec.choices, typed);
      if (picked == spec.choices.end()) throw EditError("That is none of the choices.");
      return set(workspace, static_cast<int>(picked - spec.choices.begin()));
    }
    if (typed.find_first_not_of(' ') == std::string::npos) return set(workspace, std::nullopt);
    set(workspace,
        spec.max == kEndless && !readNumber(typed) ? kEndless : readWhole(typed, spec.min, spec.max));
  };
  return {field.label, {field}};
}

/// A cell can be typed, and a waypoint removed unless it is the only one.
void addPlaceRows(Form& form, const Order& order, int index) {
  const std::vector<const Region*> places = placesOf(order);
  for (int number = 0; number < std::ssize(places); ++number) {
    const Region& place = *places[number];
    Row row{places.size() > 1 ? "Waypoint " + std::to_string(number + 1) : "Cell"};
    if (place.name.empty() && place.points.size() == 1) {
      row.fields = cellFields(row.label, place.points[0], [=](Scenario& scenario, Cell cell) {
        placesOf(scenario.orders[index])[number]->points[0] = cell;
      });
    }
    if (places.size() > 1) {
      if (row.fields.empty()) row.fields.push_back(captionField(place.name));
      row.fields.push_back(removeButton("waypoint " + std::to_string(number + 1), [=](Change& change) {
        dropPlaces(change.scenario.orders[index], [=](int each) { return each == number; });
      }));
    }
    if (!row.fields.empty()) form.rows.push_back(std::move(row));
  }
}

void addQueueRows(Form& form, const Order& order, int index) {
  form.rows.push_back({"", {buttonField("Add a waypoint", "Add a waypoint", [=](Change& change) {
                         Order& edited = change.scenario.orders[index];
                         edited.onward.push_back({.points = {placesOf(edited).back()->bounds.low}});
                       })}});
  const auto setQueued = [=](Scenario& scenario, bool queued) {
    Order& edited = scenario.orders[index];
    if (queued == isQueued(edited)) return;
    if (queued) {
      edited.onward.insert(edited.onward.begin(), *std::exchange(edited.place, std::nullopt));
    } else {
      edited.place = edited.onward.front();
      edited.onward.erase(edited.onward.begin());
    }
  };
  form.rows.push_back(
      {"After earlier orders", {toggleField("After earlier orders", isQueued(order), setQueued)}});
}

/// As given, or as it follows from the rest of the order.
std::optional<int> shownValue(const Order& order, Option option) {
  if (option == Option::Flight) return static_cast<int>(order.flight());
  return option == Option::Pace ? static_cast<int>(paceOf(order.options)) : order.options.given(option);
}

void addTargetRows(Form& form, const Order& order, int index) {
  addPlaceRows(form, order, index);
  if (order.deed == Deed::Go) addQueueRows(form, order, index);
  if (order.deed != Deed::Steer) return;
  const auto setHeading = [=](Scenario& scenario, const std::string& name) {
    const auto* picked = std::ranges::find(kHeadingNames, name);
    if (picked != kHeadingNames.end()) {
      scenario.orders[index].heading = static_cast<int>(picked - kHeadingNames.begin());
    }
  };
  form.rows.push_back({"Heading",
                       {choiceField("Heading", std::string(kHeadingNames.at(order.heading)),
                                    {kHeadingNames.begin(), kHeadingNames.end()}, setHeading)}});
}

}  // namespace

Items ordersAbout(const Scenario& scenario, Item item) {
  const std::string name = nameOf(scenario, item);
  Items orders;
  for (int index = 0; index < std::ssize(scenario.orders); ++index) {
    const Order& order = scenario.orders[index];
    const bool party = item.kind == Item::Kind::Unit
                           ? order.prey == item.index || std::ranges::count(order.subjects, item.index) > 0
                           : std::ranges::count(order.subjectNames, name) > 0;
    const bool awaited = order.after && (order.after->name == name || order.after->other == name);
    if (party || awaited || std::ranges::count(placesOf(order), name, &Region::name) > 0) {
      orders.push_back({Item::Kind::Order, index});
    }
  }
  return orders;
}

Form orderForm(const Workspace& workspace, int index) {
  const Order& order = workspace.scenario().orders[index];
  Form form{"Order", sentenceOf(workspace.scenario(), order),
            workspace.live() ? "" : "Orders count only in Live."};
  form.wideLabels = true;
  addTriggerRows(form, workspace.scenario(), index);
  form.rows.push_back({order.after ? "Delay" : "At time",
                       {numberField("At time", order.at, [=](Scenario& scenario, std::optional<Rational> at) {
                         scenario.orders[index].at = at.value_or(0);
                       })}});
  addTargetRows(form, order, index);
  for (const OptionSpec& spec : optionSpecs()) {
    if (!spec.goesWith(order.deed)) continue;
    const std::optional<int> value = shownValue(order, spec.option);
    form.rows.push_back(optionRow(spec, value, [index, &spec](Workspace& edited, std::optional<int> picked) {
      edited.change([&](Change& change) { change.scenario.orders[index].options.set(spec.option, picked); });
    }));
  }
  addActions(form, workspace);
  return form;
}

Form liveUnitsForm(const Workspace& workspace) {
  const Scenario& scenario = workspace.scenario();
  const Items& items = workspace.selection();
  Form form{"Selection", counted(std::ssize(unitsIn(scenario, items)), "unit")};
  form.wideLabels = true;
  if (items.size() == 1) form.title = nameOf(scenario, items[0]);
  if (const auto unit = workspace.only(Item::Kind::Unit)) {
    form.kind = "Unit";
    form.note = "Now: " + std::string(live::nameOf(workspace.recording().overlay().activities[*unit]));
  }
  if (const std::vector<int> units = unitsToOrder(workspace); !units.empty()) {
    form.rows.push_back({units.size() == 1
                             ? "Finding the way, from now on"
                             : "Finding the way, as " + scenario.units[units[0]].name + " does now"});
    const Options options = navigationOf(workspace, units[0]);
    for (const OptionSpec& spec : optionSpecs()) {
      if (spec.deed != Deed::Navigate) continue;
      form.rows.push_back(
          optionRow(spec, options.given(spec.option), [&spec](Workspace& edited, std::optional<int> picked) {
            Order order{.deed = Deed::Navigate};
            order.options.set(spec.option, picked.value_or(spec.fallback));
            giveOrder(edited, std::move(order));
          }));
    }
  }
  if (facingMatters(scenario)) addChaseRow(form, scenario, items);
  if (items.size() == 1) addLinks(form, scenario, "Its orders", ordersAbout(scenario, items[0]));
  return form;
}

}  // namespace pincer::editor
