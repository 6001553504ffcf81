#include "app/app.hpp"

#include <algorithm>
#include <utility>

#include "app/panels/stage.hpp"
#include "app/panels/timeline.hpp"
#include "app/render/scene_shapes.hpp"
#include "scenario/reader.hpp"
#include "scenario/writer.hpp"
#include "service/json.hpp"

namespace pincer::app {
namespace {

/// Long enough for ImGui to work off queued input and to open a tooltip.
constexpr float kSecondsAwake = 0.8F;

}  // namespace

App::App(const Theme& theme, std::string fontFile) : theme_(theme), fonts_(std::move(fontFile)) {}

void App::show(const std::string& text, const std::string& answer) {
  Reading reading = readScenario(text);
  if (!reading.scenario) return;
  std::optional<Plan> plan =
      answer.empty() ? std::nullopt : std::optional(readPlanJson(*reading.scenario, answer));
  const editor::Scene& scene = view_.scene.emplace(std::move(*reading.scenario), std::move(plan));
  const Scenario& scenario = scene.scenario();
  if (scenario.rules.size() != view_.ruleTexts.size()) view_.selectedRule = view_.hoveredRule = std::nullopt;
  view_.ruleTexts.clear();
  for (const Rule& rule : scenario.rules) view_.ruleTexts.push_back(writeRule(scenario, rule));
  view_.playback.load(scene.plan() ? scene.plan()->lastTick : 0, scenario.rate);
  map_.load(scenario.map);
  fonts_.need(text);
  setStale(false);
}

void App::clear() {
  view_.scene.reset();
  view_.playback.load(0, 1);
  setStale(false);
}

void App::setStale(bool stale) {
  view_.stale = stale;
  secondsSinceChange_ = 0;
}

void App::resize(int width, int height, float density) {
  window_.resize(std::max(width, 1), std::max(height, 1));
  theme_.density = density;
  theme_.applyToImGui();
  secondsSinceChange_ = 0;
}

bool App::frame(float seconds) {
  // A hidden tab gets no frames, and some browsers round the clock until two frames coincide.
  seconds = std::clamp(seconds, 1e-4F, 0.25F);
  secondsSinceChange_ = Window::pollInput() ? 0 : secondsSinceChange_ + seconds;
  if (secondsSinceChange_ > kSecondsAwake && !view_.playback.animating() && !ImGui::IsAnyItemActive()) {
    return false;
  }
  view_.playback.advance(seconds);
  fonts_.update(theme_);
  Window::beginFrame(seconds);

  const Vec canvas = window_.size();
  const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(theme_.backdrop);
  glViewport(0, 0, static_cast<GLsizei>(canvas.x), static_cast<GLsizei>(canvas.y));
  glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (view_.scene) {
    const editor::Scene& scene = *view_.scene;
    const Map& map = scene.scenario().map;
    const Vec stage{canvas.x, std::max(1.0F, canvas.y - timelineHeight(scene, canvas, theme_))};
    view_.camera.frame(editor::cornerOf({map.width, map.height}), stage, theme_.density);
    showTimeline(scene, view_, canvas, theme_);
    showStage(scene, view_, theme_);
    drawMap(scene);
  }
  Window::endFrame();
  return true;
}

void App::drawMap(const editor::Scene& scene) {
  const Vec canvas = window_.size();
  const editor::Camera& camera = view_.camera;
  map_.draw(camera, canvas, theme_);
  addSceneShapes(scene, view_, theme_, shapes_);
  // A rule's zone may reach far beyond the map, where no unit can be.
  const Map& map = scene.scenario().map;
  const Vec size = editor::cornerOf({map.width, map.height}) * camera.cellPixels();
  const float overhang = std::max(0.0F, unitRadius(camera, theme_) - camera.cellPixels() / 2) + theme_.px(1);
  const Vec low = camera.origin() - Vec{overhang, overhang};
  glEnable(GL_SCISSOR_TEST);
  glScissor(static_cast<GLint>(low.x), static_cast<GLint>(canvas.y - low.y - size.y - 2 * overhang),
            static_cast<GLsizei>(size.x + 2 * overhang), static_cast<GLsizei>(size.y + 2 * overhang));
  shapes_.flush(canvas);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace pincer::app
