// A new script from the current state, which gives up as little as it can.
#pragma once

#include <cstdint>
#include <vector>

#include "live/staging/script.hpp"

namespace pincer::live::staging {

struct RepairedPlan {
  Script script;
  std::vector<Loss> losses;   ///< By rule, for those that the script does not keep.
  std::vector<bool> orphans;  ///< By rule: it waits for a moment that the script does not have.
  Outlook outlook;            ///< What the script counts on.
  std::int64_t spent = 0;
};

/// Spends about `work` at most. Of equal choices it keeps the rules that `aims` does. If it finds no plan at
/// all, the planned units stand still.
RepairedPlan repair(const Turn& turn, const Ledger& ledger, const Aims& aims, const Lookout& lookout,
                    std::int64_t work);

}  // namespace pincer::live::staging
