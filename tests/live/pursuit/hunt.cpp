#include "live/pursuit/hunt.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>

#include "check/checker.hpp"
#include "support/scenes.hpp"

namespace pincer::test {

Hunt::Hunt(const std::string& text, int lastTick) : run_(std::make_shared<Scenario>(parsed(text)), true) {
  while (run_.tick() < lastTick && !settled() && run_.advance()) {
  }
  for (const Fault& fault : checkTrace(run_.scenario(), run_.trace()))
    ADD_FAILURE() << fault.message << '\n' << text;
}

int Hunt::unit(std::string_view name) const {
  const std::vector<Unit>& units = run_.scenario().units;
  return static_cast<int>(std::ranges::find(units, name, &Unit::name) - units.begin());
}

bool Hunt::visits(std::string_view name, Cell cell) const {
  return std::ranges::count(path(name), cell) > 0;
}

live::Activity Hunt::activity(std::string_view name) const {
  return run_.world().overlay().activities.at(unit(name));
}

live::HunterEffort Hunt::effort(std::string_view name) const {
  for (const live::HunterEffort& effort : run_.world().pursuit().efforts()) {
    if (effort.unit == unit(name)) return effort;
  }
  throw std::invalid_argument(fmt::format("{} has not hunted", name));
}

int Hunt::first(live::Event::Kind kind) const {
  const auto events = run_.events();
  const auto found = std::ranges::find(events, kind, &live::Event::kind);
  return found == events.end() ? -1 : found->tick;
}

std::string Hunt::story() const {
  std::string story;
  for (const live::Event& event : run_.events()) {
    story += fmt::format("{}: {}\n", event.tick, sentenceOf(run_.scenario(), event));
  }
  return story;
}

}  // namespace pincer::test
