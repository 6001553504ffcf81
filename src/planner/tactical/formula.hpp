#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

#include "base/budget.hpp"

namespace pincer::tactical {

enum class Outcome : std::uint8_t { Solved, Refuted, Open };

/// CaDiCaL, paid for from the budget. A literal is a variable's number, negated for "not".
class Formula {
 public:
  static constexpr int kTrue = 1;
  static constexpr int kFalse = -1;

  explicit Formula(Budget& budget);
  Formula(const Formula&) = delete;
  Formula& operator=(const Formula&) = delete;
  ~Formula();

  /// Returns the first of `count` new variables.
  int newVariables(int count);
  void add(std::span<const int> clause);
  void add(std::initializer_list<int> clause) { add(std::span(clause.begin(), clause.size())); }
  void exactlyOne(int first, int count);

  /// Stops, with Open, once the budget has spent `until`. What it has learnt stays for the next call.
  Pausable<Outcome> solve(std::int64_t until);
  /// The offset of the true one among variables of which exactly one is. Only directly after Solved.
  [[nodiscard]] int chosen(int first, int count) const;
  [[nodiscard]] bool holds(int literal) const;

 private:
  class Solver;

  Budget& budget_;
  int variables_ = kTrue;
  std::unique_ptr<Solver> solver_;
};

}  // namespace pincer::tactical
