#pragma once

#include <string>

namespace pincer::test {

/// Runs a shell command in which `pincer` is the built program and $EXAMPLE a solvable scenario.
/// Expects its exit code and returns what it printed.
std::string shell(const std::string& command, int code);

}  // namespace pincer::test
