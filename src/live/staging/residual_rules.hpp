// What is left of each rule, as rules for a residual scenario.
#pragma once

#include <optional>
#include <vector>

#include "live/staging/residual.hpp"

namespace pincer::live::staging {

/// What becomes of a `for` or a moment that is under way.
enum class Stretches : std::uint8_t { Finish, Restart };

class ResidualRules {
 public:
  ResidualRules(const Board& board, const Ledger& ledger, const Aims& aims, const Residual& residual,
                Stretches stretches);

  /// Its first tick if that stands, or kNoTick if it is to be planned.
  [[nodiscard]] int fixedTick(int moment) const { return fixed_[moment]; }
  [[nodiscard]] std::span<const int> fixedTicks() const { return fixed_; }
  /// How many stretches could be either finished or begun again.
  [[nodiscard]] int choices() const { return choices_; }
  /// Empty once it is met, and none if it cannot be kept any more.
  [[nodiscard]] const std::optional<std::vector<Rule>>& of(int rule) const { return parts_[rule]; }

  /// What the planned units can still do for a required rule that is lost: each subject's own share of a
  /// some-tick rule, or the rest of an every-tick rule's window. Each list has alternatives, best first.
  [[nodiscard]] std::vector<std::vector<Rule>> remnants(int rule) const;
  /// Alternatives, best first, that keep room to spare in an every-tick rule with a party that moves freely.
  [[nodiscard]] std::vector<Rule> margins(int rule) const;

 private:
  [[nodiscard]] bool timed(const Rule& rule) const;
  [[nodiscard]] Rule lastOf(Rule rule, Ticks window) const;
  [[nodiscard]] int cutOff(const Rule& rule) const;
  bool addEnding(const Rule& rule, int last, std::vector<Rule>& parts) const;
  bool addRestOf(Rule rule, int subject, int last, std::vector<Rule>& parts) const;
  void addLength(int index, std::vector<Rule>& parts) const;
  std::optional<std::vector<Rule>> split(int index);
  std::optional<std::vector<Rule>> splitInMoment(int index, const Rule& rule);
  std::optional<std::vector<Rule>> splitBySubject(int index, Rule rule, Ticks window);

  const Board& board_;
  const Scenario& scenario_;
  const Ledger& ledger_;
  const Residual& residual_;
  Stretches stretches_;
  std::vector<int> fixed_;
  std::vector<std::optional<std::vector<Rule>>> parts_;
  int choices_ = 0;
};

/// Whether the script leaves less than a step to spare in an every-tick rule of which `mover` is a party.
bool cutsItFine(const Board& board, const Ledger& ledger, const Script& script, const Outlook& outlook,
                int mover);

}  // namespace pincer::live::staging
