#include "service/json_paths.hpp"

#include "base/digits.hpp"
#include "scenario/limits.hpp"

namespace pincer {
namespace {

class Lifter {
 public:
  explicit Lifter(std::string_view json) : json_(json) {}

  std::optional<LiftedPaths> run() && {
    if (!findPaths()) return std::nullopt;
    std::size_t copied = 0;
    Path path;
    do {
      if (string().empty() || !take(':')) return std::nullopt;
      lifted_.rest.append(json_.substr(copied, at_ - copied)).append(std::to_string(lifted_.paths.size()));
      if (!readPath(path)) return std::nullopt;
      lifted_.paths.push_back(path);
      copied = at_;
    } while (take(','));
    if (!take('}')) return std::nullopt;
    lifted_.rest.append(json_.substr(copied));
    return std::move(lifted_);
  }

 private:
  [[nodiscard]] char peek() const { return at_ < json_.size() ? json_[at_] : '\0'; }

  char next() {
    while (peek() == ' ' || peek() == '\n' || peek() == '\r' || peek() == '\t') ++at_;
    return peek();
  }

  bool take(char letter) {
    if (peek() != letter && next() != letter) return false;
    ++at_;
    return true;
  }

  /// With its quotes, or empty if none begins here.
  std::string_view string() {
    if (!take('"')) return {};
    const std::size_t first = at_ - 1;
    while (at_ < json_.size() && peek() != '"') at_ += peek() == '\\' ? 2 : 1;
    return take('"') ? json_.substr(first, at_ - first) : std::string_view();
  }

  /// Stops inside the outermost object's own "paths".
  bool findPaths() {
    for (int depth = 0; next() != '\0';) {
      if (peek() == '"') {
        if (string() == R"("paths")" && depth == 1 && take(':')) return take('{');
        continue;
      }
      depth += peek() == '{' || peek() == '[' ? 1 : peek() == '}' || peek() == ']' ? -1 : 0;
      ++at_;
    }
    return false;
  }

  bool readNumber(int& value) {
    const bool zero = next() == '0';
    const std::size_t first = at_;
    for (value = 0; peek() >= '0' && peek() <= '9' && value <= limits::kLastTick; ++at_) {
      value = 10 * value + (peek() - '0');
    }
    return value <= limits::kLastTick && (zero ? at_ == first + 1 : at_ > first);
  }

  bool readPath(Path& path) {
    path.clear();
    if (!take('[')) return false;
    do {
      Cell cell;
      if (!take('[') || !readNumber(cell.x) || !take(',') || !readNumber(cell.y) || !take(']')) return false;
      path.push_back(cell);
    } while (take(','));
    return take(']');
  }

  std::string_view json_;
  std::size_t at_ = 0;
  LiftedPaths lifted_;
};

}  // namespace

void appendPathJson(std::string& text, const Path& path) {
  text += '[';
  for (const Cell cell : path) {
    appendPair(text, '[', cell.x, cell.y, ']');
    text += ',';
  }
  if (!path.empty()) text.pop_back();
  text += ']';
}

std::optional<LiftedPaths> liftPaths(std::string_view json) {
  return Lifter(json).run();
}

}  // namespace pincer
