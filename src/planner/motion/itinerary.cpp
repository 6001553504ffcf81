#include "planner/motion/itinerary.hpp"

#include <set>

namespace pincer::motion {
namespace {

std::vector<Event> eventsOf(Draft& draft, std::span<const int> units, bool allMoments) {
  Rulebook& rulebook = draft.rulebook();
  std::map<int, std::vector<int>> moments;
  std::set<std::pair<int, int>> goals;
  const auto ruleAt = [&](int rule) -> const Rule& { return draft.scenario().rules[rule]; };
  for (const int rule : allMoments ? rulebook.rules() : std::span<const int>()) {
    if (ruleAt(rule).moment) moments[*ruleAt(rule).moment].push_back(rule);
  }
  std::vector<Event> events;
  for (const int unit : units) {
    for (const int index : rulebook.rulesOf(unit)) {
      const Rule& rule = ruleAt(index);
      const TickRange window = rulebook.windowOf(index);
      if (rule.moment) {
        if (std::ranges::count(moments[*rule.moment], index) == 0) moments[*rule.moment].push_back(index);
      } else if (rule.sometime()) {
        for (const int subject : rulebook.subjectsWith(index, unit)) goals.emplace(index, subject);
      } else if (window.first <= window.last && (window.first > 0 || rule.verb == Verb::Wander) &&
                 !rule.refersTo(unit)) {
        events.push_back({{index}, rulebook.linksWith(index, unit), window.first, {}, {{unit, 0}}});
      }
    }
  }
  for (const auto& [rule, subject] : goals) {
    Links links = rulebook.linksOf(rule, subject);
    const int tick = rulebook.firstStretch(links, rulebook.windowOf(rule), rulebook.stretchOf(rule)).value();
    events.push_back({{rule}, std::move(links), tick});
  }
  for (const auto& [moment, rules] : moments) {
    Event& event = events.emplace_back(Event{rules, {}, draft.plan().moments[moment], moment});
    for (const int rule : rules) {
      for (const int subject : rulebook.subjectsOf(rule)) {
        const Links links = rulebook.linksOf(rule, subject);
        event.links.insert(event.links.end(), links.begin(), links.end());
      }
    }
  }
  return events;
}

void putInOrder(const Scenario& scenario, std::vector<Event>& events) {
  std::ranges::stable_sort(events, {}, &Event::tick);
  std::set<int> pending;
  for (const Event& event : events) {
    if (event.moment) pending.insert(*event.moment);
  }
  const auto ready = [&](const Event& event) {
    return std::ranges::none_of(event.rules, [&](int rule) {
      return std::ranges::any_of(scenario.rules[rule].after,
                                 [&](int moment) { return pending.contains(moment); });
    });
  };
  for (auto next = events.begin(); next != events.end(); ++next) {
    const auto due = std::find_if(next, events.end(), ready);
    if (due != events.end()) std::rotate(next, due, due + 1);
    if (next->moment) pending.erase(*next->moment);
  }
}

/// Whether the window's opening asks more of the unit than to stay at its last stop.
bool callsForAMove(Draft& draft, const Event& opening, int unit, const Course& course) {
  const Cell stop = course.route[course.stops.empty() ? 0 : course.stops.back().index];
  const auto cellOf = [&](int party) {
    return party == unit || party == kNobody ? stop : draft.plan().paths[party][opening.tick];
  };
  const Rulebook& rulebook = draft.rulebook();
  return std::ranges::any_of(opening.links, [&](const Link& link) {
    return !rulebook.holds(link, cellOf(link.subject), link.other == kNobody ? Cell{} : cellOf(link.other),
                           rulebook.headingFor(link, opening.tick), opening.tick);
  });
}

}  // namespace

Itinerary::Itinerary(Draft& draft, std::span<const int> units, bool allMoments)
    : events(eventsOf(draft, units, allMoments)) {
  for (const int unit : units) courses[unit].route = routeOf(draft.walk(unit));
  putInOrder(draft.scenario(), events);
  for (Event& event : events) {
    std::set<int> parties;
    if (event.parties.empty()) {
      for (const Link& link : event.links) parties.insert({link.subject, link.other});
    } else if (const int unit = event.parties[0].first;
               draft.scenario().rules[event.rules[0]].verb == Verb::Wander ||
               callsForAMove(draft, event, unit, courses[unit])) {
      parties.insert(unit);
    }
    event.parties.clear();
    for (const int unit : parties) {
      const auto course = courses.find(unit);
      if (course == courses.end()) continue;
      const int index = indexAt(draft.walk(unit), draft.clockOf(unit).beatsBy(event.tick));
      Stop stop{index, event.tick, tickOf(draft.walk(unit)[index], draft.clockOf(unit)), event.rules};
      std::erase_if(stop.rules,
                    [&](int rule) { return std::ranges::count(draft.rulebook().rulesOf(unit), rule) == 0; });
      event.parties.emplace_back(unit, static_cast<int>(course->second.stops.size()));
      course->second.stops.push_back(std::move(stop));
    }
    draft.budget().spend(300 + 20 * std::ssize(event.links));
  }
}

}  // namespace pincer::motion
