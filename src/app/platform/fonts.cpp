#include "app/platform/fonts.hpp"

#include <imgui_impl_opengl3.h>

#include <utility>

#include "base/unicode.hpp"

namespace pincer::app {

Fonts::Fonts(std::string fontFile) : file_(std::move(fontFile)) {
  for (char32_t letter = ' '; letter <= '~'; ++letter) letters_.insert(letter);
  need("×…·□");
}

void Fonts::need(std::string_view text) {
  for (const char32_t letter : decodeUtf8(text)) {
    if (letter >= ' ' && letter <= IM_UNICODE_CODEPOINT_MAX && letters_.insert(letter).second) builtFor_ = 0;
  }
}

void Fonts::update(Theme& theme) {
  if (std::exchange(builtFor_, theme.density) == theme.density) return;
  ImFontGlyphRangesBuilder builder;
  for (const char32_t letter : letters_) builder.AddChar(static_cast<ImWchar>(letter));
  ranges_.clear();
  builder.BuildRanges(&ranges_);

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
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

}  // namespace pincer::app
