#include "classroom/lessons/lesson.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <utility>

#include "base/unicode.hpp"
#include "classroom/challenges/attempt.hpp"
#include "classroom/lessons/lesson_scene.hpp"
#include "classroom/traces/trace.hpp"
#include "classroom/traces/watched.hpp"
#include "formats/import_error.hpp"
#include "formats/lines.hpp"

namespace pincer::classroom {
namespace {

constexpr int kLessonVersion = 1;
constexpr std::size_t kMostSteps = 200;
/// Of all steps' scenes together, since each step has a copy.
constexpr std::size_t kMostSceneBytes = std::size_t{20} << 20;
constexpr std::string_view kFence = "```";

using Words = std::vector<std::string>;

Words wordsOf(std::string_view text) {
  Words words(1);
  for (const char letter : printable(text)) {
    if (letter != ' ') {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string trimmedText(std::string_view text) {
  return encodeUtf8(trimmed(decodeUtf8(text)));
}

std::optional<int> numberIn(std::string_view word) {
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

[[noreturn]] void fail(int line, const std::string& cause) {
  throw ImportError::at(line, 1, cause);
}

void requireOneOf(const std::string& word, const Words& known, const std::string& noun, int line) {
  if (std::ranges::find(known, word) != known.end()) return;
  std::string all;
  for (const std::string& each : known) all += (all.empty() ? "" : ", ") + each;
  const std::optional<std::string> nearest = nearestSpelling(word, known);
  fail(line, fmt::format("'{}' is not {}. {}", shortened(word), noun,
                         nearest ? "Did you mean '" + *nearest + "'?" : "There are: " + all + '.'));
}

/// A step as it is written.
struct Written {
  int line = 0;
  LessonStep step;
  std::map<std::string, Excerpt> blocks;
  Excerpt shows;
  std::optional<FileLine> task;
};

/// The line of the unit with that name, or of the rule with that number.
int lineOf(const Scenario& scenario, const std::string& what, int line) {
  const std::optional<int> rule = numberIn(what);
  if (rule && *rule >= 1 && *rule <= std::ssize(scenario.rules)) return scenario.rules[*rule - 1].line;
  const auto unit =
      std::ranges::find(scenario.units, what, [](const Unit& each) { return folded(each.name); });
  if (unit == scenario.units.end()) {
    fail(line, fmt::format("The scene has no unit or rule '{}' to select.", shortened(what)));
  }
  return unit->line;
}

void requireMethods(const std::string& methods, int line) {
  const std::size_t comma = methods.find(',');
  try {
    readWatched(methods.substr(0, comma));
    if (comma != std::string::npos) readWatched(methods.substr(comma + 1));
  } catch (const TraceError& error) {
    fail(line, error.what());
  }
}

std::string pairOf(const std::string& word, const Scenario& scenario, int line) {
  const std::size_t equals = std::min(word.find('='), word.size());
  const std::string key = word.substr(0, equals);
  const std::string value = equals < word.size() ? word.substr(equals + 1) : "1";
  requireOneOf(key,
               {"watch", "step", "clicker", "experiment", "mode", "t", "select", "heat", "follow", "panel"},
               "something to show", line);
  if (key == "select") return fmt::format("&sel={}", lineOf(scenario, value, line));
  if (key == "mode") requireOneOf(value, {"plan", "live"}, "a mode", line);
  if (key == "panel") requireOneOf(value, {"tools", "text", "inspector"}, "a panel", line);
  if (key == "watch") requireMethods(value, line);
  if (key == "t" && !numberIn(value)) fail(line, "t takes a tick, as in t=12.");
  if (value.empty() ||
      value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.,:-") != std::string::npos) {
    fail(line, fmt::format("'{}' is no value for {}.", shortened(value), key));
  }
  return '&' + key + '=' + value;
}

LessonTask taskNamed(const FileLine& line) {
  using enum LessonTask::Kind;
  static constexpr std::array<std::pair<std::string_view, LessonTask::Kind>, 6> kForms{
      {{"draw", Draw},
       {"draw best", DrawBest},
       {"rules", Rules},
       {"expansions at most N", AtMost},
       {"expansions at least N", AtLeast},
       {"number N", Number}}};
  std::string form;
  int number = 0;
  for (const std::string& word : wordsOf(folded(line.text))) {
    form += (form.empty() ? "" : " ") + (numberIn(word) ? "N" : word);
    number = numberIn(word).value_or(number);
  }
  Words forms;
  for (const auto& [each, kind] : kForms) forms.emplace_back(each);
  requireOneOf(form, forms, "a task", line.number);
  return {kForms.at(std::ranges::find(forms, form) - forms.begin()).second, number};
}

LessonTask taskOf(Written& written, const FileLine& line, const Excerpt& scene) {
  using enum LessonTask::Kind;
  LessonTask task = taskNamed(line);
  const Excerpt& check = written.blocks["check"];
  const Excerpt& answer = written.blocks["answer"];
  if (check.empty() == (task.kind == Rules)) {
    fail(line.number, "A check block goes with '@task rules', and with no other task.");
  }
  if (task.kind == Rules) {
    const Scenario checked = scenarioOf(changed(scene, check), line.number);
    const auto own = [&](const Rule& rule) { return rule.line > std::ssize(scene); };
    if (std::ranges::none_of(checked.rules, own) ||
        std::ranges::any_of(checked.rules, [&](const Rule& rule) { return own(rule) && rule.moment; })) {
      fail(check[0].number, "A check block holds rules, none of which names a moment with 'as'.");
    }
    task.check = textOf(check);
  }
  if ((task.kind == AtMost || task.kind == AtLeast) &&
      written.step.pairs.find("&watch=") == std::string::npos) {
    fail(line.number, "This task counts a search's expansions. Add one, as in '@show watch=astar'.");
  }
  if (task.kind == Draw || task.kind == DrawBest) {
    if (scenarioOf(scene, line.number).rules.empty()) {
      fail(line.number, "Drawn paths are judged by rules, and this scene has none.");
    }
    written.step.pairs += "&challenge=1";
    if (answer.empty()) return task;
    // Blank lines in front give an error the number of its line in the file.
    readAttempt(scenarioOf(scene, line.number),
                "attempt 1" + std::string(answer[0].number - 1, '\n') + textOf(answer));
    task.answer = "attempt 1\n" + textOf(answer);
  } else if (!answer.empty()) {
    const bool whole = std::ranges::any_of(
        answer, [](const FileLine& each) { return folded(trimmedText(each.text)) == "map"; });
    const Excerpt solved = whole ? answer : changed(scene, answer);
    scenarioOf(solved, line.number);
    task.answer = textOf(solved);
  }
  return task;
}

class LessonReader {
 public:
  explicit LessonReader(std::string_view text) : lines_(linesOf(text)) {}

  Lesson read() {
    readVersion();
    for (; at_ < lines_.size(); ++at_) readLine(trimmedText(lines_[at_].text), lines_[at_].number);
    endStep();
    if (lesson_.title.empty()) fail(1, "The lesson needs a title, on a line that begins with '# '.");
    if (lesson_.steps.empty()) fail(1, "The lesson needs a step, on a line that begins with '## '.");
    return std::move(lesson_);
  }

 private:
  void readVersion() {
    while (at_ < lines_.size() && trimmedText(lines_[at_].text).empty()) ++at_;
    const Words words = at_ < lines_.size() ? wordsOf(folded(lines_[at_].text)) : Words{};
    const int line = static_cast<int>(++at_);
    const std::optional<int> version = words.size() == 3 ? numberIn(words[2]) : std::nullopt;
    if (!version || *version < 1 || words[0] != "pincer" || words[1] != "lesson") {
      fail(line, "A lesson begins with 'pincer lesson 1'.");
    }
    if (*version > kLessonVersion) {
      fail(line, fmt::format("This lesson is in format {}, which needs a newer Pincer.", *version));
    }
  }

  void readLine(const std::string& text, int line) {
    const bool continues = std::exchange(inParagraph_, false);
    if (text.empty()) return;
    if (text.starts_with("##")) {
      endStep();
      if (lesson_.steps.size() == kMostSteps) {
        fail(line, fmt::format("A lesson has at most {} steps.", kMostSteps));
      }
      written_ = {line, {trimmedText(text.substr(2))}};
    } else if (text.starts_with('#') && !written_ && lesson_.title.empty()) {
      lesson_.title = trimmedText(text.substr(1));
    } else if (text.starts_with(kFence)) {
      readBlock(folded(trimmedText(text.substr(kFence.size()))), line);
    } else if (text.starts_with('@')) {
      readDirective(printable(text), line);
    } else if (!written_) {
      lesson_.summary += (lesson_.summary.empty() ? "" : " ") + text;
    } else {
      std::vector<std::string>& paragraphs = written_->step.paragraphs;
      continues ? paragraphs.back() += ' ' + text : paragraphs.emplace_back(text);
      inParagraph_ = true;
    }
  }

  Written& current(int line) {
    if (!written_) fail(line, "This belongs in a step. Begin one with '## ' and its heading.");
    return *written_;
  }

  void readDirective(const std::string& text, int line) {
    const std::size_t space = std::min(text.find(' '), text.size());
    const std::string word = folded(text.substr(0, space));
    const FileLine rest{trimmedText(text.substr(space)), line};
    requireOneOf(word, {"@show", "@task", "@source"}, "a directive", line);
    if (word == "@source") lesson_.sources.push_back(rest.text);
    if (word == "@show") current(line).shows.push_back(rest);
    if (word == "@task" && std::exchange(current(line).task, rest)) fail(line, "A step has one task.");
  }

  void readBlock(const std::string& kind, int line) {
    requireOneOf(kind, {"scene", "change", "check", "answer"}, "a kind of block", line);
    const auto [block, fresh] = current(line).blocks.try_emplace(kind);
    if (!fresh) fail(line, fmt::format("A step has one {} block.", kind));
    for (++at_; at_ < lines_.size() && !trimmedText(lines_[at_].text).starts_with(kFence); ++at_) {
      block->second.push_back(lines_[at_]);
    }
    if (at_ == lines_.size() || trimmedText(lines_[at_].text) != kFence) {
      fail(line, "This block has no closing ``` line.");
    }
  }

  void endStep() {
    if (!written_) return;
    Written& written = *written_;
    if (written.blocks.contains("scene")) scene_ = written.blocks["scene"];
    if (scene_.empty()) fail(written.line, "The first step needs a ```scene block.");
    scene_ = changed(std::move(scene_), written.blocks["change"]);
    written.step.scene = textOf(scene_);
    sceneBytes_ += written.step.scene.size();
    if (sceneBytes_ > kMostSceneBytes) {
      fail(written.line, fmt::format("The scenes up to here pass {} MB.", kMostSceneBytes >> 20));
    }
    const Scenario scenario = scenarioOf(scene_, written.line);
    for (const FileLine& show : written.shows) {
      for (const std::string& word : wordsOf(folded(show.text))) {
        written.step.pairs += pairOf(word, scenario, show.number);
      }
    }
    if (written.task) {
      written.step.task = taskOf(written, *written.task, scene_);
    } else if (written.blocks.contains("check") || written.blocks.contains("answer")) {
      fail(written.line, "This step has a check or an answer, but no @task.");
    }
    lesson_.steps.push_back(std::move(written.step));
  }

  Excerpt lines_;
  std::size_t at_ = 0;
  Lesson lesson_;
  std::optional<Written> written_;
  Excerpt scene_;  ///< Of the latest step.
  std::size_t sceneBytes_ = 0;
  bool inParagraph_ = false;
};

}  // namespace

bool looksLikeLesson(std::string_view text) {
  Lines lines = Lines::openingOf(text);
  const Words words = lines.next() ? wordsOf(folded(encodeUtf8(lines.content()))) : Words{};
  return words.size() >= 2 && words[0] == "pincer" && words[1] == "lesson";
}

Lesson readLesson(std::string_view text) {
  return LessonReader(text).read();
}

}  // namespace pincer::classroom
