// What a scenario tells its units and its map to do in a live run. docs/live.md gives the meaning.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/region.hpp"

namespace pincer {

/// The first seven are for units, the others for the map.
enum class Deed : std::uint8_t { Go, Navigate, Hold, Stop, Steer, Hunt, Flee, Open, Close, Wall, Floor };

inline constexpr std::array<std::string_view, 11> kDeedNames = {
    "go", "navigate", "hold", "stop", "steer", "hunt", "flee", "open", "close", "wall", "floor"};

inline std::string_view nameOf(Deed deed) {
  return kDeedNames.at(static_cast<std::size_t>(deed));
}

/// In the order of kSteps.
inline constexpr std::array<std::string_view, 8> kHeadingNames = {
    "east", "west", "south", "north", "southeast", "southwest", "northeast", "northwest"};

enum class Option : std::uint8_t {
  Formation,
  Spread,
  Pace,
  Search,
  Ahead,
  Blocked,
  Sight,
  Replan,
  Commit,
  Margin,
  Patience,
  Hunter,
  Steps,
  Window,
  Sense,
  Trail,
  Review,
  Restart,
  Flight,
};

inline constexpr std::size_t kOptionCount = static_cast<std::size_t>(Option::Flight) + 1;

// The values of the options that are choices, in the order of their words.
enum class Formation : std::uint8_t { Offset, Bump, Line, Box, Wedge };
enum class Pace : std::uint8_t { Own, Slowest };
enum class SearchChoice : std::uint8_t { Auto, Bfs, Dijkstra, AStar, Jps, Flow };
enum class WhenBlocked : std::uint8_t { Nearest, Wait, Fail };
enum class Replanning : std::uint8_t { Steady, Naive };
enum class Hunter : std::uint8_t { Cutoff, Tao, AStar, Trail };
enum class Switch : std::uint8_t { Off, On };
enum class Flight : std::uint8_t { TrailMax, Greedy, Run, User };

/// The value of a number written as `inf`.
inline constexpr int kEndless = 1'000'000'000;

/// How an option is written, and what it is for.
struct OptionSpec {
  Option option;
  std::string_view word;
  Deed deed;  ///< `go` also takes those of `navigate`.
  std::string_view label;
  std::vector<std::string_view> choices;  ///< None for a number.
  int fallback = 0;
  int min = 0;
  int max = 0;  ///< kEndless allows `inf`.

  [[nodiscard]] bool goesWith(Deed other) const {
    return other == deed || (other == Deed::Go && deed == Deed::Navigate);
  }
  [[nodiscard]] std::string write(int value) const;
};

/// In the order of Option.
std::span<const OptionSpec> optionSpecs();

class Options {
 public:
  [[nodiscard]] std::optional<int> given(Option option) const { return values_.at(indexOf(option)); }
  void set(Option option, std::optional<int> value) { values_.at(indexOf(option)) = value; }
  /// As given, or its default.
  template <typename Value = int>
  [[nodiscard]] Value get(Option option) const {
    return static_cast<Value>(given(option).value_or(optionSpecs()[indexOf(option)].fallback));
  }
  /// These, with whatever `other` gives in their place.
  [[nodiscard]] Options with(const Options& other) const;

  bool operator==(const Options&) const = default;

 private:
  static std::size_t indexOf(Option option) { return static_cast<std::size_t>(option); }

  std::array<std::optional<int>, kOptionCount> values_;
};

/// An event that an order waits for. It holds names, as they are declared; scenario/triggers.hpp looks them
/// up.
struct Trigger {
  enum class Kind : std::uint8_t {
    Moment,   ///< The moment `name` ends.
    Arrival,  ///< All of `name` have arrived.
    Seeing,   ///< One of `name` sees one of `other`.
    Seen,     ///< One of `name` is seen by one of `other`.
  };

  Kind kind = Kind::Moment;
  std::string name;   ///< A moment, a unit or a group. Empty for the order's own subjects.
  std::string other;  ///< A unit or a group. For Seen it may be empty, which is every other unit.

  bool operator==(const Trigger&) const = default;
};

struct Order {
  int line = 0;
  Deed deed = Deed::Go;
  Rational at;
  std::vector<std::string> subjectNames;  ///< Units and groups as listed, in their declared spelling.
  std::vector<int> subjects;              ///< Each unit once, without the prey.
  /// The goal, the escape point, the door or the cells to change.
  std::optional<Region> place;
  std::optional<int> prey;
  int heading = 0;  ///< For `steer`: an index into kSteps.
  Options options;
  std::optional<Trigger> after;  ///< `at` then counts from the first time that this happens.
  std::vector<Region> onward;    ///< For `go`: the waypoints after `place`, in their order.

  [[nodiscard]] bool changesMap() const { return deed >= Deed::Open; }
  /// The first tick that it affects. Orders of one tick count in the order of the text. With `after` it is
  /// only a delay, and the run's trace has the tick.
  [[nodiscard]] std::int64_t tick(int rate) const { return at.ceilTimes(rate); }
  /// How a `flee` is done. With an escape point the default is to run for it.
  [[nodiscard]] Flight flight() const {
    return place && !options.given(Option::Flight) ? Flight::Run : options.get<Flight>(Option::Flight);
  }

  bool operator==(const Order&) const = default;
};

}  // namespace pincer
