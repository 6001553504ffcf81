#include "check/collisions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace pincer {
namespace {

using Kind = Fault::Kind;

constexpr int kNobody = -1;
/// Paths are read this many ticks at a time, since one cell from each of thousands would miss the cache.
constexpr int kBlock = 16;

struct Step {
  Cell from;
  Cell to;

  bool operator==(const Step&) const = default;
};

std::uint64_t hashOf(Cell cell) {
  return static_cast<std::uint64_t>(cell.x) * 0x9E3779B97F4A7C15 +
         static_cast<std::uint64_t>(cell.y) * 0xC2B2AE3D27D4EB4F;
}

std::uint64_t hashOf(Step step) {
  return hashOf(step.from) + 3 * hashOf(step.to);
}

/// The first unit to claim each key in one tick. It is a hash table because a faulty plan may leave the map.
template <typename Key>
class Claims {
 public:
  explicit Claims(std::size_t units)
      : slots_(std::bit_ceil(4 * units + 2)), shift_(64 - std::countr_zero(slots_.size())) {}

  void forget() { ++round_; }

  /// Gives the unit that claimed it before, or nobody.
  int claim(Key key, int unit) {
    Slot& slot = slots_[indexOf(key)];
    if (slot.round == round_) return slot.unit;
    slot = {key, unit, round_};
    return kNobody;
  }

  [[nodiscard]] int owner(Key key) const {
    const Slot& slot = slots_[indexOf(key)];
    return slot.round == round_ ? slot.unit : kNobody;
  }

 private:
  struct Slot {
    Key key;
    int unit = kNobody;
    int round = 0;
  };

  [[nodiscard]] std::size_t indexOf(Key key) const {
    auto index = static_cast<std::size_t>(hashOf(key) >> shift_);
    while (slots_[index].round == round_ && slots_[index].key != key) {
      index = (index + 1) & (slots_.size() - 1);
    }
    return index;
  }

  std::vector<Slot> slots_;
  int shift_;
  int round_ = 1;
};

class Sweep {
 public:
  Sweep(const Plan& plan, std::size_t mostListed)
      : plan_(plan),
        mostListed_(mostListed),
        block_(plan.paths.size() * (kBlock + 1)),
        cells_(plan.paths.size()),
        steps_(plan.paths.size()) {}

  Collisions run() && {
    const int units = static_cast<int>(plan_.paths.size());
    for (tick_ = 0; tick_ <= plan_.lastTick; ++tick_) {
      if (tick_ % kBlock == 0) readBlock();
      const Cell* before = block_.data() + tick_ % kBlock * plan_.paths.size();
      const Cell* now = before + units;
      cells_.forget();
      steps_.forget();
      for (int unit = 0; unit < units; ++unit) note(Kind::SharedCell, cells_.claim(now[unit], unit), unit);
      for (int unit = 0; unit < units; ++unit) checkStep(unit, before[unit], now[unit]);
    }
    return std::move(found_);
  }

 private:
  void readBlock() {
    const std::size_t units = plan_.paths.size();
    for (std::size_t unit = 0; unit < units; ++unit) {
      for (int row = 0; row <= kBlock; ++row) {
        block_[row * units + unit] = plan_.paths[unit][std::clamp(tick_ + row - 1, 0, plan_.lastTick)];
      }
    }
  }

  void checkStep(int unit, Cell from, Cell to) {
    if (from == to) return;
    const bool diagonal =
        std::abs(std::int64_t{to.x} - from.x) == 1 && std::abs(std::int64_t{to.y} - from.y) == 1;
    if (!diagonal && cells_.owner(from) == kNobody) return;
    note(Kind::Swap, steps_.owner({to, from}), unit);
    if (diagonal) {
      note(Kind::Crossing, steps_.owner({{from.x, to.y}, {to.x, from.y}}), unit);
      note(Kind::Crossing, steps_.owner({{to.x, from.y}, {from.x, to.y}}), unit);
    }
    steps_.claim({from, to}, unit);
  }

  void note(Kind kind, int first, int second) {
    if (first == kNobody) return;
    ++found_.total;
    if (found_.listed.size() < mostListed_) {
      found_.listed.push_back({kind, tick_, first, second, plan_.paths[first][tick_]});
    }
  }

  const Plan& plan_;
  std::size_t mostListed_;
  std::vector<Cell> block_;  ///< A row of all units for each tick, from the one before the block.
  Claims<Cell> cells_;
  Claims<Step> steps_;
  int tick_ = 0;
  Collisions found_;
};

}  // namespace

Collisions findCollisions(const Plan& plan, std::size_t mostListed) {
  const auto whole = [&](const Path& path) { return std::ssize(path) - 1 == plan.lastTick; };
  if (plan.paths.size() < 2 || !std::ranges::all_of(plan.paths, whole)) return {};
  return Sweep(plan, mostListed).run();
}

std::string sentenceOf(const Scenario& scenario, const Collision& collision) {
  const char* what = collision.kind == Kind::SharedCell ? "share the cell"
                     : collision.kind == Kind::Swap     ? "swap cells at"
                                                        : "cross each other on the way to";
  return fmt::format("At tick {}, {} and {} {} {},{}.", collision.tick, scenario.units[collision.first].name,
                     scenario.units[collision.second].name, what, collision.cell.x, collision.cell.y);
}

const char* kindNameOf(const Collision& collision) {
  return collision.kind == Kind::SharedCell ? "shared_cell"
         : collision.kind == Kind::Swap     ? "swap"
                                            : "crossing";
}

}  // namespace pincer
