#include "editor/camera.hpp"

#include <algorithm>
#include <cmath>

namespace pincer::editor {
namespace {

constexpr float kMargin = 24;
constexpr float kLargestFittedCell = 88;
constexpr float kLargestCell = 240;
constexpr float kAlwaysInView = 48;

}  // namespace

void Camera::frame(Vec mapSize, Vec corner, Vec view, float density) {
  corner_ = corner;
  if (mapSize == mapSize_ && view == view_ && density == density_) return;
  const Vec centre = toMap(middle());
  fitted_ |= mapSize != mapSize_;
  cellPixels_ *= density / density_;
  mapSize_ = mapSize;
  view_ = view;
  density_ = density;
  if (fitted_) return fit();
  origin_ = view_ * 0.5F - centre * cellPixels_;
}

float Camera::fittingCellPixels() const {
  const auto along = [&](float view, float cells) {
    return std::max(view - 2 * kMargin * density_, view / 2) / cells;
  };
  const float pixels =
      std::min({along(view_.x, mapSize_.x), along(view_.y, mapSize_.y), kLargestFittedCell * density_});
  // Whole pixels make every grid line equally crisp.
  return pixels >= 8 ? std::floor(pixels) : pixels;
}

void Camera::fit() {
  fitted_ = true;
  cellPixels_ = fittingCellPixels();
  const Vec corner = (view_ - mapSize_ * cellPixels_) * 0.5F;
  origin_ = {std::round(corner.x), std::round(corner.y)};
}

void Camera::pan(Vec pixels) {
  fitted_ = false;
  const auto kept = [&](float origin, float cells, float view) {
    const float size = cells * cellPixels_;
    const float visible = std::min({kAlwaysInView * density_, size, view});
    return std::clamp(origin, visible - size, view - visible);
  };
  origin_ = {kept(origin_.x + pixels.x, mapSize_.x, view_.x),
             kept(origin_.y + pixels.y, mapSize_.y, view_.y)};
}

void Camera::zoom(float factor, Vec anchor) {
  const Vec point = toMap(anchor);
  cellPixels_ = std::clamp(cellPixels_ * factor, fittingCellPixels() / 2, kLargestCell * density_);
  pan(anchor - toScreen(point));
}

}  // namespace pincer::editor
