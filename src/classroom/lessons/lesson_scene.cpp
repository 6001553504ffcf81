#include "classroom/lessons/lesson_scene.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "formats/lines.hpp"
#include "scenario/reader.hpp"

namespace pincer::classroom {
namespace {

std::string withoutSpaces(std::string_view text) {
  std::u32string letters = decodeUtf8(folded(text));
  std::erase_if(letters, isSpace);
  return encodeUtf8(letters);
}

}  // namespace

Excerpt linesOf(std::string_view text) {
  requireWithinLimits(text);
  Excerpt lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back({std::string(text.substr(0, end)), static_cast<int>(lines.size()) + 1});
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

std::string textOf(const Excerpt& excerpt) {
  std::string text;
  for (const FileLine& line : excerpt) text += line.text + '\n';
  return text;
}

Scenario scenarioOf(const Excerpt& scene, int fallback) {
  Reading reading = readScenario(textOf(scene));
  if (reading.scenario) return std::move(*reading.scenario);
  const Diagnostic& error = *std::ranges::find(reading.diagnostics, Severity::Error, &Diagnostic::severity);
  const int line = error.where.line <= std::ssize(scene) ? scene[error.where.line - 1].number : fallback;
  throw ImportError::at(line, error.where.column, error.cause + (error.fix.empty() ? "" : ' ' + error.fix));
}

Excerpt changed(Excerpt scene, const Excerpt& change) {
  for (const FileLine& line : change) {
    const std::string compact = withoutSpaces(line.text);
    if (!compact.starts_with('-')) {
      scene.push_back(line);
      continue;
    }
    const auto same = std::ranges::find(scene, compact.substr(1),
                                        [](const FileLine& old) { return withoutSpaces(old.text); });
    if (same == scene.end()) throw ImportError::at(line.number, 1, "The scene has no such line to take out.");
    scene.erase(same);
  }
  return scene;
}

}  // namespace pincer::classroom
