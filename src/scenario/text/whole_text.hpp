// The steps of readScenario(), for a reader that keeps its draft.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scenario/reader.hpp"
#include "scenario/text/draft.hpp"

namespace pincer::text {

Draft readWholeText(std::u32string_view text);
/// Reads on from the end of the draft's text, where a line ends or begins. Returns false, and spoils the
/// draft, unless each line is empty or a faultless order that waits for no event.
bool readAddedOrders(Draft& draft, std::u32string_view added);
Reading readingOf(std::optional<Scenario> scenario, std::vector<Diagnostic> diagnostics);

}  // namespace pincer::text
