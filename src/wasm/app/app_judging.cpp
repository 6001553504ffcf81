// The calls of App that show what the workers have found out about the level.
#include "wasm/app/app.hpp"

namespace pincer::app {

void App::setOverlays(bool congestion, bool watched, bool usable) {
  using editor::Heat;
  view_.editor.heat = congestion ? Heat::Congestion : watched ? Heat::Exposure : Heat::None;
  view_.editor.showsWays = usable;
}

// src/wasm/planner.cpp lays out the numbers of these two.

void App::showWatched(const Value& numbers) {
  const std::vector<int> flat = emscripten::convertJSArrayToNumberVector<int>(numbers);
  editor::Judgement& judgement = workspace().judgement;
  ++judgement.edition;
  judgement.exposure.reset();
  if (!flat.empty()) judgement.exposure = {flat[0], flat[1], flat[2], {flat.begin() + 3, flat.end()}};
}

void App::showUsable(const Value& numbers) {
  const std::vector<int> flat = emscripten::convertJSArrayToNumberVector<int>(numbers);
  workspace().judgement.ways.reset();
  if (flat.empty()) return;
  editor::Ways& ways = workspace().judgement.ways.emplace();
  if (flat[0] >= 0) ways.upToTick = flat[0];
  for (std::size_t at = 2; at + 2 < flat.size(); at += 3) {
    (std::ssize(ways.sure) < flat[1] ? ways.sure : ways.undecided)
        .push_back({flat[at], flat[at + 1], flat[at + 2]});
  }
}

void App::showSlack(const Value& sentences, bool ended) {
  workspace().judgement.slackEnded = ended;
  workspace().judgement.slack = emscripten::vecFromJSArray<std::string>(sentences);
}

}  // namespace pincer::app
