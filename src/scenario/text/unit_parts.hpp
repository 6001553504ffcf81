#pragma once

#include "scenario/text/draft.hpp"
#include "scenario/validation/declaration_faults.hpp"

namespace pincer::text {

/// Reads what follows a unit's start: its speed, its eyes and its route. Returns where the speed stands.
Location readUnitParts(Draft& draft, Cursor& cursor, const validation::TakenCells& doors, Unit& unit);

}  // namespace pincer::text
