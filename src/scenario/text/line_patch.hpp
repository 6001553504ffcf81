// Changes what one line says, and keeps how it is laid out.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pincer::text {

/// `line` says the same as the tidy statement `before`. Swaps only the words in which `after` differs, if
/// it can find them.
std::optional<std::string> withWordsSwapped(std::string_view line, std::string_view before,
                                            std::string_view after);

/// Keeps the line's indent, bullet or number, and its comment. An empty statement leaves only the comment.
std::string withStatement(std::string_view line, std::string_view before, std::string_view after);

/// Keeps the row's indent, its comment, and any spaces between its cells.
std::string withRow(std::string_view line, std::string_view letters);

}  // namespace pincer::text
