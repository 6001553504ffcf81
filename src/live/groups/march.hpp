#pragma once

#include "live/overlay.hpp"
#include "live/turn.hpp"

namespace pincer::live {

class March {
 public:
  explicit March(const Board&) {}
  void navigate(int, const Options&) {}
  void dismiss(Turn&, int, int) {}
  void rest(const Board&, int) {}
  void go(Turn&, const Order&, std::span<const int>) {}
  void think(Turn&) {}
  [[nodiscard]] Choices makeWay(const Turn&, int, int, int) const { return {}; }
  void move(Turn&) {}
  void review(Turn&) {}
  [[nodiscard]] bool searching() const { return false; }
  [[nodiscard]] bool busy(const Board&) const { return false; }
  void describe(const Board&, Overlay&) const {}
  [[nodiscard]] std::int64_t bytes() const { return 0; }
};

}  // namespace pincer::live
