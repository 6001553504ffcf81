#include "app/render/liveries.hpp"

namespace pincer::app {
namespace {

constexpr std::size_t kSmallestSquad = 5;

}  // namespace

std::vector<Livery> liveriesOf(const View& view, const Theme& theme) {
  const Scenario& scenario = view.scene().scenario();
  // A unit in several squads belongs to the smallest.
  std::vector<const Group*> squads(scenario.units.size());
  for (const Group& group : scenario.groups) {
    if (!view.live() || group.units.size() < kSmallestSquad) continue;
    for (const int unit : group.units) {
      if (squads[unit] == nullptr || group.units.size() < squads[unit]->units.size()) squads[unit] = &group;
    }
  }
  std::vector<Livery> liveries;
  liveries.reserve(squads.size());
  std::vector<ImU32> worn(scenario.groups.size());
  for (int next = 0; const Group* squad : squads) {
    ImU32 own = 0;
    ImU32& colour = squad == nullptr ? own : worn[squad - scenario.groups.data()];
    if (colour == 0) colour = theme.unit(next++);
    liveries.push_back({colour, squad != nullptr});
  }
  for (std::size_t unit = 0; view.scene().busy() && unit < liveries.size(); ++unit) {
    if (scenario.units[unit].loops) liveries[unit].colour = mixed(theme.sight, theme.text, 0.2F);
  }
  return liveries;
}

}  // namespace pincer::app
