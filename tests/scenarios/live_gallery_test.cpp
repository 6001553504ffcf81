// What holds for every live scene. Each one's story is tested with the part of src/live that it shows.
#include <gtest/gtest.h>

#include <algorithm>

#include "live/run.hpp"
#include "scenario/reader.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

TEST(LiveGallery, EverySceneReadsCleanlyAndRunsWithAValidTrace) {
  // Some scenes never settle.
  constexpr int kMostTicks = 1000;
  for (const auto& file : scenarioFiles("scenarios/live")) {
    SCOPED_TRACE(file.string());
    const Reading reading = readScenario(fileText(file));
    ASSERT_TRUE(reading.diagnostics.empty()) << reading.diagnostics.front().cause;
    live::Run run(std::make_shared<Scenario>(*reading.scenario));
    while (!run.world().settled() && run.tick() < std::min(kMostTicks, run.limit())) run.advance();
    for (const Fault& fault : checkTrace(run.scenario(), run.trace())) ADD_FAILURE() << fault.message;
    const auto moves = [](const Path& path) { return std::ranges::count(path, path[0]) < std::ssize(path); };
    EXPECT_TRUE(std::ranges::any_of(run.trace().paths, moves));
    for (const live::Event& event : run.events()) {
      EXPECT_TRUE(live::sentenceOf(run.scenario(), event).ends_with('.')) << event.phrase;
    }
  }
}

}  // namespace
}  // namespace pincer::test
