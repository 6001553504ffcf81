#include "service/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "service/json.hpp"
#include "service/json_parts.hpp"
#include "service/sentences.hpp"

namespace pincer {
namespace {

using live::Activity;
using Clock = std::chrono::steady_clock;
using Ending = Simulation::Ending;

/// After the last order. A chase may never end, so a run without a horizon needs some limit.
constexpr int kTicksUnasked = 10'000;

double millisecondsSince(Clock::time_point began) {
  return std::chrono::duration<double, std::milli>(Clock::now() - began).count();
}

double rounded(double milliseconds) {
  return std::round(milliseconds * 1e4) / 1e4;
}

std::int64_t lastTickUnasked(const Scenario& scenario) {
  if (scenario.lastTick) return *scenario.lastTick;
  std::int64_t lastOrder = 0;
  for (const Order& order : scenario.orders) lastOrder = std::max(lastOrder, order.tick(scenario.rate));
  return lastOrder + kTicksUnasked;
}

Json eventJson(const Scenario& scenario, const live::Event& event) {
  Json json{{"tick", event.tick}, {"kind", nameOf(event.kind)}};
  if (event.unit != kNobody) json["unit"] = scenario.units[event.unit].name;
  if (event.line > 0) json["line"] = event.line;
  json["text"] = sentenceOf(scenario, event);
  return json;
}

}  // namespace

Simulation simulate(const Scenario& scenario, std::optional<int> lastTick,
                    const std::function<bool(int)>& keepGoing) {
  Simulation simulation;
  const auto shared = std::make_shared<const Scenario>(scenario);
  const Clock::time_point began = Clock::now();
  live::Run run(shared);
  simulation.startMs = millisecondsSince(began);
  const std::int64_t stop =
      std::min<std::int64_t>(run.limit(), lastTick ? *lastTick : lastTickUnasked(scenario));
  while (run.tick() < stop && !run.world().settled()) {
    if (keepGoing && !keepGoing(run.tick())) break;
    const Clock::time_point tickBegan = Clock::now();
    run.advance();
    const double taken = millisecondsSince(tickBegan);
    simulation.totalMs += taken;
    simulation.worstMs = std::max(simulation.worstMs, taken);
    simulation.work += run.world().workDone();
    simulation.worstWork = std::max(simulation.worstWork, run.world().workDone());
  }
  const live::World& world = run.world();
  simulation.ending = world.settled()                   ? Ending::Settled
                      : run.tick() == scenario.lastTick ? Ending::Horizon
                      : run.tick() == lastTick          ? Ending::Asked
                                                        : Ending::Limit;
  simulation.mayGoOn = !world.settled() && run.tick() < run.limit();
  simulation.events.assign(run.events().begin(), run.events().end());
  simulation.activities = world.overlay().activities;
  simulation.efforts = world.pursuit().efforts();
  const bool planGoesOn = simulation.ending != Ending::Horizon && world.staging().busy(world.board());
  std::vector<int> moments = world.staging().moments();
  moments.resize(scenario.moments.size());
  for (int& moment : moments) moment = std::min(moment, run.tick());
  simulation.trace = std::move(run).trace();
  simulation.trace.moments = std::move(moments);
  simulation.report = checkRun(scenario, simulation.trace);
  if (planGoesOn) simulation.report.rules.clear();
  return simulation;
}

std::string summaryOf(const Scenario& scenario, const Simulation& simulation) {
  if (!simulation.report.valid) return "The run has an illegal step, which is a fault of Pincer's.";
  constexpr std::array<std::string_view, 4> kEndings{"Ended at time", "Ended at the horizon, time",
                                                     "Stopped as asked at time",
                                                     "Still going at the limit, time"};
  std::string tally;
  const auto add = [&](std::ptrdiff_t count, std::string_view what) {
    if (count > 0) tally += fmt::format("{} {} {}", tally.empty() ? ":" : ",", count, what);
  };
  for (const Activity activity :
       {Activity::Arrived, Activity::Caught, Activity::Escaped, Activity::Failed, Activity::Waiting}) {
    add(std::ranges::count(simulation.activities, activity), nameOf(activity));
  }
  add(std::ranges::count_if(simulation.activities,
                            [](Activity activity) {
                              return activity == Activity::Searching || activity == Activity::Moving ||
                                     (activity >= Activity::Hunting && activity <= Activity::Fleeing);
                            }),
      "under way");
  const std::vector<RuleVerdict>& rules = simulation.report.rules;
  if (!rules.empty()) {
    tally += fmt::format(". {} of {} kept", std::ranges::count(rules, true, &RuleVerdict::held),
                         counted(std::ssize(rules), "rule"));
  }
  return fmt::format("{} {}{}.", kEndings.at(static_cast<std::size_t>(simulation.ending)),
                     writeTime(scenario, simulation.trace.lastTick), tally);
}

std::string simulationJson(const Scenario& scenario, const Simulation& simulation,
                           std::span<const Diagnostic> diagnostics) {
  constexpr std::array<std::string_view, 4> kStatuses{"ended", "horizon", "stopped", "limit"};
  Json json{{"status", kStatuses.at(static_cast<std::size_t>(simulation.ending))},
            {"summary", summaryOf(scenario, simulation)},
            {"live", true},
            {"valid", simulation.report.valid},
            {"faults", jsonOf(simulation.report.faults)},
            {"ticks", scenario.rate},
            {"start_ms", rounded(simulation.startMs)},
            {"mean_tick_ms", rounded(simulation.totalMs / std::max(1, simulation.trace.lastTick))},
            {"worst_tick_ms", rounded(simulation.worstMs)},
            {"work", simulation.work},
            {"worst_tick_work", simulation.worstWork}};
  addReport(json, scenario, simulation.report, true);
  // Names are distinct, and to look each up would take time in the square of their number.
  auto& states = (json["states"] = Json::object()).get_ref<Json::object_t&>();
  states.reserve(scenario.units.size());
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    states.emplace_back(scenario.units[unit].name, nameOf(simulation.activities[unit]));
  }
  Json& hunters = json["hunters"] = Json::array();
  for (const live::HunterEffort& effort : simulation.efforts) {
    hunters.push_back({{"unit", scenario.units[effort.unit].name},
                       {"expansions", effort.expansions},
                       {"evaluations", effort.evaluations},
                       {"peak_bytes", effort.peakBytes}});
  }
  Json& events = json["events"] = Json::array();
  for (const live::Event& event : simulation.events) events.push_back(eventJson(scenario, event));
  if (!simulation.trace.orders.empty()) json["order_ticks"] = simulation.trace.orders;
  addPlanOutline(json, scenario, simulation.trace, check::Mode::Live);
  addMotionOutline(json, scenario, simulation.trace, check::Mode::Live);
  json["diagnostics"] = jsonOf(diagnostics);
  return textWithPaths(json, scenario, simulation.trace, check::Mode::Live);
}

std::string simulateText(std::string_view text, std::optional<int> lastTick) {
  const Reading reading = readScenario(text);
  if (!reading.scenario) return errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics);
  try {
    return simulationJson(*reading.scenario, simulate(*reading.scenario, lastTick), reading.diagnostics);
  } catch (const live::TooLarge& error) {
    return errorJson(error.what(), reading.diagnostics);
  }
}

}  // namespace pincer
