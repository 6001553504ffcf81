#include "search/flow_field.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace pincer::search {
namespace {

constexpr int kCellsPerWork = 4;

}  // namespace

FlowField::FlowField(const Terrain& terrain, Spot goal, std::vector<int> tolls)
    : beats_(terrain.spots(), kUnreached), tolls_(std::move(tolls)) {
  beats_[goal] = 0;
  distant_.emplace_back(std::max(terrain.ground(goal), 1), goal);
}

void FlowField::enqueue(const Terrain& terrain, Spot spot) {
  const int toll = terrain.toll(spot, tolls_);
  if (toll == kShut) return;
  const int beats = terrain.ground(spot) + toll;
  if (beats < std::ssize(waves_)) {
    waves_[(wave_ + beats) % waves_.size()].push_back(spot);
    ++queued_;
  } else {
    distant_.emplace_back(wave_ + beats, spot);
    std::ranges::push_heap(distant_, std::greater());
  }
}

bool FlowField::nextWave() {
  if (queued_ == 0 && distant_.empty()) return false;
  wave_ = queued_ == 0 ? distant_.front().first : wave_ + 1;
  while (!distant_.empty() && distant_.front().first == wave_) {
    waves_[wave_ % waves_.size()].push_back(distant_.front().second);
    ++queued_;
    std::ranges::pop_heap(distant_, std::greater());
    distant_.pop_back();
  }
  return true;
}

bool FlowField::advance(const Terrain& terrain, int& work) {
  for (int cells = 0; work > 0;) {
    std::vector<Spot>& wave = waves_[wave_ % waves_.size()];
    if (wave.empty()) {
      if (!nextWave()) return false;
      continue;
    }
    const Spot spot = wave.back();
    wave.pop_back();
    --queued_;
    terrain.forExits(spot, [&](Spot next, int) {
      if (beats_[next] != kUnreached) return;
      beats_[next] = wave_;
      enqueue(terrain, next);
    });
    if (++cells % kCellsPerWork == 0) --work;
  }
  return true;
}

void FlowField::reseed(Spot spot) {
  wave_ = std::max(wave_, kCutOff);
  beats_[spot] = wave_;
  distant_.emplace_back(wave_ + 1, spot);
}

}  // namespace pincer::search
