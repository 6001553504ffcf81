#include "editor/inspector/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "editor/edits/arrange.hpp"
#include "editor/edits/removal.hpp"
#include "editor/live/narration.hpp"
#include "scenario/limits.hpp"
#include "scenario/rule_sentence.hpp"
#include "scenario/text/cursor.hpp"

namespace pincer::editor {
namespace {

Field editing(Field::Kind kind, std::string label, std::string value, Setter<const std::string&> set) {
  return {kind, std::move(label), std::move(value),
          [set = std::move(set)](Workspace& workspace, const std::string& typed) {
            workspace.change([&](Change& change) { set(change.scenario, typed); });
          }};
}

std::string wordsFor(const Scenario& scenario, Item item) {
  if (item.named()) return nameOf(scenario, item);
  return item.kind == Item::Kind::Rule ? sentenceOf(scenario, scenario.rules[item.index])
                                       : sentenceOf(scenario, scenario.orders[item.index]);
}

}  // namespace

std::optional<Rational> readNumber(const std::string& typed) {
  std::u32string letters = decodeUtf8(typed);
  std::ranges::replace(letters, U',', U'.');
  if (trimmed(letters).starts_with('-')) throw EditError("This cannot be negative.");
  text::Cursor cursor(text::tokenize(letters, 1));
  if (trimmed(letters).empty() || cursor.accept("inf") || cursor.accept("infinity")) return std::nullopt;
  if (!cursor.atNumber() || cursor.peek(1).kind != text::Token::Kind::End) {
    throw EditError(fmt::format("'{}' is not a number. Try 3, 2.5 or 1/3.", typed));
  }
  try {
    return cursor.number("number");
  } catch (const text::LineError& error) {
    throw EditError(error.what());
  }
}

int readWhole(const std::string& typed, int min, int max) {
  const std::optional<Rational> value = readNumber(typed);
  if (!value || !value->isWhole() || *value < min || *value > max) {
    throw EditError(fmt::format("This takes a whole number from {} to {}.", min, max));
  }
  return static_cast<int>(value->numerator());
}

Field textField(std::string label, std::string value, Setter<const std::string&> set,
                std::string placeholder) {
  Field field = editing(Field::Kind::Text, std::move(label), std::move(value), std::move(set));
  field.placeholder = std::move(placeholder);
  return field;
}

Field numberField(std::string label, const std::optional<Rational>& value,
                  Setter<std::optional<Rational>> set, std::string placeholder) {
  Field field = editing(Field::Kind::Number, std::move(label), value ? value->toString() : "",
                        [set = std::move(set)](Scenario& scenario, const std::string& typed) {
                          set(scenario, readNumber(typed));
                        });
  field.placeholder = std::move(placeholder);
  return field;
}

Field wholeField(std::string label, int value, int min, int max, Setter<int> set) {
  return editing(Field::Kind::Number, std::move(label), std::to_string(value),
                 [=, set = std::move(set)](Scenario& scenario, const std::string& typed) {
                   set(scenario, readWhole(typed, min, max));
                 });
}

Field choiceField(std::string label, std::string value, std::vector<std::string> choices,
                  Setter<const std::string&> set) {
  Field field = editing(Field::Kind::Choice, std::move(label), value,
                        [=, set = std::move(set)](Scenario& scenario, const std::string& picked) {
                          if (picked != value) set(scenario, picked);
                        });
  if (std::ranges::count(choices, value) == 0) choices.insert(choices.begin(), std::move(value));
  field.choices = std::move(choices);
  return field;
}

Field toggleField(std::string label, bool value, Setter<bool> set) {
  return editing(Field::Kind::Toggle, std::move(label), value ? "on" : "",
                 [set = std::move(set)](Scenario& scenario, const std::string& state) {
                   set(scenario, !state.empty());
                 });
}

Field buttonField(std::string label, std::string shown, Edit edit, Field::Kind kind) {
  return {kind, std::move(label), std::move(shown),
          [edit = std::move(edit)](Workspace& workspace, const std::string&) { workspace.change(edit); }};
}

Field removeButton(const std::string& what, Edit edit) {
  return buttonField("Remove " + what, "×", std::move(edit));
}

Field momentField(std::string label, const Scenario& scenario, std::optional<int> moment,
                  const std::string& none, const std::vector<int>& except, Setter<std::optional<int>> set) {
  std::vector<std::string> names{none};
  for (int index = 0; index < std::ssize(scenario.moments); ++index) {
    if (std::ranges::count(except, index) == 0) names.push_back(scenario.moments[index]);
  }
  return choiceField(std::move(label), moment ? scenario.moments[*moment] : none, std::move(names),
                     [set = std::move(set)](Scenario& changed, const std::string& name) {
                       const auto index = std::ranges::find(changed.moments, name) - changed.moments.begin();
                       set(changed, index < std::ssize(changed.moments)
                                        ? std::optional(static_cast<int>(index))
                                        : std::nullopt);
                     });
}

Field captionField(std::string shown) {
  return {Field::Kind::Caption, "", std::move(shown)};
}

std::vector<Field> cellFields(const std::string& label, Cell cell, const Setter<Cell>& set) {
  constexpr int kMost = limits::kMapSide - 1;
  return {wholeField(label + " column", cell.x, 0, kMost,
                     [=](Scenario& scenario, int x) { set(scenario, {x, cell.y}); }),
          captionField(","), wholeField(label + " row", cell.y, 0, kMost, [=](Scenario& scenario, int y) {
            set(scenario, {cell.x, y});
          })};
}

std::vector<Field> rangeFields(const std::string& label, const Range& range, const Setter<Range>& set) {
  const auto setMin = [=](Scenario& scenario, std::optional<Rational> typed) {
    const Rational min = typed.value_or(0);
    set(scenario, {min, range.max ? std::optional(std::max(min, *range.max)) : std::nullopt});
  };
  const auto setMax = [=](Scenario& scenario, std::optional<Rational> max) {
    set(scenario, {std::min(range.min, max.value_or(range.min)), max});
  };
  return {numberField(label + " from", range.min, setMin), captionField("to"),
          numberField(label + " to", range.max, setMax, "∞")};
}

void addLinks(Form& form, const Scenario& scenario, const std::string& heading, const Items& items) {
  constexpr std::size_t kMostLinks = 40;
  if (items.empty()) return;
  form.rows.push_back({heading});
  for (std::size_t index = 0; index < std::min(items.size(), kMostLinks); ++index) {
    const Item item = items[index];
    if (!item.named() || index == 0) form.rows.emplace_back();
    form.rows.back().fields.push_back(
        {Field::Kind::Link, addressOf(scenario, item), wordsFor(scenario, item),
         [=](Workspace& workspace, const std::string&) { workspace.visit(item); }});
  }
  if (items.size() > kMostLinks) {
    form.rows.push_back({"", {captionField(fmt::format("and {} more", items.size() - kMostLinks))}});
  }
}

void addActions(Form& form, const Workspace& workspace) {
  Row& row = form.rows.emplace_back();
  const Items& selection = workspace.selection();
  if (selection.size() > 1 && unitsIn(workspace.scenario(), selection).size() > 1) {
    row.fields.push_back(buttonField("Group", "Group", groupSelection));
  }
  row.fields.push_back(buttonField("Duplicate", "Duplicate", duplicateSelection));
  const char* remove = workspace.only(Item::Kind::Group) ? "Ungroup" : "Delete";
  row.fields.push_back(buttonField(remove, remove, deleteSelection, Field::Kind::Danger));
  Scenario without = workspace.scenario();
  row.fields.back().placeholder = casualtyNote("Also deletes", removeItems(without, selection));
}

}  // namespace pincer::editor
