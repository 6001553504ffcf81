#include "live/groups/right_of_way.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "live/groups/corridors.hpp"
#include "live/groups/doorways.hpp"
#include "live/groups/overtaking.hpp"
#include "live/groups/rank_order.hpp"
#include "live/groups/standoffs.hpp"
#include "live/groups/yielding.hpp"

namespace pincer::live {
namespace {

using Kind = Event::Kind;
using State = Walker::State;

constexpr int kStepsReserved = 5;
constexpr int kLongestQueue = 128;
/// Among so many that want to step, a unit in a jam thinks about it only in one of so many beats.
constexpr int kVastCrowd = 2000;
constexpr int kBeatsPerThought = 4;
constexpr std::size_t kRanksPerBatch = 32;

class Round {
 public:
  Round(Turn& turn, Walkers& walkers, Passages& passages, Knots& knots)
      : turn_(turn),
        board_(turn.board),
        traffic_(turn.traffic),
        walkers_(walkers),
        passages_(passages),
        knots_(knots),
        standoffs_(turn, walkers, knots),
        acted_(turn.board.units()) {}

  void run() {
    knots_.move(turn_, walkers_);
    clearDoorways();
    std::vector<Rank> order;
    for (int unit = 0; unit < board_.units(); ++unit) {
      const Walker& walker = walkers_[unit];
      if (walker.state != State::Absent &&
          (!walker.way().empty() || walker.helper != kNobody || board_.trapped(unit))) {
        order.push_back(standoffs_.rankOf(unit));
      }
    }
    vast_ = std::ssize(order) >= kVastCrowd;
    sortRanks(order);
    for (std::span<const Rank> rest = order; !rest.empty();) {
      const std::span<const Rank> batch = rest.first(std::min(rest.size(), kRanksPerBatch));
      if (vast_) warmUp(batch);
      for (const Rank& rank : batch) actFromTheFront(rank.unit);
      rest = rest.subspan(batch.size());
    }
    standoffs_.actFor(kNobody);
    for (int unit = 0; unit < board_.units(); ++unit) {
      if (walkers_[unit].state != State::Absent && traffic_.moved(unit)) followUp(unit);
    }
    knots_.review(turn_, walkers_);
  }

 private:
  /// Reads what these units will need, so that the waits for memory overlap. WebAssembly has no prefetch.
  void warmUp(std::span<const Rank> batch) const {
    unsigned sum = 0;
    for (const Rank& rank : batch) {
      const Walker& walker = walkers_[rank.unit];
      const Way& way = walker.navigator.way();
      sum += walker.helper + walker.appeals.blocker + walker.retreat.helps + walker.navigator.goal();
      if (way.empty()) continue;
      sum += way[0] + board_.occupant(way.next()) + traffic_.claimant(way.next()) +
             board_.graph().exits(way.next());
    }
    [[maybe_unused]] const volatile unsigned kept = sum;
  }

  /// Those in doors that shut soon go before all others, the most pressed first.
  void clearDoorways() {
    standoffs_.actFor(kNobody);
    std::vector<std::pair<int, int>> pressed;
    for (const Door& door : board_.scenario().doors) {
      const Vertex vertex = board_.graph().vertexOf(door.cell);
      const int unit = walkers_.at(board_, vertex);
      if (unit != kNobody && shutsSoon(board_, unit, vertex)) {
        pressed.emplace_back(chancesToLeave(board_, unit, vertex), unit);
      }
    }
    std::ranges::sort(pressed);
    for (const auto& [chances, unit] : pressed) {
      if (!traffic_.settled(unit)) leaveDoorway(unit, chances);
    }
  }

  void leaveDoorway(int unit, int chances) {
    const Walker& walker = walkers_[unit];
    const bool wantsOn = board_.ready(unit) && walker.helper == kNobody && !walker.way().empty();
    if (wantsOn) {
      const int other = walkers_.at(board_, walker.way().next());
      if (!walker.going() && !walker.retreating() && backsOutFor(turn_, walkers_, unit, other)) return;
      if (!walker.retreating() && mayExchange(unit, other)) relay(unit, other);
      if (!walker.way().empty() && stepAlongWay(turn_, unit, walker.way())) return;
    }
    const Vertex refuge = refugeFrom(turn_, board_.vertex(unit), walker.way().next());
    if (chances == 0 || refuge == kNowhere) {
      traffic_.step(unit, waysOut(turn_, walkers_, unit, unit, unit));
    }
    if (wantsOn && !walker.way().empty()) standoffs_.stall(unit, traffic_.holder(walker.way().next()));
    if (traffic_.settled(unit)) return;
    if (refuge != kNowhere) traffic_.reserve(refuge, unit);
    if (!walker.way().empty()) traffic_.hold(unit);
  }

