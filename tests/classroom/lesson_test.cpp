#include "classroom/lessons/lesson.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "classroom/challenges/judging.hpp"
#include "classroom/lessons/lesson_task.hpp"
#include "classroom/traces/tracing.hpp"
#include "formats/import_error.hpp"
#include "service/simulation.hpp"
#include "support/scenes.hpp"

namespace pincer::classroom {
namespace {

using test::parsed;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// It has 10 lines.
constexpr const char* kOpening =
    "pincer lesson 1\n# Title\n## One\n```scene\nmap\n....\nend\nunit ann 0,0\nann: reach 3,0\n```\n";

Lesson shipped(const std::string& name) {
  return readLesson(test::fileText("scenarios/lessons/" + name + ".lesson"));
}

std::string shortfall(const LessonStep& step, const std::string& text) {
  const Scenario scenario = parsed(text);
  const Plan plan = scenario.orders.empty() ? planScenario(scenario).plan : simulate(scenario).trace;
  return shortfallOf(parsed(step.scene), text, step.task.value().check, plan);
}

bool passes(const LessonStep& step, bool answered) {
  const LessonTask& task = step.task.value();
  const std::string& text = answered ? task.answer : step.scene;
  if (task.kind == LessonTask::Kind::Rules) return shortfall(step, text).empty();
  if (task.kind == LessonTask::Kind::AtLeast) {
    const Trace trace = traceOf(parsed(text), {"astar"});
    return trace.totals.cost && trace.totals.expansions >= task.number;
  }
  const Scenario scenario = parsed(step.scene);
  const Report report = judge(scenario, readAttempt(scenario, answered ? task.answer : "attempt 1")).report;
  return report.valid && (task.kind == LessonTask::Kind::Draw || report.cost <= parOf(scenario).report.cost);
}

TEST(Lesson, StepsCarryTheSceneOnAndChangeIt) {
  const Lesson lesson =
      readLesson(std::string(kOpening) +
                 "Two\r\nlines.\r\n\r\nNext.\r\n## Two\r\n```change\r\n- Ann:reach 3,0\r\nann: reach "
                 "2,0\r\n```\r\n@Show watch=astar,jps select=Ann heat\r\n@task number 4");
  EXPECT_THAT(lesson.steps.at(0).paragraphs, ElementsAre("Two lines.", "Next."));
  EXPECT_EQ(lesson.steps.at(1).scene, "map\n....\nend\nunit ann 0,0\nann: reach 2,0\n");
  EXPECT_EQ(lesson.steps[1].pairs, "&watch=astar,jps&sel=4&heat=1");
  EXPECT_EQ(lesson.steps[1].task.value().number, 4);
}

TEST(Lesson, TheManualsExampleWorks) {
  const std::string page = test::fileText("docs/lessons.md");
  const std::size_t first = page.find("pincer lesson 1");
  const LessonStep step = readLesson(page.substr(first, page.find("````", first) - first)).steps.at(1);
  EXPECT_FALSE(passes(step, false));
  EXPECT_TRUE(passes(step, true));
}

TEST(Lesson, ErrorsNameTheLineInTheFile) {
  for (const auto& each :
       {std::pair("@shwo heat", "11, column 1: '@shwo' is not a directive. Did you mean '@show'?"),
        {"@show watch=astra", "11, column 1: There is no method 'astra'"},
        {"@show select=bob", "no unit or rule 'bob'"},
        {"```change\nunit bob 9,0\n```", "12, column 10"},
        {"```change\n-unit bob\n```", "12, column 1: The scene has no such line"},
        {"```answer\n", "no closing"},
        {"@task rules", "A check block goes with"},
        {"@task expansions at most 3", "counts a search's expansions"},
        {"@task draw\n```answer\n7,0\n```", "13, column 1: '7,0' is neither"}}) {
    EXPECT_THAT([&] { readLesson(std::string(kOpening) + each.first); },
                ThrowsMessage<ImportError>(HasSubstr(each.second)));
  }
  EXPECT_THAT([] { readLesson("pincer lesson 2"); },
              ThrowsMessage<ImportError>(HasSubstr("format 2, which needs a newer Pincer")));
}

TEST(Lesson, ATaskOfRulesRefusesAnotherStage) {
  const LessonStep step = shipped("08-chasing").steps.back();
  const auto with = [&](const std::string& from, const std::string& to) {
    std::string text = step.task.value().answer;
    return shortfall(step, text.replace(text.find(from), from.size(), to));
  };
  EXPECT_EQ(with("5,6 speed 2", "5,6 speed 4"), "Leave the units as they were.");
  EXPECT_EQ(with("##", ".."), "Leave the map and the moves as they were.");
  EXPECT_THAT(with("Hare: flee Burrow", ""), HasSubstr("Keep the line 'Hare: flee Burrow"));
}

TEST(Lessons, EachCreditsASourceAndEndsWithATaskThatOnlyItsAnswerMeets) {
  int lessons = 0;
  for (const auto& file : std::filesystem::directory_iterator("scenarios/lessons")) {
    const Lesson lesson = readLesson(test::fileText(file));
    EXPECT_FALSE(lesson.sources.empty()) << lesson.title;
    EXPECT_TRUE(lesson.steps.back().task) << lesson.title;
    for (const LessonStep& step : lesson.steps) {
      if (!step.task || step.task->kind == LessonTask::Kind::Number) continue;
      EXPECT_FALSE(passes(step, false)) << step.heading;
      EXPECT_TRUE(passes(step, true)) << step.heading;
    }
    ++lessons;
  }
  EXPECT_GE(lessons, 10);
}

TEST(Lessons, ThePapersMethodDoesWhatTheySay) {
  const auto captionsOf = [](const LessonStep& step) {
    return traceOf(parsed(step.scene), {"paper"}).steps.captions;
  };
  const auto refusing = captionsOf(shipped("05-the-papers-method").steps.at(5));
  const auto refusal = std::ranges::find_if(refusing, testing::Matches(HasSubstr("is refused")));
  ASSERT_NE(refusal, refusing.end());
  EXPECT_THAT(*refusal, HasSubstr("Villager and Guard keep at least 3 apart"));

  const Lesson corridor = shipped("06-priorities-are-not-enough");
  EXPECT_THAT(captionsOf(corridor.steps.at(0)).back(), HasSubstr("after 0 backtracks"));
  const auto failing = captionsOf(corridor.steps.at(1));
  EXPECT_THAT(failing, Contains("Bob finds no path at this place in the order."));
  EXPECT_THAT(failing, Contains("Ann finds no path at this place in the order."));
  EXPECT_THAT(failing.back(), HasSubstr("proves nothing"));
}

TEST(Lessons, OnlyTheHallWithoutAlcovesHasNoWayPastTheCone) {
  const Lesson cones = shipped("11-planning-against-cones");
  for (const LessonStep& step : cones.steps) {
    EXPECT_EQ(planScenario(parsed(step.scene)).status,
              step.heading == "No gap" ? Status::Infeasible : Status::Solved)
        << step.heading;
  }
}

TEST(Lessons, TheirNumbersAreRight) {
  const LessonStep counting = shipped("05-the-papers-method").steps.back();
  EXPECT_THAT(
      traceOf(parsed(counting.scene), {"paper"}).steps.captions,
      Contains("Guard is left with " + std::to_string(counting.task.value().number) + " valid positions."));

  const LessonStep limit = shipped("07-why-there-is-no-plan").steps.back();
  const auto statusBy = [&](int time) {
    Scenario scenario = parsed(limit.scene);
    scenario.rules.back().time.max = Rational(time);
    return planScenario(scenario).status;
  };
  EXPECT_EQ(statusBy(limit.task.value().number), Status::Solved);
  EXPECT_EQ(statusBy(limit.task.value().number - 1), Status::Infeasible);
}

}  // namespace
}  // namespace pincer::classroom
