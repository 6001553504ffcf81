#include "editor/live/narration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/words.hpp"
#include "scenario/waypoints.hpp"
#include "scenario/writer.hpp"

namespace pincer::editor {
namespace {

using live::Activity;
using Tone = Standing::Tone;

constexpr std::size_t kMostNamed = 2;

std::string placeOf(const Region& place) {
  if (!place.name.empty()) return place.name;
  return place.points.size() == 1 ? fmt::format("{},{}", place.points[0].x, place.points[0].y)
                                  : counted(std::ssize(place.points), "cell");
}

/// "Wolf is hunting" or "12 units have arrived". Empty if nobody is.
std::string clauseFor(const Workspace& workspace, Activity activity) {
  const std::vector<Activity>& activities = workspace.recording().overlay().activities;
  const auto count = std::ranges::count(activities, activity);
  if (count == 0) return {};
  std::vector<std::string> names;
  for (std::size_t unit = 0; static_cast<std::size_t>(count) <= kMostNamed && unit < activities.size();
       ++unit) {
    if (activities[unit] == activity) names.push_back(workspace.scenario().units[unit].name);
  }
  const bool done =
      activity == Activity::Arrived || activity == Activity::Failed || activity == Activity::Escaped;
  return fmt::format("{} {} {}", names.empty() ? counted(count, "unit") : listed(names),
                     count == 1 ? (done ? "has" : "is") : (done ? "have" : "are"), live::nameOf(activity));
}

/// The few things that matter most.
std::string doingsOf(const Workspace& workspace) {
  constexpr int kMostClauses = 3;
  using enum Activity;
  std::string doings;
  int clauses = 0;
  for (const Activity activity : {Caught, Escaped, Failed, Hunting, Exploring, Tracking, Fleeing, Waiting,
                                  Moving, Searching, Arrived, Holding}) {
    const std::string clause = clauseFor(workspace, activity);
    if (!clause.empty() && clauses++ < kMostClauses) doings += (doings.empty() ? " " : "; ") + clause;
  }
  return doings.empty() ? doings : doings + '.';
}

}  // namespace

std::string sentenceOf(const Scenario& scenario, const Order& order) {
  std::string text;
  if (!order.changesMap()) {
    text = order.subjectNames.size() > kMostNamed + 1 ? counted(std::ssize(order.subjects), "unit")
                                                      : listed(order.subjectNames);
    text += ": ";
  }
  text += nameOf(order.deed);
  if (order.changesMap()) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  const char* joiner = order.deed >= Deed::Wall ? " on " : order.changesMap() ? " " : " to ";
  if (isQueued(order)) joiner = " on to ";
  for (const Region* place : placesOf(order)) text += std::exchange(joiner, ", then ") + placeOf(*place);
  if (order.prey) text += ' ' + scenario.units[*order.prey].name;
  if (order.deed == Deed::Steer) text += ' ' + std::string(kHeadingNames.at(order.heading));
  if (order.after) {
    return text + (order.at == 0 ? "" : ", " + order.at.toString()) + " after " +
           writeTrigger(scenario, *order.after);
  }
  return order.at == 0 ? text : text + " at " + order.at.toString();
}

Standing standingOf(const Workspace& workspace) {
  const Recording& recording = workspace.recording();
  const Playback& playback = workspace.playback;
  if (recording.state() == RunNews::State::Refused) return {Tone::Error, "Error: " + recording.trouble()};
  if (recording.overlayTick() < 0 || playback.aim() > playback.lastTick()) return {Tone::Busy, "Simulating…"};
  if (!recording.trouble().empty()) {
    return {Tone::Error,
            "Error: this run fails the checker, which is a fault in Pincer. " + recording.trouble()};
  }
  const std::string doings = doingsOf(workspace);
  if (!playback.atEnd() || recording.overlayTick() != playback.tick()) {
    return {Tone::Running, "Live." + (doings.empty() ? " Nobody is under way." : doings)};
  }
  const bool settled = recording.state() == RunNews::State::Settled;
  std::string summary = fmt::format("{} at time {}.{}", settled ? "At rest" : "Ended",
                                    writeTime(workspace.scenario(), playback.tick()), doings);
  const Telling* failure = nullptr;
  for (const Telling& event : recording.events()) {
    if (event.kind == live::Event::Kind::Fail) failure = &event;
  }
  if (failure != nullptr) return {Tone::Troubled, summary + ' ' + failure->sentence};
  if (settled && doings.empty()) summary += " It goes on with your next order.";
  const bool stuck = std::ranges::count(recording.overlay().activities, Activity::Waiting) > 0;
  return {stuck ? Tone::Troubled : Tone::Finished, summary};
}

EventFilter::EventFilter(const Workspace& workspace) {
  for (const int unit : unitsIn(workspace.scenario(), workspace.selection())) {
    chosen_.resize(workspace.scenario().units.size());
    chosen_[unit] = true;
  }
}

std::vector<const Telling*> eventsAround(const Workspace& workspace, int before, int after) {
  const EventFilter wanted(workspace);
  const std::span<const Telling> events = workspace.recording().events();
  const std::size_t past = workspace.recording().eventsUpTo(workspace.playback.tick()).size();
  std::vector<const Telling*> shown;
  for (std::size_t index = past; index > 0 && std::ssize(shown) < before; --index) {
    if (wanted(events[index - 1])) shown.push_back(&events[index - 1]);
  }
  std::ranges::reverse(shown);
  for (std::size_t index = past; index < events.size() && after > 0; ++index) {
    if (!wanted(events[index])) continue;
    shown.push_back(&events[index]);
    --after;
  }
  return shown;
}

}  // namespace pincer::editor
