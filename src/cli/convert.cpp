#include "cli/convert.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "cli/output.hpp"
#include "cli/readable.hpp"
#include "formats/file_kind.hpp"
#include "formats/import.hpp"
#include "formats/plan_csv.hpp"
#include "service/json.hpp"
#include "service/sentences.hpp"

namespace pincer::cli {
namespace {

enum class Format : std::uint8_t { Pincer, Json, Csv, Svg };

Format formatFor(const ConvertArguments& arguments) {
  const std::string name =
      arguments.format.empty() ? extensionOf(arguments.output) : folded(arguments.format);
  if (name == "svg") return Format::Svg;
  if (name == "png") {
    throw InputError("PNG pictures are saved from the app. The command line draws SVG: use --to svg.");
  }
  if (arguments.picture.tick || arguments.picture.thumbnail) {
    throw InputError("--tick and --thumbnail are for pictures. Add --to svg.");
  }
  if (name == "json") return Format::Json;
  if (name == "csv") return Format::Csv;
  if (name.empty() || name == "pincer" || name == "txt") return Format::Pincer;
  throw InputError(
      fmt::format("Pincer does not write '{}'. Choose pincer, json, csv or svg with --to.", name));
}

/// Says which layer is taken if the user has not, since that is a guess.
void announceLayer(const Input& input, const LayerChoice& choice, Console console) {
  const std::vector<LayerSummary> layers = listLayers(input.text, input.name);
  const auto suggested = std::ranges::find_if(layers, &LayerSummary::suggested);
  if (layers.size() < 2 || suggested == layers.end()) return;
  console.errors << fmt::format("pincer: Taking the layer '{}' as the {}. --layer chooses others.\n",
                                suggested->name, choice.invert ? "floor" : "walls");
}

Input imported(const ConvertArguments& arguments, Console console) {
  Input input = readScenarioInput(arguments.input);
  const FileKind kind = input.link.empty() ? kindOf(input.name, input.text) : FileKind::Scenario;
  const bool layered = kind == FileKind::TiledJson || kind == FileKind::TiledXml;
  if (!layered && (arguments.layers.invert || !arguments.layers.names.empty())) {
    throw InputError(fmt::format("--layer and --invert are for Tiled maps, and {} is not one.", input.name));
  }
  if (kind == FileKind::Scenario) return input;
  try {
    if (layered && arguments.layers.names.empty()) announceLayer(input, arguments.layers, console);
    input.text = importFile(arguments.input == "-" ? "" : input.name, input.text, arguments.layers);
    return input;
  } catch (const LayerChoiceError& error) {
    throw InputError(fmt::format("{}: {} Name each with --layer.", input.name, error.what()));
  } catch (const ImportError& error) {
    throw InputError(fmt::format("{}: {}", input.name, error.what()));
  }
}

void deliver(const std::string& text, const ConvertArguments& arguments, Console console) {
  if (arguments.output != "-") return writeFile(arguments.output, text);
  console.out << (console.terminal ? printableLines(text) : text);
}

}  // namespace

ExitCode runConvert(const ConvertArguments& arguments, Console console) {
  const Format format = formatFor(arguments);
  const Input input = imported(arguments, console);
  const Reading reading = readAloud(input, {}, console);
  if (!reading.scenario) return kBadInput;
  if (format == Format::Pincer) {
    deliver(input.text, arguments, console);
    return kYes;
  }

  const Scenario& scenario = *reading.scenario;
  const Answer answer = answerFor(input, scenario, {}, console);
  const Plan* plan = answer.status == Status::Solved ? &answer.plan : nullptr;
  if (plan == nullptr) console.errors << "pincer: " << printable(summaryOf(scenario, answer)) << '\n';
  if (format == Format::Svg) {
    if (plan != nullptr && arguments.picture.tick > plan->lastTick) {
      throw InputError(fmt::format("There is no tick {}: the plan ends at tick {}.", *arguments.picture.tick,
                                   plan->lastTick));
    }
    deliver(sceneSvg(scenario, plan, arguments.picture), arguments, console);
    return kYes;
  }
  if (format == Format::Json) {
    deliver(answerJson(scenario, answer, reading.diagnostics) + '\n', arguments, console);
  } else if (plan != nullptr) {
    deliver(planCsv(scenario, *plan), arguments, console);
  }
  return exitCodeOf(answer);
}

}  // namespace pincer::cli
