#include "scenario/link.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "base/base64.hpp"
#include "base/compression.hpp"
#include "base/unicode.hpp"
#include "scenario/limits.hpp"

namespace pincer {
namespace {

constexpr const char* kCut = "This link is cut short. Ask for it again, and copy it to its very end.";
constexpr const char* kDamaged =
    "This link is damaged: some of its letters are changed or missing. Ask for it again.";

std::string unescaped(std::string_view link) {
  std::string plain;
  for (std::size_t at = 0; at < link.size(); ++at) {
    auto letter = static_cast<unsigned char>(link[at]);
    if (letter == '%' && at + 2 < link.size()) {
      const std::string_view hex = link.substr(at + 1, 2);
      unsigned char escaped = 0;
      if (std::from_chars(hex.data(), hex.data() + hex.size(), escaped, 16).ptr == hex.data() + hex.size()) {
        letter = escaped;
        at += 2;
      }
    }
    if (std::isspace(letter) == 0) plain += static_cast<char>(letter);
  }
  return plain;
}

/// The value of a one-letter key in the fragment. It is empty if the link ends at the key.
std::optional<std::string> payloadOf(std::string_view link, char key) {
  const std::string plain = unescaped(link);
  const std::size_t hash = plain.find('#');
  const std::string pairs = hash == std::string::npos ? "" : '&' + plain.substr(hash + 1);
  const std::size_t at = pairs.find(std::string{'&', key, '='});
  if (at != std::string::npos) return pairs.substr(at + 3, pairs.find('&', at + 3) - at - 3);
  return pairs.ends_with(std::string{'&', key}) ? std::optional("") : std::nullopt;
}

std::string packed(std::string_view text, Repeats repeats = Repeats::Any) {
  // The page packs each edit of a large map while it plays, and no chat takes such a link anyway.
  constexpr std::size_t kLongestAtBest = 100'000;
  constexpr int kQuickLevel = 5;
  constexpr int kBestLevel = 9;
  return toBase64(deflated(text, text.size() > kLongestAtBest ? kQuickLevel : kBestLevel, repeats),
                  Base64::Url);
}

std::string unpacked(const std::string& payload) {
  // Whatever follows a stream whose checksum holds is the punctuation of the message around the link.
  const auto isDigit = [](char letter) { return isBase64Digit(letter, Base64::Url); };
  const auto end = std::ranges::find_if_not(payload, isDigit);
  const std::string bytes = fromBase64({payload.begin(), end}, Base64::Url);
  Inflater inflater(bytes, Inflater::Header::Zlib);
  std::string text;
  while (inflater.state() == Inflater::State::More) {
    text += inflater.next();
    if (inflater.state() == Inflater::State::Damaged) throw LinkError(kDamaged);
    if (text.size() > limits::kTextBytes) {
      throw LinkError(
          fmt::format("This link unpacks to more than {} MB, which is too large.", limits::kTextBytes >> 20));
    }
  }
  if (inflater.state() == Inflater::State::Done) return text;
  throw LinkError(std::any_of(end, payload.end(), isDigit) ? kDamaged : kCut);
}

}  // namespace

std::string encodeLink(std::string_view text, std::string_view planSteps) {
  // A crowd's steps are mostly runs of one digit. Looking only for those packed a million of them as tightly,
  // in a thirtieth of the time.
  constexpr std::size_t kManySteps = 100'000;
  const Repeats repeats = planSteps.size() > kManySteps ? Repeats::Runs : Repeats::Any;
  return "#s=" + packed(text) + (planSteps.empty() ? "" : "&p=" + packed(planSteps, repeats));
}

std::optional<std::string> decodeLinkPart(std::string_view link, char key) {
  const std::optional<std::string> payload = payloadOf(link, key);
  return payload ? std::optional(unpacked(*payload)) : std::nullopt;
}

std::string decodeLink(std::string_view link) {
  const std::optional<std::string> payload = payloadOf(link, 's');
  if (!payload) throw LinkError("This link holds no scenario: its #s= part is missing or damaged.");
  const std::string text = unpacked(*payload);
  if (decodeUtf8(text).find(kNotText) != std::u32string::npos) {
    throw LinkError("This link does not hold UTF-8 text. Make it again with Share or with pincer link.");
  }
  return toUtf8(text);
}

bool looksLikeLink(std::string_view text) {
  const std::string plain = unescaped(text);
  return plain.starts_with('#') || plain.starts_with("http://") || plain.starts_with("https://") ||
         plain.find("#s=") != std::string::npos;
}

}  // namespace pincer
