#include <algorithm>

#include "base/unicode.hpp"
#include "editor/edits/names.hpp"
#include "editor/edits/rules.hpp"
#include "editor/inspector/rule_rows.hpp"
#include "scenario/parts.hpp"

namespace pincer::editor {
namespace {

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
    const std::string old = moments[*rule.moment];
    moments[*rule.moment] = known == moments.end() || known - moments.begin() == *rule.moment ? name : *known;
    for (Order& order : scenario.orders) {
      if (order.after && order.after->name == old) order.after->name = moments[*rule.moment];
    }
  } else {
    rule.moment = static_cast<int>(known - moments.begin());
    if (known == moments.end()) moments.push_back(name);
  }
}

void addTimeRow(const RuleRows& form) {
  Row row{"Time"};
  if (!form.rule.atEnd) {
    row.fields = rangeFields("Time", form.rule.time,
                             form.setting<Range>([](Rule& rule, Range range) { rule.time = range; }));
  }
  row.fields.push_back(toggleField("At the end", form.rule.atEnd,
                                   form.setting<bool>([](Rule& rule, bool on) { rule.atEnd = on; })));
  form.rows.push_back(std::move(row));
}

void addAfterRows(const RuleRows& form) {
  const std::vector<int>& after = form.rule.after;
  const std::vector<int> taken = momentsOf(form.rule);
  const auto setFirst = form.setting<std::optional<int>>([](Rule& rule, std::optional<int> moment) {
    if (!moment || rule.after.empty()) rule.after.assign(moment ? 1 : 0, 0);
    if (moment) rule.after[0] = *moment;
  });
  const Field first = momentField("Counted from", form.now, form.rule.origin(), "the start", taken, setFirst);
  if (first.choices.size() > 1) form.rows.push_back({"Counted from", {first}});
  if (after.empty()) return;

  Row row{"And from"};
  for (std::size_t at = 1; at < after.size(); ++at) {
    const std::string& name = form.now.moments[after[at]];
    const auto remove = [index = form.index, moment = after[at]](Change& change) {
      std::erase(change.scenario.rules[index].after, moment);
    };
    row.fields.push_back(buttonField("Remove " + name, name, remove, Field::Kind::Chip));
  }
  const auto add = form.setting<std::optional<int>>([](Rule& rule, std::optional<int> moment) {
    if (moment) rule.after.push_back(*moment);
  });
  const Field more = momentField("Also wait for", form.now, std::nullopt, "Add…", taken, add);
  if (more.choices.size() > 1) row.fields.push_back(more);
  if (after.size() > 1) row.fields.push_back(captionField("whichever ends last"));
  if (!row.fields.empty()) form.rows.push_back(std::move(row));
}

void addUntilRow(const RuleRows& form) {
  const auto set =
      form.setting<std::optional<int>>([](Rule& rule, std::optional<int> moment) { rule.until = moment; });
  const Field field = momentField("Until", form.now, form.rule.until, "the end", momentsOf(form.rule), set);
  if (field.choices.size() > 1) form.rows.push_back({form.rule.sometime() ? "Before" : "Until", {field}});
}

}  // namespace

void addStoryRows(const RuleRows& form) {
  addTimeRow(form);
  addAfterRows(form);
  addUntilRow(form);
  if (!form.rule.sometime()) return;
  const auto setDuration = form.setting<std::optional<Rational>>(
      [](Rule& rule, std::optional<Rational> time) { rule.duration = time.value_or(0); });
  form.rows.push_back({"Holds for", {numberField("Holds for", form.rule.duration, setDuration)}});
  if (form.rule.weight) return;
  const auto setMoment = [index = form.index](Scenario& scenario, const std::string& name) {
    nameMoment(scenario, scenario.rules[index], name);
  };
  form.rows.push_back({"Moment",
                       {textField("Moment", form.rule.moment ? form.now.moments[*form.rule.moment] : "",
                                  setMoment, "a name, to time others by it")}});
}

}  // namespace pincer::editor
