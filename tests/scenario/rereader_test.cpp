#include "scenario/rereader.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "scenario/writer.hpp"

namespace pincer::test {
namespace {

constexpr const char* kRereadScene =
    "horizon 20\nmap\n.....\n.....\nend\ndoor gate 2,0\nunit a 0,0\nunit b 0,1\nunit title 1,1\ngroup both a "
    "b\n"
    "a: reach 4,0 as done\nb: hold after done\n";

void expectAsRead(Rereader& reader, const std::string& text) {
  const auto viewOf = [](const Reading& reading) {
    std::vector<std::string> view{reading.scenario ? writeScenario(*reading.scenario) : ""};
    for (const Diagnostic& diagnostic : reading.diagnostics) {
      view.push_back(std::to_string(diagnostic.where.line) + diagnostic.cause);
    }
    return std::pair(view, reading.scenario ? reading.scenario->orders : std::vector<Order>());
  };
  EXPECT_EQ(viewOf(reader.read(text)), viewOf(readScenario(text))) << text;
}

TEST(Rereader, ReadsOnlyTheOrdersThatAreAdded) {
  Rereader reader;
  std::string text = kRereadScene;
  expectAsRead(reader, text);
  EXPECT_FALSE(reader.addedOnlyOrders());
  for (const char* added :
       {"a, b: go 4,1 at 3\n", "", "\nclose gate at 2\nboth: stop at 30\n", "wall 3,1", "\nb: stop"}) {
    expectAsRead(reader, text += added);
    EXPECT_TRUE(reader.addedOnlyOrders()) << added;
  }
  expectAsRead(reader, text + " at 4");
  EXPECT_FALSE(reader.addedOnlyOrders());
}

TEST(Rereader, ReadsAnyOtherAdditionAsAWhole) {
  for (const char* added :
       {"unit c 3,1", "c: go 1,1", "a: go 9,9", "a: stop after done", "a: stop:", "3. a: stop", "title: hold",
        "b: reach 4,1", "// note", "a: stop\n\x01", "a: stop\nmoves 8", ":"}) {
    Rereader reader;
    expectAsRead(reader, kRereadScene);
    expectAsRead(reader, kRereadScene + std::string(added) + '\n');
    EXPECT_FALSE(reader.addedOnlyOrders()) << added;
    expectAsRead(reader, kRereadScene + std::string(added) + "\nb: stop\n");
  }
}

}  // namespace
}  // namespace pincer::test
