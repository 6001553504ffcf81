#include <fmt/core.h>

#include "base/unicode.hpp"
#include "cli/commands.hpp"
#include "cli/export.hpp"
#include "cli/progress_monitor.hpp"
#include "cli/readable_level.hpp"
#include "formats/file_kind.hpp"
#include "grid/spans.hpp"
#include "service/sentences.hpp"
#include "service/timed_planning.hpp"

namespace pincer::cli {
namespace {

/// A layer for each quarter of the time, and one for all of it.
std::vector<Shading> shadingsOf(const Map& map, const Watched& watched) {
  constexpr int kBands = 4;
  std::vector<Shading> layers;
  for (int band = 1; band <= kBands + 1; ++band) {
    layers.push_back({.meaning = band > kBands    ? "Always watched"
                                 : band == kBands ? "Watched over 75%"
                                                  : fmt::format("Watched up to {}%", 100 * band / kBands),
                      .share = band / (kBands + 1.0)});
  }
  for (int index = 0; index < std::ssize(watched.seenTicks); ++index) {
    const std::int64_t ticks = watched.seenTicks[index];
    if (ticks == 0) continue;
    extend(layers[ticks == watched.ticks ? kBands : (ticks * kBands - 1) / watched.ticks].cells,
           {index % map.width, index / map.width});
  }
  return layers;
}

std::string overlaySvg(const Scenario& scenario, const Answer& answer, const LevelReport& report) {
  SvgOptions options;
  if (report.watched) options.overlay = shadingsOf(scenario.map, *report.watched);
  if (report.usable) {
    options.overlay.push_back({Shading::Kind::Usable, "Some plan uses it", report.usable->sure});
    options.overlay.push_back({Shading::Kind::Undecided, "Undecided", report.usable->undecided});
  }
  return sceneSvg(scenario, answer.status == Status::Solved ? &answer.plan : nullptr, options);
}

}  // namespace

ExitCode runJudge(const Arguments& arguments, Console console) {
  const Destination& destination = arguments.destination;
  const bool drawn = destination.file != "-" || !destination.format.empty();
  if (drawn && destination.format.empty() && extensionOf(destination.file) != "svg") {
    throw InputError("pincer judge draws SVG. Name a .svg file with -o, or add --to svg.");
  }
  const bool piped = drawn && destination.file == "-";
  if (piped && arguments.json) {
    throw InputError("--json and --to cannot both use standard output. Name a file with -o.");
  }
  std::optional<ProgressMonitor> monitor;
  const TimedPlanning planning(
      {.timeLimit = arguments.timeLimit, .keepGoing = [&] { return monitor && monitor->keepGoing(); }});
  const Input input = readScenarioInput(arguments.scenario, arguments.crowd);
  const Reading reading = readAloud(input, arguments, console);
  if (!reading.scenario) return kBadInput;
  const Scenario& scenario = *reading.scenario;
  LevelParts parts{arguments.slack, arguments.watched, arguments.usable};
  if (!parts.slack && !parts.watched && !parts.usable) parts = {.slack = !piped};

  monitor.emplace("Judging", console);
  const Answer answer = answerFor(input, scenario, planning.options(), console);
  const LevelReport report = judgeLevel(scenario, answer, parts, planning.options());
  monitor.reset();
  if (drawn) deliver(overlaySvg(scenario, answer, report), destination, console);
  const std::string summary = printable(summaryOf(scenario, answer)) + '\n';
  if (piped) {
    console.errors << "pincer: " << summary;
  } else if (arguments.json) {
    console.out << levelJson(scenario, answer, report, reading.diagnostics) << '\n';
  } else {
    console.out << summary;
    if (answer.status != Status::Solved && (parts.slack || parts.usable)) {
      console.out << "Slack and usable cells need a plan. See pincer plan --explain.\n";
    }
    console.out << readableLevel(scenario, report);
  }
  return exitCodeOf(answer);
}

}  // namespace pincer::cli
