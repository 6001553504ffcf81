// Why a scenario has no plan, and what would give it one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/planner.hpp"
#include "scenario/document.hpp"

namespace pincer {

struct Patch {
  std::string caption;
  std::vector<Span> cells;
};

/// Two sets of cells that would have to meet: usually where a unit can be, and where it has to be.
struct Picture {
  int tick = 0;
  Patch have;
  Patch need;
};

struct Reason {
  std::string kind;  ///< One of those in docs/explaining.md.
  std::string text;
  std::optional<Picture> picture;
};

struct Fix {
  std::string kind;
  std::string summary;
  Document document;
  Plan plan;  ///< It has passed the checker for that document.
};

struct Explanation {
  std::vector<int> conflict;  ///< Required rules that cannot hold together.
  bool minimal = false;       ///< It is proved that without any one of them, the others can.
  Reason reason;
  std::vector<Fix> fixes;       ///< The gentlest first.
  std::optional<Plan> closest;  ///< Its moves are legal, but it breaks required rules.
  bool finished = false;        ///< Otherwise the budget ended, and there may be more fixes.
  double firstFixMs = 0;
  double explainMs = 0;
};

/// For a scenario that is proved infeasible. The options give the budget.
Explanation explain(const Document& document, const PlanOptions& options = {});

}  // namespace pincer