  /// The mates queued ahead of it go first, and with its right of way.
  void actFromTheFront(int unit) {
    const Walker& walker = walkers_[unit];
    standoffs_.actFor(unit);
    for (int next = unit; next != kNobody && std::exchange(acted_[next], 1) == 0; next = mateAhead(next)) {
      queue_.push_back(next);
    }
    for (; !queue_.empty(); queue_.pop_back()) act(queue_.back());
    // Those that it has just got past must not slip in ahead again.
    if (!walker.claim.passing) return;
    for (int step = 0; step < std::min(kStepsReserved, walker.way().size()); ++step) {
      traffic_.reserve(walker.way()[step], unit);
    }
  }

  [[nodiscard]] int mateAhead(int unit) const {
    const Walker& walker = walkers_[unit];
    if (walker.retreating() || walker.helper != kNobody || walker.knotted) return kNobody;
    const int other = walkers_.at(board_, walker.way().next());
    if (other == kNobody || !walkers_.mates(unit, other)) return kNobody;
    const Walker& mate = walkers_[other];
    const bool leads = !mate.way().empty() && mate.way().next() != board_.vertex(unit);
    return leads && !mate.retreating() && mate.helper == kNobody ? other : kNobody;
  }

  void act(int unit) {
    Walker& walker = walkers_[unit];
    if (traffic_.settled(unit)) return;
    if (board_.trapped(unit)) {
      traffic_.step(unit, waysOut(turn_, walkers_, unit, unit, unit));
      return;
    }
    if (walker.helper != kNobody) return traffic_.hold(unit);
    if (walker.way().empty()) return;
    if (!board_.ready(unit)) {
      if (!walker.insists() && !walker.retreating()) return;
      traffic_.hold(unit);
      return traffic_.reserve(walker.way().next(), unit);
    }
    if (walker.going() && !walker.insists() && !walker.retreating() && walkers_.squadOf(unit).pace > 0 &&
        walker.paceUsed >= paceBeats(unit)) {
      return traffic_.hold(unit);
    }
    if (vast_ && staysInJam(unit)) return;
    if (walker.retreating() ? keepsOutOfDoor(unit) : waits(unit)) {
      walker.standsAsideAt = board_.tick();
      return;
    }
    if (!vacant(turn_, walker.way().next())) {
      const Vertex bypass = walker.retreating() ? kNowhere : bypassOf(turn_, walkers_, unit);
      if (bypass != kNowhere && traffic_.step(unit, bypass)) return;
      if (!walker.retreating() && (overtakes(turn_, walkers_, unit) || !meet(unit))) return;
    }
    const Vertex next = walker.way().next();
    if (stepAlongWay(turn_, unit, walker.way())) return;
    traffic_.hold(unit);
    heldUp(unit, traffic_.holder(next));
  }

  /// Whether it is held up as before, and does no more than slip into a gap beside it.
  bool staysInJam(int unit) {
    Walker& walker = walkers_[unit];
    const bool aside = walker.standsAside(board_);
    if ((walker.progress.stalled == 0 && !aside) || !walker.going() || walker.retreating() ||
        walker.claim.passing || (board_.clock(unit).beatsBy(board_.tick()) + unit) % kBeatsPerThought == 0) {
      return false;
    }
    const Vertex next = walker.way().next();
    if (vacant(turn_, next) || !traffic_.settled(traffic_.holder(next))) return false;
    if (aside) {
      walker.standsAsideAt = board_.tick();
    } else if (const Vertex gap = bypassOf(turn_, walkers_, unit);
               gap == kNowhere || !traffic_.step(unit, gap)) {
      traffic_.hold(unit);
    }
    return true;
  }

