#include "app/view.hpp"

namespace pincer::app {

std::optional<int> View::shownRule() const {
  const bool stillThere = hoveredRule && *hoveredRule < std::ssize(scene().scenario().rules);
  return stillThere ? hoveredRule : editor.workspace.only(editor::Item::Kind::Rule);
}

std::vector<const Region*> View::escapePoints() const {
  const Scenario& scenario = scene().scenario();
  std::vector<const Region*> places;
  for (const Order& order : scenario.orders) {
    if (order.deed == Deed::Flee && order.place && order.tick(scenario.rate) <= playback().tick()) {
      places.push_back(&*order.place);
    }
  }
  return places;
}

const std::vector<Span>& View::zoneOf(int rule) const {
  const std::pair key(editor.workspace.revision(), rule);
  if (!zone_ || zone_->first != key) zone_.emplace(key, pincer::zoneOf(scene().scenario(), rule));
  return zone_->second;
}

const editor::Plot& View::plotOf(int rule) const {
  const std::pair key(editor.workspace.revision(), rule);
  if (!plot_ || plot_->first != key) {
    plot_.emplace(key, editor::plotOf(scene(), scene().scenario().rules[rule]));
  }
  return plot_->second;
}

}  // namespace pincer::app
