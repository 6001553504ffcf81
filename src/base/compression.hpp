// zlib streams, packed and unpacked.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib names it.

namespace pincer {

/// What the packer looks for: any repeated text, or only runs of one byte, which is far quicker.
enum class Repeats : std::uint8_t { Any, Runs };

/// `level` is from 1, the quickest, to 9, the tightest.
std::string deflated(std::string_view bytes, int level, Repeats repeats);

/// Unpacks piece by piece, so that a stream which holds too much can be refused before it fills the memory.
class Inflater {
 public:
  enum class Header : std::uint8_t { Zlib, ZlibOrGzip };
  enum class State : std::uint8_t { More, Done, CutShort, Damaged };

  /// Every piece but the last has this size.
  static constexpr std::size_t kPieceBytes = 16384;

  /// `bytes` must outlive it. Whatever follows the stream in them is ignored.
  Inflater(std::string_view bytes, Header header);
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater();

  /// To be called while the state is More. The piece lasts until the next call.
  std::string_view next();
  [[nodiscard]] State state() const { return state_; }

 private:
  std::unique_ptr<z_stream_s> stream_;
  std::array<char, kPieceBytes> piece_{};
  State state_ = State::More;
};

}  // namespace pincer
