// The inspector as data. The page lays it out in HTML, where typing, the clipboard, on-screen keyboards
// and screen readers all work.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "editor/workspace.hpp"

namespace pincer::editor {

struct Field {
  /// A Chip is a button that removes what it names, and a Link one that selects it. A Finding is a caption
  /// with room of its own, so that the form stays put while it changes.
  enum class Kind : std::uint8_t {
    Text,
    Number,
    Choice,
    Toggle,
    Button,
    Danger,
    Chip,
    Link,
    Caption,
    Finding
  };

  Kind kind = Kind::Text;
  std::string label;  ///< No two in a form are the same, except for captions and links.
  std::string value;  ///< For a Toggle, "on" or empty. For the kinds that take no input, what they show.
  /// Takes what was entered. Throws EditError.
  std::function<void(Workspace&, const std::string&)> submit;
  std::string placeholder;
  std::vector<std::string> choices;
};

struct Row {
  std::string label;  ///< Without fields, it is a heading.
  std::vector<Field> fields;
};

struct Form {
  std::string kind;   ///< "Unit", "Rule".
  std::string title;  ///< Its name or sentence.
  std::string note;
  std::vector<Row> rows;
  bool wideLabels = false;
};

/// For what is selected, or for the scene if nothing is.
Form formOf(const Workspace& workspace);

/// Enters a value in the field with this label. Throws EditError.
void submit(Workspace& workspace, const std::string& label, const std::string& value);

}  // namespace pincer::editor
