#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenario/document.hpp"

namespace pincer::editor {

/// Something that has a line of its own and can be selected.
struct Item {
  enum class Kind : std::uint8_t { Unit, Group, Region, Door, Rule, Order };

  Kind kind = Kind::Unit;
  int index = 0;  ///< In the scenario's list of that kind.

  /// Rules and orders have neither a name nor a cell of their own.
  [[nodiscard]] bool named() const { return kind < Kind::Rule; }
  auto operator<=>(const Item&) const = default;
};

using Items = std::vector<Item>;

Items itemsOf(const Scenario& scenario);
int lineOf(const Scenario& scenario, Item item);
/// "line 12". Of the rules that `then` puts on one line, the second is "line 12, part 2".
std::string addressOf(const Scenario& scenario, Item item);
/// Empty for a rule or an order.
std::string nameOf(const Scenario& scenario, Item item);
/// "unit", "place", "area" and so on.
const char* nounOf(const Scenario& scenario, Item item);
std::optional<Item> itemNamed(const Scenario& scenario, const std::string& name);

/// The units among the items, and those of the groups among them, each once.
std::vector<int> unitsIn(const Scenario& scenario, const Items& items);

/// The same items in another version of the scenario, by their names. Rules and orders keep their places.
Items carriedOver(const Items& items, const Scenario& from, const Scenario& to);

}  // namespace pincer::editor
