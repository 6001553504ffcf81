#pragma once

#include <string>
#include <vector>

#include "editor/commands.hpp"
#include "editor/inspector/form.hpp"

namespace pincer::test {

/// An editor, and a user's hand.
struct Desk {
  static constexpr float kSlack = 0.25F;

  explicit Desk(const std::string& text) {
    editor.workspace.load(text);
    editor.workspace.playback.pause();
  }

  void run(const std::string& command) { editor::runCommand(editor, command); }
  void enter(const std::string& label, const std::string& value = "") {
    editor::submit(editor.workspace, label, value);
  }

  /// Presses on the first point and moves through the others.
  void hold(const std::vector<editor::Vec>& points, bool shift = false) {
    editor.tools.press({points[0], kSlack, shift});
    for (const editor::Vec point : points) editor.tools.drag({point, kSlack, shift});
  }
  void drag(const std::vector<Cell>& cells, bool shift = false) {
    std::vector<editor::Vec> points;
    points.reserve(cells.size());
    for (const Cell cell : cells) points.push_back(editor::centreOf(cell));
    hold(points, shift);
    editor.tools.release();
  }
  void click(Cell cell, bool shift = false) { drag({cell}, shift); }
  void dragHandle(const std::string& name, editor::Vec to) {
    const std::vector<editor::Handle> handles = editor.tools.handles(kSlack);
    hold({handles.at(std::ranges::find(handles, name, &editor::Handle::name) - handles.begin()).at, to});
    editor.tools.release();
  }

  [[nodiscard]] const std::string& text() const { return editor.workspace.text(); }
  /// The lines after the map, without blank ones, joined by "; ".
  [[nodiscard]] std::string said() const {
    std::string lines;
    for (const char letter : text().substr(text().find("\nend\n") + 5)) {
      if (letter != '\n') lines += letter;
      if (letter == '\n' && !lines.empty() && !lines.ends_with("; ")) lines += "; ";
    }
    return lines.ends_with("; ") ? lines.substr(0, lines.size() - 2) : lines;
  }
  std::string notice() { return editor.workspace.takeNotice().value_or(editor::Notice{}).text; }

  editor::Editor editor;
};

}  // namespace pincer::test
