#include "editor/live/live_commands.hpp"

#include <array>
#include <utility>

#include "editor/live/inputs.hpp"

namespace pincer::editor {
namespace {

using Commands = std::vector<Command>;

const OptionSpec& specOf(Option option) {
  return optionSpecs()[static_cast<std::size_t>(option)];
}

void add(Commands& all, std::string id, std::string label, std::string keys,
         std::function<void(Editor&)> run) {
  all.push_back({std::move(id), std::move(label), std::move(keys), std::move(run), true, Modes::Live});
}

void switchMode(Editor& editor, bool live) {
  if (editor.workspace.live() == live) return;
  editor.tools.pick(Tool::Select);
  editor.cursor.reset();
  editor.workspace.setLive(live);
}

void addSteering(Commands& all) {
  // In the order of kSteps. The digits lie that way on a number pad.
  static constexpr std::array kKeys{"d", "a", "s", "w", "3", "1", "9", "7"};
  for (int heading = 0; heading < std::ssize(kKeys); ++heading) {
    const std::string name(kHeadingNames.at(heading));
    add(all, "steer." + name, "Steer " + name, kKeys.at(heading), [heading](Editor& editor) {
      const std::optional<int> unit = unitToSteer(editor.workspace);
      if (!unit) throw EditError("Select one unit to steer.");
      steer(editor.workspace, *unit, heading);
    });
  }
}

void addOrders(Commands& all) {
  add(all, "order.stop", "Stop", "x", [](Editor& editor) {
    const std::optional<int> unit = unitToSteer(editor.workspace);
    unit ? steer(editor.workspace, *unit, std::nullopt) : giveOrder(editor.workspace, {.deed = Deed::Stop});
  });
  add(all, "order.hold", "Hold position", "o",
      [](Editor& editor) { giveOrder(editor.workspace, {.deed = Deed::Hold}); });
  add(all, "order.flee", "Flee", "r",
      [](Editor& editor) { giveOrder(editor.workspace, {.deed = Deed::Flee}); });
  add(all, "order.drop", "Drop the later orders", "k",
      [](Editor& editor) { dropLaterOrders(editor.workspace); });
  for (const Option option : {Option::Formation, Option::Pace, Option::Hunter}) {
    const OptionSpec& spec = specOf(option);
    for (int value = 0; value < std::ssize(spec.choices); ++value) {
      add(all, commandFor(option, value), std::string(spec.label) + ' ' + spec.write(value), "",
          [option, value](Editor& editor) {
            Options& options = editor.tools.orderOptions;
            options.set(option, options.given(option) == value ? std::nullopt : std::optional(value));
          });
    }
  }
}

}  // namespace

std::string commandFor(Option option, int value) {
  return std::string(specOf(option).word) + '.' + specOf(option).write(value);
}

void addLiveCommands(Commands& all) {
  all.push_back({"mode.switch", "Switch between Plan and Live", "m",
                 [](Editor& editor) { switchMode(editor, !editor.workspace.live()); }});
  add(all, "tool.Go", "Go", "g", [](Editor& editor) { editor.tools.pick(Tool::Go); });
  add(all, "tool.Hunt", "Hunt", "t", [](Editor& editor) { editor.tools.pick(Tool::Hunt); });
  addOrders(all);
  addSteering(all);
}

}  // namespace pincer::editor
