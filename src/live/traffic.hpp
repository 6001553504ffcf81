// Gives each unit a cell for one tick, so that no two collide. Whoever asks first wins, and pushes those in
// its way, who push others in turn: priority inheritance with backtracking (Okumura, Machida, Défago and
// Tamura, 2022).
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "live/board.hpp"

namespace pincer::live {

/// Neighbours that a unit would step onto, best first.
struct Choices {
  std::array<Spot, 8> spots{};
  int count = 0;

  void add(Spot spot) { spots[count++] = spot; }
};

class Traffic {
 public:
  /// Where a walker would go when `pusher` wants its cell, in a chain that `first` began.
  using Yielding = std::function<Choices(int unit, int pusher, int first)>;

  explicit Traffic(const Board& board);

  /// Forgets the last tick. The board and `yielding` are used until the next call.
  void begin(const Board& board, Yielding yielding);

  /// Takes the first choice that is legal and can be cleared, and returns whether there was one. A unit that
  /// is not ready, or has had its step, gets none. After a failure it may ask again.
  bool step(int unit, const Choices& choices);
  bool step(int unit, Spot spot) { return step(unit, Choices{{spot}, 1}); }
  /// Announces the step of a unit that is no walker. Another can then follow right behind it, or round a
  /// ring.
  void intend(int unit, Spot spot) { intentions_[unit] = spot; }
  [[nodiscard]] Spot intention(int unit) const { return intentions_[unit]; }
  /// Keeps a walker that has not settled where it is, whoever pushes.
  void hold(int unit) { claim(unit, board_->spot(unit)); }
  /// Keeps others off an empty cell, for a unit that has no beat now.
  void reserve(Spot spot, int unit);

  /// It has stepped, or has been asked to make way and could not.
  [[nodiscard]] bool settled(int unit) const { return settled_[unit] != 0; }
  [[nodiscard]] bool moved(int unit) const { return spots_[unit] != board_->spot(unit); }
  /// Where each unit will be after this tick, as far as that is decided.
  [[nodiscard]] std::span<const Spot> spots() const { return spots_; }
  /// The unit that has the cell for this tick, if that is decided.
  [[nodiscard]] int claimant(Spot spot) const { return claims_[spot]; }
  /// Who began the chain that pushed it.
  [[nodiscard]] int pushedBy(int unit) const { return pushers_[unit]; }

 private:
  struct Attempt {
    int unit = kNobody;
    Choices choices;
    int tried = 0;
  };

  [[nodiscard]] bool available(int unit, Spot spot) const;
  [[nodiscard]] bool goes(Spot from, Spot to) const;
  void claim(int unit, Spot spot);

  const Board* board_;
  Yielding yielding_;
  std::vector<Spot> spots_;
  std::vector<Spot> intentions_;
  std::vector<int> pushers_;
  std::vector<std::uint8_t> settled_;
  std::vector<std::int16_t> claims_;
  std::vector<Spot> claimed_;
  std::vector<Attempt> chain_;
};

}  // namespace pincer::live
