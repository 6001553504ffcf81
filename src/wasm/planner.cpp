// The planner as the worker sees it; web/src/modules/ has the types.
#include <emscripten/bind.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "planner/whereabouts.hpp"
#include "scenario/reader.hpp"
#include "service/request.hpp"
#include "wasm/values.hpp"

namespace {

using emscripten::val;
using pincer::kDefaultWork;
using pincer::kIdleWork;

/// A few seconds. It is part of what a crowd's link leads to.
constexpr std::int64_t kCrowdWork = 2'000'000'000;

double shareOf(std::int64_t spent, std::int64_t work) {
  return static_cast<double>(spent) / static_cast<double>(work);
}

class ReplyJob {
 public:
  ReplyJob(std::unique_ptr<pincer::Request> request, std::int64_t work)
      : request_(std::move(request)), work_(work) {}

  bool advance(int work) { return request_->advance(work); }
  [[nodiscard]] double share() const { return shareOf(request_->spent(), work_); }
  [[nodiscard]] std::string result() const { return request_->reply(); }
  [[nodiscard]] std::string news() const { return request_->news(); }
  [[nodiscard]] bool unfinished() const { return request_->unfinished(); }

  void raiseEffort(int effort) {
    work_ = effort * kDefaultWork;
    request_->allow(work_);
  }

 private:
  std::unique_ptr<pincer::Request> request_;
  std::int64_t work_;
};

class OverlayJob {
 public:
  OverlayJob(const std::string& text, int unit, int lastTick)
      : scenario_(pincer::readScenario(text).scenario.value()), job_(scenario_, unit, lastTick, kIdleWork) {}

  bool advance(int work) { return job_.advance(work); }
  [[nodiscard]] double share() const { return shareOf(job_.spent(), kIdleWork); }
  [[nodiscard]] val result() const { return pincer::typedArrayOf(pincer::flattened(job_.found())); }

 private:
  pincer::Scenario scenario_;
  pincer::WhereaboutsJob job_;
};

std::unique_ptr<ReplyJob> plan(const std::string& text, std::string earlierText, std::string earlierReply,
                               int effort) {
  const std::int64_t work = effort * kDefaultWork;
  return std::make_unique<ReplyJob>(
      pincer::planRequest(text, {std::move(earlierText), std::move(earlierReply)}, work), work);
}

std::unique_ptr<ReplyJob> explain(const std::string& text, bool proved, int effort) {
  const std::int64_t work = effort * kDefaultWork;
  const pincer::Status status = proved ? pincer::Status::Infeasible : pincer::Status::Unknown;
  return std::make_unique<ReplyJob>(pincer::explainRequest(text, status, work), work);
}

std::unique_ptr<ReplyJob> improve(const std::string& text, const std::string& reply) {
  return std::make_unique<ReplyJob>(pincer::improveRequest({text, reply}, kIdleWork), kIdleWork);
}

std::unique_ptr<ReplyJob> improveCrowd(const std::string& text, const std::string& reply, int effort,
                                       const val& wantsPlanAt, const val& takeReply) {
  const std::int64_t work = effort * kCrowdWork;
  pincer::CostWatcher watcher{
      [=](std::int64_t cost) { return wantsPlanAt(static_cast<double>(cost)).isTrue(); },
      [=](const std::string& passing) { takeReply(passing); }};
  return std::make_unique<ReplyJob>(
      pincer::improveCrowdRequest({text, reply}, work, effort == 1, std::move(watcher)), work);
}

std::unique_ptr<OverlayJob> whereabouts(const std::string& text, int unit, int lastTick) {
  return std::make_unique<OverlayJob>(text, unit, lastTick);
}

}  // namespace

EMSCRIPTEN_BINDINGS(planner) {
  emscripten::class_<ReplyJob>("ReplyJob")
      .function("advance", &ReplyJob::advance)
      .function("share", &ReplyJob::share)
      .function("result", &ReplyJob::result)
      .function("news", &ReplyJob::news)
      .function("unfinished", &ReplyJob::unfinished)
      .function("raiseEffort", &ReplyJob::raiseEffort);
  emscripten::class_<OverlayJob>("OverlayJob")
      .function("advance", &OverlayJob::advance)
      .function("share", &OverlayJob::share)
      .function("result", &OverlayJob::result);
  emscripten::function("plan", &plan);
  emscripten::function("explain", &explain);
  emscripten::function("improve", &improve);
  emscripten::function("improveCrowd", &improveCrowd);
  emscripten::function("whereabouts", &whereabouts);
}
