#include "app/render/rule_shapes.hpp"

#include <algorithm>

namespace pincer::app {
namespace {

constexpr std::size_t kMostFaintRules = 12;
constexpr std::size_t kMostTethers = 12;

/// Around a larger area a distance is no ring.
bool isRing(const Scenario& scenario, const Rule& rule) {
  return !rule.subjects.empty() && editor::outlineOf(rule) &&
         (!rule.region || scenario.regions[*rule.region].bounds.single());
}

void addRing(const MapPen& pen, const Rule& rule, Paint paint) {
  const Map& map = pen.view.scene().scenario().map;
  const auto pixels = [&](const Rational& distance) {
    return static_cast<float>(std::min<double>(distance.toDouble(), map.width + map.height)) * pen.cell();
  };
  const auto [band, arc] = *editor::outlineOf(rule);
  const float outer = pixels(band.max.value_or(map.width + map.height));
  pen.shapes.sector(pen.at(editor::centreOfRule(pen.view.scene(), pen.view.playback(), rule)),
                    pixels(band.min) - paint.outline, std::max(outer + paint.outline, pen.cell() / 2), arc,
                    paint);
}

void addShownRule(const MapPen& pen, int index) {
  const Scenario& scenario = pen.view.scene().scenario();
  const Rule& rule = scenario.rules[index];
  const Theme& theme = pen.theme;
  if (isRing(scenario, rule)) {
    addRing(pen, rule, {faded(theme.accent, 0.13F), faded(theme.accent, 0.75F), theme.px(1.5F)});
  } else if (rule.region) {
    pen.cells(pen.view.zoneOf(index), faded(theme.accent, 0.13F), mixed(theme.floor, theme.accent, 0.75F));
  }
  if (rule.subjects.empty() || rule.subjects.size() > kMostTethers || !isRing(scenario, rule)) return;
  const Vec centre = pen.at(editor::centreOfRule(pen.view.scene(), pen.view.playback(), rule));
  for (const int subject : rule.subjects) {
    pen.shapes.line(centre, pen.unitAt(subject), theme.px(1) / 2, {faded(theme.accent, 0.6F)});
  }
}

void addTrouble(const MapPen& pen) {
  const editor::Trouble& trouble = pen.view.editor.workspace.trouble();
  const Scenario& scenario = pen.view.scene().scenario();
  const Theme& theme = pen.theme;
  pen.cells(trouble.have, faded(theme.accent, 0.2F), mixed(theme.floor, theme.accent, 0.7F));
  pen.cells(trouble.need, faded(theme.good, 0.1F), mixed(theme.floor, theme.good, 0.8F),
            faded(theme.good, 0.3F));
  for (std::size_t index = 0; index < std::min(trouble.conflict.size(), kMostFaintRules); ++index) {
    const Rule& rule = scenario.rules[trouble.conflict[index]];
    if (isRing(scenario, rule)) addRing(pen, rule, {0, faded(theme.bad, 0.7F), theme.px(1.5F)});
    if (rule.region && !isRing(scenario, rule)) pen.cells(scenario.regions[*rule.region].spans, 0, theme.bad);
  }
}

bool appliesNow(const View& view, int index) {
  const Rule& rule = view.scene().scenario().rules[index];
  const RuleVerdict* verdict = view.scene().verdict(index);
  TickRange ticks = editor::ticksOf(view.scene(), rule);
  const int rate = view.scene().scenario().rate;
  // A some-tick rule shows from a little before it is met.
  if (rule.sometime() && verdict != nullptr && verdict->tick) {
    ticks = {*verdict->tick - rate,
             *verdict->tick + static_cast<int>(rule.duration.ceilTimes(rate)) + rate / 2};
  }
  return view.playback().tick() >= std::min(ticks.first, ticks.last - rate) &&
         view.playback().tick() <= ticks.last;
}

}  // namespace

void addRuleShapes(const MapPen& pen) {
  const Scenario& scenario = pen.view.scene().scenario();
  if (const auto shown = pen.view.shownRule()) return addShownRule(pen, *shown);
  if (!pen.view.editor.workspace.trouble().conflict.empty()) return addTrouble(pen);
  if (scenario.rules.size() > kMostFaintRules || !pen.view.editor.workspace.selection().empty()) return;
  for (int index = 0; index < std::ssize(scenario.rules); ++index) {
    const Rule& rule = scenario.rules[index];
    const Range band = bandOf(rule.conditions);
    if (!isRing(scenario, rule) || band.max.value_or(band.min) <= 1 || !appliesNow(pen.view, index)) continue;
    const ImU32 colour = pen.theme.unit(rule.subjects[0]);
    addRing(pen, rule, {faded(colour, band.max ? 0.05F : 0), faded(colour, 0.4F), pen.theme.px(1)});
  }
}

void addWhereabouts(const MapPen& pen) {
  const editor::Workspace& workspace = pen.view.editor.workspace;
  const std::optional<int> unit = workspace.only(editor::Item::Kind::Unit);
  const std::vector<Span>* spans =
      unit && workspace.whereabouts ? workspace.whereabouts->at(workspace.playback.tick()) : nullptr;
  if (spans == nullptr || !workspace.trouble().have.empty()) return;
  const ImU32 colour = pen.theme.unit(*unit);
  pen.cells(*spans, faded(colour, 0.18F), mixed(pen.theme.floor, colour, 0.45F));
}

}  // namespace pincer::app
