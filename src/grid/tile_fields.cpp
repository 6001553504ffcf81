#include "grid/tile_fields.hpp"

#include <algorithm>
#include <utility>

namespace pincer {
namespace {

/// Few units are pushed further back than this from their start.
constexpr int kFirstMargin = 12;
constexpr int kWorkPerTile = 10;

}  // namespace

TileFields::TileFields(const Tiles& tiles, std::span<const TileSet> masks, std::span<const Target> targets,
                       Budget& budget, TileSet obstacles)
    : tiles_(tiles),
      masks_(masks),
      targets_(targets),
      budget_(budget),
      directions_(tiles.directions()),
      obstacles_(std::move(obstacles)),
      fields_(targets.size()),
      planes_(tiles.count() * directions_) {
  for (std::vector<int>& list : lists_) list.resize(tiles.count() + 1);
}

int TileFields::distance(int target, Vertex vertex) {
  int steps = 0;
  for (Directions down = downhill(target, vertex); down != 0; down = downhill(target, vertex), ++steps) {
    if (vertex == fields_[target].asked) return steps + fields_[target].askedDistance;
    vertex = tiles_.step(vertex, std::countr_zero(down));
  }
  budget_.spend(std::int64_t{10} * steps);
  if (fields_[target].tiles.empty()) search(target, vertex);
  return targets_[target].contains(vertex) ? steps : kNever;
}

void TileFields::steer(int target, Vertex vertex, int direction) {
  downhill(target, vertex);
  Field& field = fields_[target];
  Bits* planes = &field.planes[field.tiles[tileOf(vertex)].planes];
  forDirections(lookUp(field, vertex) ^ 1 << direction, [&](int plane) { flip(planes[plane], vertex); });
}

void TileFields::search(int target, Vertex vertex) {
  Field& field = fields_[target];
  if (field.complete) return;
  field.asked = vertex;
  field.margin = targets_[target].users > 1 ? kNever : std::max(kFirstMargin, 4 * field.margin);
  fill(targets_[target], field, !obstacles_.empty());
  if (field.askedDistance == kNever && !obstacles_.empty()) fill(targets_[target], field, false);
}

void TileFields::fill(const Target& target, Field& field, bool aroundObstacles) {
  const int tiles = tiles_.count();
  unseen_ = masks_[target.mask];
  for (int tile = 0; aroundObstacles && tile < tiles; ++tile) unseen_[tile] &= ~obstacles_[tile];
  for (TileSet& front : fronts_) front.assign(tiles, Bits{});
  listedFor_.assign(tiles, 0);
  listedFor_[0] = kNever;
  field.tiles.assign(tiles, {});
  planesUsed_ = directions_;
  const int count = seed(target, field);
  field.askedDistance = target.contains(field.asked) ? 0 : kNever;
  const int steps = directions_ == kStraightSteps ? spread<4>(field, count) : spread<8>(field, count);
  for (Entry& entry : field.tiles) entry.nearest = std::min(entry.nearest, field.complete ? kNever : steps);
  words_ += std::int64_t{4} * (planesUsed_ - std::ssize(field.planes)) + (field.planes.empty() ? tiles : 0);
  requireRoom(words_);
  field.planes.assign(planes_.begin(), planes_.begin() + planesUsed_);
  std::fill_n(planes_.begin(), planesUsed_, Bits{});
  budget_.spend(std::int64_t{4} * tiles + std::int64_t{8} * planesUsed_);
}

/// Puts the target into the first front, and returns how many tiles it has listed for the first step.
int TileFields::seed(const Target& target, Field& field) {
  int count = 0;
  const auto list = [&](int tile) {
    if (listedFor_[tile] == 0) lists_[1][count++] = tile;
    listedFor_[tile] = std::max(listedFor_[tile], 1);
  };
  const auto seedTile = [&](int tile) {
    unseen_[tile] &= ~fronts_[0][tile];
    field.tiles[tile].nearest = 0;
    list(tile);
    for (int direction = 0; direction < directions_; ++direction) list(tiles_.beside(tile, direction));
  };
  if (target.only != kNowhere) {
    add(fronts_[0][tileOf(target.only)], target.only);
    seedTile(tileOf(target.only));
  }
  for (int tile = 1; tile < std::ssize(target.cells); ++tile) {
    fronts_[0][tile] = target.cells[tile];
    if (any(target.cells[tile])) seedTile(tile);
  }
  return count;
}

/// Returns the first step that it has not taken. A tile that is left out of a step keeps an older front,
/// which does no harm: all its neighbours have been seen.
template <int Count>
int TileFields::spread(Field& field, int count) {
  const Tiles& tiles = tiles_;
  int* const listedFor = listedFor_.data();
  Bits* const unseen = unseen_.data();
  std::int64_t work = 0;
  int step = 1;
  for (; count > 0 && step - field.margin <= field.askedDistance; ++step) {
    const Bits* before = fronts_[~step & 1].data();
    Bits* front = fronts_[step & 1].data();
    int* next = lists_[~step & 1].data();
    work += count;
    for (const int tile : std::span(lists_[step & 1].data(), std::exchange(count, 0))) {
      const std::array<Bits, Count> from = tiles.leadingInto<Count>(before, tile);
      Bits fresh = from[0];
      for (int direction = 1; direction < Count; ++direction) fresh |= from[direction];
      fresh &= unseen[tile];
      front[tile] = fresh;
      if (!any(fresh)) continue;
      Entry& entry = field.tiles[tile];
      if (entry.planes == 0) {
        entry = {std::exchange(planesUsed_, planesUsed_ + Count), std::min(entry.nearest, step)};
      }
      Bits* planes = &planes_[entry.planes];
      unseen[tile] ^= fresh;
      if (!any(unseen[tile])) listedFor[tile] = kNever;
      // Without branches, which no processor could predict.
      const auto listIf = [&](bool touched, int other) {
        const int listed = static_cast<int>(touched) & static_cast<int>(listedFor[other] <= step);
        next[count] = other;
        count += listed;
        listedFor[other] += (step + 1 - listedFor[other]) & -listed;
      };
      listIf(true, tile);
#pragma GCC unroll 8
      for (int direction = 0; direction < Count; ++direction) {
        planes[direction] |= from[direction] & fresh;
        listIf(any(fresh & tiles.gate(tile, direction)), tiles.beside(tile, direction));
      }
    }
    if (field.askedDistance == kNever && has(front[tileOf(field.asked)], field.asked)) {
      field.askedDistance = step;
    }
  }
  field.complete = count == 0;
  budget_.spend(kWorkPerTile * work);
  return step;
}

}  // namespace pincer
