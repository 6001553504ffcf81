#include "service/run_news.hpp"

#include <type_traits>
#include <utility>

namespace pincer {
namespace {

struct Packer {
  std::string bytes;

  void block(const void* data, std::size_t size) { bytes.append(static_cast<const char*>(data), size); }
};

struct Unpacker {
  std::string_view bytes;

  void block(void* data, std::size_t size) {
    bytes.copy(static_cast<char*>(data), size);
    bytes = bytes.substr(size);
  }
};

// One description of the layout serves both directions.

template <typename Archive, typename... Plain>
void plain(Archive& archive, Plain&... values) {
  static_assert((std::is_trivially_copyable_v<Plain> && ...));
  (archive.block(&values, sizeof values), ...);
}

template <typename Archive, typename List>
List& sized(Archive& archive, List& list) {
  auto size = static_cast<std::uint32_t>(list.size());
  plain(archive, size);
  list.resize(size);
  return list;
}

template <typename Archive, typename List>
void plainList(Archive& archive, List& list) {
  static_assert(std::is_trivially_copyable_v<typename List::value_type>);
  if (!sized(archive, list).empty()) archive.block(list.data(), list.size() * sizeof list[0]);
}

template <typename Archive>
void transfer(Archive& archive, RunNews& news) {
  plain(archive, news.state, news.firstTick, news.lastTick, news.overlayTick);
  plainList(archive, news.trouble);
  for (std::vector<Cell>& path : sized(archive, news.paths)) plainList(archive, path);
  for (std::vector<std::int16_t>& facings : sized(archive, news.facings)) plainList(archive, facings);
  plainList(archive, news.happened);
  plainList(archive, news.orders);
  for (Telling& event : sized(archive, news.events)) {
    plain(archive, event.tick, event.kind, event.unit, event.other, event.line);
    plainList(archive, event.sentence);
  }
  plainList(archive, news.watched);
  plainList(archive, news.overlay.activities);
  for (live::Overlay::Line& line : sized(archive, news.overlay.lines)) {
    plain(archive, line.kind, line.unit);
    plainList(archive, line.cells);
  }
  plainList(archive, news.overlay.marks);
  plainList(archive, news.overlay.windows);
  plainList(archive, news.overlay.learned);
  plainList(archive, news.flow);
  plainList(archive, news.moments);
}

}  // namespace

std::string packed(RunNews news) {
  Packer packer;
  transfer(packer, news);
  return std::move(packer.bytes);
}

RunNews unpackedNews(std::string_view bytes) {
  Unpacker unpacker{bytes};
  RunNews news;
  transfer(unpacker, news);
  return news;
}

}  // namespace pincer
