#include "live/pursuit/flood.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace pincer::live::chase {

void Flood::begin(const Board& board, int speed, Spot through) {
  base_ += static_cast<std::uint32_t>(wave_ + 1) << kTagBits;
  if (labels_.empty() || base_ >= std::uint32_t{kMostBeats} << kTagBits) {
    labels_.assign(board.terrain().spots(), 0);
    base_ = 1U << kTagBits;
  }
  for (std::vector<Spot>& wave : waves_) wave.clear();
  wave_ = 0;
  queued_ = 0;
  through_ = through;
  speed_ = speed;
  rate_ = board.scenario().rate;
  phase_ = static_cast<int>(std::int64_t{board.tick() - 1} * speed % rate_);
}

void Flood::seed(const View& view, int unit, bool due) {
  origin_ = view.spotOf(unit);
  labels_[origin_] = base_ | kAllTags;
  if (speed_ == 0) return;
  const bool beatIsGone = phase_ + speed_ >= rate_ && !(due && view.board.ready(unit));
  const int lost = view.turn.traffic.moved(unit) ? view.terrain.ground(origin_)
                                                 : view.board.beatsOwed(unit) + (beatIsGone ? 1 : 0);
  waves_[1 + lost].push_back(origin_);
  ++queued_;
}

Spot Flood::take() {
  if (queued_ == 0 || wave_ >= kMostBeats) return kNowhere;
  while (waves_[wave_ % waves_.size()].empty()) ++wave_;
  std::vector<Spot>& wave = waves_[wave_ % waves_.size()];
  const Spot spot = wave.back();
  wave.pop_back();
  --queued_;
  return spot;
}

void Flood::spread(const Board& board, Spot spot, Tags tags) {
  labels_[spot] = (labels_[spot] & ~kAllTags) | tags;
  if (tags == 0) return;
  const Terrain& terrain = board.terrain();
  const std::uint32_t label = base_ + (static_cast<std::uint32_t>(wave_) << kTagBits);
  terrain.forExits(spot, [&](Spot next, int) {
    if (labels_[next] >= label) {
      labels_[next] |= tags;
    } else if (!reached(next) && passable(board, next, through_)) {
      labels_[next] = label | tags;
      waves_[(wave_ + terrain.ground(next)) % waves_.size()].push_back(next);
      ++queued_;
    }
  });
}

bool Flood::settle(const Board& board, Spot spot, Meter& meter) {
  while (!reached(spot) || wave_ <= beat(spot)) {
    if (meter.spent()) return false;
    const Spot taken = take();
    if (taken == kNowhere) break;
    meter.expand(Meter::kFloodedCell);
    spread(board, taken, tags(taken));
    if (beat(taken) > 0) continue;
    board.terrain().forExits(taken, [&](Spot next, int direction) {
      if (reached(next) && beat(next) > 0) labels_[next] = (labels_[next] & ~kAllTags) | 1U << direction;
    });
  }
  return true;
}

Flood::Touch Flood::touch(const Terrain& terrain, Spot spot) const {
  Touch first;
  const auto weigh = [&](Spot near, int) {
    if (!reached(near) || beat(near) > first.beat) return;
    first = {beat(near), tags(near) | (beat(near) == first.beat ? first.tags : 0)};
  };
  weigh(spot, 0);
  terrain.forExits(spot, weigh);
  return first;
}

int Flood::ticksTo(int beat) const {
  if (beat == 0 || beat >= kNever) return std::min(beat, kNever);
  const std::int64_t ticks = (std::int64_t{beat} * rate_ - phase_ - 1) / speed_;
  return static_cast<int>(std::min<std::int64_t>(ticks, kNever - 1));
}

Trail Flood::trailTo(const Terrain& terrain, Spot end, Tags tags) const {
  const Cell start = terrain.cellOf(origin_);
  const Cell whole = terrain.cellOf(end) - start;
  std::vector<Spot> steps;
  for (Spot spot = end; spot != origin_;) {
    steps.push_back(spot);
    Spot best = kNowhere;
    std::pair<int, int> least{kNever, 0};
    terrain.forExits(spot, [&](Spot near, int) {
      if (!reached(near) || beat(near) >= beat(spot) || (this->tags(near) & tags) == 0) return;
      const Cell part = terrain.cellOf(near) - start;
      const std::pair key(beat(near) + terrain.ground(near), std::abs(part.x * whole.y - part.y * whole.x));
      if (key >= least) return;
      least = key;
      best = near;
    });
    // The seed may be inside a wall, to which no exit leads.
    spot = terrain.adjacent(origin_, spot) ? origin_ : best;
    if (spot == kNowhere) return Trail(origin_);
  }
  std::ranges::reverse(steps);
  return {origin_, steps};
}

std::int64_t Flood::bytes() const {
  return bytesOf(labels_) + queued_ * std::int64_t{sizeof(Spot)};
}

void Threat::begin(const View& view) {
  std::vector<int> speeds;
  for (const int hunter : view.hunters) {
    if (hunter == view.unit) continue;
    const int speed = view.board.speed(hunter);
    const auto index = static_cast<std::size_t>(std::ranges::find(speeds, speed) - speeds.begin());
    if (index == speeds.size()) {
      speeds.push_back(speed);
      if (index == floods_.size()) floods_.emplace_back();
      floods_[index].begin(view.board, speed, view.target());
    }
    floods_[index].seed(view, hunter, true);
  }
  floods_.resize(speeds.size());
}

bool Threat::settle(const Board& board, Spot spot, Meter& meter) {
  return std::ranges::all_of(floods_, [&](Flood& flood) { return flood.settle(board, spot, meter); });
}

int Threat::at(const Terrain& terrain, Spot spot) const {
  int first = kNever;
  for (const Flood& flood : floods_) first = std::min(first, flood.ticksTo(flood.touch(terrain, spot).beat));
  return first;
}

std::int64_t Threat::bytes() const {
  std::int64_t sum = 0;
  for (const Flood& flood : floods_) sum += flood.bytes();
  return sum;
}

}  // namespace pincer::live::chase
