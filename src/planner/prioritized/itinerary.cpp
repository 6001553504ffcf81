#include "planner/prioritized/itinerary.hpp"

#include <algorithm>
#include <tuple>

#include "grid/spans.hpp"

namespace pincer::prioritized {
namespace {

/// Of the visits that are due last, so many are weighed for the nearest.
constexpr int kVisitsWeighed = 64;
/// A cell to stand on is sought within so many columns and rows of the nearest one.
constexpr int kHomeRange = 5;
/// An area of more spans has room enough.
constexpr int kMostRowsDeepened = 64;

/// A leg that has yet to be given its place.
struct Errand {
  Leg leg;
  std::optional<Spans> cells;  ///< None if any cell will do, or if they move with a partner.
  std::vector<int> partners;
  bool own = false;  ///< A rule about a region says where it is.
};

class ItineraryMaker {
 public:
  ItineraryMaker(const Mission& mission, const Placed& placed, BeatFields& fields, int unit,
                 const Duties& duties, const Lessons& lessons)
      : mission_(mission),
        placed_(placed),
        fields_(fields),
        actor_(mission.actors[unit]),
        duties_(duties),
        lessons_(lessons),
        stand_{mission.scenario.units[unit].start, 0} {}

  Pausable<Itinerary> run() {
    Errand rest = errandAt(Leg::Kind::Rest, mission_.end);
    listErrands(rest.own);
    for (bool resting = false; !resting;) {
      resting = errands_.empty();
      if (!resting && !homed_ && lessons_.failures == 0) co_await tryHome(rest);
      std::size_t next = 0;
      if (!resting) next = co_await choose();
      Errand errand = std::move(resting ? rest : errands_[next]);
      if (!resting) errands_.erase(errands_.begin() + static_cast<std::ptrdiff_t>(next));
      if (co_await add(errand)) continue;
      const int tick = errand.leg.deadline < mission_.end ? errand.leg.deadline : stand_.tick;
      co_return Itinerary{{}, tick, errand.leg.rule, std::move(errand.partners)};
    }
    co_return Itinerary{std::move(legs_)};
  }

 private:
  [[nodiscard]] static bool isLeash(const Duty& keep) {
    return keep.constraint->partner != kNobody && keep.constraint->range;
  }

  /// To be where the keeps want it at that tick. Units that share a target share its field, so a keep toward
  /// a partner counts only if it is new or nothing else says where to go.
  [[nodiscard]] Errand errandAt(Leg::Kind kind, int tick) const {
    Errand errand{{.kind = kind, .deadline = tick, .earliest = kind == Leg::Kind::Rest ? 0 : tick}};
    for (const bool partnered : {false, true}) {
      for (const Duty& keep : duties_.keeps()) {
        const Constraint& constraint = *keep.constraint;
        if (!keep.window.has(tick) || (constraint.partner != kNobody) != partnered) continue;
        const bool opens = keep.window.first == tick || (kind == Leg::Kind::Rest && keep.window.first > 0);
        if (partnered && !opens && !lessons_.exact && (errand.own || !constraint.range)) continue;
        const Spans cells =
            mission_.cellsOf(constraint, partnered ? placed_.at(constraint.partner, tick) : Cell{});
        errand.cells = errand.cells ? intersection(*errand.cells, cells) : cells;
        errand.own |= !partnered && constraint.range;
        if (partnered) errand.partners.push_back(constraint.partner);
        if (opens && (errand.leg.rule < 0 || mission_.scenario.rules[constraint.rule].moment)) {
          errand.leg.rule = constraint.rule;
        }
      }
    }
    return errand;
  }

  void listErrands(bool hasHome) {
    std::set<int> ticks;
    for (const Duty& keep : duties_.keeps()) {
      const int rule = keep.constraint->rule;
      const bool far = keep.constraint->range || mission_.scenario.rules[rule].sometime();
      if (far || lessons_.appointed.contains(rule)) ticks.insert(keep.window.first);
      if (isLeash(keep) && !hasHome && !mission_.scenario.rules[rule].moment) ticks.insert(keep.window.last);
    }
    for (const int tick : ticks) {
      if (tick > 0 && tick < mission_.end) errands_.push_back(errandAt(Leg::Kind::Appointment, tick));
    }
    for (const Duty& visit : duties_.visits()) {
      const Constraint& constraint = *visit.constraint;
      Errand& errand =
          errands_.emplace_back(Errand{{Leg::Kind::Visit, nullptr, visit.window.last - visit.stretch,
                                        visit.window.first, constraint.rule, &visit}});
      errand.own = true;
      if (constraint.area != nullptr) errand.cells = constraint.area->cells();
      if (constraint.area == nullptr) errand.partners = {constraint.partner};
    }
    std::ranges::stable_sort(errands_, {}, [&](const Errand& errand) {
      const bool visit = errand.leg.kind == Leg::Kind::Visit;
      return std::tuple(!(visit && lessons_.urgent.contains(errand.leg.rule)),
                        errand.leg.deadline + (visit ? errand.leg.duty->stretch : 0), errand.leg.earliest);
    });
  }

