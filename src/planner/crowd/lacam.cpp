#include "planner/crowd/lacam.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "planner/crowd/pibt.hpp"

namespace pincer::crowd {
namespace {

/// One dead end in so many sends the search back to the start.
constexpr int kRestartOdds = 1000;
constexpr std::int64_t kWordsPerNode = 32;

struct Node {
  std::vector<Stop> stops;
  /// Those that have been away from home the longest come first.
  std::vector<std::int16_t> order;
  const Node* parent = nullptr;
  /// The next choice: steps for this many units, as the digits of `choice`.
  int pinned = 0;
  std::uint64_t choice = 0;
};

class Search {
 public:
  Search(const Crowd& crowd, Fields& fields, Random& random)
      : crowd_(crowd), random_(random), pibt_(crowd, fields, random), turn_(random.below(1 << 20)) {
    for (const Walker& walker : crowd.walkers) {
      stops_.push_back({walker.origin()});
      targets_.push_back(walker.errands[0].target);
    }
    open_.push_back(&nodes_.emplace_back(Node{stops_, firstOrder(crowd, fields)}));
    known_.emplace(hash(), open_.back());
  }

  std::optional<std::vector<Route>> run() {
    if (std::ranges::all_of(nodes_[0].order, [&](int unit) { return home(unit); })) {
      return routesTo(nodes_[0]);
    }
    while (!open_.empty()) {
      Node& node = *open_.back();
      if (node.pinned > crowd_.size()) {
        open_.pop_back();
      } else if (step(node) && enter(node)) {
        return routesTo(nodes_.back());
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool home(int unit) const {
    return crowd_.targets[targets_[unit]].contains(stops_[unit].spot);
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t sum = 0;
    for (const Stop stop : stops_) sum = std::rotl(sum, 7) * 3 + static_cast<std::uint64_t>(stop.spot);
    return sum;
  }

  /// Tries the node's next choice, and leaves the result in `stops_`.
  bool step(Node& node) {
    for (int unit = 0; unit < crowd_.size(); ++unit) pibt_.place(unit, node.stops[unit].spot, targets_[unit]);
    bool fits = true;
    std::uint64_t digits = node.choice++;
    bool last = true;
    for (const int unit : std::span(node.order.data(), node.pinned)) {
      unsigned options = pibt_.open(unit) | 1U << kStay;
      const auto count = static_cast<std::uint64_t>(std::popcount(options));
      last &= digits % count == count - 1;
      for (auto skip = (digits + turn_ + node.stops[unit].spot) % count; skip > 0; --skip) {
        options &= options - 1;
      }
      digits /= count;
      fits = fits && pibt_.pin(unit, std::countr_zero(options));
    }
    if (last) {
      ++node.pinned;
      node.choice = 0;
    }
    for (const int unit : node.order) fits = fits && pibt_.settle(unit);
    for (int unit = 0; unit < crowd_.size(); ++unit) stops_[unit] = pibt_.next(unit);
    pibt_.clear();
    return fits;
  }

  /// Goes on from `stops_`. Returns whether everyone is at home there.
  bool enter(const Node& parent) {
    const std::uint64_t key = hash();
    const auto spotOf = [](Stop stop) { return stop.spot; };
    for (auto [entry, end] = known_.equal_range(key); entry != end; ++entry) {
      if (!std::ranges::equal(entry->second->stops, stops_, {}, spotOf, spotOf)) continue;
      open_.push_back(random_.below(kRestartOdds) == 0 ? &nodes_.front() : entry->second);
      tactical::requireRoom(++words_);
      return false;
    }
    tactical::requireRoom(words_ += kWordsPerNode + crowd_.size());
    crowd_.budget().spend(300);
    Node& node = nodes_.emplace_back(Node{stops_, parent.order, &parent});
    std::size_t away = 0;
    atHome_.clear();
    for (const std::int16_t unit : parent.order) {
      if (home(unit)) {
        atHome_.push_back(unit);
      } else {
        node.order[away++] = unit;
      }
    }
    std::ranges::copy(atHome_, &node.order[std::min(away, node.order.size() - 1)]);
    known_.emplace(key, &node);
    open_.push_back(&node);
    return away == 0;
  }

  [[nodiscard]] std::vector<Route> routesTo(const Node& goal) const {
    std::vector<const Stop*> ticks;
    for (const Node* node = &goal; node != nullptr; node = node->parent) ticks.push_back(node->stops.data());
    std::ranges::reverse(ticks);
    std::vector<Route> routes(crowd_.size());
    for (int unit = 0; unit < crowd_.size(); ++unit) {
      std::size_t last = ticks.size() - 1;
      while (last > 0 && ticks[last][unit].back == kStay) --last;
      routes[unit].resize(last + 1);
      for (std::size_t tick = 0; tick <= last; ++tick) routes[unit][tick] = ticks[tick][unit];
    }
    return routes;
  }

  const Crowd& crowd_;
  Random& random_;
  Pibt pibt_;
  std::uint64_t turn_;  ///< Varies the order in which a unit's steps are tried.
  std::vector<int> targets_;
  std::vector<Stop> stops_;
  std::vector<std::int16_t> atHome_;
  std::deque<Node> nodes_;
  std::vector<Node*> open_;
  std::unordered_multimap<std::uint64_t, Node*> known_;
  std::int64_t words_ = 0;
};

}  // namespace

std::optional<std::vector<Route>> searchPositions(const Crowd& crowd, Fields& fields, Random& random) {
  return Search(crowd, fields, random).run();
}

std::vector<std::int16_t> firstOrder(const Crowd& crowd, Fields& fields) {
  std::vector<std::int16_t> order;
  std::vector<std::pair<int, int>> urgency(crowd.size());
  for (int unit = 0; unit < crowd.size(); ++unit) {
    const Walker& walker = crowd.walkers[unit];
    if (!walker.free()) continue;
    order.push_back(static_cast<std::int16_t>(unit));
    urgency[unit] = {walker.errands[0].until, -fields.distance(walker.errands[0].target, walker.origin())};
  }
  std::ranges::stable_sort(order, {}, [&](int unit) { return urgency[unit]; });
  return order;
}

}  // namespace pincer::crowd
