// Makers of fields that edit the scenario, and of the rows that several forms share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/inspector/form.hpp"

namespace pincer::editor {

template <typename Value>
using Setter = std::function<void(Scenario&, Value)>;

Field textField(std::string label, std::string value, Setter<const std::string&> set,
                std::string placeholder = {});
/// Empty is none, and so is inf. It takes fractions, and a decimal comma.
Field numberField(std::string label, const std::optional<Rational>& value,
                  Setter<std::optional<Rational>> set, std::string placeholder = {});
Field wholeField(std::string label, int value, int min, int max, Setter<int> set);
Field choiceField(std::string label, std::string value, std::vector<std::string> choices,
                  Setter<const std::string&> set);
Field toggleField(std::string label, bool value, Setter<bool> set);
Field buttonField(std::string label, std::string shown, Edit edit, Field::Kind kind = Field::Kind::Button);
Field removeButton(const std::string& what, Edit edit);
/// Its first choice is `none`, and the others are the moments but for those excepted.
Field momentField(std::string label, const Scenario& scenario, std::optional<int> moment,
                  const std::string& none, const std::vector<int>& except, Setter<std::optional<int>> set);
Field captionField(std::string shown);

/// Reads what a number field holds. Throws EditError.
std::optional<Rational> readNumber(const std::string& typed);
int readWhole(const std::string& typed, int min, int max);

/// Column and row.
std::vector<Field> cellFields(const std::string& label, Cell cell, const Setter<Cell>& set);
/// From and to. An end that passes the other takes it along.
std::vector<Field> rangeFields(const std::string& label, const Range& range, const Setter<Range>& set);

/// A heading and a link to each of the items, or nothing if there are none.
void addLinks(Form& form, const Scenario& scenario, const std::string& heading, const Items& items);

/// Duplicate and Delete, with the rules and orders that would go too.
void addActions(Form& form, const Workspace& workspace);

}  // namespace pincer::editor
