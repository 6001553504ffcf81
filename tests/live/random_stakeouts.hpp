#pragma once

#include <string>

#include "base/random.hpp"

namespace pincer::test {

/// Writes small seeded scenes with the words of sight, patrols and cues, and orders that disturb them. The
/// units a and b are planned, g and h scripted, and the doors are d and e.
class RandomStakeouts {
 public:
  static constexpr int kLastTime = 12;

  explicit RandomStakeouts(int seed) : random_(seed) {}

  std::string scene(int rules);
  /// With so many more orders, of which `percent` wait for an event.
  std::string withOrders(std::string text, int orders, int percent);

 private:
  bool chance(int percent) { return random_.below(100) < percent; }
  std::string oneOf(std::initializer_list<const char*> words);
  std::string cell();
  std::string map();
  std::string eyes();
  std::string scripted(const char* name);
  std::string rule();
  std::string order(int percent);

  Random random_;
};

}  // namespace pincer::test
