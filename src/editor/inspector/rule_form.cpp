#include <algorithm>

#include "base/unicode.hpp"
#include "editor/edits/names.hpp"
#include "editor/edits/rules.hpp"
#include "editor/inspector/fields.hpp"
#include "editor/inspector/forms.hpp"
#include "scenario/limits.hpp"
#include "scenario/rule_sentence.hpp"
#include "service/sentences.hpp"

namespace pincer::editor {
namespace {

using Kind = Item::Kind;
using Names = std::vector<std::string>;

/// Renames the moment if this rule alone names it, so that the rules after it follow.
void nameMoment(Scenario& scenario, Rule& rule, const std::string& typed) {
  const bool alone = rule.moment && std::ranges::count(scenario.rules, rule.moment, &Rule::moment) == 1;
  if (trimmed(decodeUtf8(typed)).empty()) {
    requireNobodyWaits(scenario, rule);
    return rule.moment.reset();
  }
  const std::string name = tidyName(typed);
  std::vector<std::string>& moments = scenario.moments;
  const auto known = std::ranges::find(moments, folded(name), folded);
  if (alone) {
    moments[*rule.moment] = known == moments.end() || known - moments.begin() == *rule.moment ? name : *known;
  } else {
    rule.moment = static_cast<int>(known - moments.begin());
    if (known == moments.end()) moments.push_back(name);
  }
}

class RuleRows {
 public:
  RuleRows(const Scenario& scenario, int index, Form& form)
      : now_(scenario), rule_(scenario.rules[index]), index_(index), rows_(form.rows) {}

  void addAll() {
    addSubjects();
    addVerb();
    for (const Condition& condition : rule_.conditions) addCondition(condition);
    addTime();
    addStory();
    addWeight();
  }

 private:
  /// Makes a setter of the scenario from one of the rule.
  template <typename Value, typename Set>
  [[nodiscard]] Setter<Value> setting(Set set) const {
    return [index = index_, set](Scenario& scenario, Value value) { set(scenario.rules[index], value); };
  }

  [[nodiscard]] Names namesOf(std::initializer_list<Kind> kinds, const Names& except) const {
    Names names;
    for (const Item item : itemsOf(now_)) {
      if (std::ranges::count(kinds, item.kind) == 0) continue;
      if (std::string name = nameOf(now_, item); std::ranges::count(except, name) == 0) {
        names.push_back(std::move(name));
      }
    }
    return names;
  }

  void addSubjects() {
    Row row{"Who"};
    for (const std::string& name : rule_.subjectNames) {
      const auto remove = [=, index = index_,
                           last = rule_.pairwise() && rule_.subjects.size() <= 2](Change& change) {
        if (last) throw EditError("This rule takes two units. Add another before you remove this one.");
        Names& names = change.scenario.rules[index].subjectNames;
        std::erase(names, name);
        if (names.empty()) throw EditError("A rule needs a unit. Add another before you remove this one.");
      };
      row.fields.push_back(buttonField("Remove " + name, name, remove, Field::Kind::Chip));
    }
    Names taken = rule_.subjectNames;
    taken.push_back(referenceOf(now_, rule_));
    if (Names others = namesOf({Kind::Unit, Kind::Group}, taken); !others.empty()) {
      row.fields.push_back(choiceField("Add a subject", "Add…", std::move(others),
                                       setting<const std::string&>([](Rule& rule, const std::string& name) {
                                         rule.subjectNames.push_back(name);
                                       })));
    }
    rows_.push_back(std::move(row));
  }

  void addVerb() {
    Names words;
    for (const Aim& aim : kAims) words.emplace_back(aim.word);
    Row row{"Should",
            {choiceField("Verb", std::string(aimOf(rule_).word), words,
                         [index = index_](Scenario& scenario, const std::string& word) {
                           setAim(scenario, scenario.rules[index],
                                  *std::ranges::find(kAims, word, &Aim::word));
                         })}};
    if (!rule_.pairwise()) {
      row.fields.push_back(choiceField("Reference", referenceOf(now_, rule_),
                                       namesOf({Kind::Region, Kind::Door, Kind::Unit}, rule_.subjectNames),
                                       [index = index_](Scenario& scenario, const std::string& name) {
                                         setReference(scenario, scenario.rules[index],
                                                      itemNamed(scenario, name).value());
                                       }));
    }
    rows_.push_back(std::move(row));
  }

