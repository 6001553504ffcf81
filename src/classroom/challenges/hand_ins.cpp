#include "classroom/challenges/hand_ins.hpp"

#include <algorithm>
#include <cctype>

#include "base/unicode.hpp"
#include "classroom/lessons/lesson_scene.hpp"
#include "formats/file_kind.hpp"
#include "formats/import_error.hpp"
#include "scenario/link.hpp"

namespace pincer::classroom {
namespace {

constexpr std::size_t kLongestLabel = 200;

bool inLink(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
         std::string_view("-_=&%#/:.?~+").find(letter) != std::string_view::npos;
}

/// Without the spaces, quotes and separators that a spreadsheet or a mail program puts around it.
std::string bare(std::string_view text) {
  const std::string plain = printable(text);
  constexpr std::string_view kAround = " ,;:\"<>()|";
  const std::size_t first = plain.find_first_not_of(kAround);
  return first == std::string::npos ? "" : plain.substr(first, plain.find_last_not_of(kAround) + 1 - first);
}

/// For a link that was copied from a page's source.
std::string withoutEntities(std::string_view text) {
  constexpr std::string_view kAmpersand = "&amp;";
  std::string plain;
  for (; !text.empty(); text.remove_prefix(text.starts_with(kAmpersand) ? kAmpersand.size() : 1)) {
    plain += text[0];
  }
  return plain;
}

/// Takes the first link out of the text.
std::string takeLink(std::string& text) {
  const std::size_t hash = findLink(text);
  if (hash == std::string::npos) return "";
  std::size_t first = hash;
  std::size_t end = hash;
  while (first > 0 && inLink(text[first - 1])) --first;
  while (end < text.size() && inLink(text[end])) ++end;
  std::string link = text.substr(hash, end - hash);
  // Only an address goes with it, and not a label that stands hard against it.
  first += std::min({text.substr(first, hash - first).find("http"),
                     text.substr(first, hash - first).find("file:"), hash - first});
  text.erase(first, end - first);
  return link;
}

bool isWhole(const std::string& link) {
  try {
    decodeLink(link);
    return decodeLinkPart(link, 'a').has_value();
  } catch (const LinkError&) {
    return false;
  }
}

/// Mail programs wrap long links. Returns the index of the line on which it ends.
std::size_t unwrap(std::string& link, const Excerpt& lines, std::size_t at) {
  constexpr std::size_t kMostPieces = 500;
  std::string joined = link;
  for (std::size_t last = at; last < at + kMostPieces; ++last) {
    if (isWhole(joined)) {
      link = std::move(joined);
      return last;
    }
    std::string piece = last + 1 < lines.size() ? bare(lines[last + 1].text) : "";
    const auto run = std::ranges::find_if_not(piece, inLink) - piece.begin();
    if (run == 0 || piece.find("#s=") != std::string::npos) break;
    joined.append(piece, 0, run);
  }
  return at;
}

}  // namespace

std::vector<HandIn> handInsOf(std::string_view list) {
  Excerpt lines = linesOf(list);
  for (FileLine& line : lines) line.text = withoutEntities(line.text);
  std::vector<HandIn> entries;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    std::string rest = lines[at].text;
    if (bare(rest).empty() || bare(rest).starts_with("//")) continue;
    std::vector<std::string> links;
    for (std::string link; !(link = takeLink(rest)).empty();) links.push_back(link);
    const int line = lines[at].number;
    if (links.empty()) {
      links.emplace_back();
    } else {
      at = unwrap(links.back(), lines, at);
    }
    for (std::string& link : links) {
      entries.push_back({line, shortened(bare(rest), kLongestLabel), std::move(link)});
    }
  }
  return entries;
}

}  // namespace pincer::classroom
