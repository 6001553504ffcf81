#pragma once

#include "scenario/order.hpp"

namespace pincer::live {

/// How a unit finds and keeps its route: the options of `navigate`, with their defaults filled in.
struct NavigationOptions {
  explicit NavigationOptions(const Options& options = {})
      : search(options.get<SearchChoice>(Option::Search)),
        blocked(options.get<WhenBlocked>(Option::Blocked)),
        naive(options.get<Replanning>(Option::Replan) == Replanning::Naive),
        ahead(naive ? options.given(Option::Ahead).value_or(kEndless) : options.get(Option::Ahead)),
        sight(options.get(Option::Sight)),
        commit(naive ? 0 : options.get(Option::Commit)),
        margin(naive ? 0 : options.get(Option::Margin)),
        patience(naive ? kEndless : options.get(Option::Patience)) {}

  SearchChoice search;
  WhenBlocked blocked;
  bool naive;
  int ahead;
  int sight;
  int commit;
  int margin;
  int patience;
};

}  // namespace pincer::live
