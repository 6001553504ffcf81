#include "app/platform/foreign_words.hpp"

#include <emscripten/val.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/unicode.hpp"

namespace pincer::app::foreign {
namespace {

using emscripten::val;

/// In the area for private use, above the icons.
constexpr char32_t kFirstStandIn = 0xF000;
/// With these, the atlas stays within what any graphics card takes.
constexpr std::size_t kMostWords = 300;
constexpr int kWidestWord = 480;
/// ImGui measures a font from its top to its bottom, and CSS by its em.
constexpr float kEmOfHeight = 0.8F;
constexpr float kBaselineOfHeight = 0.8F;

struct Stock {
  std::vector<std::u32string> words;
  bool pending = false;
};

Stock& stock() {
  static Stock all;
  return all;
}

char32_t standInFor(std::u32string_view word) {
  std::vector<std::u32string>& words = stock().words;
  const auto index = static_cast<std::size_t>(std::ranges::find(words, word) - words.begin());
  if (index == words.size() && index < kMostWords) {
    words.emplace_back(word);
    stock().pending = true;
  }
  return kFirstStandIn + index;
}

/// A font knows its own size only once the atlas is built.
float heightOf(const ImFont& font) {
  return std::ranges::find(ImGui::GetIO().Fonts->ConfigData, &font, &ImFontConfig::DstFont)->SizePixels;
}

void setFont(val& pen, const ImFont& font) {
  pen.set("font",
          "500 " + std::to_string(std::lround(heightOf(font) * kEmOfHeight)) + "px Inter, sans-serif");
}

}  // namespace

std::string substituted(const ImFont& font, std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  const auto isForeign = [&](char32_t letter) {
    return letter > '~' && (letter > IM_UNICODE_CODEPOINT_MAX || letter >= kFirstStandIn ||
                            font.FindGlyphNoFallback(static_cast<ImWchar>(letter)) == nullptr);
  };
  const auto isAccent = [](char32_t letter) { return letter >= 0x300 && letter < 0x370; };
  const std::u32string letters = decodeUtf8(text);
  std::u32string shown;
  for (std::size_t at = 0, end = 0; at < letters.size(); at = end) {
    end = at + 1;
    if (!isForeign(letters[at]) && !isAccent(letters[end])) {
      shown += letters[at];
      continue;
    }
    // Several words go together, since some scripts run from right to left.
    while (isForeign(letters[end]) || (letters[end] == ' ' && isForeign(letters[end + 1]))) ++end;
    shown += standInFor(std::u32string_view(letters).substr(at, end - at));
  }
  return encodeUtf8(shown);
}

bool pending() {
  return stock().pending;
}

void forget() {
  stock().words.clear();
}

void build(ImFontAtlas& atlas, std::initializer_list<ImFont*> fonts) {
  const std::vector<std::u32string>& words = stock().words;
  stock().pending = false;
  if (words.empty()) return;
  const int tallest = static_cast<int>(heightOf(**fonts.begin()));
  val options = val::object();
  options.set("willReadFrequently", true);
  val pen = val::global("OffscreenCanvas")
                .new_(kWidestWord, tallest)
                .call<val>("getContext", std::string("2d"), options);
  std::vector<int> places;
  for (ImFont* font : fonts) {
    setFont(pen, *font);
    for (std::size_t word = 0; word < words.size(); ++word) {
      const auto measured = pen.call<val>("measureText", encodeUtf8(words[word]))["width"].as<float>();
      const int width = std::clamp(static_cast<int>(std::ceil(measured)), 1, kWidestWord);
      const int height = static_cast<int>(heightOf(*font));
      places.push_back(atlas.AddCustomRectFontGlyph(font, static_cast<ImWchar>(kFirstStandIn + word), width,
                                                    height, static_cast<float>(width)));
    }
  }
  unsigned char* coverage = nullptr;
  int stride = 0;
  atlas.GetTexDataAsAlpha8(&coverage, &stride, nullptr);
  for (const int place : places) {
    const ImFontAtlasCustomRect& box = *atlas.GetCustomRectByIndex(place);
    setFont(pen, *box.Font);
    pen.call<void>("clearRect", 0, 0, kWidestWord, tallest);
    pen.call<void>("fillText", encodeUtf8(words[box.GlyphID - kFirstStandIn]), 0,
                   std::round(kBaselineOfHeight * static_cast<float>(box.Height)), box.Width);
    const auto pixels = emscripten::convertJSArrayToNumberVector<std::uint8_t>(
        pen.call<val>("getImageData", 0, 0, box.Width, box.Height)["data"]);
    for (int at = 0; at < box.Width * box.Height; ++at) {
      coverage[(box.Y + at / box.Width) * stride + box.X + at % box.Width] = pixels[4 * at + 3];
    }
  }
}

}  // namespace pincer::app::foreign
