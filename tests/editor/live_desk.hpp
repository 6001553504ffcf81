#pragma once

#include <string>
#include <utility>

#include "editor/desk.hpp"
#include "scenario/writer.hpp"
#include "service/run_host.hpp"

namespace pincer::test {

/// A desk in Live, with the worker's part played in the same thread.
struct LiveDesk : Desk {
  explicit LiveDesk(const std::string& start) : Desk(start) {
    run("mode.switch");
    catchUp();
  }

  editor::Workspace& workspace() { return editor.workspace; }

  /// One exchange with the worker, which runs a single tick. Returns whether anything was asked.
  bool exchange() {
    const std::optional<RunRequest> request = workspace().runRequest();
    if (!request) return false;
    if (std::exchange(sent, text()) != text()) host.adopt(text());
    if (std::optional<RunNews> news = host.serve(*request, [] { return false; })) {
      workspace().showRun(unpackedNews(packed(std::move(*news))), true);
    }
    return true;
  }
  void catchUp() {
    for (bool asked = true; asked;) asked = exchange();
  }
  void goTo(int tick) {
    workspace().playback.seek(tick);
    catchUp();
  }

  void rightClick(Cell cell) { editor.tools.orderAt({editor::centreOf(cell), kSlack}); }
  /// At the playhead.
  Cell cellOf(int unit) { return workspace().scene().walk(unit).at(workspace().playback.tick()); }
  /// The orders as they are written, joined by "; ".
  std::string orders() {
    std::string all;
    for (const Order& order : workspace().scenario().orders) {
      all += (all.empty() ? "" : "; ") + writeOrder(workspace().scenario(), order);
    }
    return all;
  }

  RunHost host;
  std::string sent;
};

}  // namespace pincer::test
