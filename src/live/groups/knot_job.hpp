#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "live/groups/knot_scene.hpp"
#include "planner/crowd/plan.hpp"
#include "planner/planner.hpp"

namespace pincer::live {

struct KnotPlan {
  Status status = Status::Unknown;
  std::vector<Path> paths;  ///< By member, in the scene's cells.
  bool conceded = false;    ///< It went on to fewer targets.
  bool timed = false;       ///< Its ticks matter, and not just the order of its steps.
};

/// Plans a knot over as many ticks as that takes. Snapshots of a run share it: each sees the result once it
/// has granted as much work as that took, whoever did the work.
class KnotJob {
 public:
  struct Effort {
    std::int64_t workForAll = 0;    ///< For each search with all targets.
    std::int64_t work = 0;          ///< For each with fewer.
    bool concedesIfProved = false;  ///< It goes on to fewer targets if there is no plan for all.
    bool concedesInDoubt = false;   ///< Likewise if the work runs out.
  };

  KnotJob(KnotScene scene, Effort effort) : scene_(std::move(scene)), effort_(effort) {}
  KnotJob(const KnotJob&) = delete;
  KnotJob& operator=(const KnotJob&) = delete;
  ~KnotJob() = default;

  /// Null if it takes more than that much work in all.
  const KnotPlan* resultWithin(std::int64_t granted);
  [[nodiscard]] std::int64_t spent() const { return budget_.spent(); }
  [[nodiscard]] const KnotScene& scene() const { return scene_; }

 private:
  Pausable<> run();
  Pausable<> pursue(const KnotScene::Aim& aim, std::int64_t work);
  /// Returns whether the timeless scene is proved to have no plan. Its plan is taken only if it fits `timed`
  /// too.
  Pausable<bool> planInOrder(const Scenario& timeless, const std::optional<Scenario>& timed,
                             std::int64_t work);
  Pausable<crowd::CrowdResult> planTimeless(const Scenario& scenario, int round, std::int64_t work);

  KnotScene scene_;
  Effort effort_;
  Budget budget_;
  KnotPlan result_;
  std::optional<Pausable<>> search_;
};

}  // namespace pincer::live
