// A lesson: short steps, each with prose, a scene and a way to show it. docs/lessons.md has the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pincer::classroom {

struct LessonTask {
  enum class Kind : std::uint8_t {
    Draw,      ///< Draw valid paths.
    DrawBest,  ///< And at no more than the planner's cost.
    Rules,     ///< Change the rules or orders until the plan or the run keeps those of `check`.
    AtMost,    ///< Change the map until the first watched search takes at most `number` expansions.
    AtLeast,
    Number,  ///< Say `number`.
  };

  Kind kind = Kind::Draw;
  int number = 0;
  std::string check;
  /// A scene that passes; for drawing, an attempt. It may be empty.
  std::string answer;
};

struct LessonStep {
  std::string heading;
  std::vector<std::string> paragraphs;
  std::string scene;
  std::string pairs;  ///< As in a link: "&key=value" for each.
  std::optional<LessonTask> task;
};

struct Lesson {
  std::string title;
  std::string summary;
  std::vector<std::string> sources;
  std::vector<LessonStep> steps;
};

bool looksLikeLesson(std::string_view text);

/// Each of its scenes is free of errors. Throws ImportError.
Lesson readLesson(std::string_view text);

}  // namespace pincer::classroom
