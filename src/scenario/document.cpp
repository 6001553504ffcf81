#include "scenario/document.hpp"

#include <algorithm>
#include <vector>

#include "base/unicode.hpp"
#include "scenario/patch.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"

namespace pincer {
namespace {

std::vector<std::string> sortedStatements(Scenario scenario) {
  // A moment is spelled as its first rule has it, so removing that rule may change its case.
  for (std::string& moment : scenario.moments) moment = folded(moment);
  std::vector<std::string> texts;
  for (Statement& statement : statementsOf(scenario)) texts.push_back(std::move(statement.text));
  std::ranges::sort(texts);
  return texts;
}

}  // namespace

Document documentOf(std::string_view text, Scenario scenario) {
  Document document{{}, std::make_shared<const Scenario>(std::move(scenario))};
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!text.substr(at).starts_with("\r\n")) document.text += text[at] == '\r' ? '\n' : text[at];
  }
  return document;
}

Document Document::saying(const Scenario& wanted) const {
  // The first touch leaves a line with `then` as it is, whatever has changed.
  const bool chained = std::ranges::any_of(scenario->rules, &Rule::chained);
  Reading reading;
  for (const Touch touch : {Touch::Words, Touch::Statements}) {
    std::string patched = patchText(text, *scenario, wanted, touch);
    if (patched == text && (!chained || sortedStatements(*scenario) == sortedStatements(wanted))) {
      return *this;
    }
    reading = readScenario(patched);
    if (reading.scenario && reading.scenario->map == wanted.map &&
        sortedStatements(*reading.scenario) == sortedStatements(wanted)) {
      return {std::move(patched), std::make_shared<const Scenario>(std::move(*reading.scenario))};
    }
  }
  const auto error = std::ranges::find(reading.diagnostics, Severity::Error, &Diagnostic::severity);
  throw EditError(error == reading.diagnostics.end()
                      ? "The text would read that as something else. Try other words."
                      : error->cause);
}

}  // namespace pincer
