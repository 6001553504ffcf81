#include "formats/csv.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace pincer {

std::string csvField(const std::string& text) {
  // A spreadsheet runs a cell that begins like a formula, in quotes or not.
  const bool formula = decodeUtf8(text).find_first_of(U"=+-@＝＋－＠\t\r") == 0;
  // Some languages' spreadsheets split at semicolons.
  if (!formula && text.find_first_of(",;\"\r\n") == std::string::npos) return text;
  std::string field = formula ? "\"'" : "\"";
  for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
  return field + '"';
}

std::string csvFile(std::string rows) {
  if (std::ranges::any_of(rows, [](unsigned char byte) { return byte >= 0x80; })) {
    rows.insert(0, "\xEF\xBB\xBF");
  }
  return rows;
}

}  // namespace pincer
