#include <array>
#include <utility>

#include "editor/edits/rules.hpp"
#include "editor/inspector/rule_rows.hpp"

namespace pincer::editor {
namespace {

template <typename Value, typename Edit>
Setter<Value> conditioning(const RuleRows& form, Edit edit) {
  return form.setting<Value>([=](Rule& rule, Value value) {
    editConditions(rule, [&](Conditions& conditions) { edit(conditions, value); });
  });
}

template <typename Kind>
void setWord(Conditions& conditions, bool on) {
  on ? conditions.set(Kind{}) : conditions.remove<Kind>();
}

/// Of a Direction or a Side.
template <typename Kind>
std::vector<Field> arcFields(const RuleRows& form, const std::string& label, Arc arc) {
  const auto end = [&](const char* word, int Arc::* member) {
    return wholeField(label + word, arc.*member, 0, 360, form.setting<int>([=](Rule& rule, int degrees) {
      rule.conditions.edit<Kind>().arc.*member = degrees;
    }));
  };
  return {end(" from", &Arc::from), captionField("to"), end(" to", &Arc::to)};
}

void addDistanceRow(const RuleRows& form, const Range& distance) {
  form.rows.push_back(
      {"Distance", rangeFields("Distance", distance, form.setting<Range>([](Rule& rule, Range range) {
         rule.conditions.set(Distance{range});
       }))});
}

void addDirectionRow(const RuleRows& form, Arc arc) {
  // A choice of places has no middle.
  if (form.rule.region && !form.now.regions[*form.rule.region].choices.empty()) return;
  form.rows.push_back({"Bearing", arcFields<Direction>(form, "Bearing", arc)});
  form.rows.back().fields.push_back(captionField("0 is north"));
}

void addSideRows(const RuleRows& form, std::optional<Arc> side) {
  using Named = std::pair<std::string_view, std::optional<Arc>>;
  static constexpr std::array kSides{Named{"any", std::nullopt}, Named{"ahead of it", Arc{315, 45}},
                                     Named{"to its right", Arc{45, 135}}, Named{"behind it", Arc{135, 225}},
                                     Named{"to its left", Arc{225, 315}}};
  std::vector<std::string> words;
  std::string picked = "as below";
  for (const auto& [word, arc] : kSides) {
    words.emplace_back(word);
    if (arc == side) picked = word;
  }
  const auto set = [](Rule& rule, const std::string& word) {
    for (const auto& [name, arc] : kSides) {
      if (name == word) arc ? rule.conditions.set(Side{*arc}) : rule.conditions.remove<Side>();
    }
  };
  form.rows.push_back({"Side", {choiceField("Side", picked, words, form.setting<const std::string&>(set))}});
  if (!side) return;
  form.rows.push_back({" ", arcFields<Side>(form, "Side", *side)});
  form.rows.back().fields.push_back(captionField("0 is ahead"));
}

void addWalkRow(const RuleRows& form, const Range& steps) {
  const auto set = [](Conditions& conditions, Range range) {
    range == Range{} ? conditions.remove<WalkingDistance>() : conditions.set(WalkingDistance{range});
  };
  form.rows.push_back({"On foot", rangeFields("Steps", steps, conditioning<Range>(form, set))});
  form.rows.back().fields.push_back(captionField("steps"));
}

void addSightRow(const RuleRows& form, bool seeing, bool seen, bool unseen) {
  const bool pairs = form.rule.pairwise();
  const std::vector<std::string> words =
      pairs ? std::vector<std::string>{"either way", "they see each other", "out of each other's sight"}
            : std::vector<std::string>{"seen or not", "seen by it", "unseen by it"};
  const auto set = [=](Conditions& conditions, const std::string& word) {
    if (pairs) conditions.remove<Seeing>();
    setWord<Seen>(conditions, word == words[1]);
    setWord<Unseen>(conditions, word == words[2]);
  };
  Row row{"Sight"};
  if (form.rule.verb != Verb::Hide) {
    row.fields.push_back(choiceField("Sight",
                                     words[unseen                      ? 2
                                           : seen || (pairs && seeing) ? 1
                                                                       : 0],
                                     words, conditioning<const std::string&>(form, set)));
  }
  if (!pairs && impliedBy(form.rule.verb) != Condition(Seeing{})) {
    row.fields.push_back(toggleField("Seeing it", seeing, conditioning<bool>(form, setWord<Seeing>)));
  }
  form.rows.push_back(std::move(row));
}

}  // namespace

void addConditionRows(const RuleRows& form) {
  std::optional<Arc> side;
  Range steps;
  bool seeing = false;
  bool seen = false;
  bool unseen = false;
  for (const Condition& condition : form.rule.conditions) {
    match(
        condition, [&](const Distance& distance) { addDistanceRow(form, distance.range); },
        [&](const Direction& direction) { addDirectionRow(form, direction.arc); },
        [](const Containment&) { /* The verb says it all. */ }, [&](const Side& given) { side = given.arc; },
        [&](const WalkingDistance& walk) { steps = walk.range; }, [&](const Seeing&) { seeing = true; },
        [&](const Seen&) { seen = true; }, [&](const Unseen&) { unseen = true; });
  }
  if (form.rule.terrain()) return;
  addWalkRow(form, steps);
  if (!form.rule.others.empty()) addSideRows(form, side);
  addSightRow(form, seeing, seen, unseen);
}

}  // namespace pincer::editor
