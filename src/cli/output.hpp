#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace pincer::cli {

/// The message names the file.
struct OutputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Replaces the file in one step, so a failure leaves it as it was. Throws OutputError.
void writeFile(const std::string& name, std::string_view bytes);

}  // namespace pincer::cli
