#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pincer::classroom {

struct HandIn {
  int line = 0;
  std::string label;  ///< Whatever stands on the line beside the link.
  std::string link;   ///< Empty if the line has none.
};

/// Finds the links in a list, a spreadsheet's CSV or pasted mail. Blank lines and comments are left out.
std::vector<HandIn> handInsOf(std::string_view list);

}  // namespace pincer::classroom
