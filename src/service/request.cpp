#include "service/request.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/budget.hpp"
#include "planner/explain/explain.hpp"
#include "planner/replanning/replan.hpp"
#include "scenario/parts.hpp"
#include "scenario/reader.hpp"
#include "service/json.hpp"
#include "service/reply.hpp"
#include "service/sentences.hpp"
#include "service/slack_report.hpp"

namespace pincer {
namespace {

/// Has its reply from the start.
class ReadyRequest final : public Request {
 public:
  explicit ReadyRequest(std::string reply) : reply_(std::move(reply)) {}

  bool advance(std::int64_t /*work*/) override { return true; }
  [[nodiscard]] std::int64_t spent() const override { return 0; }
  [[nodiscard]] std::string reply() const override { return reply_; }

 private:
  std::string reply_;
};

std::unique_ptr<Request> refusalOf(const Reading& reading) {
  return std::make_unique<ReadyRequest>(errorJson(firstErrorOf(reading.diagnostics), reading.diagnostics));
}

/// Pauses a job at the end of its budget, where a limit of its own would unwind it.
template <typename Job>
bool advanceUpTo(std::int64_t allowed, Job& job, std::int64_t work) {
  return job.spent() >= allowed || job.advance(std::min(work, allowed - job.spent())) ||
         job.spent() >= allowed;
}

class PlanRequest final : public Request {
 public:
  PlanRequest(Reading reading, const Exchange& earlier, std::int64_t work)
      : reading_(std::move(reading)),
        before_(earlier.reply.empty() ? std::nullopt : readScenario(earlier.text).scenario),
        solved_(before_ ? readReply(*before_, earlier.reply) : Answer{}),
        job_(*reading_.scenario, options()),
        allowed_(work) {}

  bool advance(std::int64_t work) override { return advanceUpTo(allowed_, job_, work); }
  [[nodiscard]] std::int64_t spent() const override { return job_.spent(); }
  [[nodiscard]] bool unfinished() const override { return !job_.over(); }
  void allow(std::int64_t work) override { allowed_ = work; }

  [[nodiscard]] std::string reply() const override {
    Answer answer = job_.answer();
    // Whoever opens its link has only the usual budget.
    answer.ownPlan |= unfinished() || spent() > kDefaultWork;
    return replyOf(*reading_.scenario, answer, reading_.diagnostics);
  }

 private:
  [[nodiscard]] PlanOptions options() const {
    PlanOptions options{.work = Budget::kUnlimited};
    if (solved_.status == Status::Solved) options.precedent.emplace(Precedent{*before_, solved_.plan});
    return options;
  }

  Reading reading_;
  std::optional<Scenario> before_;
  Answer solved_;
  PlanJob job_;
  std::int64_t allowed_;
};

class ExplainRequest final : public Request {
 public:
  ExplainRequest(Reading reading, std::string_view text, Status status, std::int64_t work)
      : reading_(std::move(reading)),
        document_(documentOf(text, *reading_.scenario)),
        job_(document_, status, {.work = Budget::kUnlimited}),
        allowed_(work) {}

  bool advance(std::int64_t work) override { return advanceUpTo(allowed_, job_, work); }
  [[nodiscard]] std::int64_t spent() const override { return job_.spent(); }
  [[nodiscard]] bool unfinished() const override { return !job_.over(); }
  void allow(std::int64_t work) override { allowed_ = work; }

  [[nodiscard]] std::string news() const override { return job_.reason(); }

  [[nodiscard]] std::string reply() const override {
    const Explanation explanation = job_.explanation();
    return answerJson(*reading_.scenario, {explanation.proved ? Status::Infeasible : Status::Unknown},
                      reading_.diagnostics, &explanation);
  }

 private:
  Reading reading_;
  Document document_;
  ExplainJob job_;
  std::int64_t allowed_;
};

class SlackRequest final : public Request {
 public:
  SlackRequest(Scenario scenario, Plan plan, std::int64_t work)
      : scenario_(std::move(scenario)),
        job_(scenario_, std::move(plan), {.work = Budget::kUnlimited}),
        allowed_(work) {}

  bool advance(std::int64_t work) override { return advanceUpTo(allowed_, job_, work); }
  [[nodiscard]] std::int64_t spent() const override { return job_.spent(); }
  [[nodiscard]] bool unfinished() const override { return !job_.over(); }
  void allow(std::int64_t work) override { allowed_ = work; }
  [[nodiscard]] std::string reply() const override { return slackJson(scenario_, job_.slack()); }

 private:
  Scenario scenario_;
  SlackJob job_;
  std::int64_t allowed_;
};

class ImproveRequest final : public Request {
 public:
  ImproveRequest(Reading reading, Answer solved, std::int64_t work)
      : reading_(std::move(reading)), options_{.work = work}, given_(solved) {
    // Where the cost is what counts, a path that was kept gives way to a lower one. It is for a pin to
    // prevent that.
    if (reading_.scenario->style == Style::Quick && reading_.scenario->seed == 0) solved.kept.clear();
    holds_ = holdsPaths(*reading_.scenario, solved);
    job_.emplace(*reading_.scenario, std::move(solved), options_);
  }

  bool advance(std::int64_t work) override {
    if (job_ && job_->advance(work)) endStage();
    return !job_;
  }

  [[nodiscard]] std::int64_t spent() const override { return spentBefore_ + (job_ ? job_->spent() : 0); }
  [[nodiscard]] std::string reply() const override {
    return replyOf(*reading_.scenario, best_, reading_.diagnostics);
  }

 private:
  enum class Stage : std::uint8_t { ImproveGiven, PlanAfresh, ImproveFresh };

