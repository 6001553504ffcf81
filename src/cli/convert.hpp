#pragma once

#include <string>

#include "cli/commands.hpp"
#include "formats/layer_choice.hpp"
#include "formats/scene_svg.hpp"

namespace pincer::cli {

struct ConvertArguments {
  std::string input;
  std::string output = "-";
  std::string format;  ///< If empty, the output's extension decides.
  LayerChoice layers;
  SvgOptions picture;
};

/// Throws InputError and OutputError.
ExitCode runConvert(const ConvertArguments& arguments, Console console);

}  // namespace pincer::cli
