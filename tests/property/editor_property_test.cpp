#include <gtest/gtest.h>

#include <array>

#include "base/random.hpp"
#include "editor/desk.hpp"
#include "editor/rule_geometry.hpp"
#include "scenario/writer.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace pincer::editor {
namespace {

template <typename List>
const auto& anyOf(const List& list, Random& random) {
  return list[random.below(static_cast<int>(list.size()))];
}

void fillInAnyField(test::Desk& desk, Random& random) {
  const std::array<std::string, 9> values{"", "on", "0", "1", "2", "3.5", "7", "time", "Mr X // 1"};
  const Form form = formOf(desk.editor.workspace);
  // In Live, a scripted unit has only a note.
  if (form.rows.empty()) return;
  const Row& row = anyOf(form.rows, random);
  if (row.fields.empty()) return;
  const Field& field = anyOf(row.fields, random);
  const std::string before = desk.text();
  try {
    desk.enter(field.label, field.choices.empty() ? anyOf(values, random) : anyOf(field.choices, random));
  } catch (const EditError&) {
    EXPECT_EQ(desk.text(), before);
  }
}

void doAnything(test::Desk& desk, Random& random) {
  const Scenario& scenario = desk.editor.workspace.scenario();
  const auto anywhere = [&] {
    return Cell{random.below(scenario.map.width + 2) - 1, random.below(scenario.map.height + 2) - 1};
  };
  const std::vector<Handle> handles = desk.editor.tools.handles(test::Desk::kSlack);
  switch (random.below(8)) {
    case 0: return desk.drag({anywhere(), anywhere(), anywhere()}, random.below(4) == 0);
    case 1:
      return desk.click(scenario.units.empty() || random.below(2) == 0 ? anywhere()
                                                                       : anyOf(scenario.units, random).start);
    case 2:
      return handles.empty() ? desk.run("tool.Select")
                             : desk.dragHandle(anyOf(handles, random).name, centreOf(anywhere()));
    case 3: return desk.run("edit.previous");
    case 4:
    case 5: return desk.run(anyOf(commands(), random).id);
    default: return fillInAnyField(desk, random);
  }
}

TEST(Property, AnyEditingKeepsTheTextTrueAndEveryComment) {
  Random random(7);
  int edits = 0;
  for (const auto& file : test::sampled(test::scenarioFiles("scenarios"))) {
    std::string text;
    int comments = 0;
    for (const char letter : test::fileText(file)) {
      text += letter == '\n' ? " // kept" + std::to_string(comments++) + ";\n" : std::string(1, letter);
    }
    test::Desk desk(text);
    Workspace& workspace = desk.editor.workspace;
    for (int step = 0; step < 250; ++step) {
      doAnything(desk, random);
      if (workspace.takeEdits().empty()) continue;
      ++edits;
      ASSERT_EQ(writeScenario(test::parsed(desk.text())), writeScenario(workspace.scenario()));
      const Answer answer =
          step % 5 == 0 ? planScenario(workspace.scenario(), {.work = 1'000'000}) : Answer{};
      if (answer.status == Status::Solved) workspace.showAnswer(answer.plan);
      for (const Rule& rule : workspace.scenario().rules) plotOf(workspace.scene(), rule);
    }
    for (int comment = 0; comment < comments; ++comment) {
      EXPECT_NE(desk.text().find("kept" + std::to_string(comment) + ';'), std::string::npos) << desk.text();
    }
  }
  EXPECT_GT(edits, test::seeds(250));
}

}  // namespace
}  // namespace pincer::editor
