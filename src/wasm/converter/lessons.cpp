// Lessons, as the page sees them.
#include <emscripten/bind.h>

#include <array>

#include "classroom/lessons/lesson.hpp"
#include "classroom/lessons/lesson_task.hpp"
#include "service/json.hpp"
#include "service/reply.hpp"
#include "wasm/results.hpp"

namespace pincer::converter {
namespace {

using classroom::LessonStep;
using classroom::LessonTask;

val valueOf(const LessonTask& task) {
  static constexpr std::array kKinds{"draw", "draw best", "rules", "at most", "at least", "number"};
  return objectOf("kind", val(kKinds.at(static_cast<std::size_t>(task.kind))), "number", task.number, "check",
                  task.check, "answer", task.answer);
}

val valueOf(const LessonStep& step) {
  val object = objectOf("heading", step.heading, "paragraphs", arrayOf(step.paragraphs, std::identity()),
                        "scene", step.scene, "pairs", step.pairs);
  if (step.task) object.set("task", valueOf(*step.task));
  return object;
}

val lessonIn(const std::string& text) {
  return resultOf("lesson", [&] {
    const classroom::Lesson lesson = classroom::readLesson(text);
    return objectOf("title", lesson.title, "sources", arrayOf(lesson.sources, std::identity()), "steps",
                    arrayOf(lesson.steps, [](const LessonStep& step) { return valueOf(step); }));
  });
}

val taskShortfall(const std::string& set, const std::string& text, const std::string& check,
                  const std::string& paths, bool live) {
  return resultOf("text", [&] {
    const Scenario scenario = scenarioIn(text);
    Plan plan = live ? readPlanJson(scenario, paths) : planInReply(scenario, paths);
    return classroom::shortfallOf(scenarioIn(set), text, check, std::move(plan), live);
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(lessons) {
  emscripten::function("readLesson", &lessonIn);
  emscripten::function("taskShortfall", &taskShortfall);
}

}  // namespace pincer::converter
