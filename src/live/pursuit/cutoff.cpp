#include "live/pursuit/cutoff.hpp"

#include <algorithm>
#include <utility>

namespace pincer::live::chase {
namespace {

using Tactic = Cordon::Tactic;

/// In beats. From further away, a plan on open ground takes more than a tick of the default budget.
constexpr int kFar = 96;
/// The beats that its plans may go without a gain, on top of twice its least distance.
constexpr int kPatience = 24;
/// A hunter that is no faster presses only for so many beats.
constexpr int kBeatsOfPressing = 8;
/// In beats. A plan that takes longer, or a quarter of the way to the prey, would be out of date.
constexpr int kLongestPlan = 8;
/// An aim that shifts by no more cells is the same aim.
constexpr int kSameAim = 3;

std::vector<Spot> partiesOf(const View& view) {
  std::vector<Spot> spots{view.target()};
  for (const int hunter : view.hunters) spots.push_back(view.spotOf(hunter));
  return spots;
}

/// With no pack to spread and no refuge to guard, a faster hunter that is far away has only to come near.
bool tooFarToPlan(const View& view, int distance) {
  return distance > kFar && view.faster() && view.hunters.size() == 1 && !view.refuge.exists();
}

std::int64_t beatsSince(const View& view, int tick) {
  return std::int64_t{view.board.tick() - tick} * view.board.speed(view.unit) / view.board.scenario().rate;
}

}  // namespace

void Cutoff::see(const View& view) {
  habit_.see(view);
  if (pressing_) chaser_.see(view);
}

bool Cutoff::wantsPlan(const View& view) const {
  if (!view.board.ready(view.unit)) return false;
  if (changes_ != changesOf(view.board)) return true;
  return route_.size() > 1 || !holds_ || seen_ != partiesOf(view);
}

bool Cutoff::scheme(const View& view, Meter& meter) {
  if (!planning_) {
    if (!wantsPlan(view)) return true;
    if (meter.spent()) return false;
    if (tooFarToPlan(view, view.stepsApart(view.here(), view.target()))) {
      press(view, kFar);
      return true;
    }
    cordon_.begin(view, habit_.forecast(view));
    planning_ = true;
    seen_ = partiesOf(view);
    changes_ = changesOf(view.board);
    began_ = view.board.tick();
    walked_ = Trail(view.here());
  }
  const int apart = view.stepsApart(view.here(), view.target());
  if (beatsSince(view, began_) > 1 + std::min(apart / 4, kLongestPlan)) {
    view.tell(Event::Kind::Replan, "{unit} goes straight for {other}, because its plans take too long.");
    planning_ = false;
    press(view, std::min(nearest_, apart) / 4);
    return true;
  }
  if (!cordon_.advance(view, meter)) return false;
  planning_ = false;
  adopt(view, cordon_.plan(view.terrain));
  return true;
}

void Cutoff::adopt(const View& view, Cordon::Plan plan) {
  // The chaser finds out what is in the way, and says so.
  if (plan.distance == kNever) return press(view, kNever);
  if (plan.distance < nearest_ || plan.latest < tightest_) gained_ = view.board.tick();
  nearest_ = std::min(nearest_, plan.distance);
  tightest_ = std::min(tightest_, plan.latest);
  if (began_ < view.board.tick() && tooFarToPlan(view, plan.distance)) return press(view, kFar);
  holds_ = plan.tactic == Tactic::Guard && !view.faster();
  // If it cannot outrun the prey, pressing would only give the refuge away.
  const bool mayPress = view.faster() || !view.refuge.exists();
  if (mayPress && beatsSince(view, gained_) > kPatience + 2 * nearest_) {
    view.tell(Event::Kind::Replan, "{unit} goes straight for {other}, because cutting it off gains nothing.");
    return press(view, nearest_ * 3 / 4);
  }
  route_ = std::move(plan.route);
  route_.rejoin(walked_);
  if (plan.tactic == Tactic::Ambush) habit_.rely();
  announce(view, plan.tactic, plan.aim);
}

void Cutoff::announce(const View& view, Tactic tactic, Spot aim) {
  static constexpr std::array<std::string_view, 4> kPhrases{
      "{unit} closes in on {other}, because that leaves it the least room.",
      "{unit} cuts {other} off at {cell}, because no other hunter closes that way.",
      "{unit} covers the way to {cell}, because {other} could escape otherwise.",
      "{unit} heads {other} off at {cell}, because it walks a steady way."};
  const bool same = tactic_ == tactic && (tactic == Tactic::Drive || view.stepsApart(aim_, aim) <= kSameAim);
  tactic_ = tactic;
  aim_ = aim;
  if (!same) view.tell(Event::Kind::Replan, kPhrases.at(static_cast<std::size_t>(tactic)), aim_);
}

void Cutoff::press(const View& view, int until) {
  pressing_ = true;
  pressUntil_ = until;
  began_ = view.board.tick();
  tactic_.reset();
  route_ = {};
  holds_ = false;
  chaser_.reset();
  chaser_.see(view);
}

bool Cutoff::pressedEnough(const View& view) const {
  // Plans take a shut door for a wall, so the chaser sees it through those that come and go.
  if (!chaser_.informed() || chaser_.cutOff() || chaser_.pending(view.board)) return false;
  return chaser_.beatsLeft(view.terrain) <= pressUntil_ ||
         (!view.faster() && beatsSince(view, began_) >= kBeatsOfPressing + chaser_.beatsLeft(view.terrain));
}

bool Cutoff::think(const View& view, Meter& meter) {
  if (pressing_ && view.board.ready(view.unit) && pressedEnough(view)) {
    pressing_ = false;
    nearest_ = std::min(nearest_, chaser_.beatsLeft(view.terrain));
    gained_ = view.board.tick();
  }
  if (!pressing_ && !scheme(view, meter)) return false;
  return !pressing_ || chaser_.think(view, meter);
}

void Cutoff::stepped(const View& view) {
  if (pressing_) return chaser_.stepped(view);
  if (planning_) walked_.extend(view.here());
  route_.advance(view.here());
}

bool Cutoff::pending(const Board& board) const {
  if (pressing_) return chaser_.pending(board);
  return planning_ || !holds_ || anyDoorMayChange(board);
}

void Cutoff::describe(const Board& board, int unit, Overlay& overlay) const {
  if (pressing_) return chaser_.describe(board, unit, overlay);
  if (planning_ && route_.size() < 2) overlay.activities[unit] = Activity::Searching;
  route_.draw(board.terrain(), Overlay::Line::Kind::Route, unit, overlay);
  if (tactic_ && tactic_ != Tactic::Drive) {
    overlay.marks.push_back({Overlay::Mark::Kind::Aim, unit, board.terrain().cellOf(aim_)});
  }
}

std::int64_t Cutoff::bytes() const {
  return habit_.bytes() + cordon_.bytes() + walked_.bytes() + route_.bytes() + chaser_.bytes();
}

}  // namespace pincer::live::chase
