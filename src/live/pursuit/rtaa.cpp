#include "live/pursuit/rtaa.hpp"

#include <algorithm>
#include <functional>

namespace pincer::live::chase {
namespace {

constexpr std::int64_t kBytesPerMapEntry = 48;

}  // namespace

void Rtaa::aim(Spot goal, int shift) {
  goal_ = goal;
  shifted_ += shift;
}

void Rtaa::forget() {
  learned_.clear();
  shifted_ = 0;
}

void Rtaa::begin(const Terrain& terrain, Spot start) {
  const Cell centre = terrain.cellOf(start);
  const int reach = window_ ? steps_ : std::max(terrain.width(), terrain.height());
  box_ = {
      {std::max(centre.x - reach, 0), std::max(centre.y - reach, 0)},
      {std::min(centre.x + reach, terrain.width() - 1), std::min(centre.y + reach, terrain.height() - 1)}};
  start_ = start;
  table_.clear();
  nodes_.clear();
  open_.clear();
  expanded_ = 0;
  path_ = Trail(start);
}

bool Rtaa::fillTable(const Terrain& terrain, Meter& meter) {
  const Cell size = box_.high - box_.low + Cell{1, 1};
  const Cell goal = terrain.cellOf(goal_);
  for (int index = static_cast<int>(table_.size()); index < size.x * size.y; ++index) {
    if (meter.spent()) return false;
    meter.left -= Meter::kEvaluation;
    ++meter.evaluations;
    table_.push_back(terrain.stepsApart(box_.low + Cell{index % size.x, index / size.x}, goal));
  }
  return true;
}

int Rtaa::learnedAt(Spot spot) const {
  const auto found = learned_.find(spot);
  return found == learned_.end() ? 0 : static_cast<int>(std::max<std::int64_t>(found->second - shifted_, 0));
}

int Rtaa::gain(const Terrain& terrain, Spot spot) const {
  return std::max(0, learnedAt(spot) - terrain.stepsApart(terrain.cellOf(spot), terrain.cellOf(goal_)));
}

void Rtaa::reach(const Terrain& terrain, Spot spot, Spot parent, int cost) {
  const auto [node, fresh] = nodes_.try_emplace(spot);
  if (!fresh && (node->second.closed || node->second.cost <= cost)) return;
  node->second = {cost, parent};
  const Cell cell = terrain.cellOf(spot);
  const int plain = table_[(cell.y - box_.low.y) * (box_.high.x - box_.low.x + 1) + cell.x - box_.low.x];
  const int estimate = std::max(plain, learnedAt(spot));
  if (listener_ != nullptr) listener_->reached(spot, parent, cost, estimate);
  open_.push_back({cost + estimate, estimate, search::squaredDistance(cell, terrain.cellOf(goal_)), spot});
  std::ranges::push_heap(open_, std::greater{});
}

bool Rtaa::advance(const Board& board, const Trail& accepted, Meter& meter) {
  const Terrain& terrain = board.terrain();
  if (!fillTable(terrain, meter)) return false;
  if (nodes_.empty()) reach(terrain, start_, kNowhere, 0);
  while (!open_.empty()) {
    if (meter.spent()) return false;
    std::ranges::pop_heap(open_, std::greater{});
    const Entry best = open_.back();
    open_.pop_back();
    Node& node = nodes_[best.spot];
    if (node.closed) continue;
    if (expanded_ == steps_ || best.spot == goal_ || accepted.find(best.spot) >= 0) {
      finish(best);
      break;
    }
    node.closed = true;
    ++expanded_;
    meter.expand(Meter::kExpansion);
    if (listener_ != nullptr) listener_->expanded(best.spot);
    terrain.forExits(best.spot, [&](Spot next, int) {
      if (passable(board, next, accepted.empty() ? kNowhere : accepted.back())) {
        reach(terrain, next, best.spot, node.cost + terrain.ground(next));
      }
    });
  }
  return true;
}

void Rtaa::finish(Entry best) {
  for (const auto& [spot, node] : nodes_) {
    if (!node.closed) continue;
    std::int64_t& value = learned_[spot];
    value = std::max(value, best.total - node.cost + shifted_);
    if (listener_ != nullptr) listener_->learned(spot, value - shifted_);
  }
  std::vector<Spot> steps;
  for (Spot spot = best.spot; spot != start_; spot = nodes_[spot].parent) steps.push_back(spot);
  std::ranges::reverse(steps);
  path_ = Trail(start_, steps);
}

void Rtaa::describe(const Terrain& terrain, int unit, Overlay& overlay) const {
  if (!box_.empty()) overlay.windows.push_back({unit, box_});
  for (const auto& entry : learned_) {
    if (const int raised = gain(terrain, entry.first); raised > 0) {
      overlay.learned.push_back({unit, terrain.cellOf(entry.first), learnedAt(entry.first), raised});
    }
  }
}

std::int64_t Rtaa::bytes() const {
  return bytesOf(table_) + bytesOf(open_) + path_.bytes() +
         (std::ssize(learned_) + std::ssize(nodes_)) * kBytesPerMapEntry;
}

}  // namespace pincer::live::chase
