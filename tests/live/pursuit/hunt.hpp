#pragma once

#include "support/live_scene.hpp"

namespace pincer::test {

/// A live scene with a chase in it.
class Hunt : public LiveScene {
 public:
  using LiveScene::LiveScene;

  /// The tick of the first, or -1.
  [[nodiscard]] int capture() const { return first(live::Event::Kind::Capture); }
  [[nodiscard]] int escape() const { return first(live::Event::Kind::Escape); }
  [[nodiscard]] live::HunterEffort effort(std::string_view name) const;
  /// The orders by which a user would make the unit take the same steps, up to `lastTick`.
  [[nodiscard]] std::string steering(std::string_view name, int lastTick) const;
};

}  // namespace pincer::test
