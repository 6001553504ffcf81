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

void Cordon::begin(const Situation& situation, std::vector<Vertex> forecast) {
  start_ = situation.here();
  target_ = situation.target();
  own_.begin(situation.board, situation.board.speed(situation.unit), target_);
  own_.seed(situation, situation.unit, true);
  prey_.begin(situation.board, situation.board.speed(situation.prey), kNowhere);
  // A walker steps after its hunters.
  prey_.seed(situation, situation.prey, situation.board.role(situation.prey) == Role::Walker);
  others_.begin(situation);
  moves_ = 1U << kStay;
  heading_ = situation.graph.directionTo(start_, start_ + situation.stride);
  // A diagonal that has crossed the prey's row or column would have to be taken back.
  const Cell left = situation.graph.cellOf(target_) - situation.graph.cellOf(start_);
  if (heading_ != kStay && heading_ >= kStraightSteps &&
      std::min(kSteps[heading_].x * left.x, kSteps[heading_].y * left.y) <= 0) {
    heading_ = kStay;
  }
  situation.graph.forExits(start_, [&](Vertex next, int direction) {
    if (passable(situation.board, next, target_)) moves_ |= 1U << direction;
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

bool Cordon::advance(const Situation& situation, Meter& meter) {
  if (!own_.settle(situation.board, target_, meter)) return false;
  if (!own_.reached(target_)) return true;
  if (!others_.settle(situation.board, target_, meter)) return false;
  const int byOthers = others_.at(situation.graph, target_);
  const bool nearest = own_.ticksTo(own_.touch(situation.graph, target_).beat) <= byOthers;
  // In a pack that cannot outrun its prey, even the nearest does better to close an exit. Where there is a
  // refuge, nothing else would make such a pack close in.
  leads_ = nearest && (situation.faster() || byOthers == kNever || situation.refuge.exists());
  return findAmbush(situation, meter) && weighRoom(situation, meter);
}

bool Cordon::findAmbush(const Situation& situation, Meter& meter) {
  for (; ambush_ == kNowhere && foreseen_ < std::ssize(forecast_); ++foreseen_) {
    const Vertex vertex = forecast_[foreseen_];
    if (!own_.settle(situation.board, vertex, meter)) return false;
    forecastBeat_ += situation.graph.beatsOn(vertex);
    if (own_.reached(vertex) &&
        own_.ticksTo(own_.touch(situation.graph, vertex).beat) < prey_.ticksTo(forecastBeat_)) {
      ambush_ = vertex;
    }
  }
  return true;
}

bool Cordon::weighRoom(const Situation& situation, Meter& meter) {
  for (; taken_ != kNowhere && (weighed_ < kMostWeighed || situation.refuge.exists());
       taken_ = prey_.take()) {
    if (meter.spent() || !own_.settle(situation.board, taken_, meter) ||
        !others_.settle(situation.board, taken_, meter)) {
      return false;
    }
    meter.expand(Meter::kWeighedCell);
    ++meter.evaluations;
    ++weighed_;
    weigh(situation, taken_);
  }
  return true;
}

void Cordon::weigh(const Situation& situation, Vertex vertex) {
  const Graph& graph = situation.graph;
  const int arrives = prey_.ticksTo(prey_.beat(vertex));
  const int leaves = prey_.ticksTo(prey_.wave());
  const int byOthers = others_.at(graph, vertex);
  const ArrivalTimes::Touch touch = own_.touch(graph, vertex);
  // With four moves, a step that does not lead there leads away, and has to be taken back.
  const int straight = own_.ticksTo(touch.beat);
  const int standing = own_.ticksTo(touch.beat + 1);
  const int astray = graph.directions() == kStraightSteps ? own_.ticksTo(touch.beat + 2) : standing;
  const bool escapes = situation.refuge.exists() && situation.refuge.contains(graph.cellOf(vertex));
  if (escapes && refuge_ == kNowhere) refuge_ = vertex;
  ArrivalTimes::Tags free = 0;
  for (ArrivalTimes::Tags left = prey_.tags(vertex) & moves_; left != 0; left &= left - 1) {
    const int move = std::countr_zero(left);
    const bool leadsThere = (touch.tags >> move & 1) != 0;
    const int touched = std::min(byOthers, leadsThere ? straight : move == kStay ? standing : astray);
    const int caught = std::max(touched, arrives);
    Room& room = rooms_[move];
    if (escapes) room.lead = std::max(room.lead, 1 + caught - arrives);
    room.latest = std::max(room.latest, caught);
    room.weight += caught;
    if (leadsThere && own_.reached(vertex) && straight < byOthers && caught > room.exitTicks) {
      room.exit = vertex;
      room.exitTicks = caught;
    }
    if (touched >= leaves) free |= 1U << move;
  }
  prey_.spread(situation.board, vertex, free);
}

int Cordon::bestOf(ArrivalTimes::Tags moves) const {
  const auto rank = [&](int move) {
    const Room& room = rooms_[move];
    return std::tuple(room.lead, room.latest, room.weight, (own_.tags(target_) >> move & 1) == 0,
                      move != heading_ || move == kStay);
  };
  int best = std::countr_zero(moves);
  for (; moves != 0; moves &= moves - 1) {
    if (rank(std::countr_zero(moves)) < rank(best)) best = std::countr_zero(moves);
  }
  return best;
}

Cordon::Plan Cordon::plan(const Graph& graph) const {
  if (!own_.reached(target_)) return {.distance = kNever};
  const ArrivalTimes::Tags closer = own_.tags(target_);
  const int any = bestOf(moves_);
  Tactic tactic = Tactic::Drive;
  int move = leads_ ? bestOf(closer) : any;
  Vertex aim = target_;
  if (ambush_ != kNowhere) {
    const ArrivalTimes::Touch touch = own_.touch(graph, ambush_);
    const ArrivalTimes::Tags there = touch.beat == 0 ? 1U << kStay : touch.tags;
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
  if (move == kStay) return plan;
  const ArrivalTimes::Tags tag = 1U << move;
  if (aim != kNowhere && own_.reached(aim) && (own_.tags(aim) & tag) != 0) {
    plan.route = own_.trailTo(graph, aim, tag);
  }
  const Vertex first = start_ + graph.offset(move);
  if (plan.route.next() != first) plan.route = Trail(start_, std::array{first});
  return plan;
}

std::int64_t Cordon::bytes() const {
  return own_.bytes() + prey_.bytes() + others_.bytes() + bytesOf(forecast_);
}

}  // namespace pincer::live::chase
