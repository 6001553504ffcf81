// The planner as the worker sees it; web/src/modules/ has the types.
#include <emscripten/bind.h>

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "planner/judging/usable.hpp"
#include "planner/judging/watched.hpp"
#include "planner/whereabouts.hpp"
#include "scenario/reader.hpp"
#include "service/reply.hpp"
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

std::optional<pincer::Plan> planFor(const pincer::Scenario& scenario, const std::string& reply) {
  return reply.empty() ? std::nullopt : std::optional(pincer::planInReply(scenario, reply));
}

/// Its numbers are the map's width, the ticks, the watchers, and then each cell's count.
class WatchedOverlayJob {
 public:
  WatchedOverlayJob(const std::string& text, const std::string& reply)
      : scenario_(pincer::readScenario(text).scenario.value()), plan_(planFor(scenario_, reply)) {}

  bool advance(int /*work*/) {
    const pincer::Watched watched = pincer::watchedCells(scenario_, plan_ ? &*plan_ : nullptr);
    numbers_ = {scenario_.map.width, watched.ticks, static_cast<int>(watched.watchers.size())};
    numbers_.insert(numbers_.end(), watched.seenTicks.begin(), watched.seenTicks.end());
    return true;
  }
  [[nodiscard]] double share() const { return numbers_.empty() ? 0 : 1; }
  [[nodiscard]] val result() const { return pincer::typedArrayOf(numbers_); }

 private:
  pincer::Scenario scenario_;
  std::optional<pincer::Plan> plan_;
  std::vector<std::int32_t> numbers_;
};

/// Its numbers are the tick up to which plans count or -1, how many spans are sure, and then all spans in
/// threes.
class UsableOverlayJob {
 public:
  UsableOverlayJob(const std::string& text, const std::string& reply)
      : scenario_(pincer::readScenario(text).scenario.value()) {
    if (auto plan = planFor(scenario_, reply)) job_.emplace(scenario_, std::move(*plan));
  }

  bool advance(int work) { return !job_ || job_->advance(work); }
  [[nodiscard]] double share() const {
    return job_ ? shareOf(job_->spent(), pincer::kWorkForUsableCells) : 1;
  }
  [[nodiscard]] val result() const {
    const pincer::Usable found = job_ ? job_->found() : pincer::Usable{};
    std::vector<std::int32_t> numbers{found.upToTick.value_or(-1), static_cast<int>(found.sure.size())};
    for (const auto* spans : {&found.sure, &found.undecided}) {
      for (const pincer::Span& span : *spans) numbers.insert(numbers.end(), {span.y, span.first, span.last});
    }
    return pincer::typedArrayOf(numbers);
  }

 private:
  pincer::Scenario scenario_;
  std::optional<pincer::UsableJob> job_;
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

std::unique_ptr<ReplyJob> slack(const std::string& text, const std::string& reply) {
  return std::make_unique<ReplyJob>(pincer::slackRequest({text, reply}, kDefaultWork), kDefaultWork);
}

template <typename Job>
std::unique_ptr<Job> overlay(const std::string& text, const std::string& reply) {
  return std::make_unique<Job>(text, reply);
}

template <typename Job>
void bindOverlay(const char* name) {
  emscripten::class_<Job>(name)
      .function("advance", &Job::advance)
      .function("share", &Job::share)
      .function("result", &Job::result);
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
  bindOverlay<OverlayJob>("OverlayJob");
  bindOverlay<WatchedOverlayJob>("WatchedOverlayJob");
  bindOverlay<UsableOverlayJob>("UsableOverlayJob");
  emscripten::function("plan", &plan);
  emscripten::function("explain", &explain);
  emscripten::function("improve", &improve);
  emscripten::function("improveCrowd", &improveCrowd);
  emscripten::function("whereabouts", &whereabouts);
  emscripten::function("watched", &overlay<WatchedOverlayJob>);
  emscripten::function("usable", &overlay<UsableOverlayJob>);
  emscripten::function("slack", &slack);
}
