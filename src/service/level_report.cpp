#include "service/level_report.hpp"

#include <new>

#include "service/json_parts.hpp"
#include "service/sentences.hpp"
#include "service/slack_report.hpp"

namespace pincer {
namespace {

Usable usableWithin(const Scenario& scenario, const Plan& plan, const PlanOptions& options) {
  constexpr std::int64_t kSlice = 1'000'000;
  UsableJob job(scenario, plan, options.work == kDefaultWork ? kWorkForUsableCells : options.work);
  for (bool going = true; going;) {
    going = !job.advance(kSlice) && (!options.keepGoing || options.keepGoing(job.spent()));
  }
  return job.found();
}

Json watchedJson(const Scenario& scenario, const Watched& watched) {
  Json names = Json::array();
  for (const int unit : watched.watchers) names.push_back(scenario.units[unit].name);
  Json rows = Json::array();
  for (auto row = watched.seenTicks.begin(); row != watched.seenTicks.end(); row += scenario.map.width) {
    rows.push_back(std::vector(row, row + scenario.map.width));
  }
  return {{"watchers", std::move(names)}, {"ticks", watched.ticks}, {"seen_ticks", std::move(rows)}};
}

}  // namespace

LevelReport judgeLevel(const Scenario& scenario, const Answer& answer, LevelParts parts,
                       const PlanOptions& options) {
  const bool solved = answer.status == Status::Solved;
  LevelReport report;
  try {
    if (parts.watched) report.watched = watchedCells(scenario, solved ? &answer.plan : nullptr);
  } catch (const Stopped&) {
    throw std::bad_alloc();
  }
  if (parts.slack && solved) report.slack = slackOf(scenario, answer.plan, options);
  if (parts.usable && solved) report.usable = usableWithin(scenario, answer.plan, options);
  return report;
}

std::string levelJson(const Scenario& scenario, const Answer& answer, const LevelReport& report,
                      std::span<const Diagnostic> diagnostics) {
  Json json{{"status", statusNameOf(answer.status)},
            {"summary", summaryOf(scenario, answer)},
            {"ticks", scenario.rate}};
  if (report.slack) json.update(Json::parse(slackJson(scenario, *report.slack)));
  if (report.watched) json["watched"] = watchedJson(scenario, *report.watched);
  if (const std::optional<Usable>& usable = report.usable) {
    json["usable"] = {{"sure", rowsJson(usable->sure)}, {"undecided", rowsJson(usable->undecided)}};
    if (usable->upToTick) json["usable"]["up_to_tick"] = *usable->upToTick;
  }
  json["diagnostics"] = jsonOf(diagnostics);
  return textOf(json);
}

}  // namespace pincer
