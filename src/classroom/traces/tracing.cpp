#include "classroom/traces/tracing.hpp"

namespace pincer::classroom {

Trace traceOf(const Scenario& scenario, const Watched& watched, int errand) {
  if (scenario.units.empty()) throw TraceError("Place a unit, and tell it where to go.");
  if (watched.method == "paper") return tracePaper(scenario, watched);
  if (watched.method == "sets") return tracePropagation(scenario, watched);
  const std::vector<Errand> errands = errandsOf(scenario);
  if (errands.empty()) throw TraceError("This search needs a goal. Add a place, or a rule to reach one.");
  const Errand& chosen = errands[errand >= 0 && errand < std::ssize(errands) ? errand : 0];
  return watched.method == "rtaa" ? traceRtaa(scenario, chosen, watched)
                                  : traceGridSearch(scenario, chosen, watched);
}

}  // namespace pincer::classroom