  /// The latest tick at which the unit may come to the cell, to do the errand by standing there from then on.
  [[nodiscard]] int latestToStandFor(const Errand& errand, Cell cell, int free) const {
    const Leg& leg = errand.leg;
    if (leg.kind == Leg::Kind::Appointment) return leg.deadline;
    const int partner = leg.duty->constraint->partner;
    const int quiet = partner == kNobody ? 0 : placed_.lastStep(partner);
    for (int tick = leg.deadline; tick >= std::max(free, leg.earliest); tick = std::min(tick, quiet) - 1) {
      if (duties_.holds(*leg.duty, cell, tick)) return tick;
    }
    return -1;
  }

  /// The cells near the end of the way to the last area that the unit is sent to, row by row.
  Pausable<std::vector<Cell>> homesIn(const Spans& area) {
    std::vector<Cell> homes;
    const Stand stand = co_await walkTo(fields_, actor_, stand_, area);
    const Cell corner{kHomeRange, kHomeRange};
    if (stand.tick == kNever) co_return homes;
    for (const Span& span : intersection(area, spansOf(Box{stand.cell - corner, stand.cell + corner}))) {
      for (Cell cell{span.first, span.y}; cell.x <= span.last; ++cell.x) {
        if (has(*actor_.mask, mission_.tiles.vertexOf(cell))) homes.push_back(cell);
      }
    }
    co_return homes;
  }

  /// A unit costs the tick of its last step. So if there is a cell on which it can do all that is left by
  /// standing, that cell becomes the target of every errand.
  Pausable<> tryHome(Errand& rest) {
    const auto sends = [](const Errand& errand) { return errand.own && errand.cells; };
    const auto last = std::ranges::find_if(errands_.rbegin(), errands_.rend(), sends);
    const bool waits = std::ranges::any_of(errands_, [&](const Errand& errand) {
      return errand.leg.earliest > stand_.tick &&
             (errand.leg.rule < 0 || !mission_.scenario.rules[errand.leg.rule].moment);
    });
    if (!waits || (!sends(rest) && last == errands_.rend())) co_return;
    Spans area = sends(rest) ? *rest.cells : *last->cells;
    for (const Errand& errand : errands_) {
      if (errand.cells && !area.empty()) area = intersection(area, *errand.cells);
    }
    if (area.empty()) co_return;
    const std::vector<Cell> homes = co_await homesIn(area);
    if (homes.empty()) co_return;
    BeatField& field = fields_.to(stand_.cell, *actor_.mask);
    const std::vector<int> free = duties_.freeFrom(homes, stand_.tick);
    std::optional<Cell> best;
    std::pair soonest(kNever, kNever);
    for (std::size_t at = 0; at < homes.size(); ++at) {
      const Cell cell = homes[at];
      if (free[at] > std::min(soonest.first, errands_[0].leg.deadline)) continue;
      const int arrival = actor_.after(stand_.tick, co_await fields_.measure(field, cell));
      const std::pair rank(std::max(arrival, free[at]), arrival);
      const auto fits = [&](const Errand& errand) {
        return rank.first <= latestToStandFor(errand, cell, rank.first);
      };
      if (rank >= soonest || !std::ranges::all_of(errands_, fits)) continue;
      soonest = rank;
      best = cell;
    }
    if (!best) co_return;
    homed_ = true;
    rest.cells = Spans{{best->y, best->x, best->x}};
    rest.own = true;
    for (Errand& errand : errands_) {
      errand.cells = rest.cells;
      errand.own = true;
    }
  }

