#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "editor/live/changing_ground.hpp"
#include "editor/playback.hpp"
#include "service/run_news.hpp"

namespace pincer::editor {

/// What the worker has told of a live run, but for the walks, which the scene has.
class Recording {
 public:
  explicit Recording(const std::shared_ptr<const Scenario>& scenario);

  /// Goes over to an edit with the same units. What it has stands until the worker knows better.
  void adopt(const std::shared_ptr<const Scenario>& scenario);
  /// Whether the news has these units, and leaves no gap.
  [[nodiscard]] bool fits(const RunNews& news) const;
  /// It is `current` if it is for the latest text.
  void take(RunNews news, bool current);
  /// After news that did not fit: all ticks are asked for again.
  void distrust();

  /// What to ask the worker for, if anything.
  [[nodiscard]] std::optional<RunRequest> request(const Playback& playback, std::vector<int> selected) const;

  /// Whether it is the run of the latest text.
  [[nodiscard]] bool current() const { return current_; }
  [[nodiscard]] RunNews::State state() const { return current_ ? state_ : RunNews::State::Running; }
  [[nodiscard]] bool finished() const { return state() != RunNews::State::Running; }
  [[nodiscard]] const std::string& trouble() const { return trouble_; }
  /// Rises with each piece of news.
  [[nodiscard]] int revision() const { return revision_; }

  /// The scenario with a plain time for each order whose event has come, and without those that still wait.
  [[nodiscard]] const Scenario& given() const { return *given_; }
  /// Of one of the text's orders. None while it waits for its event.
  [[nodiscard]] std::optional<int> tickOf(int order) const;
  [[nodiscard]] const ChangingGround& ground() const { return ground_; }
  [[nodiscard]] std::span<const Telling> events() const { return events_; }
  [[nodiscard]] std::span<const Telling> eventsUpTo(int tick) const;
  /// The event by which the rule on this line stands lost at that tick, if it does.
  [[nodiscard]] const Telling* lossOf(int line, int tick) const;
  /// It follows the playhead, a moment late.
  [[nodiscard]] const live::Overlay& overlay() const { return overlay_; }
  [[nodiscard]] std::span<const std::int8_t> flow() const { return flow_; }
  [[nodiscard]] int overlayTick() const { return overlayTick_; }

 private:
  void timeOrders();

  std::shared_ptr<const Scenario> scenario_;
  std::vector<int> orderTicks_;
  std::shared_ptr<const Scenario> given_;
  ChangingGround ground_;
  RunNews::State state_ = RunNews::State::Running;
  std::string trouble_;
  bool current_ = false;
  int revision_ = 0;
  int known_ = -1;
  std::vector<Telling> events_;
  live::Overlay overlay_;
  std::vector<std::int8_t> flow_;
  int overlayTick_ = -1;
  std::vector<int> watched_;
};

}  // namespace pincer::editor
