// A new script from the current state, which gives up as little as it can.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "live/staging/script.hpp"

namespace pincer::live::staging {

struct RepairedPlan {
  Script script;
  std::vector<Loss> losses;   ///< By rule, for those that the script does not keep.
  std::vector<bool> orphans;  ///< By rule: it waits for a moment that the script does not have.
  Outlook outlook;            ///< What the script counts on.
};

/// It works on a copy of the world as it is when it begins, so it can go on over several ticks. Snapshots of
/// a run share it: each sees the result once it has granted as much work as that took, whoever did the work.
class RepairJob {
 public:
  /// It spends about `work` at most. Of equal choices it keeps the rules that `aims` does. If it finds no
  /// plan at all, the planned units stand still, as they do in any case up to `standsUntil`. `setting` is the
  /// run's scenario, whatever its orders.
  RepairJob(std::shared_ptr<const Scenario> setting, const Turn& turn, Ledger ledger, Aims aims,
            const Lookout& lookout, std::int64_t work, int standsUntil = 0);
  RepairJob(const RepairJob&) = delete;
  RepairJob& operator=(const RepairJob&) = delete;
  ~RepairJob() = default;

  /// Null if it takes more than that much work in all.
  const RepairedPlan* resultWithin(std::int64_t granted);
  [[nodiscard]] std::int64_t spent() const { return budget_.spent(); }
  /// As it was when the job began.
  [[nodiscard]] const Board& board() const { return board_; }

 private:
  Pausable<> run();

  std::shared_ptr<const Scenario> setting_;
  Board board_;
  Ledger ledger_;
  Aims aims_;
  /// If routes go on past the planned units, and if these hold them up, as do the doors that wait for a
  /// moment.
  std::array<Outlook, 2> outlooks_;
  std::int64_t work_;
  Budget budget_;
  RepairedPlan result_;
  std::optional<Pausable<>> search_;
};

}  // namespace pincer::live::staging
