#include "planner/motion/occupancy.hpp"

#include "base/budget.hpp"
#include "grid/movement_class.hpp"

namespace pincer::motion {

Occupancy::Occupancy(const Map& map, int lastTick, std::int64_t ticks)
    : across_((map.width + 3) / 4),
      chapters_(lastTick / kChapterTicks + 1),
      tiles_(static_cast<std::size_t>(across_) * ((map.height + 3) / 4)),
      tables_(kCells + chapters_ + kChapterPages) {
  const std::int64_t pages =
      1 + std::min(ticks / 4, std::ssize(tiles_) * std::int64_t{lastTick / kPageTicks + 1});
  requireRoom(pages * std::int64_t{sizeof(Page) / 8});
  pages_.reserve(pages);
  pages_.emplace_back();
}

int Occupancy::makeTable(int size) {
  requireRoom(std::ssize(tables_) / 2 + std::ssize(pages_) * std::int64_t{sizeof(Page) / 8});
  tables_.resize(tables_.size() + size);
  return static_cast<int>(tables_.size()) - size;
}

std::uint8_t& Occupancy::makeEntry(int tile, Cell cell, unsigned tick) {
  const unsigned chapterAt = tile + kCells + tick / kChapterTicks;
  if (tables_[chapterAt] == 0) {
    const int chapter = makeTable(kChapterPages);
    tables_[chapterAt] = chapter;
  }
  int& page = tables_[tables_[chapterAt] + tick / kPageTicks % kChapterPages];
  if (page == 0) {
    page = static_cast<int>(pages_.size());
    pages_.emplace_back();
  }
  return pages_[page][slotOf(cell)][tick % kPageTicks];
}

void Occupancy::mark(std::span<const Step> walk, BeatClock clock, bool taken) {
  for (int index = 0, tick = tickOf(walk[0], clock); index < std::ssize(walk); ++index) {
    const Step& step = walk[index];
    int& tile = tiles_[tileOf(step.cell)];
    if (tile == 0) tile = makeTable(kCells + chapters_);
    makeEntry(tile, step.cell, tick) = taken ? 1 + step.heading : 0;
    if (index + 1 == std::ssize(walk)) {
      tables_[tile + slotOf(step.cell)] = taken ? kNever - tick : 0;
      return;
    }
    for (const int next = clock.tickOf(walk[index + 1].beat); ++tick < next;) {
      makeEntry(tile, step.cell, tick) = taken ? 1 + kStay : 0;
    }
  }
}

bool Occupancy::meetsAnother(const Step& step, int tick) const {
  struct Cells {
    static Cell step(Cell cell, int direction) { return MovementClass::step(cell, direction); }
  };
  bool meets = false;
  forOncomingSteps(
      Cells{}, step.cell - kSteps[step.heading], step.cell, step.heading,
      [&](Cell, Cell to, int direction) { meets |= entryAt(tiles_[tileOf(to)], to, tick) == 1 + direction; });
  return meets;
}

}  // namespace pincer::motion
