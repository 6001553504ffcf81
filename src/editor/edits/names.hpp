#pragma once

#include <set>
#include <string>

#include "editor/item.hpp"

namespace pincer::editor {

/// Hands out names that the scenario does not have.
class FreshNames {
 public:
  explicit FreshNames(const Scenario& scenario);

  /// "Gate", "Gate2" and so on. A number that `stem` ends in is replaced.
  std::string like(const std::string& stem);
  /// With an initial that is still free, since that is what a unit wears.
  std::string forUnit();

 private:
  std::set<std::string> taken_;
  std::set<char> initials_;
};

/// Trims it and evens its spaces. Throws EditError if it cannot be a name.
std::string tidyName(const std::string& typed);

/// The name changes in the groups, rules and orders too. Throws EditError if it is taken.
void rename(Scenario& scenario, Item item, const std::string& typed);

}  // namespace pincer::editor
