#include "scenario/text/map_block.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "scenario/validation/declaration_faults.hpp"
#include "scenario/writer.hpp"

namespace pincer::text {
namespace {

using Text = std::u32string_view;

constexpr std::size_t kLettersToTellALine = 200;

struct Row {
  std::vector<std::uint8_t> ground;
  Location where;
};

bool isGround(char32_t letter) {
  return letter < 0x80 && kGroundLetters.find(static_cast<char>(letter)) != std::string_view::npos;
}

Text contentOf(Text line) {
  return trimmed(line.substr(0, line.find(U"//")));
}

/// Spaces between all cells are layout. Anywhere else they may be meant as floor, so they are refused.
bool evenlySpaced(Text row) {
  for (std::size_t index = 1; index < row.size(); ++index) {
    if (isSpace(row[index]) == isSpace(row[index - 1])) return false;
  }
  return true;
}

Row readRow(Text line, int number) {
  const Text content = contentOf(line);
  const int column = static_cast<int>(content.data() - line.data()) + 1;
  Row row{{}, {number, column, static_cast<int>(content.size())}};
  const std::size_t stride = evenlySpaced(content) ? 2 : 1;
  for (std::size_t index = 0; index < content.size(); index += stride) {
    const char32_t letter = content[index];
    if (!isGround(letter)) {
      const std::string shown = isSpace(letter) ? "A space" : fmt::format("'{}'", encodeUtf8({&letter, 1}));
      throw LineError({number, column + static_cast<int>(index), 1}, shown + " is not a kind of ground.",
                      "Write . for floor, # for a wall, ~ for water, % for brush, or a digit from 2 to 9 for "
                      "slow ground.");
    }
    row.ground.push_back(static_cast<std::uint8_t>(kGroundLetters.find(static_cast<char>(letter))));
  }
  return row;
}

/// The width that most rows have, so that the odd one out gets the blame.
std::size_t usualWidth(const std::vector<Row>& rows) {
  std::map<std::size_t, int> votes;
  for (const Row& row : rows) ++votes[row.ground.size()];
  const auto support = [&](const Row& row) { return votes[row.ground.size()]; };
  return std::ranges::max_element(rows, {}, support)->ground.size();
}

bool assemble(Draft& draft, const std::vector<Row>& rows, Location keyword) {
  const std::size_t width = usualWidth(rows);
  if (!draft.attempt([&] { draft.refuse(validation::mapSizeFault(width, rows.size()), keyword); })) {
    return false;
  }
  Map map{static_cast<int>(width), static_cast<int>(rows.size()), {}};
  bool even = true;
  for (const Row& row : rows) {
    map.ground.insert(map.ground.end(), row.ground.begin(), row.ground.end());
    const std::size_t length = row.ground.size();
    if (length == width) continue;
    even = false;
    draft.report(Severity::Error, row.where,
                 fmt::format("This row has {} cells, but the map is {} wide.", length, width),
                 length < width ? fmt::format("Add {} to make the rows equally long.", width - length)
                                : fmt::format("Remove {} to make the rows equally long.", length - width));
  }
  if (even) draft.scenario.map = std::move(map);
  return even;
}

}  // namespace

bool looksLikeRow(std::u32string_view line) {
  const Text content = contentOf(line);
  const auto fitting = std::ranges::count_if(content, [](char32_t c) { return isGround(c) || isSpace(c); });
  return !content.empty() && fitting * 4 >= std::ssize(content) * 3;
}

std::size_t readMapBlock(Draft& draft, std::span<const std::u32string_view> lines, Location keyword) {
  std::vector<Row> rows;
  bool sound = true;
  bool closed = false;
  auto index = static_cast<std::size_t>(keyword.line);
  for (; index < lines.size() && !closed && !draft.full(); ++index) {
    const Text content = contentOf(lines[index]);
    if (content.empty()) continue;
    if (!looksLikeRow(content)) {
      const std::vector<Token> tokens = tokenize(content.substr(0, kLettersToTellALine), 0);
      closed = tokens[0].is("end") && tokens.size() == 2;
      if (closed) continue;
      if (tokens[0].kind == Token::Kind::Word && std::ranges::any_of(content, isSpace)) break;
    }
    sound &= draft.attempt([&] { rows.push_back(readRow(lines[index], static_cast<int>(index) + 1)); });
  }
  if (!closed) {
    draft.report(Severity::Error, keyword, "The map has no 'end'.",
                 "Put a line that says end after its last row.");
  } else if (rows.empty() && sound) {
    draft.report(Severity::Error, keyword, "The map has no rows.",
                 "Draw it with . for floor and # for walls.");
  }
  for (const Row& row : rows) draft.scenario.lines.rows.push_back(row.where.line);
  draft.scenario.lines.mapEnd = static_cast<int>(index);
  draft.mapSound = !rows.empty() && assemble(draft, rows, keyword) && sound;
  return index;
}

}  // namespace pincer::text
