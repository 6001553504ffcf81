// The event that an order waits for.
#include <algorithm>
#include <array>

#include "editor/inspector/fields.hpp"
#include "editor/inspector/forms.hpp"

namespace pincer::editor {
namespace {

/// In the order of Trigger::Kind, after a moment.
constexpr std::array<std::string_view, 3> kEventWords{"an arrival", "a sighting", "being seen"};
constexpr const char* kNoEvent = "the start";
constexpr const char* kOwnUnits = "its own units";
constexpr const char* kAnyone = "anyone else";

/// With `none` in front, unless that is null.
std::vector<std::string> castOf(const Scenario& scenario, const char* none) {
  std::vector<std::string> names;
  if (none != nullptr) names.emplace_back(none);
  for (const Group& group : scenario.groups) names.push_back(group.name);
  for (const Unit& unit : scenario.units) names.push_back(unit.name);
  return names;
}

/// Its first guess at who takes part.
Trigger eventFor(const Scenario& scenario, const Order& order, Trigger::Kind kind) {
  if (scenario.units.empty()) throw EditError("That takes a unit, and there is none.");
  const std::vector<int> actors = order.changesMap() ? std::vector{0} : order.subjects;
  Trigger trigger{kind, order.changesMap() ? scenario.units[0].name : ""};
  if (kind != Trigger::Kind::Seeing) return trigger;
  int other = order.prey.value_or(0);
  while (std::ranges::count(actors, other) > 0) ++other;
  if (other == std::ssize(scenario.units)) throw EditError("That takes another unit, and there is none.");
  trigger.other = scenario.units[other].name;
  return trigger;
}

Field eventField(const Scenario& now, int index) {
  const std::optional<Trigger>& after = now.orders[index].after;
  std::vector<std::string> choices{kNoEvent};
  choices.insert(choices.end(), kEventWords.begin(), kEventWords.end());
  choices.insert(choices.end(), now.moments.begin(), now.moments.end());
  const std::string value = !after                                 ? kNoEvent
                            : after->kind == Trigger::Kind::Moment ? after->name
                                                                   : choices[static_cast<int>(after->kind)];
  return choiceField("After", value, choices, [=](Scenario& scenario, const std::string& picked) {
    Order& order = scenario.orders[index];
    const auto* event = std::ranges::find(kEventWords, picked);
    // A time would become a delay.
    if (!order.after) order.at = 0;
    if (picked == kNoEvent) return order.after.reset();
    order.after =
        event == kEventWords.end()
            ? Trigger{Trigger::Kind::Moment, picked}
            : eventFor(scenario, order, static_cast<Trigger::Kind>(event - kEventWords.begin() + 1));
  });
}

}  // namespace

void addTriggerRows(Form& form, const Scenario& now, int index) {
  const Order& order = now.orders[index];
  form.rows.push_back({"After", {eventField(now, index)}});
  if (!order.after || order.after->kind == Trigger::Kind::Moment) return;
  const auto addParty = [&](const char* label, std::string Trigger::* party, const char* none) {
    const std::string& name = *order.after.*party;
    const auto set = [=](Scenario& scenario, const std::string& picked) {
      *scenario.orders[index].after.*party = none != nullptr && picked == none ? "" : picked;
    };
    form.rows.push_back(
        {label, {choiceField(label, none != nullptr && name.empty() ? none : name, castOf(now, none), set)}});
  };
  const char* own = order.changesMap() ? nullptr : kOwnUnits;
  if (order.after->kind == Trigger::Kind::Arrival) return addParty("Who arrives", &Trigger::name, own);
  const bool seeing = order.after->kind == Trigger::Kind::Seeing;
  addParty(seeing ? "Who sees" : "Who is seen", &Trigger::name, own);
  addParty(seeing ? "Whom" : "By whom", &Trigger::other, seeing ? nullptr : kAnyone);
}

void addChaseRow(Form& form, const Scenario& now, const Items& hunters) {
  Order order{.deed = Deed::Hunt, .subjects = unitsIn(now, hunters)};
  for (const Item item : hunters) order.subjectNames.push_back(nameOf(now, item));
  std::vector<std::string> others;
  for (int unit = 0; unit < std::ssize(now.units); ++unit) {
    if (std::ranges::count(order.subjects, unit) == 0) others.push_back(now.units[unit].name);
  }
  if (others.empty()) return;
  const auto add = [=](Scenario& scenario, const std::string& prey) {
    Order& chase = scenario.orders.emplace_back(order);
    chase.prey = itemNamed(scenario, prey).value().index;
    chase.after = {Trigger::Kind::Seeing, "", prey};
  };
  form.rows.push_back({"Hunts on sight", {choiceField("Hunts on sight", "Add…", std::move(others), add)}});
}

}  // namespace pincer::editor