  /// The errand that is due first, unless a nearer visit fits in before it.
  Pausable<std::size_t> choose() {
    const Errand& due = errands_[0];
    if (errands_.size() == 1 || homed_ || !due.cells || lessons_.urgent.contains(due.leg.rule)) co_return 0;
    std::size_t best = 0;
    int soonest = kNever;
    for (std::size_t at = 0; at < std::min<std::size_t>(errands_.size(), kVisitsWeighed); ++at) {
      const Errand& errand = errands_[at];
      if (!errand.cells || (at > 0 && errand.leg.kind != Leg::Kind::Visit)) continue;
      BeatField& field = fields_.to(*errand.cells, *actor_.mask);
      // No field need go further than the best so far.
      if (at > 0 && soonest < kNever)
        co_await fields_.extend(field, actor_.clock.beatsBy(soonest - stand_.tick));
      if (at == 0) co_await fields_.measure(field, stand_.cell);
      const int beats = field.at(mission_.tiles.vertexOf(stand_.cell));
      const int tick = std::max(errand.leg.earliest, actor_.after(stand_.tick, beats));
      if (tick >= soonest || (at > 0 && !field.known(mission_.tiles.vertexOf(stand_.cell)))) continue;
      soonest = tick;
      best = at;
    }
    if (best == 0) co_return 0;
    Stand stand = co_await walkTo(fields_, actor_, stand_, *errands_[best].cells);
    stand.tick = soonest + errands_[best].leg.duty->stretch;
    stand = co_await walkTo(fields_, actor_, stand, *due.cells);
    const int spare = (stand.tick - stand_.tick) / 8 + 2 * mission_.scenario.rate;
    co_return stand.tick < kNever&& stand.tick + spare <= due.leg.deadline ? best : 0;
  }

  /// The first tick at which the leader lets the unit be in the box: for a visit at all, and else for good.
  [[nodiscard]] int releaseBy(const Duty& leash, const Leg& leg, Box box) const {
    const int leader = leash.constraint->partner;
    const int range = *leash.constraint->range;
    const auto far = [&](int tick) {
      const Cell cell = placed_.at(leader, tick);
      const Cell nearest{std::clamp(cell.x, box.low.x, box.high.x),
                         std::clamp(cell.y, box.low.y, box.high.y)};
      return squaredDistance(cell, nearest) >= (range + 1) * (range + 1);
    };
    const int first = std::max(stand_.tick, leash.window.first);
    const int last = std::min({leg.deadline, leash.window.last, std::max(first, placed_.lastStep(leader))});
    mission_.budget().spend(std::int64_t{3} * std::max(0, last - first));
    if (leg.kind == Leg::Kind::Visit) {
      int tick = first;
      while (tick <= last && far(tick)) ++tick;
      return first > stand_.tick ? 0 : tick;
    }
    int tick = last;
    while (tick >= first && !far(tick)) --tick;
    return tick < first ? 0 : tick + 1;
  }

  /// Has the unit follow its leader for as long as that keeps it far from the errand. Returns when it is let
  /// go.
  Pausable<int> trailBefore(const Errand& errand, BeatField& field) {
    const Box box = boundsOf(*errand.cells);
    const Duty* nearest = nullptr;
    int release = 0;
    const auto gapTo = [&](const Duty& leash) {
      return std::pair(*leash.constraint->range, -placed_.turnOf(leash.constraint->partner));
    };
    for (const Duty& keep : duties_.keeps()) {
      const int tick = isLeash(keep) ? releaseBy(keep, errand.leg, box) : 0;
      release = std::max(release, tick);
      if (tick > 0 && keep.window.first <= stand_.tick &&
          (nearest == nullptr || gapTo(keep) < gapTo(*nearest))) {
        nearest = &keep;
      }
    }
    if (nearest == nullptr) co_return release;
    const int lead =
        actor_.after(0, lessons_.trails ? 1 : kLeadBeats + kLeadRanges * *nearest->constraint->range);
    const int until = std::min(release - lead, nearest->window.last);
    int alone = 0;
    if (errand.own && !lessons_.trails)
      alone = actor_.after(stand_.tick, co_await fields_.measure(field, stand_.cell));
    if (until <= std::max(stand_.tick, alone)) co_return release;
    legs_.push_back({Leg::Kind::Trail, nullptr, until, until, nearest->constraint->rule, nearest});
    stand_ = {placed_.at(nearest->constraint->partner, until), until};
    trailed_ = true;
    co_return release;
  }

  /// The unit cannot be at the target before it is free to leave the areas that it is kept in.
  Pausable<int> releaseFromAreas(const Leg& leg) {
    int release = 0;
    for (const Duty& keep : duties_.keeps()) {
      const Constraint& constraint = *keep.constraint;
      if (constraint.area == nullptr || !constraint.range || !keep.window.has(stand_.tick) ||
          keep.window.last >= leg.deadline) {
        continue;
      }
      const int beats = leg.field->at(mission_.tiles.vertexOf(stand_.cell));
      const Box box = boundsOf(constraint.area->cells());
      const int across = stepsAcross(box.high - box.low, mission_.tiles.directions());
      int left = beats - across;
      if (beats <= 4 * across) left = (co_await fields_.nearest(*leg.field, constraint.area->cells())).beats;
      if (left > 0 && left < kNever) release = std::max(release, actor_.after(keep.window.last, left));
    }
    co_return release;
  }

