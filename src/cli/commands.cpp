#include "cli/commands.hpp"

#include <fmt/core.h>

#include <chrono>

#include "base/budget.hpp"
#include "base/unicode.hpp"
#include "cli/readable.hpp"
#include "scenario/link.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/sentences.hpp"

namespace pincer::cli {
namespace {

constexpr std::size_t kMostPlanBytes = std::size_t{512} << 20;

/// Reads the scenario, and reports whatever is wrong with it.
Reading readAloud(const Input& input, const Arguments& arguments, Console console) {
  Reading reading = readScenario(input.text);
  console.errors << readableDiagnostics(input, reading.diagnostics);
  if (!reading.scenario && arguments.json) {
    console.out << errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics) << '\n';
  }
  return reading;
}

}  // namespace

ExitCode refuse(const std::string& message, const Arguments& arguments, Console console) {
  console.errors << "pincer: " << printable(message) << '\n';
  if (arguments.json) console.out << errorJson(message) << '\n';
  return kBadInput;
}

ExitCode runPlan(const Arguments& arguments, Console console) {
  using Clock = std::chrono::steady_clock;
  PlanOptions options;
  if (arguments.timeLimit) {
    options.work = Budget::kUnlimited;
    options.keepGoing = [began = Clock::now(), limit = *arguments.timeLimit](std::int64_t) {
      return std::chrono::duration<double>(Clock::now() - began).count() < limit;
    };
  }
  const Reading reading = readAloud(readScenarioInput(arguments.scenario), arguments, console);
  if (!reading.scenario) return kBadInput;
  const Answer answer = planScenario(*reading.scenario, options);
  console.out << (arguments.json ? answerJson(*reading.scenario, answer, reading.diagnostics) + '\n'
                                 : readableAnswer(*reading.scenario, answer));
  return answer.status == Status::Solved ? kYes : answer.status == Status::Infeasible ? kNo : kUnknown;
}

ExitCode runCheck(const Arguments& arguments, Console console) {
  if (arguments.scenario == "-" && arguments.plan == "-") {
    return refuse("The scenario and the plan cannot both come from standard input.", arguments, console);
  }
  const Reading reading = readAloud(readScenarioInput(arguments.scenario), arguments, console);
  if (!reading.scenario) return kBadInput;
  const Scenario& scenario = *reading.scenario;
  if (!arguments.plan) {
    console.out << (arguments.json ? wellFormedJson(scenario, reading.diagnostics)
                                   : fmt::format("The scenario is well formed: {} by {} cells, {}, {}.",
                                                 scenario.map.width, scenario.map.height,
                                                 counted(std::ssize(scenario.units), "unit"),
                                                 counted(std::ssize(scenario.rules), "rule")))
                << '\n';
    return kYes;
  }
  const Input plan = readFile(*arguments.plan, kMostPlanBytes);
  try {
    const Report report = checkPlan(scenario, readPlanJson(scenario, plan.text));
    console.out << (arguments.json ? reportJson(scenario, report) + '\n' : readableReport(scenario, report));
    return report.valid ? kYes : kNo;
  } catch (const PlanFormatError& error) {
    return refuse(fmt::format("{}: {}", plan.name, error.what()), arguments, console);
  }
}

ExitCode runLink(const Arguments& arguments, Console console) {
  const Input input = readScenarioInput(arguments.scenario);
  if (arguments.decode) {
    console.out << (console.terminal ? printableLines(input.text) : input.text);
    return kYes;
  }
  if (!readAloud(input, arguments, console).scenario) return kBadInput;
  if (decodeUtf8(input.text).find(kNotText) != std::u32string::npos) {
    return refuse(
        input.name + " has a comment that is not UTF-8. Save the file again with the encoding UTF-8.",
        arguments, console);
  }
  console.out << arguments.base.substr(0, arguments.base.find('#')) << encodeLink(input.text) << '\n';
  return kYes;
}

}  // namespace pincer::cli
