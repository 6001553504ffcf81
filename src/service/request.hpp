// What the page asks for, in texts and JSON. Each reply is an answer as reply.hpp has it, or an error's JSON.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "planner/planner.hpp"

namespace pincer {

/// What the page spends on a cheaper plan once the user pauses: about half a second.
inline constexpr std::int64_t kIdleWork = 500'000'000;

/// A text and the reply that it got.
struct Exchange {
  std::string text;
  std::string reply;
};

/// Work toward a reply, done in slices. However it is sliced, the reply is the same. Destroying it cancels
/// it.
class Request {
 public:
  Request() = default;
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;
  virtual ~Request() = default;

  /// Goes on for about that much work. Returns whether the reply is due.
  virtual bool advance(std::int64_t work) = 0;
  [[nodiscard]] virtual std::int64_t spent() const = 0;
  /// Once it is due.
  [[nodiscard]] virtual std::string reply() const = 0;

  /// A sentence that is worth showing before the reply is due, if there is one yet.
  [[nodiscard]] virtual std::string news() const { return {}; }

  /// Whether the reply is due only because the budget is spent, so that allow() would let it go on.
  [[nodiscard]] virtual bool unfinished() const { return false; }
  /// Raises the budget of an unfinished one to this much in all.
  virtual void allow(std::int64_t /*work*/) {}
};

/// Reads and plans a scenario. If `earlier` was solved, its paths are kept where the edit leaves them be.
std::unique_ptr<Request> planRequest(std::string_view text, const Exchange& earlier, std::int64_t work);

/// For a text that is infeasible or unknown: its explanation, with a status that may have become firmer.
std::unique_ptr<Request> explainRequest(std::string_view text, Status status, std::int64_t work);

/// For a solved exchange: each rule's slack, as slack_report.hpp has it. If the budget ends first, the reply
/// has the rules that were measured until then.
std::unique_ptr<Request> slackRequest(const Exchange& solved, std::int64_t work);

/// Spends idle time on a solved exchange.
std::unique_ptr<Request> improveRequest(const Exchange& solved, std::int64_t work);

/// Hears how a crowd's plan improves.
struct CostWatcher {
  /// Is given each lower cost, and says whether it wants that plan too.
  std::function<bool(std::int64_t)> wantsPlanAt;
  std::function<void(const std::string&)> takeReply;
};

/// Improves a crowd's plan. Unless this is the `usual` round, which anyone who opens the text gets too, a
/// cheaper plan is marked as one that a link must carry. So is each that the watcher takes on the way.
std::unique_ptr<Request> improveCrowdRequest(const Exchange& solved, std::int64_t work, bool usual,
                                             CostWatcher watcher);

}  // namespace pincer
