#include "classroom/challenges/grading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/unicode.hpp"
#include "classroom/challenges/judging.hpp"
#include "classroom/lessons/lesson.hpp"
#include "classroom/lessons/lesson_scene.hpp"
#include "formats/csv.hpp"
#include "formats/import_error.hpp"
#include "scenario/link.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "service/sentences.hpp"

namespace pincer::classroom {
namespace {

constexpr std::size_t kLongestLabel = 200;

struct Entry {
  int line = 0;
  std::string label;
  std::string link;
};

bool inLink(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
         std::string_view("-_=&%#/:.?~+").find(letter) != std::string_view::npos;
}

/// Without the spaces, quotes and separators that a spreadsheet or a mail program puts around it.
std::string bare(std::string_view text) {
  const std::string plain = printable(text);
  constexpr std::string_view kAround = " ,;:\"<>()|";
  const std::size_t first = plain.find_first_not_of(kAround);
  return first == std::string::npos ? "" : plain.substr(first, plain.find_last_not_of(kAround) + 1 - first);
}

/// For a link that was copied from a page's source.
std::string withoutEntities(std::string_view text) {
  constexpr std::string_view kAmpersand = "&amp;";
  std::string plain;
  for (; !text.empty(); text.remove_prefix(text.starts_with(kAmpersand) ? kAmpersand.size() : 1)) {
    plain += text[0];
  }
  return plain;
}

/// Takes the first link out of the text.
std::string takeLink(std::string& text) {
  const std::size_t hash = std::min({text.find("#s="), text.find("%23s="), text.find("%23s%3")});
  if (hash == std::string::npos) return "";
  std::size_t first = hash;
  std::size_t end = hash;
  while (first > 0 && inLink(text[first - 1])) --first;
  while (end < text.size() && inLink(text[end])) ++end;
  std::string link = text.substr(hash, end - hash);
  // Only an address goes with it, and not a label that stands hard against it.
  first += std::min({text.substr(first, hash - first).find("http"),
                     text.substr(first, hash - first).find("file:"), hash - first});
  text.erase(first, end - first);
  return link;
}

bool isWhole(const std::string& link) {
  try {
    decodeLink(link);
    return decodeLinkPart(link, 'a').has_value();
  } catch (const LinkError&) {
    return false;
  }
}

/// Mail programs wrap long links. Returns the index of the line on which it ends.
std::size_t unwrap(std::string& link, const Excerpt& lines, std::size_t at) {
  constexpr std::size_t kMostPieces = 500;
  std::string joined = link;
  for (std::size_t last = at; last < at + kMostPieces; ++last) {
    if (isWhole(joined)) {
      link = std::move(joined);
      return last;
    }
    std::string piece = last + 1 < lines.size() ? bare(lines[last + 1].text) : "";
    const auto run = std::ranges::find_if_not(piece, inLink) - piece.begin();
    if (run == 0 || piece.find("#s=") != std::string::npos) break;
    joined.append(piece, 0, run);
  }
  return at;
}

std::vector<Entry> entriesOf(std::string_view list) {
  Excerpt lines = linesOf(list);
  for (FileLine& line : lines) line.text = withoutEntities(line.text);
  std::vector<Entry> entries;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    std::string rest = lines[at].text;
    if (bare(rest).empty() || bare(rest).starts_with("//")) continue;
    std::vector<std::string> links;
    for (std::string link; !(link = takeLink(rest)).empty();) links.push_back(link);
    const int line = lines[at].number;
    if (links.empty()) {
      links.emplace_back();
    } else {
      at = unwrap(links.back(), lines, at);
    }
    for (std::string& link : links) {
      entries.push_back({line, shortened(bare(rest), kLongestLabel), std::move(link)});
    }
  }
  return entries;
}

class Grader {
 public:
  explicit Grader(const Scenario* set) : onlyFirst_(set != nullptr) {
    if (set != nullptr) scenes_[writeScenario(*set)].number = 1;
  }

  Grade grade(const Entry& entry) {
    Grade grade{entry.line, entry.label};
    try {
      grade.result = entry.link.empty() ? "no link" : resultOf(entry.link, grade);
    } catch (const std::runtime_error& error) {
      grade.result = "unreadable";
      grade.problem = error.what();
    }
    return grade;
  }

 private:
  struct Scene {
    int number = 0;
    std::optional<Answer> par;
  };

  std::string resultOf(const std::string& link, Grade& grade) {
    const std::string text = decodeLink(link);
    const std::optional<std::string> drawn = decodeLinkPart(link, 'a');
    if (!drawn || looksLikeLesson(text)) {
      grade.problem = "The link holds no paths. It is cut short, or was not made with Hand in.";
      return "no attempt";
    }
    const Reading reading = readScenario(text);
    if (!reading.scenario) {
      throw ImportError("Its scene has an error at " + firstErrorOf(reading.diagnostics));
    }
    const Scenario& scenario = *reading.scenario;
    const int unused = static_cast<int>(scenes_.size()) + 1;
    Scene& scene = scenes_.try_emplace(writeScenario(scenario), Scene{unused}).first->second;
    grade.scene = scene.number;
    grade.title = scenario.title;
    const Attempt attempt = readAttempt(scenario, *drawn);
    grade.name = attempt.name;
    if (onlyFirst_ && scene.number != 1) {
      grade.problem = "This is not the scene that was set.";
      return "other scene";
    }
    const Judgement judgement = judge(scenario, attempt);
    const Answer& par = scene.par ? *scene.par : scene.par.emplace(parOf(scenario));
    if (par.status == Status::Solved) {
      grade.plannerCost = par.report.cost;
      grade.plannerOptionalKept = weightKept(scenario, par.report);
      grade.plannerOptimal = par.optimal;
    }
    if (!judgement.decided) return "undecided";
    if (!judgement.report.valid) {
      grade.problem = judgement.findings.at(0).sentence;
      return "invalid";
    }
    grade.cost = judgement.report.cost;
    grade.optionalKept = weightKept(scenario, judgement.report);
    return "valid";
  }

  bool onlyFirst_;
  std::map<std::string, Scene> scenes_;  ///< By their tidy text.
};

}  // namespace

std::vector<Grade> gradeLinks(std::string_view list, const Scenario* set) {
  Grader grader(set);
  std::vector<Grade> grades;
  for (const Entry& entry : entriesOf(list)) grades.push_back(grader.grade(entry));
  return grades;
}

std::string gradesCsv(const std::vector<Grade>& grades) {
  const auto number = [](const auto& value) { return value ? std::to_string(*value) : ""; };
  std::string text =
      "line,label,name,result,cost,planner_cost,planner_optimal,optional_kept,planner_optional_kept,scene,"
      "title,problem\r\n";
  for (const Grade& grade : grades) {
    text += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\r\n", grade.line, csvField(grade.label),
                        csvField(grade.name), grade.result, number(grade.cost), number(grade.plannerCost),
                        !grade.plannerCost     ? ""
                        : grade.plannerOptimal ? "yes"
                                               : "no",
                        number(grade.optionalKept), number(grade.plannerOptionalKept),
                        grade.scene > 0 ? std::to_string(grade.scene) : "", csvField(printable(grade.title)),
                        csvField(printable(grade.problem)));
  }
  return csvFile(std::move(text));
}

}  // namespace pincer::classroom
