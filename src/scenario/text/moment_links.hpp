#pragma once

#include <vector>

#include "scenario/text/draft.hpp"

namespace pincer::text {

/// Ties rules and doors to their moments, which a later line may name.
class MomentLinks {
 public:
  explicit MomentLinks(Draft& draft) : draft_(draft) {}

  /// For `as`. Returns the moment's index.
  int name(const Name& name);

  // These are for the rule that was added last.
  void after(Name moment);
  void until(Name moment);
  /// It waits for the rule before it.
  void then(Location where);

  /// Unless `allRead`, a faulty line may have been about to name a moment that is missing.
  void finish(bool allRead);

 private:
  struct Link {
    enum class Kind : std::uint8_t { After, Until, Then };

    Kind kind = Kind::After;
    std::size_t rule = 0;
    Name moment;
  };

  int addMomentFor(const Rule& rule);
  void waitForEachSubject(const std::vector<std::size_t>& rules);

  Draft& draft_;
  std::vector<Link> links_;
};

}  // namespace pincer::text
