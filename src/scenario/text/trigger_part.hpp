#pragma once

#include "scenario/text/draft.hpp"

namespace pincer::text {

/// Reads what follows the `after` of an order with this deed, once every name has been declared.
Trigger readTrigger(const Draft& draft, Cursor& cursor, Deed deed);

}  // namespace pincer::text
