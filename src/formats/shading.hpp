#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grid/map.hpp"

namespace pincer {

/// One layer of an overlay on a picture's map.
struct Shading {
  enum class Kind : std::uint8_t { Watched, Usable, Undecided };

  Kind kind = Kind::Watched;
  std::string meaning;  ///< For the key.
  std::vector<Span> cells;
  double share = 1;  ///< Of the time that they are watched.
};

}  // namespace pincer
