// ImGui draws letter by letter, from our one font. Words in other scripts need other fonts, and many need
// their letters joined or turned around. So the browser draws each such word, and ImGui gets it as a single
// letter.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

namespace pincer::app::foreign {

/// The text as ImGui should be given it. A word that is new shows from the next frame on.
std::string substituted(const ImFont& font, std::string_view text);

/// Whether the atlas lacks some word.
bool pending();
/// For another scene. The atlas has room for only so many.
void forget();

/// Builds the atlas, with each word in each of these fonts, of which the first is the largest.
void build(ImFontAtlas& atlas, std::initializer_list<ImFont*> fonts);

}  // namespace pincer::app::foreign
