#pragma once

#include <string>

namespace pincer {

/// Text that stays text in a spreadsheet.
std::string csvField(const std::string& text);

/// Excel needs a byte-order mark to read UTF-8, but it trips some scripts, so it comes only when needed.
std::string csvFile(std::string rows);

}  // namespace pincer
