#include "scenario/validation/validate.hpp"

#include <gmock/gmock.h>

#include <functional>

#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;

using Damage = std::function<void(Scenario&)>;

Scenario damagedYard(const Damage& damage) {
  Scenario scenario = parsed(mapOf("..../.#../....") +
                             "horizon 9\narea pen rect 2,0 3,0\ndoor gate 3,1 closed [1,2] every 4\n"
                             "unit ann 0,0\nunit bob 0,2 route 3,2\ngroup both ann bob\n"
                             "ann: reach pen as there\nann: intercept bob after there\nann: avoid gate\n"
                             "ann: go pen at 1\n");
  damage(scenario);
  return scenario;
}

TEST(Validate, AScenarioBuiltWithoutTextIsPlanned) {
  Scenario scenario{.map = {3, 1, {1, 1, 1}}, .units = {{.name = "ann"}}};
  scenario.regions.emplace_back(Region{.points = {{2, 0}}}).fill(scenario.map);
  scenario.rules.push_back({.subjects = {0}, .region = 0, .conditions = {Distance{{0, 0}}}});
  EXPECT_THAT(validate(scenario), testing::IsEmpty());
  EXPECT_EQ(planScenario(scenario).plan.paths.at(0), pathOf("0,0 1,0 2,0"));
}

TEST(Validate, FindsNoErrorInWhatTheReaderAccepts) {
  for (const char* folder : {"scenarios", "tests/corpus"}) {
    for (const auto& file : sampled(scenarioFiles(folder))) {
      for (const Diagnostic& found : validate(parsed(fileText(file)))) {
        EXPECT_EQ(found.severity, Severity::Warning) << file << found.cause;
      }
    }
  }
}

TEST(Validate, SaysWhatTheReaderSaysOfTheSameScenarioAsText) {
  const std::vector<Damage> damages = {
      [](Scenario& s) { s.moves = 6; },
      [](Scenario& s) { s.lastTick = 2'000'000; },
      [](Scenario& s) { s.units[0].start = {1, 1}; },
      [](Scenario& s) { s.units[0].start = {0, 2}; },
      [](Scenario& s) { s.units[0].start = {4, 0}; },
      [](Scenario& s) { s.units[1].route = {Cell{1, 2}, Cell{1, 0}}; },
      [](Scenario& s) { s.units[1].route = {Cell{2, 0}}; },
      [](Scenario& s) { s.units[1].speed = 0; },
      [](Scenario& s) { s.doors[0].period = 0; },
      [](Scenario& s) { s.doors[0].closed[0].min = Rational(1, 3'000'001); },
      [](Scenario& s) { s.rules[0].time = {10, 12}; },
      [](Scenario& s) { s.rules[0].time = {Rational(1, 3), Rational(2, 3)}; },
      [](Scenario& s) { s.rules[0].weight = 1; },
      [](Scenario& s) { s.rules[0].after = {0}; },
      [](Scenario& s) { s.rules[2].duration = 1; },
      [](Scenario& s) { s.orders[0].at = 10; },
      [](Scenario& s) {
        s.orders[0] = {.deed = Deed::Steer, .subjectNames = {"ann"}, .subjects = {0}, .heading = 5};
      },
      [](Scenario& s) { s.orders[0] = {.deed = Deed::Hold, .subjectNames = {"bob"}, .subjects = {1}}; },
  };
  for (const Damage& damage : damages) {
    const Scenario scenario = damagedYard(damage);
    const std::string text = writeScenario(scenario);
    const std::vector<Diagnostic> found = validate(scenario);
    const std::vector<Diagnostic> read = readScenario(text).diagnostics;
    ASSERT_EQ(found.size(), 1) << text;
    ASSERT_FALSE(read.empty()) << text;
    EXPECT_EQ(found[0].cause, read[0].cause);
    EXPECT_EQ(found[0].severity, read[0].severity);
  }
}

TEST(Validate, NamesAFieldThatNoTextCouldGive) {
  const std::vector<std::pair<const char*, Damage>> damages = {
      {"map", [](Scenario& s) { s.map.ground.pop_back(); }},
      {"rate", [](Scenario& s) { s.rate = 0; }},
      {"regions[0].spans", [](Scenario& s) { s.regions[0].spans.clear(); }},
      {"doors[0].closed", [](Scenario& s) { s.doors[0].closed[0].min = 5; }},
      {"units[1].speed", [](Scenario& s) { s.units[1].speed = -1; }},
      {"groups[0].units", [](Scenario& s) { s.groups[0].units = {2}; }},
      {"rules[0].region", [](Scenario& s) { s.rules[0].region = 7; }},
      {"rules[0].conditions", [](Scenario& s) { s.rules[0].conditions = {}; }},
      {"rules[1].subjects", [](Scenario& s) { s.rules[1].subjects = {0, 1}; }},
      {"rules[1].verb", [](Scenario& s) { s.rules[1].verb = Verb::Stay; }},
      {"rules[1].after", [](Scenario& s) { s.rules[1].after = {1}; }},
      {"orders[0].place", [](Scenario& s) { s.orders[0].place.reset(); }},
      {"orders[0].options", [](Scenario& s) { s.orders[0].options.set(Option::Formation, 9); }},
  };
  for (const auto& [field, damage] : damages) {
    const std::vector<Diagnostic> found = validate(damagedYard(damage));
    ASSERT_EQ(found.size(), 1) << field;
    EXPECT_THAT(found[0].cause, HasSubstr(std::string(" ") + field + " "));
  }
}

}  // namespace
}  // namespace pincer::test
