// The one best-first loop. BFS, Dijkstra's algorithm, A*, Jump Point Search, RTAA*, a crowd's guidance and
// the paper's A* over cells and ticks differ only in their entries' order and in their successors.
#pragma once

#include <cstdint>
#include <optional>

#include "search/open_list.hpp"

namespace pincer::search {

/// Takes the best entry that is not `closed`, and has `expand` close it and push its successors, until that
/// returns true for a goal. Returns that entry, or none if the list is empty or `mayGoOn` has said no. All
/// its state is in the list, so another call goes on from there.
template <typename Entry, typename MayGoOn, typename Closed, typename Expand>
std::optional<Entry> bestFirst(OpenList<Entry>& open, const MayGoOn& mayGoOn, const Closed& closed,
                               const Expand& expand) {
  while (!open.empty() && mayGoOn()) {
    const Entry best = open.pop();
    if (!closed(best) && expand(best)) return best;
  }
  return std::nullopt;
}

/// For a search that is not sliced.
template <typename Entry, typename Closed, typename Expand>
std::optional<Entry> bestFirst(OpenList<Entry>& open, const Closed& closed, const Expand& expand) {
  return bestFirst(open, [] { return true; }, closed, expand);
}

}  // namespace pincer::search
