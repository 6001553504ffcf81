#include "base/compression.hpp"

#include <zlib.h>

#include <new>

namespace pincer {
namespace {

void feed(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

void drainInto(z_stream& stream, char* room, std::size_t size) {
  stream.next_out = reinterpret_cast<Bytef*>(room);
  stream.avail_out = static_cast<uInt>(size);
}

}  // namespace

std::string deflated(std::string_view bytes, int level, Repeats repeats) {
  constexpr int kUsualMemory = 8;
  const int strategy = repeats == Repeats::Runs ? Z_RLE : Z_DEFAULT_STRATEGY;
  z_stream stream{};
  if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, kUsualMemory, strategy) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  feed(stream, bytes);
  drainInto(stream, packed.data(), packed.size());
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) throw std::bad_alloc();
  packed.resize(stream.total_out);
  return packed;
}

Inflater::Inflater(std::string_view bytes, Header header) : stream_(std::make_unique<z_stream>()) {
  constexpr int kEitherHeader = 32;
  if (inflateInit2(stream_.get(), MAX_WBITS + (header == Header::ZlibOrGzip ? kEitherHeader : 0)) != Z_OK) {
    throw std::bad_alloc();
  }
  feed(*stream_, bytes);
}

Inflater::~Inflater() {
  inflateEnd(stream_.get());
}

std::string_view Inflater::next() {
  drainInto(*stream_, piece_.data(), piece_.size());
  switch (inflate(stream_.get(), Z_NO_FLUSH)) {
    case Z_STREAM_END: state_ = State::Done; break;
    case Z_OK:
    case Z_BUF_ERROR: state_ = stream_->avail_out == 0 ? State::More : State::CutShort; break;
    default: state_ = State::Damaged;
  }
  return {piece_.data(), piece_.size() - stream_->avail_out};
}

}  // namespace pincer
