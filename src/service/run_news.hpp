// What passes between the app and the worker that holds a live run. The app links none of the simulation.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "live/events.hpp"
#include "live/overlay.hpp"

namespace pincer {

/// In a larger crowd, only watched units show their routes and what they have learned.
inline constexpr int kMostWatched = 64;

inline constexpr std::int8_t kNoFlow = -1;

struct RunRequest {
  int known = -1;    ///< The last tick that the app has.
  int playhead = 0;  ///< The overlay is for this tick.
  int least = 0;     ///< News that would take ticks away is held back until it goes this far.
  int until = 0;
  std::vector<int> watched;

  bool operator==(const RunRequest&) const = default;
};

/// An event in words.
struct Telling {
  int tick = 0;
  live::Event::Kind kind = live::Event::Kind::Order;
  int unit = kNobody;
  int other = kNobody;
  int line = 0;
  std::string sentence;

  bool operator==(const Telling&) const = default;
};

struct RunNews {
  enum class State : std::uint8_t {
    Running,
    Settled,  ///< Nothing more happens without another order.
    AtLimit,  ///< The horizon, or as many ticks as a run can hold.
    Refused,  ///< It cannot run at all. Only `trouble` is set.
  };

  State state = State::Running;
  std::string trouble;  ///< Why it was refused, or the first fault that the checker found.
  /// These ticks replace all from `firstTick` on. There are none if that is after `lastTick`.
  int firstTick = 0;
  int lastTick = -1;
  std::vector<std::vector<Cell>> paths;
  /// By unit, for the same ticks as `paths`: the bearing that it faces, from 0 to 359. It is empty for a unit
  /// that is not scripted, which faces as facingOnPath() says. keepsItsCone() says whether its cone counts.
  std::vector<std::vector<std::int16_t>> facings;
  std::vector<Telling> events;
  /// The first tick of each moment that is over by `lastTick`, and -1 for the others. With these, closedAt()
  /// and shutDoorsAt() are right for every tick so far, but for doors that an order has taken over.
  std::vector<int> happened;
  /// For each of the scenario's orders, the tick at which it was given, or -1 if that is not by `lastTick`.
  /// asGiven() makes of them a scenario whose orders all have plain times.
  std::vector<int> orders;
  int overlayTick = -1;
  std::vector<int> watched;
  live::Overlay overlay;
  /// One flow field, row by row: for each cell an index into kSteps, or kNoFlow. Empty if there is none to
  /// show.
  std::vector<std::int8_t> flow;
  std::vector<int> moments;  ///< The first tick of each, as it happened or is planned.
};

/// Bytes for a module of the same build.
std::string packed(RunNews news);
RunNews unpackedNews(std::string_view bytes);

}  // namespace pincer
