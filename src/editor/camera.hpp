#pragma once

#include "editor/vec.hpp"

namespace pincer::editor {

/// Maps the map to device pixels. It keeps the whole map in view until the user moves it.
class Camera {
 public:
  /// `view` is the size of the stage in pixels, and `density` the pixels in one CSS pixel.
  void frame(Vec mapSize, Vec view, float density);

  void fit();
  void pan(Vec pixels);
  /// Keeps the point under `anchor` where it is.
  void zoom(float factor, Vec anchor);

  [[nodiscard]] bool fitted() const { return fitted_; }
  [[nodiscard]] float cellPixels() const { return cellPixels_; }
  [[nodiscard]] Vec origin() const { return origin_; }
  [[nodiscard]] Vec view() const { return view_; }
  [[nodiscard]] Vec toScreen(Vec point) const { return origin_ + point * cellPixels_; }
  [[nodiscard]] Vec toMap(Vec pixel) const { return (pixel - origin_) * (1 / cellPixels_); }

 private:
  [[nodiscard]] float fittingCellPixels() const;

  Vec mapSize_{1, 1};
  Vec view_{1, 1};
  float density_ = 1;
  Vec origin_;
  float cellPixels_ = 1;
  bool fitted_ = true;
};

}  // namespace pincer::editor