  void endStage() {
    spentBefore_ += job_->spent();
    Answer answer = std::move(*job_).answer();
    job_.reset();
    if (stage_ == Stage::ImproveGiven) {
      best_ = std::move(answer);
      // What the text alone leads to may be cheaper, or the very same, and it needs no room in a link.
      if (best_.ownPlan) job_.emplace(*reading_.scenario, options_);
      stage_ = Stage::PlanAfresh;
    } else if (answer.status == Status::Solved && stage_ == Stage::PlanAfresh) {
      job_.emplace(*reading_.scenario, std::move(answer), options_);
      stage_ = Stage::ImproveFresh;
    } else if (answer.status == Status::Solved && replacesBest(answer)) {
      answer.solveMs = best_.solveMs;
      best_ = std::move(answer);
    }
    if (!job_ && best_.status == Status::Solved) restoreKeptPaths(*reading_.scenario, given_, best_);
  }

  [[nodiscard]] bool replacesBest(const Answer& fresh) const {
    const bool sameRules = std::ranges::equal(fresh.report.rules, best_.report.rules, {}, &RuleVerdict::held,
                                              &RuleVerdict::held);
    return fresh.plan == best_.plan || (!holds_ && sameRules && fresh.report.cost < best_.report.cost);
  }

  Reading reading_;
  PlanOptions options_;
  Answer given_;
  bool holds_ = false;
  Stage stage_ = Stage::ImproveGiven;
  std::optional<PlanJob> job_;
  std::int64_t spentBefore_ = 0;
  Answer best_;
};

class ImproveCrowdRequest final : public Request {
 public:
  ImproveCrowdRequest(Reading reading, Answer first, std::string firstReply, std::int64_t work, bool usual,
                      CostWatcher watcher)
      : reading_(std::move(reading)),
        firstReply_(std::move(firstReply)),
        firstCost_(first.report.cost),
        usual_(usual),
        watcher_(std::move(watcher)),
        passing_{.status = Status::Solved,
                 .solveMs = first.solveMs,
                 .keepsMost = first.keepsMost,
                 .ownPlan = true,
                 .lowerBound = first.lowerBound},
        job_(*reading_.scenario, std::move(first), {.work = work, .onCheaper = listener()}) {}

  bool advance(std::int64_t work) override { return job_.advance(work); }
  [[nodiscard]] std::int64_t spent() const override { return job_.spent(); }

  [[nodiscard]] std::string reply() const override {
    Answer answer = job_.answer();
    if (!usual_ && answer.report.cost >= firstCost_ && !answer.optimal) return firstReply_;
    answer.ownPlan |= !usual_;
    return replyOf(*reading_.scenario, answer, reading_.diagnostics);
  }

 private:
  CostListener listener() {
    return [this](std::int64_t cost, const std::function<Plan()>& makePlan) {
      if (!watcher_.wantsPlanAt(cost)) return;
      const Scenario& scenario = *reading_.scenario;
      passing_.plan = makePlan();
      passing_.report = checkPlan(scenario, passing_.plan);
      if (passing_.report.valid) watcher_.takeReply(replyOf(scenario, passing_, reading_.diagnostics));
    };
  }

  Reading reading_;
  std::string firstReply_;
  std::int64_t firstCost_;
  bool usual_;
  CostWatcher watcher_;
  Answer passing_;
  PlanJob job_;
};

/// For an exchange that has no valid plan, or whose cost is not the aim.
std::unique_ptr<Request> nothingToImprove(const Reading& reading, const Answer& answer) {
  return std::make_unique<ReadyRequest>(replyOf(*reading.scenario, answer, reading.diagnostics));
}

}  // namespace

std::unique_ptr<Request> planRequest(std::string_view text, const Exchange& earlier, std::int64_t work) {
  Reading reading = readScenario(text);
  if (!reading.scenario) return refusalOf(reading);
  return std::make_unique<PlanRequest>(std::move(reading), earlier, work);
}

std::unique_ptr<Request> explainRequest(std::string_view text, Status status, std::int64_t work) {
  Reading reading = readScenario(text);
  if (!reading.scenario) return refusalOf(reading);
  return std::make_unique<ExplainRequest>(std::move(reading), text, status, work);
}

std::unique_ptr<Request> slackRequest(const Exchange& solved, std::int64_t work) {
  Reading reading = readScenario(solved.text);
  if (!reading.scenario) return refusalOf(reading);
  Answer answer = readReply(*reading.scenario, solved.reply);
  if (answer.status != Status::Solved) {
    return std::make_unique<ReadyRequest>(errorJson("Only a scene with a plan has slack."));
  }
  return std::make_unique<SlackRequest>(std::move(*reading.scenario), std::move(answer.plan), work);
}

std::unique_ptr<Request> improveRequest(const Exchange& solved, std::int64_t work) {
  Reading reading = readScenario(solved.text);
  if (!reading.scenario) return refusalOf(reading);
  Answer first = readReply(*reading.scenario, solved.reply);
  if (first.status != Status::Solved || isDirected(*reading.scenario)) {
    return nothingToImprove(reading, first);
  }
  return std::make_unique<ImproveRequest>(std::move(reading), std::move(first), work);
}

std::unique_ptr<Request> improveCrowdRequest(const Exchange& solved, std::int64_t work, bool usual,
                                             CostWatcher watcher) {
  Reading reading = readScenario(solved.text);
  if (!reading.scenario) return refusalOf(reading);
  Answer first = readReply(*reading.scenario, solved.reply);
  if (first.status != Status::Solved) return nothingToImprove(reading, first);
  first.kept.clear();
  return std::make_unique<ImproveCrowdRequest>(std::move(reading), std::move(first), solved.reply, work,
                                               usual, std::move(watcher));
}

}  // namespace pincer
