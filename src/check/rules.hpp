#pragma once

#include "check/checker.hpp"

namespace pincer::check {

/// The plan's shape must be right; its steps need not be.
RuleVerdict judgeRule(const Scenario& scenario, const Plan& plan, const Rule& rule);

/// Whether the bearing of an offset lies in the arc. The zero offset has every bearing.
bool withinArc(Arc arc, double east, double south);

}  // namespace pincer::check
