#include "planner/proofs/gaps.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grid/beat_fields.hpp"
#include "grid/spans.hpp"
#include "planner/proofs/max_flow.hpp"
#include "scenario/limits.hpp"

namespace pincer::proofs {
namespace {

/// Groups of trips that go the same way, for each of which a gap is sought.
constexpr int kMostStreams = 8;
/// A gap is looked at closely if it has fewer turns than this for each unit of a stream.
constexpr int kMostTurnsEach = 4;

using Stream = std::vector<const Trip*>;

Spans unionOf(const Stream& stream, Spans Trip::* cells, Box whole) {
  Spans rest = spansOf(whole);
  for (const Trip* trip : stream) rest = difference(rest, trip->*cells);
  return difference(spansOf(whole), rest);
}

/// The turns in which a unit can take a cell, and how many it then keeps it for.
struct Access {
  Cell cell;
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct Claim {
  const Trip* trip;
  std::vector<Access> accesses;
};

class Turns {
 public:
  Turns(const Facts& facts, const Journey& journey)
      : facts_(facts),
        journey_(journey),
        movement_(facts.context.movement()),
        tiles_(facts.context.tiles()),
        fields_(movement_, tiles_, facts.budget) {
    for (const Trip& trip : journey.trips) {
      all_.push_back(&trip);
      if (trip.pace.speed * fastest_.rate > fastest_.speed * trip.pace.rate) fastest_ = trip.pace;
    }
    std::ranges::stable_sort(all_, {}, &Trip::due);
    // Only the start has a place in the doors' timetables.
    for (const Door& door : facts.scenario.doors) {
      if (journey.event == kStart && !door.closed.empty()) doors_.emplace(door.cell, &door);
    }
  }

  /// The first turn at which it can be at its goal, without passing through the gap.
  Pausable<std::int64_t> arrivalOf(const Trip& trip, const std::vector<Cell>& gap) {
    fields_.makeRoom();
    const Nearest nearest = co_await fields_.nearest(fields_.to(trip.to, maskOf(trip.unit, gap)), trip.from);
    co_return arrivalOf(trip, nearest.beats);
  }

  Finding distances() {
    for (const Trip* trip : all_) {
      if (trip->due == kOpen) break;
      const std::int64_t arrival = co_await arrivalOf(*trip, noGap_);
      if (arrival > trip->due) {
        co_return Proof{.kind = Proof::Kind::Far, .units = {trip->unit}, .rules = {trip->rule}};
      }
    }
    co_return std::nullopt;
  }

  Finding visits() {
    std::set<const Trip*> seen;
    for (const Trip* seed : all_) {
      if (seed->due == kOpen || seen.contains(seed)) continue;
      std::vector<Claim> claims;
      std::set<int> units;
      std::int64_t stays = kOpen;
      const std::vector<Cell> cells = cellsIn(seed->to, all_.size());
      for (const Trip* trip : all_) {
        facts_.budget.spend(10);
        if (cells.empty() || trip->to != seed->to || !seen.insert(trip).second) continue;
        if (trip->due == kOpen || !units.insert(trip->unit).second) continue;
        const std::int64_t arrival = co_await arrivalOf(*trip, noGap_);
        Claim& claim = claims.emplace_back(trip);
        const std::int64_t first = std::max(trip->opens, arrival);
        for (const Cell cell : cells) claim.accesses.push_back({cell, first, trip->due});
        stays = std::min(stays, trip->stays);
      }
      std::optional<Proof> proof = co_await match(Proof::Kind::Visits, claims, stays + 1);
      if (proof) co_return proof;
    }
    co_return std::nullopt;
  }

  Finding gaps() {
    Stream hurried;
    std::ranges::copy_if(all_, std::back_inserter(hurried), [&](const Trip* trip) {
      return (trip->due != kOpen || !doors_.empty()) && intersection(trip->from, trip->to).empty();
    });
    all_ = hurried;
    std::optional<Proof> proof = co_await gapsOf(all_);
    std::set<const Trip*> seen;
    int streams = 0;
    for (auto seed = all_.begin(); seed != all_.end() && !proof && streams < kMostStreams; ++seed) {
      if (seen.contains(*seed)) continue;
      const Stream stream = co_await streamOf(**seed);
      seen.insert(stream.begin(), stream.end());
      ++streams;
      if (stream != all_) proof = co_await gapsOf(stream);
    }
    co_return proof;
  }

