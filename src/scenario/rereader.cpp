#include "scenario/rereader.hpp"

#include <string>
#include <utility>

#include "base/unicode.hpp"
#include "scenario/limits.hpp"
#include "scenario/text/whole_text.hpp"

namespace pincer {
namespace {

bool addsLines(std::string_view before, std::string_view after) {
  if (!after.starts_with(before) || before.ends_with('\r')) return false;
  return after.size() == before.size() || before.ends_with('\n') || after[before.size()] == '\n';
}

}  // namespace

struct Rereader::Last {
  std::string text;
  text::Draft draft;
};

Reading Rereader::read(std::string_view text) {
  std::shared_ptr<Last> last = std::exchange(last_, nullptr);
  addedOnlyOrders_ = false;
  if (limits::excessOf(text)) return readScenario(text);
  const bool goesOn = last && last.use_count() == 1 && addsLines(last->text, text);
  addedOnlyOrders_ = goesOn && text::readAddedOrders(last->draft, decodeUtf8(text.substr(last->text.size())));
  if (!addedOnlyOrders_) last = std::make_shared<Last>(Last{{}, text::readWholeText(decodeUtf8(text))});
  last->text = text;
  Reading reading = text::readingOf(last->draft.failed() ? std::nullopt : std::optional(last->draft.scenario),
                                    last->draft.diagnostics);
  if (reading.scenario) last_ = std::move(last);
  return reading;
}

}  // namespace pincer
