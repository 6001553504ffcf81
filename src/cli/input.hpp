#pragma once

#include <stdexcept>
#include <string>

namespace pincer::cli {

inline constexpr std::size_t kMostPlanBytes = std::size_t{512} << 20;

/// Input that cannot be had at all. The message names it.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Input {
  std::string name;  ///< For messages.
  std::string text;  ///< UTF-8.
  std::string link;  ///< The one that it came from, if any.
};

/// Reads a file, or standard input for "-". Throws InputError.
Input readFile(const std::string& argument, std::size_t mostBytes);

/// Reads a file, standard input or a link. A file that holds only a link is opened as that link.
Input readScenarioInput(const std::string& argument);

/// The same, but it may be a plan's JSON instead.
Input readScenarioOrPlan(const std::string& argument);

}  // namespace pincer::cli