  /// Whether it stays where it is of its own accord: for a door, or for those in a corridor.
  bool waits(int unit) {
    Walker& walker = walkers_[unit];
    if (walker.appeals.blocker != kNobody && knots_.awaitsChange(turn_, walkers_, unit)) return true;
    const Vertex next = walker.way().next();
    if (const int door = board_.graph().doorAt(next); door >= 0 && !board_.mayEnter(unit, next)) {
      walker.navigator.waitAt(turn_, door);
      return true;
    }
    if (keepsOutOfDoor(unit)) return true;
    if (!walker.going() && !walker.insists() && letsOthersBy(turn_, walkers_, unit)) return true;
    if (walker.claim.passing || walker.desperate()) return false;
    const int other = passages_.approach(turn_, walkers_, unit);
    if (other == kNobody) return false;
    tell(Kind::Wait, unit, other, "{unit} waits for {other} to come out of the passage.");
    return true;
  }

  /// Whether its next cell is a door that it could step into, but not get out of in time.
  bool keepsOutOfDoor(int unit) {
    const Way& way = walkers_[unit].way();
    if (board_.graph().doorAt(way.next()) < 0 || !board_.mayEnter(unit, way.next())) return false;
    if (const int door = doorThatWouldTrap(board_, unit, way); door >= 0) {
      standoffs_.balkAt(unit, door);
      return true;
    }
    const int other = shutsSoon(board_, unit, way.next()) ? unitThatWouldTrap(turn_, unit, way) : kNobody;
    if (other == kNobody) return false;
    heldUp(unit, other);
    return true;
  }

  [[nodiscard]] int paceBeats(int unit) const {
    return walkers_.squadOf(unit).beatsBy(board_, board_.tick());
  }

  /// Deals with the walker on its next cell, if there is one. Returns whether to step there, and push.
  bool meet(int unit) {
    Walker& walker = walkers_[unit];
    const int other = walkers_.at(board_, walker.way().next());
    if (other == kNobody || traffic_.moved(other) || walkers_[other].knotted) return true;
    const Walker& blocker = walkers_[other];
    if (walker.navigator.cutOff() && walker.navigator.need() != Navigator::Need::Route &&
        (blocker.navigator.halted() || (!blocker.going() && walker.way().size() == 1))) {
      walker.navigator.halt(turn_);
      return false;
    }
    if (walker.going() && walkers_.squadOf(unit).bumps && walkers_.mates(unit, other) &&
        blocker.state == State::Arrived) {
      walkers_.arrive(turn_, unit);
      return false;
    }
    if (queuesBehind(unit, other)) {
      walker.standsAsideAt = board_.tick();
      return false;
    }
    if (mayExchange(unit, other)) {
      relay(unit, other);
      return !walker.way().empty();
    }
    return traffic_.settled(other) || !standoffs_.resolve(unit, other);
  }

  /// A shut door on the way with nothing but units before it, or -1.
  [[nodiscard]] int doorBeyondTheQueue(const Way& way) const {
    for (int step = 0; step < std::min(way.size(), kLongestQueue) && !board_.tolls().empty(); ++step) {
      const int door = board_.graph().doorAt(way[step]);
      if (door >= 0 && board_.shut(door)) return door;
      if (board_.occupant(way[step]) == kNobody) break;
    }
    return -1;
  }

  bool queuesBehind(int unit, int other) {
    Walker& walker = walkers_[unit];
    const Walker& ahead = walkers_[other];
    if (const int door = doorBeyondTheQueue(walker.way()); door >= 0) {
      walker.navigator.waitAt(turn_, door);
      return true;
    }
    if (!ahead.standsAside(board_) || ahead.way().empty()) return false;
    if (const int door = ahead.navigator.waitsAt(); door >= 0) {
      const Vertex vertex = board_.graph().vertexOf(board_.scenario().doors[door].cell);
      if (!board_.shut(door) && ahead.standsAsideAt != board_.tick()) return false;
      if (!walker.way().passes(vertex, kLongestQueue)) return !walker.going();
      walker.navigator.waitAt(turn_, door);
      return true;
    }
    if (ahead.standsAsideAt != board_.tick() || walker.desperate() || !walkers_.mates(unit, other)) {
      return false;
    }
    tell(Kind::Wait, unit, other, "{unit} queues behind {other}.");
    return true;
  }

