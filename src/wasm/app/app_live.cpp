// The calls of App that concern a live run.
#include <array>

#include "editor/live/narration.hpp"
#include "scenario/writer.hpp"
#include "wasm/app/app.hpp"
#include "wasm/values.hpp"

namespace pincer::app {
namespace {

using emscripten::val;

constexpr int kEventsBefore = 40;
constexpr int kEventsAfter = 12;

}  // namespace

void App::setLive(bool on) {
  if (!workspace().empty()) workspace().setLive(on);
}

bool App::simulated() const {
  return workspace().live() && !workspace().stale() && workspace().recording().current() &&
         !workspace().runRequest();
}

void App::showRun(const std::string& bytes, bool current) {
  workspace().showRun(unpackedNews(bytes), current);
}

val App::runRequest() const {
  const std::optional<RunRequest> request = workspace().runRequest();
  if (!request) return val::undefined();
  return objectOf("known", request->known, "playhead", request->playhead, "least", request->least, "until",
                  request->until, "watched", arrayOf(request->watched, std::identity()));
}

void App::addRunNews(val& news) {
  const editor::Workspace& workspace = view_.editor.workspace;
  if (!workspace.live() || workspace.stale()) return;
  const editor::Playback& playback = workspace.playback;
  const editor::Recording& recording = workspace.recording();
  const std::array state{workspace.revision(), recording.revision(), playback.tick(), playback.aim(),
                         static_cast<int>(playback.playing())};
  if (std::exchange(toldRun_, state) == state) return;

  static constexpr std::array kTones{"busy", "live", "solved", "troubled", "error"};
  static constexpr std::array kKinds{"", "", "wait", "", "good", "bad", "bad", "good"};
  const editor::Standing standing = editor::standingOf(workspace);
  // What is yet to come changes with every input, so it is listed only at a pause.
  const val events =
      arrayOf(editor::eventsAround(workspace, kEventsBefore, playback.playing() ? 0 : kEventsAfter),
              [&](const Telling* event) {
                return objectOf("tick", event->tick, "time", writeTime(workspace.scenario(), event->tick),
                                "tone", std::string(kKinds.at(static_cast<std::size_t>(event->kind))),
                                "sentence", event->sentence, "past", event->tick <= playback.tick());
              });
  const std::size_t selected = editor::unitsIn(workspace.scenario(), workspace.selection()).size();
  news.set("run", objectOf("status", std::string(kTones.at(static_cast<std::size_t>(standing.tone))),
                           "summary", standing.summary, "events", events, "narrowed", selected > 0));
}

}  // namespace pincer::app
