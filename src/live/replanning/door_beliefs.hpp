#pragma once

#include <optional>
#include <vector>

#include "live/board.hpp"
#include "live/replanning/navigation_options.hpp"

namespace pincer::live {

/// What one unit believes about the doors, and what it has learned from those that turned it back.
class DoorBeliefs {
 public:
  /// Takes in the doors that it can see. One that it has never seen counts as open.
  void look(const Board& board, int unit, const NavigationOptions& options);
  [[nodiscard]] static bool sees(const Board& board, int unit, int door, const NavigationOptions& options);
  /// Takes in a door that it is waiting for, wherever that is.
  void hear(const Board& board, int door) { see(board, remember(board, door)); }
  [[nodiscard]] bool believesShut(int door) const { return find(door) != nullptr && find(door)->shut; }
  /// In beats, or kShut. A gate costs its longest wait, open or shut.
  [[nodiscard]] int toll(const Board& board, int unit, int door) const;
  [[nodiscard]] std::vector<int> tolls(const Board& board, int unit) const;
  /// In ticks, if the door is a gate to this unit.
  [[nodiscard]] std::optional<int> longestWait(const Board& board, int door) const;
  [[nodiscard]] bool pricesGates(const Board& board) const;

  /// Counts each shutting once. Returns whether its patience is now at an end, which makes the door a gate.
  bool turnedBack(const Board& board, int door, const NavigationOptions& options);
  /// The gate has outlasted its longest wait, and counts as shut until it is seen open.
  void distrust(const Board& board, int door);
  /// Counts a door as shut from now on if its windows never leave the unit time to cross. Returns whether.
  bool shunIfTooBrief(const Board& board, int unit, int door);
  /// Counts the door as shut until an order takes it from its windows.
  void shun(const Board& board, int door);
  [[nodiscard]] bool shuns(int door) const { return find(door) != nullptr && find(door)->shunned; }
  /// From now on every door that opens by itself is a gate.
  void countOnWindows() { countsOnWindows_ = true; }
  [[nodiscard]] bool countsOnWindows() const { return countsOnWindows_; }
  /// For a new order: it keeps only what it has seen.
  void forgive();

  /// These change whenever a toll may have risen, and whenever one may have fallen.
  [[nodiscard]] int changes(const Board& board) const {
    return seesAll_ ? board.swings() + changes_ : changes_;
  }
  [[nodiscard]] int openings() const { return openings_; }

 private:
  struct Memory {
    int door = 0;
    int shutSince = 0;
    int longestSpell = 0;
    int turnedBack = 0;
    bool shut = false;
    bool counted = false;  ///< This spell has turned it back.
    bool gate = false;
    bool overdue = false;
    bool shunned = false;  ///< Until an order takes the door from its windows.
  };

  [[nodiscard]] const Memory* find(int door) const;
  Memory& remember(const Board& board, int door);
  void see(const Board& board, Memory& memory);

  std::vector<Memory> memories_;  ///< Sorted by door.
  bool seesAll_ = true;
  bool countsOnWindows_ = true;
  int swingsSeen_ = -1;
  int openedSeen_ = 0;
  Vertex lookedFrom_ = kNowhere;
  int changes_ = 0;
  int openings_ = 0;
};

}  // namespace pincer::live