  /// Whether a mate stands on its own goal, or comes head-on. In a corridor, idle units count as mates.
  [[nodiscard]] bool mayExchange(int unit, int other) const {
    if (other == kNobody || traffic_.moved(other) || walkers_[other].knotted) return false;
    const Walker& mate = walkers_[other];
    const bool idlers = walkers_[unit].state == State::Idle && mate.state == State::Idle &&
                        narrow(board_.graph(), board_.vertex(other));
    if (!idlers && !walkers_.mates(unit, other)) return false;
    if (walkers_.squadOf(unit).bumps && walkers_[unit].going() != mate.going()) return false;
    return walkers_[unit].navigator.whole() && mate.navigator.whole() && !mate.retreating() &&
           mate.helper == kNobody &&
           (mate.way().empty() ? walkers_[unit].way().size() > 1 : mate.way().next() == board_.vertex(unit));
  }

  /// Hands its goal on through all the mates that stand in a row on its way.
  void relay(int unit, int other) {
    do {
      walkers_.exchangeGoals(turn_, unit, other);
      unit = other;
      other = walkers_.at(board_, walkers_[unit].way().next());
    } while (mayExchange(unit, other) && walkers_[other].way().empty());
  }

  void heldUp(int unit, int other) {
    if (other == kNobody) return;
    const Walker& walker = walkers_[unit];
    const bool lastStep = walker.way().size() == 1 && traffic_.moved(other);
    tell(Kind::Wait, unit, other,
         walkers_.mates(unit, other) ? "{unit} queues behind {other}."
         : lastStep                  ? "{unit} lets {other} go first, because that cell is its own goal."
         : traffic_.moved(other)     ? "{unit} lets {other} go first."
                                     : "{unit} waits, because {other} is in the way.");
    standoffs_.stall(unit, other);
  }

  void followUp(int unit) {
    Walker& walker = walkers_[unit];
    const Vertex from = board_.vertex(unit);
    const Vertex to = traffic_.vertices()[unit];
    const int left = walker.navigator.way().size();
    const int pusher = traffic_.pushedBy(unit);
    walker.navigator.follow(board_.graph(), from, to);
    if (walker.navigator.way().size() < left) walker.gainedAt = board_.tick();
    if (walker.retreating() && to == walker.retreat.way.next()) {
      walker.retreat.way.skipNext();
    } else if (walker.retreating()) {
      walkers_.callOffRetreats(unit);
    }
    if (walkers_.squadOf(unit).pace > 0) walker.paceUsed = std::max(walker.paceUsed + 1, paceBeats(unit) - 1);
    if (board_.trapped(unit) && !leavesInTime(board_, from)) {
      turn_.tell({.kind = Kind::Replan,
                  .unit = unit,
                  .phrase = board_.graph().doorAt(from) >= 0
                                ? "{unit} steps out of the door {door}, which has shut on it."
                                : "{unit} steps out of the wall at {cell}.",
                  .door = board_.graph().doorAt(from),
                  .cell = board_.cell(unit),
                  .line = walker.line});
    }
    if (pusher == kNobody || walker.navigator.way().size() < left || walker.helper != kNobody ||
        walker.knotted) {
      return;
    }
    walkers_.tellOnce(
        turn_,
        {.kind = Kind::Yield, .unit = unit, .phrase = "{unit} makes way for {other}.", .other = pusher});
    standoffs_.stall(unit, pusher);
    if (left == 0) standoffs_.displace(unit, pusher);
  }

  void tell(Kind kind, int unit, int other, std::string_view phrase) {
    if (walkers_[unit].going()) {
      walkers_.tellOnce(turn_, {.kind = kind, .unit = unit, .phrase = phrase, .other = other});
    }
  }

  Turn& turn_;
  const Board& board_;
  Traffic& traffic_;
  Walkers& walkers_;
  Passages& passages_;
  Knots& knots_;
  Standoffs standoffs_;
  std::vector<std::uint8_t> acted_;
  std::vector<int> queue_;
  bool vast_ = false;
};

}  // namespace

void RightOfWay::move(Turn& turn, Walkers& walkers) {
  passages_.dropLapsedBookings(turn.board);
  Round(turn, walkers, passages_, knots_).run();
}

}  // namespace pincer::live
