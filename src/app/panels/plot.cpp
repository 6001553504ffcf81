#include "app/panels/plot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/panels/widgets.hpp"
#include "scenario/rule_sentence.hpp"

namespace pincer::app {
namespace {

/// The distances at the playhead, to the left of the plot.
void drawReadings(const View& view, const Rule& rule, const editor::Plot& plot, Vec low, Vec high,
                  const Theme& theme) {
  const Scenario& scenario = view.scene().scenario();
  const ImFont& font = *theme.smallFont;
  const std::string reference = referenceOf(scenario, rule);
  drawText(font, low, theme.muted, reference.empty() ? "Distance between them" : "Distance to " + reference,
           high.x - low.x);
  if (plot.curves.empty()) return;
  const auto sample = std::ranges::upper_bound(plot.ticks, view.playback().tick()) - plot.ticks.begin() - 1;
  std::string readings;
  for (const editor::Curve& curve : plot.curves) {
    const std::string who = plot.curves.size() == 1 ? ""
                            : curve.unit >= 0       ? scenario.units[curve.unit].name + ' '
                            : readings.empty()      ? "nearest "
                                                    : "furthest ";
    readings += fmt::format("{}{}{:.1f}", readings.empty() ? "" : ", ", who, curve.distances[sample]);
  }
  drawText(font, low + Vec{0, font.FontSize + theme.px(4)}, theme.text, "Now " + readings, high.x - low.x);
}

}  // namespace

void drawPlot(const View& view, int rule, const Axis& axis, float top, float bottom, const Theme& theme) {
  const Rule& source = view.scene().scenario().rules[rule];
  const editor::Plot& plot = view.plotOf(rule);
  const Range band = bandOf(source.conditions);
  auto most = static_cast<float>(band.max.value_or(band.min).toDouble());
  for (const editor::Curve& curve : plot.curves) most = std::max(most, std::ranges::max(curve.distances));
  most = std::max(most, 2.0F) * 1.15F;
  const auto heightOf = [&](double distance) {
    return std::lerp(bottom, top, static_cast<float>(distance) / most);
  };

  const TickRange window = editor::ticksOf(view.scene(), source);
  const float pad = theme.px(4);
  const float ceiling = band.max ? heightOf(band.max->toDouble()) : top;
  const float floor = heightOf(band.min.toDouble());
  fillBox({axis.left, ceiling}, {axis.right, floor}, faded(theme.accent, 0.07F));
  fillBox({axis.at(window.first) - pad, ceiling - theme.px(1)},
          {axis.at(window.last) + pad, floor + theme.px(1)}, faded(theme.accent, 0.18F), theme.px(2));
  fillBox({axis.left, bottom}, {axis.right, bottom + theme.px(1)}, theme.border);

  const ImFont& font = *theme.smallFont;
  const auto mark = [&](const Rational& distance, float y) {
    const std::string text = distance.toString();
    drawText(font, {axis.left - textSize(font, text).x - theme.px(8), y - font.FontSize / 2}, theme.muted,
             text);
  };
  mark(band.min, floor);
  if (band.max && band.max != band.min) mark(*band.max, std::min(ceiling, floor - font.FontSize * 0.8F));
  if (axis.left > theme.px(200)) {
    drawReadings(view, source, plot, {theme.px(40), top}, {axis.left - theme.px(36), bottom}, theme);
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const editor::Curve& curve : plot.curves) {
    for (std::size_t sample = 0; sample < plot.ticks.size(); ++sample) {
      list.PathLineToMergeDuplicate({axis.at(plot.ticks[sample]), heightOf(curve.distances[sample])});
    }
    list.PathStroke(curve.unit >= 0 ? theme.unit(curve.unit) : theme.text, ImDrawFlags_None, theme.px(2));
  }
}

}  // namespace pincer::app
