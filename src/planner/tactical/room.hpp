#pragma once

#include <cstdint>

#include "base/budget.hpp"

namespace pincer::tactical {

/// Stops a search whose sets would need more words than this (512 MB).
inline void requireRoom(std::int64_t words) {
  if (words > std::int64_t{64} << 20) throw Stopped(Stopped::Cause::Size);
}

}  // namespace pincer::tactical
