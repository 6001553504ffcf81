// A plan as its units run it, and the tests of whether it still works.
#pragma once

#include <optional>
#include <vector>

#include "live/staging/outlook.hpp"
#include "live/staging/reasons.hpp"

namespace pincer::live::staging {

struct Script {
  std::vector<Trajectory> trajectories;
  Aims aims;
  int lastTick = 0;
  int remnants = 0;  ///< How many parts of lost rules it keeps all the same.
};

/// The first thing that keeps a planned unit from walking its trajectory from this tick on.
std::optional<Cause> hindranceTo(const Board& board, const Script& script, const Outlook& outlook);

/// Puts off by so many ticks all that was to happen from tick `from` on. Nobody steps before that.
void delay(Script& script, int from, int ticks);

/// As they are expected at that tick.
Poses posesAt(const Board& board, const Ledger& ledger, const Script& script, const Outlook& outlook,
              int tick);

/// How a script would turn out.
struct Rehearsal {
  std::vector<bool> held;  ///< By rule.
  int lastTick = 0;        ///< How long the run must last for that.
};

Rehearsal rehearse(const Board& board, Ledger ledger, const Script& script, const Outlook& outlook);

}  // namespace pincer::live::staging