 private:
  /// None if they are that many or more.
  static std::vector<Cell> cellsIn(const Spans& spans, std::size_t tooMany) {
    std::vector<Cell> cells;
    for (const Span& span : spans) {
      for (int x = span.first; x <= span.last; ++x) cells.push_back({x, span.y});
      if (cells.size() >= tooMany) return {};
    }
    return cells;
  }

  /// The unit's territory without the cells of a gap.
  const TileSet& maskOf(int unit, const std::vector<Cell>& gap = {}) {
    const auto [entry, fresh] = masks_.try_emplace({facts_.territories.numberOf(unit), gap});
    if (!fresh) return entry->second;
    requireRoom(std::ssize(masks_) * 4 * tiles_.count());
    TileSet& mask = entry->second = tiles_.cut(facts_.territories.of(unit));
    for (const Cell cell : gap) {
      if (const Vertex vertex = tiles_.vertexOf(cell); has(mask, vertex)) flip(mask[tileOf(vertex)], vertex);
    }
    facts_.budget.spend(std::int64_t{50} * tiles_.count());
    return mask;
  }

  /// The first turn by which it can have had that many beats on its way.
  [[nodiscard]] std::int64_t arrivalOf(const Trip& trip, std::int64_t beats) const {
    if (beats == 0 || beats >= kNever) return beats == 0 ? 0 : kOpen;
    if (journey_.event == kStart) return trip.pace.tickOf(beats);
    return trip.leaves + 1 + turnsFor(trip.pace, beats - 1);
  }

  /// From one beat to that many later, at the least.
  static std::int64_t turnsFor(BeatClock pace, std::int64_t beats) { return beats * pace.rate / pace.speed; }

  /// The last turn at which it can step onto the cell, which is that many beats from its goal.
  [[nodiscard]] std::int64_t lastEntry(std::int64_t due, BeatClock pace, Cell cell, int beats) const {
    if (beats >= kNever || due == kOpen) return beats >= kNever ? -1 : kOpen;
    return beats == 0 ? due : due - turnsFor(pace, beats + movement_.beatsOn(cell) - 1);
  }

  /// From the turn in which one unit steps onto the cell to that in which the next one can.
  [[nodiscard]] std::int64_t headwayAt(Cell cell) const {
    return turnsFor(fastest_, movement_.beatsOn(cell) - 1 + journey_.berth);
  }

  /// Calls `visit(turn)` for the first usable turn in each stretch of `headway` turns since `origin`, for up
  /// to `most` of them. Returns how many, or `most` if it cannot tell.
  template <typename Visit>
  int forSlots(const Access& access, const Door* door, std::int64_t origin, std::int64_t headway, int most,
               const Visit& visit) const {
    int count = 0;
    for (std::int64_t turn = access.first; turn <= access.last && turn != kOpen && count < most;) {
      const std::int64_t tick = journey_.turns.tickOf(turn);
      facts_.budget.spend(door == nullptr ? 2 : 60);
      if (door != nullptr && shutThroughout(*door, {kStart, tick, kOpen}, facts_.scenario.rate)) break;
      if (door != nullptr && tick > limits::kLastTick) return most;
      if (door != nullptr && closedAt(*door, static_cast<int>(tick), facts_.scenario.rate)) {
        ++turn;
        continue;
      }
      visit(turn);
      ++count;
      turn += headway - (turn - origin) % headway;
    }
    return count;
  }

  [[nodiscard]] const Door* doorAt(Cell cell) const {
    const auto door = doors_.find(cell);
    return door == doors_.end() ? nullptr : door->second;
  }

