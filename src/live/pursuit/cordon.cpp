#include "live/pursuit/cordon.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace pincer::live::chase {
namespace {

/// Without a refuge to watch, the prey's nearest cells tell enough.
constexpr int kMostWeighed = 512;

}  // namespace

void Cordon::begin(const View& view, std::vector<Spot> forecast) {
  start_ = view.here();
  target_ = view.target();
  own_.begin(view.board, view.board.speed(view.unit), target_);
  own_.seed(view, view.unit, true);
  prey_.begin(view.board, view.board.speed(view.prey), kNowhere);
  // A walker steps after its hunters.
  prey_.seed(view, view.prey, view.board.role(view.prey) == Role::Walker);
  others_.begin(view);
  moves_ = 1U << kStand;
  view.terrain.forExits(start_, [&](Spot next, int direction) {
    if (passable(view.board, next, target_)) moves_ |= 1U << direction;
  });
  forecast_ = std::move(forecast);
  foreseen_ = 0;
  taken_ = prey_.take();
  forecastBeat_ = prey_.wave();
  ambush_ = kNowhere;
  refuge_ = kNowhere;
  weighed_ = 0;
  rooms_ = {};
}

bool Cordon::advance(const View& view, Meter& meter) {
  if (!own_.settle(view.board, target_, meter)) return false;
  if (!own_.reached(target_)) return true;
  if (!others_.settle(view.board, target_, meter)) return false;
  const int byOthers = others_.at(view.terrain, target_);
  const bool nearest = own_.ticksTo(own_.touch(view.terrain, target_).beat) <= byOthers;
  // In a pack that cannot outrun its prey, even the nearest does better to close an exit. Where there is a
  // refuge, nothing else would make such a pack close in.
  leads_ = nearest && (view.faster() || byOthers == kNever || view.refuge.exists());
  return findAmbush(view, meter) && weighRoom(view, meter);
}

bool Cordon::findAmbush(const View& view, Meter& meter) {
  for (; ambush_ == kNowhere && foreseen_ < std::ssize(forecast_); ++foreseen_) {
    const Spot spot = forecast_[foreseen_];
    if (!own_.settle(view.board, spot, meter)) return false;
    forecastBeat_ += view.terrain.ground(spot);
    if (own_.reached(spot) &&
        own_.ticksTo(own_.touch(view.terrain, spot).beat) < prey_.ticksTo(forecastBeat_)) {
      ambush_ = spot;
    }
  }
  return true;
}

bool Cordon::weighRoom(const View& view, Meter& meter) {
  for (; taken_ != kNowhere && (weighed_ < kMostWeighed || view.refuge.exists()); taken_ = prey_.take()) {
    if (meter.spent() || !own_.settle(view.board, taken_, meter) ||
        !others_.settle(view.board, taken_, meter)) {
      return false;
    }
    meter.expand(Meter::kWeighedCell);
    ++meter.evaluations;
    ++weighed_;
    weigh(view, taken_);
  }
  return true;
}

void Cordon::weigh(const View& view, Spot spot) {
  const Terrain& terrain = view.terrain;
  const int arrives = prey_.ticksTo(prey_.beat(spot));
  const int leaves = prey_.ticksTo(prey_.wave());
  const int byOthers = others_.at(terrain, spot);
  const Flood::Touch touch = own_.touch(terrain, spot);
  // With four moves, a step that does not lead there leads away, and has to be taken back.
  const int straight = own_.ticksTo(touch.beat);
  const int standing = own_.ticksTo(touch.beat + 1);
  const int astray = terrain.directions() == kStraightSteps ? own_.ticksTo(touch.beat + 2) : standing;
  const bool escapes = view.refuge.exists() && view.refuge.contains(terrain.cellOf(spot));
  if (escapes && refuge_ == kNowhere) refuge_ = spot;
  Flood::Tags free = 0;
  for (Flood::Tags left = prey_.tags(spot) & moves_; left != 0; left &= left - 1) {
    const int move = std::countr_zero(left);
    const bool leadsThere = (touch.tags >> move & 1) != 0;
    const int touched = std::min(byOthers, leadsThere ? straight : move == kStand ? standing : astray);
    const int caught = std::max(touched, arrives);
    Room& room = rooms_[move];
    if (escapes) room.lead = std::max(room.lead, 1 + caught - arrives);
    room.latest = std::max(room.latest, caught);
    room.weight += caught;
    if (leadsThere && own_.reached(spot) && straight < byOthers && caught > room.exitTicks) {
      room.exit = spot;
      room.exitTicks = caught;
    }
    if (touched >= leaves) free |= 1U << move;
  }
  prey_.spread(view.board, spot, free);
}

int Cordon::bestOf(Flood::Tags moves) const {
  const auto rank = [&](int move) {
    const Room& room = rooms_[move];
    return std::tuple(room.lead, room.latest, room.weight, (own_.tags(target_) >> move & 1) == 0);
  };
  int best = std::countr_zero(moves);
  for (; moves != 0; moves &= moves - 1) {
    if (rank(std::countr_zero(moves)) < rank(best)) best = std::countr_zero(moves);
  }
  return best;
}

Cordon::Plan Cordon::plan(const Terrain& terrain) const {
  if (!own_.reached(target_)) return {.distance = kNever};
  const Flood::Tags closer = own_.tags(target_);
  const int any = bestOf(moves_);
  Tactic tactic = Tactic::Drive;
  int move = leads_ ? bestOf(closer) : any;
  Spot aim = target_;
  if (ambush_ != kNowhere) {
    const Flood::Touch touch = own_.touch(terrain, ambush_);
    const Flood::Tags there = touch.beat == 0 ? 1U << kStand : touch.tags;
    if ((there >> move & 1) == 0 || (leads_ && there != closer)) {
      tactic = Tactic::Ambush;
      move = bestOf(there);
      aim = ambush_;
    }
  }
  if (rooms_[any].lead < rooms_[move].lead) {
    tactic = Tactic::Guard;
    move = any;
    aim = refuge_;
  } else if (tactic == Tactic::Drive && (closer >> move & 1) == 0) {
    tactic = Tactic::Flank;
    aim = rooms_[move].exit;
  }
  Plan plan{tactic, Trail(start_), aim == kNowhere ? start_ : aim, own_.beat(target_), rooms_[move].latest};
  if (move == kStand) return plan;
  const Flood::Tags tag = 1U << move;
  if (aim != kNowhere && own_.reached(aim) && (own_.tags(aim) & tag) != 0) {
    plan.route = own_.trailTo(terrain, aim, tag);
  }
  const Spot first = start_ + terrain.offset(move);
  if (plan.route.next() != first) plan.route = Trail(start_, std::array{first});
  return plan;
}

std::int64_t Cordon::bytes() const {
  return own_.bytes() + prey_.bytes() + others_.bytes() + bytesOf(forecast_);
}

}  // namespace pincer::live::chase
