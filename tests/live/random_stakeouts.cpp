#include "live/random_stakeouts.hpp"

#include <fmt/core.h>

#include "scenario/reader.hpp"
#include "support/scenes.hpp"

namespace pincer::test {
namespace {

constexpr int kWidth = 7;
constexpr int kHeight = 5;

template <typename Line>
void addFitting(std::string& text, const Line& line) {
  const std::size_t size = text.size();
  while (!readScenario(text += line() + '\n').scenario) text.resize(size);
}

}  // namespace

std::string RandomStakeouts::oneOf(std::initializer_list<const char*> words) {
  return *std::next(words.begin(), random_.below(static_cast<int>(words.size())));
}

std::string RandomStakeouts::cell() {
  const int x = random_.below(kWidth);
  return fmt::format("{},{}", x, random_.below(kHeight));
}

std::string RandomStakeouts::map() {
  std::string rows;
  for (int index = 0; index < kWidth * kHeight; ++index) {
    if (index > 0 && index % kWidth == 0) rows += '/';
    rows += chance(25) ? oneOf({"#", "#", "%", "%", "~", "2"}) : ".";
  }
  return mapOf(rows);
}

std::string RandomStakeouts::eyes() {
  std::string text = oneOf({" speed 1", " speed 1", " speed 2"});
  text += oneOf({"", " sight 2", " sight 3", " sight 5/2"});
  text += oneOf({"", " cone 45", " cone 90", " cone 90", " cone 200"});
  return text + oneOf({"", "", " facing 90", " facing 200"});
}

std::string RandomStakeouts::scripted(const char* name) {
  std::string text = fmt::format("unit {} {}", name, cell());
  text += eyes() + " route";
  const bool walks = chance(75);
  if (walks) text += ' ' + cell();
  for (int items = 1 + random_.below(4); items > 0; --items) {
    text += oneOf({" look 0", " look 135 wait 1", " look 270 wait 2", " wait 1/2"});
  }
  return chance(70) ? text + " loop" : text;
}

std::string RandomStakeouts::rule() {
  std::string text = oneOf({"a: ", "a: ", "b: ", "a, b: ", "any of a, b: "});
  const bool sometime = chance(55);
  if (sometime && chance(50)) {
    text += "reach " + cell();
    text += oneOf({"", "", " distance[0,2]", " walk[1,3]", " distance[0,3] unseen"});
  } else if (sometime) {
    text += oneOf({"spot g", "spot room", "spot guards", "intercept g distance[0,3] side[90,270]",
                   "intercept b distance[0,2] side[315,45]", "escape h walk[4,inf]", "escape g seen"});
  } else {
    text += oneOf({"hide from g", "hide from guards", "hide from h", "hide from room", "hide from b",
                   "watch g", "watch room", "follow g walk[2,inf]", "follow guards distance[2,inf]",
                   "avoid unseen", "together seeing", "avoid room"});
  }
  text += oneOf({"", "", "", " time[0,6]", " time[2,inf]", " time[1,3]", " time end"});
  if (sometime) text += oneOf({"", "", " for 1"});
  if (sometime) text += oneOf({"", "", " as m", " as n"});
  text += oneOf({"", "", "", "", " after m", " after m, n"});
  return text + oneOf({"", "", "", " until m", " until n"});
}

std::string RandomStakeouts::scene(int rules) {
  std::string text = map() + "ticks 2\narea room rect 2,1 3,2\n";
  text += oneOf({"", "moves 8\n"});
  if (chance(60)) text += fmt::format("horizon {}\n", kLastTime);
  for (const char* name : {"g", "h"}) addFitting(text, [&] { return scripted(name); });
  for (const char* name : {"a", "b"}) {
    addFitting(text, [&] {
      const std::string start = cell();
      return fmt::format("unit {} {}{}", name, start, eyes());
    });
  }
  text += "group guards g, h\n";
  for (int added = 0; added < rules; ++added) addFitting(text, [&] { return rule(); });
  for (const char* name : {"d", "e"}) {
    addFitting(text, [&] {
      const std::string where = cell();
      return fmt::format("door {} {} {}", name, where,
                         oneOf({"", "closed until m", "closed until m", "closed until n",
                                "closed [2,3] every 5", "closed [5,6] until m"}));
    });
  }
  return text;
}

std::string RandomStakeouts::order(int percent) {
  std::string text =
      oneOf({"wall @", "wall @", "floor @", "close d", "close e", "open d", "open e", "a: go @", "b: hold",
             "b: steer east", "g: hunt a", "a: hunt h", "h: go @", "h: hold", "b: flee @"});
  if (const std::size_t mark = text.find('@'); mark != std::string::npos) text.replace(mark, 1, cell());
  if (!chance(percent)) return fmt::format("{} at {}/2", text, random_.below(kLastTime));
  text += oneOf({" after m", " after n", " after a arrives", " after g arrives", " after g sees a",
                 " after seeing b", " after seen by guards", " after b is seen"});
  return text + oneOf({"", " at 1", " at 3/2"});
}

std::string RandomStakeouts::withOrders(std::string text, int orders, int percent) {
  for (int added = 0; added < orders; ++added) addFitting(text, [&] { return order(percent); });
  return text;
}

}  // namespace pincer::test
