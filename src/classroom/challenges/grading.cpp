#include "classroom/challenges/grading.hpp"

#include <fmt/core.h>

#include <map>

#include "base/unicode.hpp"
#include "classroom/challenges/hand_ins.hpp"
#include "classroom/challenges/judging.hpp"
#include "classroom/lessons/lesson.hpp"
#include "formats/csv.hpp"
#include "formats/import_error.hpp"
#include "scenario/link.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "service/sentences.hpp"

namespace pincer::classroom {
namespace {

class Grader {
 public:
  explicit Grader(const Scenario* set) : onlyFirst_(set != nullptr) {
    if (set != nullptr) scenes_[writeScenario(*set)].number = 1;
  }

  Grade grade(const HandIn& entry) {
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
  for (const HandIn& entry : handInsOf(list)) grades.push_back(grader.grade(entry));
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
