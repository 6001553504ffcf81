#pragma once

#include <optional>

#include "scenario/text/draft.hpp"

namespace pincer::text {

std::optional<Deed> deedOf(const Token& token);

/// Whether the token begins a line such as `close gate at 3`.
bool changesMap(const Token& token);

/// Reads `SUBJECTS: DEED ...` or a change to the map, once everything but moments has been declared. One
/// with `after` needs those too.
void readOrder(Draft& draft, Cursor& cursor);

}  // namespace pincer::text
