// 256-bit vectors in the compiler's own notation. They become AVX2 instructions, or pairs of
// WebAssembly SIMD, SSE2 or NEON ones, and give the same results on all of them.
#pragma once

#include <cstdint>
#include <cstring>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

namespace pincer {

using Word = std::uint64_t;
using Words = Word __attribute__((vector_size(32)));
inline constexpr int kWordsPerVector = 4;

inline Words load(const Word* from) {
  Words words;
  std::memcpy(&words, from, sizeof words);
  return words;
}

inline void store(Word* to, Words words) {
  std::memcpy(to, &words, sizeof words);
}

inline bool anyBit(Words words) {
#if defined(__AVX2__)
  const auto bits = reinterpret_cast<__m256i>(words);
  return _mm256_testz_si256(bits, bits) == 0;
#else
  return ((words[0] | words[2]) | (words[1] | words[3])) != 0;
#endif
}

/// 64 bits of each row, starting `shift` (0 to 63) bits into `low` and running on into `high`.
template <typename Bits>
Bits straddle(Bits low, Bits high, int shift) {
  return low >> shift | (high << 1) << (63 - shift);
}

}  // namespace pincer
