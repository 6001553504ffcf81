#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenario/text/draft.hpp"

namespace pincer::text {

std::optional<Verb> verbOf(const Token& token);

/// Reads rules, once everything but moments has been declared.
class RuleLines {
 public:
  explicit RuleLines(Draft& draft) : draft_(draft) {}

  void read(Cursor& cursor);
  /// Links each `after` to its moment, which a later line may have named.
  void finish();

 private:
  struct Wait {
    std::size_t rule = 0;
    Name moment;
  };

  void readReference(Cursor& cursor, Rule& rule);
  void matchVerbToReference(Rule& rule, Location verb);
  std::optional<Name> readParts(Cursor& cursor, Rule& rule);
  void nameMoment(const Name& name, Rule& rule);
  void checkParts(const Rule& rule, Verb written, Location verb);
  void fillInConditions(Rule& rule) const;

  Draft& draft_;
  std::map<std::string, Location> parts_;  ///< Those that the current rule has given.
  std::vector<Wait> waits_;
  bool allRead_ = true;
};

}  // namespace pincer::text
