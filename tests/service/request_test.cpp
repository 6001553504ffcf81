#include "service/request.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "base/budget.hpp"
#include "service/reply.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

constexpr std::int64_t kShortWork = 20'000'000;

std::string replyAfterSlices(Request& request, std::int64_t slice = Budget::kUnlimited) {
  for (bool due = false; !due;) due = request.advance(slice);
  return request.reply();
}

/// Without the times that it took.
nlohmann::json timeless(const std::string& reply) {
  nlohmann::json fields = nlohmann::json::parse(reply.substr(0, reply.find('\n')));
  for (const char* key : {"solve_ms", "explain_ms", "first_fix_ms"}) fields.erase(key);
  if (fields["status"] == "solved") fields.erase("summary");
  if (isPacked(reply)) fields["paths"] = reply.substr(reply.find('\n'));
  return fields;
}

nlohmann::json sameInAnySlices(const std::function<std::unique_ptr<Request>()>& make) {
  const auto whole = make();
  nlohmann::json expected = timeless(replyAfterSlices(*whole));
  for (const std::int64_t slice : {1, 70'000}) {
    const auto sliced = make();
    EXPECT_EQ(timeless(replyAfterSlices(*sliced, slice)), expected) << slice;
    EXPECT_EQ(sliced->spent(), whole->spent()) << slice;
  }
  return expected;
}

Exchange exchangeFor(const std::string& text, const Exchange& earlier = {}) {
  return {text, replyAfterSlices(*planRequest(text, earlier, kDefaultWork))};
}

std::string villagerText() {
  return fileText("scenarios/villager-and-guard.pincer");
}

std::string hardText() {
  return fileText("tests/planner/hard/spread.pincer");
}

TEST(Request, PlansAsThePlannerDoesInAnySlices) {
  for (const auto& file : plannedGallery()) {
    const std::string text = fileText(file);
    const Scenario scenario = parsed(text);
    nlohmann::json reply = sameInAnySlices([&] { return planRequest(text, {}, kDefaultWork); });
    reply["diagnostics"] = nullptr;
    nlohmann::json direct = timeless(replyOf(scenario, planScenario(scenario), {}));
    direct["diagnostics"] = nullptr;
    EXPECT_EQ(reply, direct) << file;
  }
}

TEST(Request, RunsOutAtTheSamePointInAnySlices) {
  const nlohmann::json reply = sameInAnySlices([] { return planRequest(hardText(), {}, kShortWork); });
  EXPECT_EQ(reply["status"], "unknown");
  EXPECT_EQ(reply["budget_ended"], true);
}

TEST(Request, ExplainsAlikeInAnySlices) {
  for (const std::string& text :
       {villagerText() + "Villager: reach Town", villagerText() + "Guard: reach 17,4 time[0,0]",
        "horizon 9\n" + mapOf(".....") + "unit a 0,0\nunit b 2,0\na: reach 4,0",
        mapOf("..#..") + "unit a 0,0\na: reach 4,0\na: reach 1,0 time[0,0]"}) {
    EXPECT_EQ(sameInAnySlices(
                  [&] { return explainRequest(text, Status::Infeasible, kDefaultWork); })["explained_fully"],
              true);
  }
}

TEST(Request, ImprovesAlikeInAnySlices) {
  const Exchange edited =
      exchangeFor(villagerText() + "Guard: reach 17,4 time[0,2]", exchangeFor(villagerText()));
  ASSERT_EQ(timeless(edited.reply)["own_plan"], true);
  EXPECT_EQ(sameInAnySlices([&] { return improveRequest(edited, kShortWork); })["status"], "solved");
}

TEST(Request, ImprovesACrowdAlikeInAnySlices) {
  const Exchange crowd = exchangeFor(fileText("scenarios/rush-hour.pincer"));
  int taken = 0;
  const CostWatcher watcher{[&](std::int64_t) { return taken == 0; }, [&](const std::string&) { ++taken; }};
  const nlohmann::json reply =
      sameInAnySlices([&] { return improveCrowdRequest(crowd, 5 * kShortWork, false, watcher); });
  EXPECT_LT(reply["cost"], timeless(crowd.reply)["cost"]);
  EXPECT_EQ(reply["own_plan"], true);
  EXPECT_EQ(taken, 1);
}

TEST(Request, GoesOnWithoutDoingAnyWorkTwice) {
  using Make = std::function<std::unique_ptr<Request>(std::int64_t)>;
  const Make plan = [](std::int64_t work) { return planRequest(villagerText(), {}, work); };
  const Make explain = [](std::int64_t work) {
    return explainRequest(villagerText() + "Villager: reach Town", Status::Infeasible, work);
  };
  for (const Make& make : {plan, explain}) {
    const auto whole = make(kDefaultWork);
    const nlohmann::json expected = timeless(replyAfterSlices(*whole));
    EXPECT_FALSE(whole->unfinished());

    const auto resumed = make(whole->spent() / 4);
    EXPECT_NE(timeless(replyAfterSlices(*resumed)), expected);
    ASSERT_TRUE(resumed->unfinished());
    resumed->allow(kDefaultWork);
    EXPECT_EQ(timeless(replyAfterSlices(*resumed)), expected);
    EXPECT_EQ(resumed->spent(), whole->spent());
  }
}

TEST(Request, HasNothingToImproveWithoutAPlan) {
  const Exchange unsolved = exchangeFor(mapOf(".#.") + "unit a 0,0\na: reach 2,0");
  EXPECT_EQ(timeless(replyAfterSlices(*improveRequest(unsolved, kIdleWork)))["status"], "unknown");
}

}  // namespace
}  // namespace pincer::test
