#include "live/staging/outlook.hpp"

#include <utility>

#include "scenario/parts.hpp"

namespace pincer::live::staging {
namespace {

/// Of those that no rule names. The others are met like any unit that is in the way.
constexpr int kMostRoutes = 32;
constexpr int kLongestForecast = 1 << 16;
/// In units of time. A unit that is in the way for this long is expected to stay.
constexpr int kPatience = 3;

bool isObstacle(const std::vector<Obstacle>& obstacles, Vertex vertex) {
  const auto found = std::ranges::lower_bound(obstacles, vertex, {}, &Obstacle::vertex);
  return found != obstacles.end() && found->vertex == vertex && found->until == kForever;
}

/// Plays the routes forward as Steering would, with each unit waiting for walls, doors and the others.
class RouteForecast {
 public:
  RouteForecast(const Turn& turn, Outlook& outlook, const std::vector<RouteCursor>& routes, bool plannedStand)
      : turn_(turn), board_(turn.board), outlook_(outlook), plannedStand_(plannedStand) {
    for (const Trajectory& trajectory : outlook.trajectories) {
      movers_.push_back(
          {trajectory.unit, routes[trajectory.unit], board_.beatsOwed(trajectory.unit), trajectory.cells[0]});
    }
  }

  void run() {
    const Scenario& scenario = board_.scenario();
    const int last = std::min(scenario.lastTick.value_or(kForever), board_.tick() + kLongestForecast);
    lastBusy_ = board_.tick();
    for (tick_ = board_.tick(); tick_ <= last && tick_ <= lastBusy_ + scenario.rate; ++tick_) {
      for (Mover& mover : movers_) mover.next = nextCellOf(mover);
      while (holdOneUp()) {
      }
      for (std::size_t index = 0; index < movers_.size(); ++index) {
        Mover& mover = movers_[index];
        if (mover.next == mover.cell) continue;
        Trajectory& trajectory = outlook_.trajectories[index];
        trajectory.cells.resize(tick_ - trajectory.first, mover.cell);
        trajectory.cells.push_back(mover.cell = mover.next);
        mover.owed = board_.graph().beatsOn(board_.graph().vertexOf(mover.cell)) - 1;
        lastBusy_ = tick_;
      }
    }
  }

 private:
  struct Mover {
    int unit = kNobody;
    RouteCursor route;
    int owed = 0;
    Cell cell;
    Cell next;
  };

  Cell nextCellOf(Mover& mover) {
    const bool first = tick_ == board_.tick();
    if (board_.role(mover.unit) != Role::Routed) {
      return first ? Lookout::nextCell(turn_, mover.unit) : mover.cell;
    }
    if (first ? !board_.ready(mover.unit) : !board_.clock(mover.unit).beatAt(tick_)) {
      return mover.cell;
    }
    if (mover.owed > 0) {
      --mover.owed;
      lastBusy_ = tick_;
      return mover.cell;
    }
    const Unit& unit = board_.scenario().units[mover.unit];
    const std::optional<Cell> wanted = mover.route.next(unit, mover.cell);
    if (!wanted && mover.route.item < unit.route.size()) lastBusy_ = tick_;
    return wanted && mayEnter(mover, board_.graph().vertexOf(*wanted)) ? *wanted : mover.cell;
  }

  bool mayEnter(const Mover& mover, Vertex vertex) {
    const Graph& graph = board_.graph();
    if (!graph.adjacent(graph.vertexOf(mover.cell), vertex) || isObstacle(outlook_.obstacles, vertex)) {
      return false;
    }
    const int occupant = board_.occupant(vertex);
    if (plannedStand_ && occupant != kNobody && board_.role(occupant) == Role::Planned) return false;
    const int door = graph.doorAt(vertex);
    const std::int64_t leaves = board_.clock(mover.unit).beatsBy(tick_) + graph.beatsOn(vertex);
    const int last = board_.scenario().lastTick.value_or(kForever);
    for (int tick = tick_; door >= 0 && tick <= last && board_.clock(mover.unit).beatsBy(tick) < leaves;
         ++tick) {
      if (!board_.shutAt(door, tick)) continue;
      const auto reopens = [&](const Range& window) {
        return window.max && (board_.scenario().doors[door].period ||
                              window.max->floorTimes(board_.scenario().rate) >= tick_);
      };
      if (board_.mayChange(door) && std::ranges::any_of(board_.scenario().doors[door].closed, reopens)) {
        lastBusy_ = tick_;
      }
      return false;
    }
    return true;
  }

  /// Of two that would collide the later one waits, unless it stands already.
  bool holdOneUp() {
    for (Mover& mover : movers_) {
      if (mover.next == mover.cell) continue;
      for (Mover& other : movers_) {
        if (&other == &mover || !collide(mover.cell, mover.next, other.cell, other.next)) continue;
        Mover& loser = other.next == other.cell ? mover : other;
        loser.next = loser.cell;
        return true;
      }
    }
    return false;
  }

