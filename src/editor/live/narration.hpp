// A live run and its orders in words.
#pragma once

#include <string>
#include <vector>

#include "editor/workspace.hpp"

namespace pincer::editor {

/// "Squad: go to 20,5 at 3". Long lists are counted, and options left out.
std::string sentenceOf(const Scenario& scenario, const Order& order);

/// How the run stands at the playhead.
struct Standing {
  enum class Tone : std::uint8_t { Busy, Running, Finished, Troubled, Error };

  Tone tone = Tone::Busy;
  std::string summary;
};

Standing standingOf(const Workspace& workspace);

/// Lets the events of the selected units through, or all if none is selected.
class EventFilter {
 public:
  explicit EventFilter(const Workspace& workspace);

  bool operator()(const Telling& event) const {
    return chosen_.empty() || has(event.unit) || has(event.other);
  }

 private:
  [[nodiscard]] bool has(int unit) const { return unit != kNobody && chosen_[unit]; }

  std::vector<bool> chosen_;
};

/// Of the events that pass the filter, the last `before` up to the playhead and the first `after` beyond it.
std::vector<const Telling*> eventsAround(const Workspace& workspace, int before, int after);

}  // namespace pincer::editor
