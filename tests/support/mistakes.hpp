#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "scenario/reader.hpp"

namespace pincer::test {

/// `lines` has a ^ where the error must point.
struct Mistake {
  std::string lines;
  const char* cause;
  const char* fix;
};

inline void expectOneError(const std::string& before, const Mistake& mistake) {
  std::string text = before + mistake.lines;
  const std::size_t mark = text.find('^');
  const auto line = std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(mark), '\n') + 1;
  const std::size_t column = mark - text.rfind('\n', mark);
  text.erase(mark, 1);
  SCOPED_TRACE(mistake.lines);
  const Reading reading = readScenario(text);
  EXPECT_FALSE(reading.scenario);
  ASSERT_EQ(reading.diagnostics.size(), 1);
  const Diagnostic& error = reading.diagnostics[0];
  EXPECT_EQ(error.where.line, line);
  EXPECT_EQ(error.where.column, column);
  EXPECT_THAT(error.cause, testing::HasSubstr(mistake.cause));
  EXPECT_THAT(error.fix, testing::HasSubstr(mistake.fix));
}

}  // namespace pincer::test
