#include "scenario/text/moment_links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"
#include "scenario/validation/rule_faults.hpp"

namespace pincer::text {

int MomentLinks::name(const Name& name) {
  std::vector<std::string>& moments = draft_.scenario.moments;
  const Meaning* known = draft_.find(name.key);
  if (known != nullptr && known->kind == Meaning::Kind::Moment) return known->index;
  draft_.declare(name, Meaning::Kind::Moment, moments.size());
  moments.push_back(name.text);
  return static_cast<int>(moments.size()) - 1;
}

void MomentLinks::after(Name moment) {
  links_.push_back({Link::Kind::After, draft_.scenario.rules.size() - 1, std::move(moment)});
}

void MomentLinks::until(Name moment) {
  links_.push_back({Link::Kind::Until, draft_.scenario.rules.size() - 1, std::move(moment)});
}

void MomentLinks::then(Location where) {
  links_.push_back({Link::Kind::Then, draft_.scenario.rules.size() - 1, {"", "", where}});
}

/// Its name says who does what, as "thief at loot" does.
int MomentLinks::addMomentFor(const Rule& rule) {
  constexpr std::size_t kLongestStem = limits::kNameLetters - 10;
  const Scenario& scenario = draft_.scenario;
  if (scenario.moments.size() >= limits::kMoments) {
    draft_.giveUp({rule.line}, fmt::format("A scenario has at most {} moments.", limits::kMoments));
  }
  std::string target = rule.region ? scenario.regions[*rule.region].name : rule.groupName;
  if (target.empty()) target = rule.region ? "its goal" : scenario.units[rule.others[0]].name;
  const char* deed = rule.verb == Verb::Spot                                 ? "spots"
                     : rule.verb == Verb::Leave || rule.verb == Verb::Escape ? "away from"
                                                                             : "at";
  const std::string stem = encodeUtf8(
      decodeUtf8(fmt::format("{} {} {}", rule.subjectNames[0], deed, target)).substr(0, kLongestStem));
  for (int count = 1;; ++count) {
    // Tokens settle its spelling, so that it is the same when it is written out and read again.
    const Token token =
        tokenize(decodeUtf8(count == 1 ? fmt::format("\"{}\"", stem) : fmt::format("\"{} {}\"", stem, count)),
                 rule.line)[0];
    if (draft_.find(token.key) == nullptr) return name({token.text, token.key, token.where});
  }
}

/// Each subject of these rules meets it at a tick of its own, so each gets a rule and a moment.
void MomentLinks::waitForEachSubject(const std::vector<std::size_t>& rules) {
  std::vector<Rule>& all = draft_.scenario.rules;
  for (const std::size_t index : std::views::reverse(rules)) {
    const Rule whole = all[index];
    if (whole.anyOf || whole.subjects.size() < 2) continue;
    std::vector<Rule> parts;
    for (const int subject : whole.subjects) {
      Rule& part = parts.emplace_back(whole);
      part.subjects = {subject};
      part.subjectNames = {draft_.scenario.units[subject].name};
      if (parts.size() == 1) continue;
      part.moment = addMomentFor(part);
      for (std::size_t later = index + 1; later < all.size() && all[later].waitsFor(*whole.moment); ++later) {
        all[later].after.push_back(*part.moment);
      }
    }
    all.insert(all.erase(all.begin() + static_cast<std::ptrdiff_t>(index)), parts.begin(), parts.end());
  }
}

void MomentLinks::finish(bool allRead) {
  Scenario& scenario = draft_.scenario;
  const auto resolve = [&](const Name& moment) -> std::optional<int> {
    if (!allRead && draft_.find(moment.key) == nullptr) return std::nullopt;
    return draft_.resolve(moment, {Meaning::Kind::Moment}, "a moment (with 'as' on a rule)").index;
  };
  for (const auto& cue : draft_.doorCues) {
    draft_.attempt([&] { scenario.doors[cue.first].until = resolve(cue.second); });
  }
  std::vector<std::optional<int>> awaited(links_.size());
  for (std::size_t at = 0; at < links_.size(); ++at) {
    if (links_[at].kind != Link::Kind::Then) {
      draft_.attempt([&] { awaited[at] = resolve(links_[at].moment); });
    }
  }
  std::vector<std::size_t> unnamed;
  for (std::size_t at = 0; at < links_.size(); ++at) {
    if (links_[at].kind != Link::Kind::Then) continue;
    Rule& earlier = scenario.rules[links_[at].rule - 1];
    earlier.chained = scenario.rules[links_[at].rule].chained = true;
    if (!earlier.moment) {
      Rule first = earlier;
      if (!first.anyOf && first.subjects.size() > 1) {
        first.subjectNames = {scenario.units[first.subjects[0]].name};
      }
      if (draft_.attempt([&] { earlier.moment = addMomentFor(first); })) {
        unnamed.push_back(links_[at].rule - 1);
      }
    }
    awaited[at] = earlier.moment;
  }
  validation::MomentOrder order(scenario);
  for (std::size_t at = 0; at < links_.size(); ++at) {
    Rule& rule = scenario.rules[links_[at].rule];
    if (links_[at].kind == Link::Kind::Until) {
      rule.until = awaited[at];
    } else if (awaited[at] && !rule.waitsFor(*awaited[at])) {
      rule.after.push_back(*awaited[at]);
      draft_.attempt([&] { draft_.refuse(order.add(rule.moment, *awaited[at]), links_[at].moment.where); });
    }
  }
  draft_.attempt([&] { waitForEachSubject(unnamed); });
}

}  // namespace pincer::text
