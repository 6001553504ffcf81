#include "service/json.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "service/request.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

std::string errand() {
  return mapOf("..#.") +
         "unit \"A\\<é>\" 0,0 speed 2\n\"a\\<É>\": reach 1,0 as There\n\"A\\<é>\": reach 3,0 optional\n";
}

std::string planText(const std::string& text, std::int64_t work = kDefaultWork) {
  const auto request = planRequest(text, {}, work);
  request->advance(work);
  return request->reply();
}

TEST(Json, HasThePromisedFieldsInTheDeclaredSpelling) {
  const json answer = json::parse(planText(errand()));
  EXPECT_EQ(answer["status"], "solved");
  EXPECT_EQ(answer["paths"], json::parse(R"({"A\\<é>": [[0,0],[1,0]]})"));
  EXPECT_EQ(answer["ticks"], 2);
  EXPECT_EQ(answer["cost"], 1);
  EXPECT_EQ(answer["steps"], 1);
  EXPECT_EQ(answer["moments"], json::parse(R"({"There": 1})"));
  EXPECT_EQ(answer["broken"], json::parse("[6]"));
  EXPECT_EQ(answer["rules"][0], json::parse(R"({"line": 5, "held": true, "tick": 1})"));
  EXPECT_TRUE(answer["solve_ms"].is_number());
}

TEST(Json, EverySummaryBeginsWithItsVerdict) {
  const auto summary = [](const std::string& reply) {
    return json::parse(reply)["summary"].get<std::string>();
  };
  EXPECT_THAT(summary(planText(errand())), StartsWith("Solved"));
  EXPECT_THAT(summary(planText(mapOf(".#.") + "unit a 0,0\na: reach 2,0")), StartsWith("No plan"));
  EXPECT_THAT(summary(planText(errand(), 1)), StartsWith("Undecided"));
  EXPECT_THAT(summary(planText("\xFF")), StartsWith("Error: line 1, column 1."));
}

TEST(Json, ReadsBackThePlanThatItWrote) {
  EXPECT_EQ(readPlanJson(parsed(errand()), planText(errand())), planScenario(parsed(errand())).plan);
}

TEST(Json, WritesPathsAsTheLibraryWould) {
  const std::string text = planText(errand() + "unit \"paths\" 3,0");
  EXPECT_EQ(nlohmann::ordered_json::parse(text).dump(), text);
}

TEST(Json, ReadsPathsHoweverTheyAreSpelt) {
  const Scenario scenario = parsed(mapOf("...") + "unit a 0,0\nunit b 2,0");
  for (
      const char* text : {
          R"({"paths":{"b":[[2,0],[2,0]],"a":[[0,0],[1,0]]}})",
          "{ \"paths\" : {\r\n\t\"a\" : [ [ 0 , 0 ] , [ 1 , 0 ] ] , \"b\": [[2, 0], [2, 0]] } }",
          R"({"paths":{"a":[[0,-0],[1.0,0]],"b":[[2e0,0],[2,0]]}})",
          R"({"x":"\"paths\":{","y":{"paths":{"a":[[9,9]]}},"paths":{"\u0061":[[0,0],[1,0]],"b":[[2,0],[2,0]]}})",
      }) {
    EXPECT_EQ(readPlanJson(scenario, text), planOf({"0,0 1,0", "2,0 2,0"})) << text;
  }
}

TEST(Json, KeepsTheLowerBound) {
  const Scenario scenario = parsed(errand());
  Answer answer = planScenario(scenario);
  EXPECT_FALSE(json::parse(answerJson(scenario, answer, {})).contains("lower_bound"));
  answer.lowerBound = 1;
  answer.optimal = false;
  const std::string text = answerJson(scenario, answer, {});
  EXPECT_THAT(text, HasSubstr("cost 1 (lower bound 1)."));
  EXPECT_EQ(readAnswerJson(scenario, text).lowerBound, 1);
}

TEST(Json, SaysWhatIsWrongWithAPlan) {
  const Scenario scenario = parsed(mapOf("..") + "unit a 0,0\na: reach 1,0 as m");
  for (const auto& mistake : std::vector<std::pair<const char*, const char*>>{
           {"{\n\"paths\": oops}", "line 2"},
           {R"({"paths": {"a": [[0,0]]}, oops})", "column 27"},
           {R"({"paths": {"a": [[01,0]]}})", "not JSON"},
           {R"({"paths": {"a": 0}})", "every tick"},
           {"[]", "no \"paths\""},
           {R"({"paths": {}})", "lacks 'a'"},
           {R"({"paths": {"a": [[0,0]], "z": []}})", "names 'z'"},
           {R"({"paths": {"a": [[0,0]], "A": []}})", "twice"},
           {R"({"paths": {"a": []}})", "every tick"},
           {R"({"paths": {"a": [[0,0],[1]]}})", "At tick 1"},
           {R"({"paths": {"a": [[0,0.5]]}})", "whole number"},
           {R"({"paths": {"a": [[0,1e30]]}})", "whole number"},
           {R"({"paths": {"a": [[0,0]]}})", "lacks 'm'"},
       }) {
    EXPECT_THAT([&] { readPlanJson(scenario, mistake.first); },
                testing::ThrowsMessage<PlanFormatError>(HasSubstr(mistake.second)));
  }
}

}  // namespace
}  // namespace pincer::test
