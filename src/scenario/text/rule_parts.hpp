// What follows a rule's reference: its conditions, its window and its place in a story.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenario/text/draft.hpp"
#include "scenario/text/moment_links.hpp"

namespace pincer::text {

struct RuleParts {
  std::map<std::string, Location> given;  ///< By keyword. A short form counts as what it stands for.
  std::vector<Name> after;
  std::optional<Name> until;
};

/// Whether it is a word that begins a part.
bool isPart(const Token& token);
/// Or a misspelt one.
bool resemblesPart(const Token& token);

/// Reads up to the end of the line, or to `then`.
RuleParts readParts(Draft& draft, MomentLinks& moments, Cursor& cursor, Rule& rule);

}  // namespace pincer::text