  /// Leaves out the cells near a wall or the edge, as far as the lessons say and some are left.
  void deepen(Spans& cells) const {
    const Box whole = mission_.context.layout().whole();
    if (lessons_.depth == 0 || std::ssize(cells) > kMostRowsDeepened) return;
    Spans floor;
    for (const Span& span : cells) {
      for (Cell cell{span.first, span.y}; cell.x <= span.last; ++cell.x) {
        if (has(*actor_.mask, mission_.tiles.vertexOf(cell))) extend(floor, cell);
      }
      mission_.budget().spend(std::int64_t{4} * (span.last - span.first));
    }
    const Spans rim = difference(dilated(floor, 1, whole), floor);
    for (int depth = lessons_.depth; depth > 0; --depth) {
      Spans inner = difference(floor, dilated(rim, std::int64_t{depth} * depth, whole));
      if (inner.empty()) continue;
      cells = std::move(inner);
      return;
    }
  }

  /// Returns false if it is out of reach.
  Pausable<bool> add(Errand& errand) {
    Leg& leg = errand.leg;
    if (leg.kind == Leg::Kind::Visit && !errand.cells) {
      const Constraint& constraint = *leg.duty->constraint;
      // It may be met on the way to an earlier errand.
      const Ticks window{leg.earliest, leg.deadline};
      const int spare = lessons_.failures * mission_.scenario.rate;
      Stand stand = co_await intercept(mission_, fields_, placed_, actor_, stand_, constraint, window, spare);
      if (stand.tick == kNever && spare > 0) {
        stand = co_await intercept(mission_, fields_, placed_, actor_, stand_, constraint, window, 0);
      }
      if (stand.tick == kNever && legs_.empty()) co_return false;
      if (stand.tick != kNever) {
        errand.cells = mission_.cellsOf(constraint, placed_.at(constraint.partner, stand.tick));
        leg.earliest = stand.tick;
      }
    }
    if (errand.cells) {
      if (errand.cells->empty()) co_return false;
      if (errand.own && errand.partners.empty() && !homed_) deepen(*errand.cells);
      leg.field = &fields_.to(*errand.cells, *actor_.mask);
      trailed_ = false;
      leg.earliest = std::max(leg.earliest, co_await trailBefore(errand, *leg.field));
      const int beats = co_await fields_.measure(*leg.field, stand_.cell);
      // A leader's cell may be one that this unit cannot use.
      if (beats == kNever && !trailed_) co_return false;
      leg.earliest = std::max(leg.earliest, co_await releaseFromAreas(leg));
      if (beats != kNever && leg.kind != Leg::Kind::Rest) {
        stand_ = {fields_.descent(*leg.field, stand_.cell).back(), actor_.after(stand_.tick, beats)};
      }
    }
    if (leg.kind == Leg::Kind::Rest && errand.cells && boundsOf(*errand.cells).single()) {
      const auto blocker = duties_.lastBlockerOn(boundsOf(*errand.cells).low, 0);
      if (blocker && blocker->first >= mission_.end - (mission_.scenario.lastTick ? 0 : 1)) {
        errand.partners = {blocker->second.unit};
        co_return false;
      }
      if (blocker) leg.earliest = std::max(leg.earliest, blocker->first + 1);
    }
    leg.earliest = std::min(leg.earliest, leg.deadline);
    stand_.tick = leg.kind == Leg::Kind::Appointment
                      ? leg.deadline
                      : std::min(std::max(stand_.tick, leg.earliest), leg.deadline);
    if (leg.kind == Leg::Kind::Visit) stand_.tick += leg.duty->stretch;
    legs_.push_back(leg);
    co_return true;
  }

  /// A follower makes for its own target so many beats, and ranges of its leash, before its leader lets it
  /// get there.
  static constexpr int kLeadBeats = 8;
  static constexpr int kLeadRanges = 4;

  const Mission& mission_;
  const Placed& placed_;
  BeatFields& fields_;
  const Actor& actor_;
  const Duties& duties_;
  const Lessons& lessons_;
  Stand stand_;  ///< Where and when the legs so far are expected to end.
  bool trailed_ = false;
  bool homed_ = false;
  std::vector<Errand> errands_;
  std::vector<Leg> legs_;
};

}  // namespace

Pausable<Itinerary> itineraryOf(const Mission& mission, const Placed& placed, BeatFields& fields, int unit,
                                const Duties& duties, const Lessons& lessons) {
  ItineraryMaker maker(mission, placed, fields, unit, duties, lessons);
  co_return co_await maker.run();
}

}  // namespace pincer::prioritized
