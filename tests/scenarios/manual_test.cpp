// The manual's examples run, its links lead somewhere, and the code is layered as it says.
#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "base/unicode.hpp"
#include "service/simulation.hpp"
#include "support/scenes.hpp"
#include "support/shell.hpp"

namespace pincer::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
  std::vector<fs::path> found{"README.md"};
  for (const fs::path& file : fs::directory_iterator("docs")) {
    if (file.extension() == ".md") found.push_back(file);
  }
  return found;
}

std::vector<std::string> blocksOf(const std::string& language) {
  const std::string fence = "\n```" + language + '\n';
  std::vector<std::string> blocks;
  for (const fs::path& page : pages()) {
    const std::string text = fileText(page);
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
      at += fence.size();
      blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
  }
  return blocks;
}

std::vector<std::string> matchesIn(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

TEST(Manual, ItsScenariosHaveAPlanOrRunToAnEnd) {
  const std::vector<std::string> blocks = blocksOf("pincer");
  EXPECT_GE(blocks.size(), 5);
  for (const std::string& text : blocks) {
    const Scenario scenario = parsed(text);
    EXPECT_TRUE(scenario.orders.empty() ? planScenario(scenario).status == Status::Solved
                                        : simulate(scenario).ending == Simulation::Ending::Settled)
        << text;
  }
}

TEST(Manual, ItsCommandsSucceed) {
  // In a folder of its own, with files of the names that the examples use.
  const std::string stage =
      R"(set -e; export PINCER=$(realpath "${PINCER:-build/native/pincer}"); OUT=$(mktemp -d); trap 'rm -r "$OUT"' EXIT
      cp -r scenarios tests/scenarios/manual/* $OUT; cp tests/golden/1/attempt.link $OUT/links.txt; cd $OUT
      pincer link --decode links.txt > homework.pincer
      )";
  int commands = 0;
  for (const std::string& block : blocksOf("sh")) {
    if (!block.starts_with("pincer ") && !block.starts_with("build/native/pincer ")) continue;
    shell(stage + block.substr(block.find("pincer ")), 0);
    ++commands;
  }
  EXPECT_GE(commands, 7);
  for (const std::string& block : blocksOf("console")) {
    const std::size_t end = block.find('\n');
    EXPECT_EQ(shell(block.substr(2, end - 2) + " || true", 0), block.substr(end + 1));
  }
}

TEST(Manual, ItsLinksLeadToPagesAndHeadings) {
  const std::regex link(R"(\]\(([^):]+)\))");
  const std::regex heading(R"(\n#+ ([^\n]+))");
  const std::regex punctuation("[^-a-z0-9 ]");
  for (const fs::path& page : pages()) {
    for (const std::string& target : matchesIn(fileText(page), link)) {
      const std::size_t hash = std::min(target.find('#'), target.size());
      const fs::path file = hash == 0 ? page : page.parent_path() / target.substr(0, hash);
      ASSERT_TRUE(fs::exists(file)) << page << ": " << target;
      if (hash == target.size()) continue;
      std::vector<std::string> anchors = matchesIn(fileText(file), heading);
      for (std::string& anchor : anchors) {
        anchor = std::regex_replace(folded(anchor), punctuation, "");
        std::ranges::replace(anchor, ' ', '-');
      }
      EXPECT_THAT(anchors, testing::Contains(target.substr(hash + 1))) << page;
    }
  }
}

TEST(Manual, EachFolderIncludesOnlyThoseAboveIt) {
  const std::string page = fileText("docs/architecture.md");
  std::map<std::string, int> rows;
  int row = 0;
  for (const std::string& cell :
       matchesIn(page.substr(page.find("\n## Folders")), std::regex(R"(\n\| (`[^|]+))"))) {
    for (const std::string& folder : matchesIn(cell, std::regex("`([a-z]+)`"))) rows[folder] = row;
    ++row;
  }
  const std::regex include(R"(#include "([a-z]+)/)");
  for (const fs::path& file : fs::recursive_directory_iterator("src")) {
    if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
    const std::string own = *std::next(file.begin());
    ASSERT_TRUE(rows.contains(own)) << own;
    const std::string text = fileText(file);
    for (const std::string& name : matchesIn(text.substr(0, text.find("\nnamespace")), include)) {
      const std::string used = name == "pincer" ? "api" : name;  // The name by which users include it.
      EXPECT_TRUE(used == own || rows.at(used) < rows.at(own)) << file << " includes " << used;
    }
  }
}

TEST(Manual, ListsEveryFileThatReadsConditions) {
  const std::regex call(R"(\bmatch\(\s*(condition|kind)\b)");
  std::vector<std::string> readers;
  for (const fs::path& file : fs::recursive_directory_iterator("src")) {
    if (file.extension() != ".cpp") continue;
    const std::string text = fileText(file);
    if (text.find("match(") != std::string::npos && std::regex_search(text, call)) {
      readers.push_back(file.lexically_relative("src"));
    }
  }
  EXPECT_THAT(matchesIn(fileText("docs/adding-a-condition.md"), std::regex(R"(\n\| `([^`]+\.cpp)`)")),
              testing::UnorderedElementsAreArray(readers));
}

}  // namespace
}  // namespace pincer::test
