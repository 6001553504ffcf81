#pragma once

#include <set>
#include <string>
#include <string_view>

#include "app/theme.hpp"

namespace pincer::app {

/// Keeps ImGui's font atlas at the screen's density, and stocked with the letters that scenes use.
class Fonts {
 public:
  Fonts(std::string fontFile, std::string iconFile);

  void need(std::string_view text);
  /// After the graphics were lost.
  void forget() { builtFor_ = 0; }
  /// Between frames: rebuilds the atlas if it is out of date, and puts the fonts in the theme. Returns
  /// whether it did.
  bool update(Theme& theme);

 private:
  std::string file_;
  std::string iconFile_;
  std::set<char32_t> letters_;
  ImVector<ImWchar> ranges_;
  ImVector<ImWchar> iconRanges_;
  float builtFor_ = 0;  ///< The density, or 0 when letters are missing.
};

}  // namespace pincer::app
