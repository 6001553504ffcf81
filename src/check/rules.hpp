#pragma once

#include "check/checker.hpp"
#include "check/ground.hpp"

namespace pincer::check {

/// The plan's shape must be right; its steps need not be.
RuleVerdict judgeRule(const Scenario& scenario, const Plan& plan, const Rule& rule, Mode mode = Mode::Plan);

}  // namespace pincer::check
