#include "scenario/rule_sentence.hpp"

#include <gtest/gtest.h>

#include "support/scenes.hpp"

namespace pincer {
namespace {

TEST(Sentences, ReadAsPlainEnglish) {
  const std::string scene =
      test::openMap(9, 2) +
      "place Town 8,0\narea Cave rect 4,0 5,1\nunit Ann 0,0\nunit Bob 1,0\nunit Cyd 2,0\n"
      "Cyd: reach Town as dawn\n";
  for (const auto& [rule, sentence] : {
           std::pair("Ann: monitor Town distance[3,5] time[3,3]", "Ann stays 3 to 5 from Town at time 3"),
           {"Ann, Bob: reach Town time[0,4]", "Ann and Bob reach Town by time 4"},
           {"Ann: reach 3,1 distance[0,2] time[1,inf]", "Ann comes within 2 of cell 3,1 at time 1 or later"},
           {"Ann: escape Bob distance[5,inf] time end", "Ann gets at least 5 from Bob at the end"},
           {"Ann: intercept Bob direction[315,45] for 2 as trap",
            "Ann stays within 1 of Bob for 2, to the north, as trap"},
           {"Ann: follow Bob distance[2,2] time[1,6] direction[10,20]",
            "Ann follows exactly 2 from Bob from time 1 to 6, bearing 10° to 20°"},
           {"Ann, Bob, Cyd: together distance[0,3] time[0,2]",
            "Ann, Bob and Cyd stay within 3 of each other until time 2"},
           {"Ann, Bob: avoid distance[4,inf] optional 2",
            "If possible (weight 2), Ann and Bob keep at least 4 apart"},
           {"Ann: reach Town time[0,8] for 2", "Ann stays on Town for 2, ending by time 8"},
           {"Ann: follow Bob distance[4,inf] time[0,2] after dawn",
            "Ann keeps at least 4 from Bob for the first 2 after dawn"},
           {"Ann, Bob: together distance[0,9] direction[135,225]",
            "Ann and Bob stay within 9 of each other, with Bob to the south of Ann"},
           {"Ann: avoid Cave after dawn", "Ann keeps out of Cave after dawn"},
           {"Ann: stay Town time[1,inf] after dawn", "Ann stays on Town, from 1 after dawn on"},
           {"Ann: leave Cave distance[2,inf] time[0,4] after dawn",
            "Ann gets at least 2 from Cave within 4 after dawn"},
       }) {
    const Scenario scenario = test::parsed(scene + rule);
    EXPECT_EQ(sentenceOf(scenario, scenario.rules.back()), sentence);
  }
  EXPECT_EQ(sentenceOf({}, Door{"Gate", {}, {{1, 3}, {4, 4}}, 5}),
            "Gate is shut from 1 to 3 and at 4, every 5");
}

}  // namespace
}  // namespace pincer
