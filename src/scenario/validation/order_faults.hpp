// Faults of a live run's orders.
#pragma once

#include "scenario/scenario.hpp"
#include "scenario/validation/fault.hpp"

namespace pincer::validation {

MaybeFault headingFault(const Scenario& scenario, const Order& order);
MaybeFault timeFault(const Scenario& scenario, const Order& order);
MaybeFault escapePointFault(const Order& order);
MaybeFault subjectsFault(const Scenario& scenario, const Order& order);
MaybeFault triggerFault(const Scenario& scenario, const Order& order);

}  // namespace pincer::validation
