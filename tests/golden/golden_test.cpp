// Files and links as users have stored them. Never change what is in the numbered folders: every later
// release must open it with the same meaning.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/scenes.hpp"
#include "support/shell.hpp"

namespace pincer::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string golden(const std::string& name) {
  return "tests/golden/1/" + name;
}

json printed(const std::string& command, int code = 0) {
  return json::parse(shell("pincer " + command + " --json 2>/dev/null", code));
}

TEST(Golden, StoredPlansAreJudgedAsTheyWere) {
  for (const char* name : {"every-rule", "loose-spellings", "every-order"}) {
    const std::string stem = golden(name);
    const std::string plan = stem + ".json";
    const json then = json::parse(fileText(plan));
    for (const char* kind : {".pincer ", ".link "}) {
      const json now = printed(std::string("check ").append(stem).append(kind).append(plan));
      for (const char* field : {"cost", "steps", "rules"}) {
        EXPECT_EQ(now[field], then[field]) << name << kind << field;
      }
    }
  }
}

TEST(Golden, ScenesStillHaveTheirOutcome) {
  EXPECT_EQ(printed("plan " + golden("every-rule.link"))["broken"], json{35});
  EXPECT_EQ(printed("plan " + golden("loose-spellings.pincer"))["status"], "solved");
  const json run = printed("simulate " + golden("every-order.link"));
  EXPECT_EQ(run["states"], json::parse(fileText(golden("every-order.json")))["states"]);
}

TEST(Golden, LinksKeepTheirPlanAndTheirAttempt) {
  EXPECT_EQ(printed("plan " + golden("own-plan.link"))["paths"]["Ann"],
            json::parse("[[0,0],[0,1],[1,1],[2,1],[2,0]]"));
  EXPECT_THAT(shell("pincer check --grade " + golden("attempt.link") + " 2>&1", 0),
              HasSubstr(",Ada,valid,5,2,"));
}

TEST(Golden, ANewerFormatIsRefusedByItsNumber) {
  EXPECT_THAT(shell("printf 'pincer 2\\nteleport a' | pincer check - 2>&1", 2),
              HasSubstr("newer format version 2"));
}

}  // namespace
}  // namespace pincer::test
