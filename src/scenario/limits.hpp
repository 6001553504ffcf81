// The largest input that is read. docs/language.md lists these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pincer::limits {

inline constexpr std::size_t kTextBytes = std::size_t{20} << 20;
inline constexpr int kMapSide = 4096;
inline constexpr int kUnits = 10'000;
inline constexpr int kRate = 10'000;
inline constexpr int kLastTick = 1'000'000;
inline constexpr int kNumber = 1'000'000'000;
inline constexpr int kDigits = 18;
inline constexpr int kNameLetters = 100;
/// Keeps the arithmetic of repeating doors inside 128 bits.
inline constexpr int kDoorDenominator = 1'000'000;
inline constexpr int kLiveCells = 2048 * 2048;
/// Units times ticks of a live run.
inline constexpr int kTraceCells = 20'000'000;
inline constexpr int kLeastBudget = 10;
inline constexpr int kMostBudget = 10'000'000;
inline constexpr std::size_t kErrors = 50;

}  // namespace pincer::limits
