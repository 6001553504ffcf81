#include "scenario/link.hpp"

#include <gmock/gmock.h>

#include "scenario/limits.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string example() {
  return fileText("scenarios/villager-and-guard.pincer");
}

TEST(Link, OpensOneMadeByAnotherZlibAtAnotherLevel) {
  EXPECT_EQ(decodeLink("#s=eAErySzJSVWIyj-8mis3sYBLT48rNS-FCwBf3Adz"), "title Zoë\nmap\n..\nend\n");
}

TEST(Link, CarriesAnyTextUnchanged) {
  for (const std::string& text :
       {example(), std::string(), std::string("é\r\n😀"), std::string(100'000, '.')}) {
    const std::string link = encodeLink(text);
    EXPECT_THAT(link, testing::MatchesRegex("#s=[A-Za-z0-9_-]+"));
    EXPECT_EQ(decodeLink(link), text);
  }
}

TEST(Link, SurvivesMailAndChat) {
  const std::string payload = encodeLink(example()).substr(3);
  for (const std::string& link :
       {"https://example.org/a/?q=1#s=" + payload + "&t=3", "#t=3&s=" + payload, "(#s=" + payload + ").",
        "%23s%3D" + payload + "==", "#s=" + payload.substr(0, 70) + "\r\n " + payload.substr(70)}) {
    EXPECT_EQ(decodeLink(link), example()) << link;
  }
}

TEST(Link, SaysThatItIsCutWhereverItIsCut) {
  const std::string link = encodeLink(example());
  for (std::size_t length = 2; length < link.size(); ++length) {
    EXPECT_THAT([&] { decodeLink(link.substr(0, length)); }, ThrowsMessage<LinkError>(HasSubstr("cut short")))
        << length;
  }
}

TEST(Link, NoticesAnyChangedLetter) {
  const std::string link = encodeLink(example());
  // The last letter may hold only padding, and so may the one before the checksum.
  for (std::size_t at = 1; at + 8 < link.size(); ++at) {
    std::string damaged = link;
    damaged[at] = damaged[at] == 'A' ? 'B' : 'A';
    EXPECT_THROW(decodeLink(damaged), LinkError) << at;
  }
}

TEST(Link, RefusesWhatIsNotTextOrTooLarge) {
  EXPECT_THAT([] { decodeLink(encodeLink("\xFF")); }, ThrowsMessage<LinkError>(HasSubstr("UTF-8")));
  EXPECT_THAT([] { decodeLink(encodeLink(std::string(limits::kTextBytes + 1, '.'))); },
              ThrowsMessage<LinkError>(HasSubstr("too large")));
}

TEST(Link, CarriesTheStepsOfACrowd) {
  std::string steps;
  for (int run = 0; steps.size() < 200'000; ++run) {
    steps.append(1 + run % 37, static_cast<char>('0' + run % 9));
  }
  const std::string link = encodeLink("map", steps);
  EXPECT_EQ(decodeLinkPart(link, 'p'), steps);
  EXPECT_LT(link.size(), steps.size() / 4);
}

}  // namespace
}  // namespace pincer::test
