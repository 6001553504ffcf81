// The functions in this folder say what is wrong with one piece of a scenario, and know nothing of text. The
// reader asks them as it goes and adds the column; validate() asks them all.
#pragma once

#include <optional>
#include <string>

#include "scenario/diagnostic.hpp"

namespace pincer::validation {

struct Fault {
  std::string cause;
  std::string fix;
  Severity severity = Severity::Error;
};

using MaybeFault = std::optional<Fault>;

}  // namespace pincer::validation
