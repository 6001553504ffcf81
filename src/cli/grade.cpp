#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"
#include "classroom/challenges/grading.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "scenario/limits.hpp"

namespace pincer::cli {

ExitCode runGrade(const Arguments& arguments, Console console) {
  std::optional<Scenario> set;
  if (arguments.scenario) {
    set = readAloud(readScenarioInput(*arguments.scenario), arguments, console).scenario;
    if (!set) return kBadInput;
  }
  const Input list = readFile(arguments.grade.value_or("-"), limits::kTextBytes);
  const std::vector<classroom::Grade> grades = classroom::gradeLinks(list.text, set ? &*set : nullptr);
  const auto count = [&](std::string_view result) {
    return std::ranges::count(grades, result, &classroom::Grade::result);
  };
  const std::int64_t links = std::ssize(grades) - count("no link");
  if (links == 0) {
    throw InputError(list.name + " holds no link. Put one on each line, as Hand in copies them.");
  }
  const std::string csv = classroom::gradesCsv(grades);
  if (arguments.destination.file == "-") {
    console.out << csv;
  } else {
    writeFile(arguments.destination.file, csv);
  }
  console.errors << fmt::format("Graded {}: {} valid.\n", counted(links, "link"), count("valid"));
  return count("valid") == links ? kYes : kNo;
}

}  // namespace pincer::cli
