#include "planner/cores.hpp"

#include <algorithm>

namespace pincer {

Pausable<bool> shrink(std::vector<int>& members, const SubsetTest& test) {
  for (std::ptrdiff_t chunk = (std::ssize(members) + 1) / 2;;
       chunk = (std::min(chunk, std::ssize(members)) + 1) / 2) {
    bool minimal = true;
    // Dropping a rule can move a moment, so a member that was needed may no longer be after a later drop.
    bool recheck = false;
    for (std::ptrdiff_t from = 0; from < std::ssize(members);) {
      std::vector<int> rest = members;
      rest.erase(rest.begin() + from, rest.begin() + std::min(from + chunk, std::ssize(rest)));
      const Status status = co_await test(rest);
      if (status == Status::Infeasible) {
        members = std::move(rest);
        recheck |= from > 0;
      } else {
        minimal &= status == Status::Solved;
        from += chunk;
      }
    }
    if (chunk <= 1 && !recheck) co_return minimal;
  }
}

Pausable<std::optional<std::vector<int>>> lightestCover(const std::vector<std::vector<int>>& cores,
                                                        const std::vector<std::int64_t>& weights,
                                                        std::int64_t bound, Budget& budget) {
  constexpr std::int64_t kWorkOfACore = 20;
  const auto weightOf = [&](int member) { return weights[member]; };
  std::optional<std::vector<int>> best;
  for (std::vector<std::vector<int>> open(1); !open.empty();) {
    budget.spend(kWorkOfACore * std::ssize(cores) + std::ssize(weights));
    co_await budget.pause();
    const std::vector<int> chosen = std::move(open.back());
    open.pop_back();
    std::vector<bool> used(weights.size());
    std::int64_t least = 0;
    for (const int member : chosen) {
      used[member] = true;
      least += weights[member];
    }
    // Open cores that share no member each cost at least their lightest.
    const std::vector<int>* first = nullptr;
    for (const std::vector<int>& core : cores) {
      if (std::ranges::any_of(core, [&](int member) { return used[member]; })) continue;
      for (const int member : core) used[member] = true;
      least += weightOf(std::ranges::min(core, {}, weightOf));
      if (first == nullptr) first = &core;
    }
    if (least >= bound) continue;
    if (first == nullptr) {
      bound = least;
      best = chosen;
      continue;
    }
    for (const int member : *first) open.emplace_back(chosen).push_back(member);
  }
  co_return best;
}

}  // namespace pincer
