#include <cmath>
#include <new>
#include <stdexcept>

#include "base/unicode.hpp"
#include "formats/file_kind.hpp"
#include "pincer/pincer.hpp"
#include "scenario/link.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/level_report.hpp"
#include "service/sentences.hpp"
#include "service/simulation.hpp"
#include "service/timed_planning.hpp"

namespace pincer::api {
namespace {

constexpr const char* kNoMemory = "There is not enough memory for this input.";

struct Source {
  std::string text;
  std::string link;
};

Source sourceOf(std::string_view bytes) {
  std::string text = toUtf8(bytes);
  if (!holdsOnlyLink(text)) return {std::move(text), ""};
  return {decodeLink(text), text};
}

/// What the work gives, or else what `refuse` makes of the reason.
template <typename Work, typename Refuse>
auto guarded(const Work& work, const Refuse& refuse) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return refuse(kNoMemory);
  } catch (const std::runtime_error& error) {
    return refuse(error.what());
  }
}

std::string refusalJson(const char* reason) {
  return errorJson(reason);
}

Result resultOf(const Source& source, const Options& options) {
  for (const double seconds : {options.timeLimit, options.improve}) {
    if (std::isnan(seconds) || seconds < 0) {
      throw std::runtime_error("timeLimit and improve must be 0 or more.");
    }
  }
  const TimedPlanning planning({options.timeLimit > 0 ? std::optional(options.timeLimit) : std::nullopt,
                                options.improve, options.explain, options.keepGoing});
  const Reading reading = readScenario(source.text);
  if (!reading.scenario) {
    const std::string error = firstErrorOf(reading.diagnostics);
    return {.summary = "Error: " + error, .json = errorJson(error, reading.diagnostics)};
  }
  const Scenario& scenario = *reading.scenario;
  Answer answer = planning.improved(scenario, planOrShared(scenario, source.link, planning.options()));
  const std::optional<Explanation> why = planning.explained(source.text, scenario, answer);
  Result result{answer.status == pincer::Status::Solved       ? Status::Solved
                : answer.status == pincer::Status::Infeasible ? Status::Infeasible
                                                              : Status::Undecided,
                summaryOf(scenario, answer), scenario.rate, answer.report.cost, answer.optimal};
  for (const pincer::Path& cells : answer.plan.paths) {
    Path path{scenario.units[result.paths.size()].name};
    for (const pincer::Cell cell : cells) path.cells.push_back({cell.x, cell.y});
    result.paths.push_back(std::move(path));
  }
  result.json = answerJson(scenario, answer, reading.diagnostics, why ? &*why : nullptr);
  return result;
}

}  // namespace

Result plan(std::string_view scenario, const Options& options) {
  return guarded([&] { return resultOf(sourceOf(scenario), options); },
                 [](const char* reason) {
                   return Result{.summary = std::string("Error: ") + reason, .json = errorJson(reason)};
                 });
}

std::string check(std::string_view scenario, std::string_view planJson) {
  const auto work = [&] {
    const Reading reading = readScenario(sourceOf(scenario).text);
    if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
    const CheckedPlan checked = checkedJson(*reading.scenario, planJson);
    return reportJson(*reading.scenario, checked.report,
                      checked.report.faults.empty() ? Collisions{} : findCollisions(checked.plan));
  };
  return guarded(work, refusalJson);
}

std::string simulate(std::string_view scenario) {
  return guarded([&] { return simulateText(sourceOf(scenario).text); }, refusalJson);
}

std::string judge(std::string_view scenario, double timeLimit) {
  const auto work = [&] {
    if (std::isnan(timeLimit) || timeLimit < 0) throw std::runtime_error("timeLimit must be 0 or more.");
    const TimedPlanning planning({timeLimit > 0 ? std::optional(timeLimit) : std::nullopt});
    const Source source = sourceOf(scenario);
    const Reading reading = readScenario(source.text);
    if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
    const Scenario& level = *reading.scenario;
    const Answer answer = planOrShared(level, source.link, planning.options());
    return levelJson(level, answer, judgeLevel(level, answer, {}, planning.options()), reading.diagnostics);
  };
  return guarded(work, refusalJson);
}

std::string version() {
  return PINCER_VERSION;
}

}  // namespace pincer::api
