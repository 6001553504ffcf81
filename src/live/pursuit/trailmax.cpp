#include "live/pursuit/trailmax.hpp"

#include <algorithm>

namespace pincer::live::chase {
namespace {

/// It searches again after each step, unless that is dear and no hunter is near. Each further step on the old
/// trail takes so many expansions in the last search, and so many cells to the nearest hunter.
constexpr int kExpansionsPerKeptStep = 4096;
constexpr int kCellsPerKeptStep = 12;
/// With a hunter so near, it does not wait for a search.
constexpr int kPanicSteps = 4;

std::vector<Spot> huntersOf(const View& view) {
  std::vector<Spot> spots(view.hunters.size());
  std::ranges::transform(view.hunters, spots.begin(), [&](int hunter) { return view.spotOf(hunter); });
  return spots;
}

int nearestHunter(const View& view) {
  int nearest = kNever;
  for (const Spot spot : huntersOf(view)) nearest = std::min(nearest, view.stepsApart(spot, view.here()));
  return nearest;
}

}  // namespace

bool TrailMax::wantsSearch(const View& view) const {
  if (!view.board.ready(view.unit)) return false;
  if (changes_ != changesOf(view.board) || seen_.size() != view.hunters.size()) return true;
  if (route_.size() > 1) return stepsToReview_ <= 0;
  return walked_.size() > 1 || seen_ != huntersOf(view);
}

void TrailMax::begin(const View& view) {
  own_.begin(view.board, view.board.speed(view.unit), kNowhere);
  own_.seed(view, view.unit, true);
  threat_.begin(view);
  searching_ = true;
  taken_ = kNowhere;
  best_ = view.here();
  latest_ = -1;
  escapes_ = false;
  wary_ = !view.hunters.empty() || view.refuge.exists();
  seen_ = huntersOf(view);
  changes_ = changesOf(view.board);
  walked_ = Trail(view.here());
}

bool TrailMax::search(const View& view, Meter& meter) {
  while (!meter.spent()) {
    if (taken_ == kNowhere) taken_ = own_.take();
    if (taken_ == kNowhere) return true;
    escapes_ = view.refuge.exists() && view.refuge.contains(view.terrain.cellOf(taken_));
    if (escapes_) {
      best_ = taken_;
      return true;
    }
    if (!threat_.settle(view.board, taken_, meter)) return false;
    meter.expand(Meter::kWeighedCell);
    const int touched = threat_.at(view.terrain, taken_);
    if (const int caught = std::max(touched, own_.ticksTo(own_.beat(taken_))); caught > latest_) {
      latest_ = caught;
      best_ = taken_;
    }
    if (latest_ == kNever && !view.refuge.exists()) return true;
    // Prey steps first, so it may leave in the very tick in which a hunter arrives.
    own_.spread(view.board, taken_, touched >= own_.ticksTo(own_.wave()) ? Flood::kAllTags : 0);
    taken_ = kNowhere;
  }
  return false;
}

void TrailMax::adopt(const View& view, std::int64_t expansions) {
  const bool news = route_.empty() || route_.back() != best_;
  route_ = own_.trailTo(view.terrain, best_, Flood::kAllTags);
  route_.rejoin(walked_);
  stepsToReview_ = 1 + std::min(static_cast<int>(expansions / kExpansionsPerKeptStep),
                                nearestHunter(view) / kCellsPerKeptStep);
  if (!news) return;
  if (route_.size() > 1) {
    view.tell(Event::Kind::Replan,
              escapes_ ? "{unit} runs for its escape at {cell}, because no hunter can stop it."
                       : "{unit} makes for {cell}, because it would be caught last there.",
              best_);
  }
}

bool TrailMax::think(const View& view, Meter& meter) {
  if (!searching_) {
    if (!wantsSearch(view)) return true;
    if (meter.spent()) return false;
    begin(view);
    expandedBefore_ = meter.expansions;
  }
  if (!search(view, meter)) return false;
  searching_ = false;
  adopt(view, meter.expansions - expandedBefore_);
  return true;
}

Spot TrailMax::next(const View& view) const {
  const Spot step = route_.next();
  if (nearestHunter(view) > kPanicSteps) return step;
  if (step == kNowhere) return searching_ ? greedyStep(view) : kNowhere;
  // The trail may be out of date, and knows nothing of other units.
  const int other = view.board.occupant(step);
  const bool taken = other != kNobody && view.spotOf(other) == step && view.board.role(other) != Role::Walker;
  const bool fatal =
      !view.refuge.contains(view.terrain.cellOf(step)) &&
      std::ranges::any_of(huntersOf(view), [&](Spot spot) { return catches(view.board, spot, step); });
  return taken || fatal || !view.board.mayEnter(view.unit, step) ? greedyStep(view) : step;
}

void TrailMax::stepped(const View& view) {
  --stepsToReview_;
  if (searching_ || walked_.size() == 1) walked_.extend(view.here());
  if (view.here() != route_.next()) route_ = {};
  route_.advance(view.here());
}

void TrailMax::describe(const Board& board, int unit, Overlay& overlay) const {
  route_.draw(board.terrain(), Overlay::Line::Kind::Route, unit, overlay);
}

std::int64_t TrailMax::bytes() const {
  return own_.bytes() + threat_.bytes() + walked_.bytes() + route_.bytes();
}

}  // namespace pincer::live::chase