  void addCondition(const Condition& condition) {
    match(
        condition, [&](const Distance& distance) { addDistance(distance.range); },
        [&](const Direction& direction) { addDirection(direction.arc); },
        [](const Containment&) { /* The verb says it all. */ }, [](const Side&) {},
        [](const WalkingDistance&) {}, [](const Seeing&) {}, [](const Seen&) {}, [](const Unseen&) {});
  }

  void addDistance(const Range& distance) {
    rows_.push_back(
        {"Distance", rangeFields("Distance", distance, setting<Range>([](Rule& rule, Range range) {
                                   rule.conditions.set(Distance{range});
                                 }))});
  }

  void addDirection(Arc arc) {
    rows_.push_back(
        {"Bearing",
         {wholeField("Bearing from", arc.from, 0, 360, setting<int>([](Rule& rule, int from) {
                       rule.conditions.edit<Direction>().arc.from = from;
                     })),
          captionField("to"), wholeField("Bearing to", arc.to, 0, 360, setting<int>([](Rule& rule, int to) {
                                           rule.conditions.edit<Direction>().arc.to = to;
                                         })),
          captionField("0 is north")}});
  }

  void addTime() {
    Row row{"Time"};
    if (!rule_.atEnd) {
      row.fields =
          rangeFields("Time", rule_.time, setting<Range>([](Rule& rule, Range range) { rule.time = range; }));
    }
    row.fields.push_back(
        toggleField("At the end", rule_.atEnd, setting<bool>([](Rule& rule, bool on) { rule.atEnd = on; })));
    rows_.push_back(std::move(row));
  }

  void addStory() {
    Names moments{"the start"};
    for (int moment = 0; moment < std::ssize(now_.moments); ++moment) {
      if (rule_.moment != moment) moments.push_back(now_.moments[moment]);
    }
    if (moments.size() > 1) {
      rows_.push_back(
          {"Counted from",
           {choiceField("Counted from", rule_.origin() ? now_.moments[*rule_.origin()] : moments[0], moments,
                        [index = index_](Scenario& scenario, const std::string& name) {
                          const auto moment = std::ranges::find(scenario.moments, name);
                          std::vector<int>& after = scenario.rules[index].after;
                          after.clear();
                          if (moment != scenario.moments.end()) {
                            after = {static_cast<int>(moment - scenario.moments.begin())};
                          }
                        })}});
    }
    if (!rule_.sometime()) return;
    const auto setDuration = setting<std::optional<Rational>>(
        [](Rule& rule, std::optional<Rational> time) { rule.duration = time.value_or(0); });
    rows_.push_back({"Holds for", {numberField("Holds for", rule_.duration, setDuration)}});
    if (rule_.weight) return;
    const auto setMoment = [index = index_](Scenario& scenario, const std::string& name) {
      nameMoment(scenario, scenario.rules[index], name);
    };
    rows_.push_back({"Moment",
                     {textField("Moment", rule_.moment ? now_.moments[*rule_.moment] : "", setMoment,
                                "a name, to time others by it")}});
  }

  void addWeight() {
    if (rule_.moment) return;
    Row row{"Need",
            {toggleField("Only if possible", rule_.weight.has_value(), setting<bool>([](Rule& rule, bool on) {
                           rule.weight = on ? std::optional(1) : std::nullopt;
                         }))}};
    rows_.push_back(std::move(row));
    if (!rule_.weight) return;
    rows_.push_back({"Weight",
                     {wholeField("Weight", *rule_.weight, 1, limits::kNumber,
                                 setting<int>([](Rule& rule, int weight) { rule.weight = weight; }))}});
  }

  const Scenario& now_;
  const Rule& rule_;
  int index_;
  std::vector<Row>& rows_;
};

}  // namespace

Form ruleForm(const Workspace& workspace, int index) {
  const Scenario& scenario = workspace.scenario();
  Form form{"Rule", sentenceOf(scenario, scenario.rules[index])};
  if (const RuleVerdict* verdict = workspace.scene().verdict(index)) {
    form.kind += ", " + outcomeOf(scenario, *verdict);
    if (!workspace.scene().planned()) form.kind += " in the closest plan";
    if (!verdict->held) form.note = verdict->reason + '.';
  }
  RuleRows(scenario, index, form).addAll();
  addActions(form, workspace);
  return form;
}

}  // namespace pincer::editor
