#include "app/panels/legends.hpp"

#include <algorithm>
#include <string>

#include "app/panels/widgets.hpp"
#include "scenario/writer.hpp"

namespace pincer::app {
namespace {

constexpr float kCardHeight = 30;

struct Card {
  enum class Swatch : std::uint8_t { None, Heat, Ways };

  std::string before;
  Swatch swatch = Swatch::None;
  std::string after;
  std::string announced;  ///< In place of its words.
};

Card exposureCard(const View& view) {
  const editor::Exposure* exposure = view.exposure();
  if (exposure == nullptr) return {"Finding what is watched…"};
  if (exposure->watchers == 0) return {"Nobody keeps watch. Add a guard."};
  return {"Watched   never", Card::Swatch::Heat, "always"};
}

Card waysCard(const View& view) {
  const editor::Ways* ways = view.ways();
  if (ways == nullptr) return {"Finding the cells that plans use…"};
  if (ways->sure.empty() && ways->undecided.empty()) {
    return {view.scene().planned() ? "No unit is planned."
                                   : "Without a plan, no cell is known to be usable."};
  }
  std::string words = "Used by some plan";
  if (ways->upToTick) {
    words += " of length " + writeTime(view.scene().scenario(), *ways->upToTick) + " or less";
  }
  return {"", Card::Swatch::Ways, ways->undecided.empty() ? words : words + "; hatched: undecided"};
}

float widthOf(Card::Swatch swatch, const Theme& theme) {
  return swatch == Card::Swatch::None ? 0 : theme.px(swatch == Card::Swatch::Heat ? 78 : 12);
}

void drawOverlaySwatch(Card::Swatch swatch, Vec low, Vec high, const Theme& theme) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (swatch == Card::Swatch::Ways) {
    fillBox(low, high, mixed(theme.floor, theme.good, 0.25F));
    list.AddRect(toImGui(low), toImGui(high), theme.good, 0, 0, theme.px(1));
  }
  if (swatch != Card::Swatch::Heat) return;
  const float third = (high.x - low.x) / 3;
  for (ImU32 from = theme.floor; const ImU32 to : theme.heat) {
    list.AddRectFilledMultiColor(toImGui(low), {low.x + third, high.y}, from, to, to, from);
    from = to;
    low.x += third;
  }
}

std::vector<Card> cardsOf(const View& view) {
  std::vector<Card> cards;
  if (view.live()) return cards;
  if (view.congestion) {
    const std::string most = std::to_string(view.congestion->hotTicks) + "+ ticks";
    cards.push_back({"Time spent in a cell   0", Card::Swatch::Heat, most, "heat up to " + most});
  }
  if (view.judgeable() && view.editor.heat == editor::Heat::Exposure) cards.push_back(exposureCard(view));
  if (view.judgeable() && view.editor.showsWays) cards.push_back(waysCard(view));
  return cards;
}

}  // namespace

float roomForOverlayLegends(const View& view, const Theme& theme) {
  // A preview hides the cards, and should not move the map.
  const bool on = view.editor.heat != editor::Heat::None || view.editor.showsWays;
  return on && !view.live() ? theme.px(kCardHeight + 6) : 0;
}

float drawOverlayLegends(View& view, Vec corner, float right, const Theme& theme, Labeller& labeller) {
  const std::vector<Card> cards = cardsOf(view);
  const ImFont& font = *theme.smallFont;
  const Vec edge{theme.px(1), theme.px(1)};
  const float height = theme.px(kCardHeight);
  const float gap = theme.px(6);
  float end = 0;
  for (Vec low = corner; const Card& card : cards) {
    const float swatchAt = theme.px(10) + (card.before.empty() ? 0 : textSize(font, card.before).x + gap);
    const float afterAt = swatchAt + widthOf(card.swatch, theme) + (card.after.empty() ? -gap : gap);
    const Vec size{afterAt + textSize(font, card.after).x + theme.px(10), height};
    if (end > 0 && low.x + size.x > right) low = {corner.x, low.y + height + gap};
    fillBox(low, low + size, theme.border, theme.px(7));
    fillBox(low + edge, low + size - edge, theme.panel, theme.px(6));
    labeller.keepClear(low, low + size);
    const float top = (height - font.FontSize) / 2;
    drawText(font, low + Vec{theme.px(10), top}, theme.muted, card.before);
    drawOverlaySwatch(card.swatch, low + Vec{swatchAt, height / 2 - theme.px(5)},
                      low + Vec{swatchAt + widthOf(card.swatch, theme), height / 2 + theme.px(5)}, theme);
    drawText(font, low + Vec{afterAt, top}, theme.muted, card.after);
    announce(view, theme,
             {"",
              !card.announced.empty() ? card.announced
              : card.before.empty()   ? card.after
                                      : card.before,
              low, low + size});
    end = std::max(end, low.x + size.x);
    low.x += size.x + gap;
  }
  return end;
}

}  // namespace pincer::app
