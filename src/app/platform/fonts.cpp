#include "app/platform/fonts.hpp"

#include <utility>

#include "app/platform/foreign_words.hpp"
#include "base/unicode.hpp"

namespace pincer::app {

Fonts::Fonts(std::string fontFile, std::string iconFile)
    : file_(std::move(fontFile)), iconFile_(std::move(iconFile)) {
  for (char32_t letter = ' '; letter <= '~'; ++letter) letters_.insert(letter);
  need("×…·□°∞•“”−’–");
}

void Fonts::need(std::string_view text) {
  for (const char32_t letter : decodeUtf8(text)) {
    if (letter > '~' && letter <= IM_UNICODE_CODEPOINT_MAX && letters_.insert(letter).second) builtFor_ = 0;
  }
}

bool Fonts::update(Theme& theme) {
  if (std::exchange(builtFor_, theme.density) == theme.density && !foreign::pending()) return false;
  ImFontGlyphRangesBuilder builder;
  for (const char32_t letter : letters_) builder.AddChar(static_cast<ImWchar>(letter));
  ranges_.clear();
  builder.BuildRanges(&ranges_);
  builder.Clear();
  for (const auto& [name, letter] : theme.icons) builder.AddChar(static_cast<ImWchar>(letter));
  iconRanges_.clear();
  builder.BuildRanges(&iconRanges_);

  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 3;
  config.RasterizerMultiply = 1.15F;
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  const auto add = [&](float height) {
    ImFont* font = atlas.AddFontFromMemoryTTF(file_.data(), static_cast<int>(file_.size()), theme.px(height),
                                              &config, ranges_.Data);
    font->FallbackChar = u'□';
    return font;
  };
  theme.bodyFont = add(16);
  theme.smallFont = add(14);
  config.OversampleH = 1;
  config.RasterizerMultiply = 1;
  theme.iconFont = atlas.AddFontFromMemoryTTF(iconFile_.data(), static_cast<int>(iconFile_.size()),
                                              theme.px(18), &config, iconRanges_.Data);
  foreign::build(atlas, {theme.bodyFont, theme.smallFont});
  return true;
}

}  // namespace pincer::app
