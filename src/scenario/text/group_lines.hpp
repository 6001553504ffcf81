#pragma once

#include <vector>

#include "scenario/text/draft.hpp"

namespace pincer::text {

/// Reads the lines that begin with `group`. One may list a group that a later line declares.
class GroupLines {
 public:
  explicit GroupLines(Draft& draft) : draft_(draft) {}

  /// Takes the group's name. The cursor must last until finish().
  void declare(Cursor& cursor);
  /// Reads the members of all.
  void finish();

 private:
  struct Line {
    Cursor* cursor = nullptr;
    std::vector<std::pair<const Meaning*, Location>> members;
    std::size_t added = 0;  ///< So many of the members are in the group.
    bool begun = false;
  };

  void fill(int group);

  Draft& draft_;
  std::vector<Line> lines_;  ///< By group.
};

}  // namespace pincer::text
