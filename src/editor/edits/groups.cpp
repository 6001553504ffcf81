#include "editor/edits/groups.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "scenario/document.hpp"

namespace pincer::editor {

Listing listingOf(const Scenario& scenario, const Group& group) {
  Listing names;
  auto next = group.subgroups.begin();
  for (std::span<const int> rest = group.units; !rest.empty();) {
    const auto inner = next == group.subgroups.end()
                           ? scenario.groups.end()
                           : std::ranges::find(scenario.groups, *next, &Group::name);
    const bool whole =
        inner != scenario.groups.end() && std::ranges::mismatch(inner->units, rest).in1 == inner->units.end();
    names.push_back(whole ? *next++ : scenario.units[rest[0]].name);
    rest = rest.subspan(whole ? inner->units.size() : 1);
  }
  return names;
}

std::vector<Listing> listingsOf(const Scenario& scenario) {
  std::vector<Listing> listings;
  listings.reserve(scenario.groups.size());
  for (const Group& group : scenario.groups) listings.push_back(listingOf(scenario, group));
  return listings;
}

void relist(Scenario& scenario, const std::vector<Listing>& listings) {
  std::map<std::string, std::vector<int>> settled;
  for (int unit = 0; unit < std::ssize(scenario.units); ++unit) settled[scenario.units[unit].name] = {unit};
  const auto known = [&](const std::string& name) { return settled.contains(name); };
  while (settled.size() < scenario.units.size() + listings.size()) {
    const std::size_t before = settled.size();
    for (std::size_t index = 0; index < listings.size(); ++index) {
      Group& group = scenario.groups[index];
      if (known(group.name) || !std::ranges::all_of(listings[index], known)) continue;
      group.units.clear();
      group.subgroups.clear();
      for (const std::string& name : listings[index]) {
        const std::vector<int>& units = settled.at(name);
        group.units.insert(group.units.end(), units.begin(), units.end());
        if (scenario.units[units[0]].name != name) group.subgroups.push_back(name);
      }
      settled[group.name] = group.units;
    }
    if (settled.size() == before) throw EditError("A group cannot be a member of itself.");
  }
}

void editListing(Scenario& scenario, int group, const std::function<void(Listing&)>& edit) {
  std::vector<Listing> listings = listingsOf(scenario);
  edit(listings[group]);
  if (listings[group].empty()) throw EditError("A group needs a member. Ungroup it instead.");
  relist(scenario, listings);
}

std::vector<int> referredGroups(const Scenario& scenario) {
  std::vector<int> groups;
  for (int index = 0; index < std::ssize(scenario.groups); ++index) {
    if (std::ranges::count(scenario.rules, scenario.groups[index].name, &Rule::groupName) > 0) {
      groups.push_back(index);
    }
  }
  return groups;
}

bool nests(const Scenario& scenario, const Group& group, const std::string& inner) {
  std::set<std::string> seen;
  for (std::vector<const Group*> open{&group}; !open.empty();) {
    const Group* outer = open.back();
    open.pop_back();
    for (const std::string& name : outer->subgroups) {
      if (seen.insert(name).second) open.push_back(&*std::ranges::find(scenario.groups, name, &Group::name));
    }
  }
  return seen.contains(inner);
}

}  // namespace pincer::editor