  /// Two units that take a cell within one headway would be on it together. For a visit, all cells have the
  /// same headway.
  Finding match(Proof::Kind kind, const std::vector<Claim>& claims, std::optional<std::int64_t> ofAVisit) {
    std::map<Cell, std::int64_t> origins;
    for (const Claim& claim : claims) {
      for (const Access& access : claim.accesses) {
        std::int64_t& origin = origins.try_emplace(access.cell, kOpen).first->second;
        origin = std::min(origin, access.first);
      }
    }
    const auto plenty = static_cast<int>(claims.size());
    const Layout& layout = facts_.layout;
    const std::int64_t cells = std::int64_t{layout.width} * layout.height;
    std::vector<const Claim*> claimants;
    std::vector<std::vector<std::int64_t>> options;
    for (const Claim& claim : claims) {
      std::vector<std::int64_t> slots;
      int count = 0;
      for (const Access& access : claim.accesses) {
        const std::int64_t headway = ofAVisit.value_or(headwayAt(access.cell));
        const std::int64_t origin = origins[access.cell];
        const Door* door = ofAVisit ? nullptr : doorAt(access.cell);
        count += forSlots(access, door, origin, headway, plenty - count, [&](std::int64_t turn) {
          slots.push_back((turn - origin) / headway * cells + access.cell.y * layout.width + access.cell.x);
        });
      }
      co_await facts_.budget.pause();
      if (count == plenty) continue;
      claimants.push_back(&claim);
      options.push_back(std::move(slots));
    }
    const std::optional<Shortage> shortage = co_await shortageAmong(options, facts_.budget);
    if (!shortage) co_return std::nullopt;
    Proof proof{.kind = kind, .room = static_cast<int>(shortage->slots.size())};
    std::vector<Cell> used;
    std::int64_t due = 0;
    for (const int claimant : shortage->claimants) {
      const Claim& claim = *claimants[claimant];
      proof.units.push_back(claim.trip->unit);
      if (std::ranges::count(proof.rules, claim.trip->rule) == 0) proof.rules.push_back(claim.trip->rule);
      for (const Access& access : claim.accesses) {
        if (access.first <= access.last && access.first != kOpen) used.push_back(access.cell);
      }
      const Interval onset = facts_.chronology.onsetOf(claim.trip->rule);
      due = std::max(due, facts_.chronology.since(journey_.event, onset).to);
    }
    // It is plainer to count all whom these rules send that way.
    const std::ptrdiff_t excess = std::ssize(proof.units) - proof.room;
    for (const Claim& claim : claims) {
      const bool sent = std::ranges::count(proof.rules, claim.trip->rule) > 0;
      if (sent && std::ranges::count(proof.units, claim.trip->unit) == 0) {
        proof.units.push_back(claim.trip->unit);
      }
    }
    if (proof.room > 0) proof.room = static_cast<int>(std::ssize(proof.units) - excess);
    proof.cells = spansOf(std::move(used));
    proof.when = {journey_.event, 0, due};
    co_return proof;
  }

  /// Each unit that has no way round the gap in time claims a turn in it.
  Finding through(const std::vector<Cell>& gap) {
    const Spans spans = spansOf(gap);
    std::vector<Claim> claims;
    std::set<int> units;
    for (const Trip* trip : all_) {
      if (units.contains(trip->unit) || !intersection(trip->from, spans).empty()) continue;
      const std::int64_t round = co_await arrivalOf(*trip, gap);
      if (round != kOpen && round <= trip->due) continue;
      units.insert(trip->unit);
      Claim& claim = claims.emplace_back(trip);
      for (const Cell cell : gap) {
        const int beats = co_await fields_.measure(fields_.to(trip->from, maskOf(trip->unit)), cell);
        claim.accesses.push_back({cell, arrivalOf(*trip, beats)});
      }
      for (Access& access : claim.accesses) {
        const int beats = co_await fields_.measure(fields_.to(trip->to, maskOf(trip->unit)), access.cell);
        access.last = lastEntry(trip->due, trip->pace, access.cell, beats);
      }
    }
    co_return co_await match(Proof::Kind::Gap, claims, std::nullopt);
  }

  /// The trips that begin nearer to the seed's start than to its goal, and end nearer to its goal.
  Pausable<Stream> streamOf(const Trip& seed) {
    fields_.makeRoom();
    BeatField& origin = fields_.to(seed.from, maskOf(seed.unit));
    co_await fields_.extend(origin, kNever - 1);
    BeatField& goal = fields_.to(seed.to, maskOf(seed.unit));
    co_await fields_.extend(goal, kNever - 1);
    const auto lead = [&](const Spans& cells) {
      const Vertex vertex = tiles_.vertexOf({cells[0].first, cells[0].y});
      return goal.at(vertex) - origin.at(vertex);
    };
    Stream stream;
    std::ranges::copy_if(all_, std::back_inserter(stream),
                         [&](const Trip* trip) { return lead(trip->from) > 0 && lead(trip->to) < 0; });
    co_return stream;
  }