  const Turn& turn_;
  const Board& board_;
  Outlook& outlook_;
  bool plannedStand_;
  std::vector<Mover> movers_;
  int tick_ = 0;
  int lastBusy_ = 0;  ///< When one of them last stepped, or waited for something that ends.
};

}  // namespace

void Trajectory::trim() {
  while (cells.size() > 1 && cells.back() == cells[cells.size() - 2]) cells.pop_back();
}

Lookout::Lookout(const Scenario& scenario) : parties_(scenario.units.size()), routes_(scenario.units.size()) {
  for (const Rule& rule : scenario.rules) {
    for (const int unit : partiesTo(rule)) parties_[unit] = true;
  }
}

void Lookout::blame(const Board& board, int unit) {
  if (parties_[unit] || board.speed(unit) == 0) return;
  auto known =
      std::ranges::find(blockers_, unit, [](const Blocker& blocker) { return blocker.obstacle.unit; });
  if (known == blockers_.end()) known = blockers_.insert(known, {{unit, board.vertex(unit)}, board.tick()});
  const int rate = board.scenario().rate;
  if (board.tick() - known->since >= kPatience * rate) {
    known->obstacle.until = kForever;
  } else {
    const bool willMakeWay = board.role(unit) == Role::Walker && !board.ready(unit);
    known->obstacle.until = willMakeWay ? firstFreeTick(board, unit) - 1 : board.tick() + rate;
  }
}

void Lookout::followRoutes(const Board& board) {
  for (int unit = 0; unit < board.units(); ++unit) {
    if (board.role(unit) == Role::Routed && board.ready(unit)) {
      routes_[unit].next(board.scenario().units[unit], board.cell(unit));
    }
  }
  std::erase_if(blockers_, [&](const Blocker& blocker) {
    return board.vertex(blocker.obstacle.unit) != blocker.obstacle.vertex;
  });
}

bool Lookout::underWay(const Board& board, int unit) const {
  return board.role(unit) == Role::Routed && board.speed(unit) > 0 &&
         routes_[unit].item < board.scenario().units[unit].route.size();
}

std::vector<Obstacle> Lookout::obstacles(const Board& board) const {
  std::vector<Obstacle> found;
  const auto stays = [&](int unit) {
    return board.role(unit) == Role::Routed ? !underWay(board, unit)
                                            : board.graph().parked(board.vertex(unit));
  };
  for (int unit = 0; unit < board.units(); ++unit) {
    if (!parties_[unit] && stays(unit)) found.push_back({unit, board.vertex(unit)});
  }
  for (const auto& [obstacle, since] : blockers_) {
    if (obstacle.until >= board.tick() && board.vertex(obstacle.unit) == obstacle.vertex &&
        !stays(obstacle.unit)) {
      found.push_back(obstacle);
    }
  }
  std::ranges::sort(found, {}, &Obstacle::vertex);
  return found;
}

std::vector<int> Lookout::unitsToTrack(const Board& board) const {
  std::vector<int> units;
  std::vector<Cell> planned;
  std::vector<std::pair<int, int>> routed;
  for (int unit = 0; unit < board.units(); ++unit) {
    if (board.role(unit) == Role::Planned) {
      planned.push_back(board.cell(unit));
    } else if (parties_[unit]) {
      units.push_back(unit);
    } else if (underWay(board, unit)) {
      routed.emplace_back(kForever, unit);
    }
  }
  if (std::ssize(routed) > kMostRoutes) {
    for (auto& [squared, unit] : routed) {
      for (const Cell cell : planned) {
        squared = std::min(squared, squaredDistance(cell, board.cell(unit)));
      }
    }
    std::ranges::sort(routed);
    routed.resize(kMostRoutes);
  }
  for (const auto& [squared, unit] : routed) units.push_back(unit);
  std::ranges::sort(units);
  return units;
}

Outlook Lookout::forecast(const Turn& turn, bool plannedStand) const {
  const Board& board = turn.board;
  Outlook outlook{.obstacles = obstacles(board)};
  const std::vector<int> units = unitsToTrack(board);
  for (const int unit : units) outlook.trajectories.push_back({unit, board.tick() - 1, {board.cell(unit)}});
  std::erase_if(outlook.obstacles,
                [&](const Obstacle& obstacle) { return std::ranges::binary_search(units, obstacle.unit); });
  RouteForecast(turn, outlook, routes_, plannedStand).run();
  return outlook;
}

Cell Lookout::nextCell(const Turn& turn, int unit) {
  const Board& board = turn.board;
  const Vertex vertex = turn.traffic.intention(unit);
  const bool steps = vertex != kNowhere && board.graph().adjacent(board.vertex(unit), vertex) &&
                     board.occupant(vertex) == kNobody && board.mayEnter(unit, vertex);
  return steps ? board.graph().cellOf(vertex) : board.cell(unit);
}

}  // namespace pincer::live::staging
