// When each unit should set off and arrive, if nothing gets in its way.
#pragma once

#include <map>
#include <vector>

#include "planner/motion/escorts.hpp"
#include "planner/motion/pace.hpp"

namespace pincer::motion {

struct Tempo {
  /// Units wait for their cues, and use the time that they have. Otherwise they go at once and at full speed.
  bool natural = true;
  bool movesMoments = false;  ///< A moment is put off until its units can be there.
  /// A unit that would be held up, and come later than it did, rather gives up.
  bool impatient = false;
  int slack = 0;  ///< Ticks by which such a moment is put off further, in case they are held up.
  int delay = 0;  ///< Ticks before anybody sets off.
};

/// Whether a unit of the plan sets off before the moment that it should wait for.
bool jumpsACue(Draft& draft, const Itinerary& itinerary);
/// Whether one has somewhere to go after it has wandered, for which it should not leave too soon.
bool wandersAndLeaves(Draft& draft, const Itinerary& itinerary);
/// Whether one does either, or comes to a stop early, or escorts another, or has steps that no stop calls
/// for.
bool isOffPace(Draft& draft, const Itinerary& itinerary);

/// The legs of each unit. Each event is put at the first tick of its window by which its units can be there,
/// having waited for their cues. If that is too late, they wait less. It sets the draft's moments.
std::map<int, std::vector<Leg>> scheduleOf(Draft& draft, const Itinerary& itinerary,
                                           const std::map<int, Escort>& escorts, Tempo tempo);

}  // namespace pincer::motion
