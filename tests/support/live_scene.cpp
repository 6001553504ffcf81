#include "support/live_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "check/checker.hpp"
#include "support/scenes.hpp"

namespace pincer::test {

LiveScene::LiveScene(const std::string& text, int lastTick) : run_(std::make_shared<Scenario>(parsed(text))) {
  while (!settled() && run_.tick() < std::min(lastTick, run_.limit())) run_.advance();
  for (const Fault& fault : checkTrace(run_.scenario(), run_.trace())) {
    ADD_FAILURE() << fault.message << '\n' << text;
  }
}

LiveScene LiveScene::fromGallery(const std::string& name) {
  return LiveScene(fileText("scenarios/live/" + name + ".pincer"));
}

int LiveScene::unit(std::string_view name) const {
  const std::vector<Unit>& units = run_.scenario().units;
  return static_cast<int>(std::ranges::find(units, name, &Unit::name) - units.begin());
}

bool LiveScene::visits(std::string_view name, Cell cell) const {
  return tickAt(name, cell) >= 0;
}

int LiveScene::tickAt(std::string_view name, Cell cell) const {
  const auto found = std::ranges::find(path(name), cell);
  return found == path(name).end() ? -1 : static_cast<int>(found - path(name).begin());
}

live::Activity LiveScene::activity(std::string_view name) const {
  return run_.world().overlay().activities.at(unit(name));
}

int LiveScene::count(live::Activity activity) const {
  return static_cast<int>(std::ranges::count(run_.world().overlay().activities, activity));
}

int LiveScene::count(live::Event::Kind kind) const {
  return static_cast<int>(std::ranges::count(run_.events(), kind, &live::Event::kind));
}

int LiveScene::first(live::Event::Kind kind) const {
  const auto found = std::ranges::find(run_.events(), kind, &live::Event::kind);
  return found == run_.events().end() ? -1 : found->tick;
}

std::string LiveScene::story() const {
  std::string story;
  for (const live::Event& event : run_.events()) {
    story += std::to_string(event.tick) + ": " + live::sentenceOf(run_.scenario(), event) + '\n';
  }
  return story;
}

}  // namespace pincer::test
