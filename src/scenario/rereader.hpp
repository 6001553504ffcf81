#pragma once

#include <memory>
#include <string_view>

#include "scenario/reader.hpp"

namespace pincer {

/// Reads one text after another, with the same results as readScenario(). Of a text that only adds orders at
/// the end of the last one, it reads just those. That is what each input to a live run does.
class Rereader {
 public:
  Reading read(std::string_view text);
  /// Whether the text that was read last differs from the one before in nothing but added orders.
  [[nodiscard]] bool addedOnlyOrders() const { return addedOnlyOrders_; }

 private:
  struct Last;

  std::shared_ptr<Last> last_;  ///< Null after an error.
  bool addedOnlyOrders_ = false;
};

}  // namespace pincer
