#include <gtest/gtest.h>

#include "base/base64.hpp"
#include "base/compression.hpp"

namespace pincer {
namespace {

TEST(Base64, HasTwoAlphabetsAndNoPadding) {
  EXPECT_EQ(toBase64("\xFB\xFF", Base64::Standard), "+/8");
  EXPECT_EQ(toBase64("\xFB\xFF", Base64::Url), "-_8");
  EXPECT_EQ(fromBase64("+/8", Base64::Standard), "\xFB\xFF");
  EXPECT_EQ(fromBase64("-_8", Base64::Url), "\xFB\xFF");
  EXPECT_EQ(toBase64("", Base64::Url), "");
}

TEST(Base64, ReadsTheWholeBytesOfDigitsThatAreCutAnywhere) {
  const std::string digits = "cGluY2Vy";
  for (std::size_t length = 0; length <= digits.size(); ++length) {
    EXPECT_EQ(fromBase64(digits.substr(0, length), Base64::Url), std::string("pincer", length * 6 / 8));
  }
}

TEST(Base64, ReadsExactlyTheLettersThatItCallsDigits) {
  for (const Base64 alphabet : {Base64::Standard, Base64::Url}) {
    int digits = 0;
    for (int code = 0; code < 256; ++code) {
      const std::string group(4, static_cast<char>(code));
      if (isBase64Digit(group[0], alphabet)) {
        EXPECT_EQ(toBase64(fromBase64(group, alphabet), alphabet), group);
        ++digits;
      } else {
        EXPECT_THROW(fromBase64(group, alphabet), std::invalid_argument) << code;
      }
    }
    EXPECT_EQ(digits, 64);
  }
}

std::pair<Inflater::State, std::string> inflateAll(const std::string& bytes) {
  Inflater inflater(bytes, Inflater::Header::Zlib);
  std::string text;
  while (inflater.state() == Inflater::State::More) text += inflater.next();
  return {inflater.state(), text};
}

TEST(Inflater, TellsAWholeStreamFromACutOrDamagedOne) {
  for (const std::size_t size : {std::size_t{0}, Inflater::kPieceBytes, 2 * Inflater::kPieceBytes + 1}) {
    const std::string text(size, '.');
    std::string bytes = deflated(text, 9, Repeats::Any);
    EXPECT_EQ(inflateAll(bytes + "more"), std::pair(Inflater::State::Done, text));
    for (std::size_t length = 0; length < bytes.size(); ++length) {
      EXPECT_EQ(inflateAll(bytes.substr(0, length)).first, Inflater::State::CutShort) << length;
    }
    ++bytes.back();
    EXPECT_EQ(inflateAll(bytes).first, Inflater::State::Damaged);
  }
}

}  // namespace
}  // namespace pincer