  /// Gives each cell that the stream can use two nodes, joined by an edge as wide as the cell has turns.
  /// Returns the first node of each cell of the map, or -1.
  Pausable<std::vector<int>> layOut(const Stream& stream, MaxFlow& flow) {
    const Layout& layout = facts_.layout;
    const Trip& latest = *stream.back();
    const Trip swiftest{.pace = fastest_};
    TileSet mask(tiles_.count());
    for (const Trip* trip : stream) {
      const TileSet& own = maskOf(trip->unit);
      for (int tile = 0; tile < tiles_.count(); ++tile) mask[tile] |= own[tile];
    }
    BeatFields fields(movement_, tiles_, facts_.budget);
    BeatField& origin = fields.to(unionOf(stream, &Trip::from, layout.whole()), mask);
    co_await fields.extend(origin, kNever - 1);
    const Spans goals = unionOf(stream, &Trip::to, layout.whole());
    BeatField& goal = fields.to(goals, mask);
    co_await fields.extend(goal, kNever - 1);
    const int plenty = kMostTurnsEach * static_cast<int>(stream.size());
    std::vector<int> nodes;
    for (Cell cell; cell.y < layout.height; cell = {0, cell.y + 1}) {
      for (; cell.x < layout.width; ++cell.x) {
        const Vertex vertex = tiles_.vertexOf(cell);
        const Access access{cell, arrivalOf(swiftest, origin.at(vertex)),
                            lastEntry(latest.due, fastest_, cell, goal.at(vertex))};
        const bool usable = access.first != kOpen && access.first <= access.last;
        const int node = nodes.emplace_back(usable ? flow.addNodes(2) : -1);
        if (!usable) continue;
        const Door* door = doorAt(cell);
        const std::int64_t turns = door == nullptr ? (access.last - access.first) / headwayAt(cell) + 1
                                                   : forSlots(access, door, access.first, headwayAt(cell),
                                                              plenty, [](std::int64_t) {});
        flow.addEdge(node, node + 1, static_cast<int>(std::min<std::int64_t>(turns, plenty)));
        if (goal.at(vertex) == 0) flow.addEdge(node + 1, MaxFlow::kSink, MaxFlow::kUnbounded);
      }
      facts_.budget.spend(std::int64_t{20} * layout.width);
      co_await facts_.budget.pause();
    }
    co_return nodes;
  }

  /// Sends more and more for each unit, and looks at each cut that holds the flow back.
  Finding gapsOf(const Stream& stream) {
    if (stream.size() < 2) co_return std::nullopt;
    const Layout& layout = facts_.layout;
    MaxFlow flow(facts_.budget);
    const std::vector<int> nodes = co_await layOut(stream, flow);
    const auto nodeAt = [&](Cell cell) { return nodes[cell.y * layout.width + cell.x]; };
    std::vector<Cell> usable;
    for (int index = 0; index < std::ssize(nodes); ++index) {
      if (nodes[index] < 0) continue;
      const Cell cell = usable.emplace_back(index % layout.width, index / layout.width);
      forDirections(movement_.exits(cell), [&](int direction) {
        const int next = nodeAt(cell + kSteps[direction]);
        if (next >= 0) flow.addEdge(nodes[index] + 1, next, MaxFlow::kUnbounded);
      });
      co_await facts_.budget.pause();
    }
    const int first = flow.addNodes(static_cast<int>(stream.size()));
    for (int at = 0; at < std::ssize(stream); ++at) {
      for (const Cell cell : cellsIn(stream[at]->from, nodes.size() + 1)) {
        if (nodeAt(cell) >= 0) flow.addEdge(first + at, nodeAt(cell) + 1, MaxFlow::kUnbounded);
      }
    }
    for (int each = 1; each <= kMostTurnsEach; ++each) {
      for (int at = 0; at < std::ssize(stream); ++at) flow.addEdge(MaxFlow::kSource, first + at, 1);
      co_await flow.augment();
      std::vector<Cell> gap;
      std::ranges::copy_if(usable, std::back_inserter(gap), [&](Cell cell) {
        return flow.beforeCut(nodeAt(cell)) && !flow.beforeCut(nodeAt(cell) + 1);
      });
      if (gap.empty() || !tried_.insert(gap).second) continue;
      std::optional<Proof> proof = co_await through(gap);
      if (proof) co_return proof;
    }
    co_return std::nullopt;
  }

  const Facts& facts_;
  const Journey& journey_;
  const MovementClass& movement_;
  const Tiles& tiles_;
  std::map<std::pair<int, std::vector<Cell>>, TileSet> masks_;
  BeatFields fields_;
  Stream all_;  ///< The earliest due first.
  BeatClock fastest_{0, 1};
  std::map<Cell, const Door*> doors_;
  std::set<std::vector<Cell>> tried_;
  const std::vector<Cell> noGap_;
};

}  // namespace

Finding byDistance(const Facts& facts, const Journey& journey) {
  Turns turns(facts, journey);
  co_return co_await turns.distances();
}

Finding byVisits(const Facts& facts, const Journey& journey) {
  Turns turns(facts, journey);
  co_return co_await turns.visits();
}

Finding byGaps(const Facts& facts, const Journey& journey) {
  Turns turns(facts, journey);
  co_return co_await turns.gaps();
}

}  // namespace pincer::proofs
