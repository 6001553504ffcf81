// The trace of the paper's method, stage by stage.
#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

#include "base/words.hpp"
#include "classroom/stopwatch.hpp"
#include "classroom/traces/tracing.hpp"
#include "planner/paper/method.hpp"
#include "planner/planner.hpp"
#include "scenario/parts.hpp"
#include "scenario/rule_sentence.hpp"
#include "scenario/writer.hpp"

namespace pincer::classroom {
namespace {

using paper::Blocker;

enum PaperMark : std::uint8_t {
  kCritical,
  kValid,
  kRemoved,
  kVisited,
  kFrontier,
  kNode,
  kCurrent,
  kRefused,
  kTie,
  kLeg,
  kPath
};

class PaperListener : public paper::Listener {
 public:
  PaperListener(Recorder& recorder, const Scenario& scenario)
      : recorder_(recorder), scenario_(scenario), paths_(scenario.units.size()) {}

  void filtered(Cell cell, std::optional<int> rule) override { removed_[rule].push_back(cell); }

  void positioned(const paper::Stages::Positions& positions) override {
    const auto removed = std::exchange(removed_, {});
    const auto [known, fresh] = valid_.try_emplace({positions.unit, positions.rule}, positions.valid);
    // They are worked out again in each of the unit's turns.
    if (recorder_.full() || (!fresh && known->second == positions.valid)) return;
    known->second = positions.valid;
    const Focus focus{.unit = positions.unit};
    step("Critical positions",
         fmt::format("{} can be met on {}.", quoted(positions.rule),
                     counted(std::ssize(positions.critical), "cell")),
         focus);
    clearSearch();
    for (const Cell cell : positions.critical) recorder_.mark(cell, kCritical);
    for (const auto& [rule, cells] : removed) {
      step("Filtering",
           fmt::format(
               "Filtering removes {} {}.", counted(std::ssize(cells), "cell"),
               rule ? "because of " + quoted(*rule)
                    : "that " + name(positions.unit) + " cannot reach in time, even in a straight line"),
           focus);
      for (const Cell cell : cells) recolour(cell, kRemoved);
    }
    step("Filtering",
         positions.valid.empty() ? "No valid position is left."
                                 : fmt::format("{} is left with {}.", name(positions.unit),
                                               counted(std::ssize(positions.valid), "valid position")),
         focus);
    for (const Cell cell : positions.valid) recolour(cell, kValid);
  }

  void ordered(std::span<const int> units, std::span<const int> ticks) override {
    constexpr std::size_t kMostNamed = 6;
    std::string order;
    for (std::size_t at = 0; at < std::min(units.size(), kMostNamed); ++at) {
      order += fmt::format("{}{} (time {})", at > 0 ? ", then " : "", name(units[at]), time(ticks[at]));
    }
    if (units.empty()) return;
    step("Priority order",
         "The earliest deadline goes first: " + order + (units.size() > kMostNamed ? ", …" : "."));
    clearSearch();
  }

  void beganTurn(int unit) override {
    turn_ = unit;
    step("Priority order",
         "It is the turn of " + name(unit) + ". The paths that exist will not change for it.",
         {.unit = unit});
    clearSearch();
  }

  void headed(int unit, std::optional<int> rule, Cell planningNode) override {
    const bool same = std::exchange(leg_, {unit, rule}) == std::pair(unit, rule);
    if (recorder_.full()) return;
    step("Planning node",
         rule ? fmt::format("For {}, A* heads for the planning node {}.", quoted(*rule), nameOf(planningNode))
              : name(unit) + " has made its movements, and looks for a cell on which it can rest to the end.",
         {rule ? std::optional(planningNode) : std::nullopt, unit});
    if (!same) clearSearch();
    leg_ = {unit, rule};
    recorder_.moveMark(kNode, rule ? std::optional(planningNode) : std::nullopt);
    if (same || !rule) return;
    for (const Cell cell : valid_[{unit, *rule}]) recorder_.mark(cell, kValid);
  }

  void expanded(const paper::State& state) override {
    tellRefusals();
    recorder_.countExpansion();
    if (recorder_.full()) return;
    step("Search",
         fmt::format("{} tries {} at time {}: f = g + h = {} + {} = {}.", name(leg_.first),
                     nameOf(state.cell), time(state.tick), state.tick, state.ticksLeft,
                     counted(state.tick + state.ticksLeft, "tick")),
         {state.cell, leg_.first, state.tick});
    recorder_.unmark(state.cell, kFrontier);
    recorder_.mark(state.cell, kVisited);
    recorder_.moveMark(kCurrent, current_ = state.cell);
  }

  void opened(const paper::State& state) override {
    if (recorder_.full() || recorder_.has(state.cell, kVisited)) return;
    recorder_.mark(state.cell, kFrontier);
    recorder_.label(state.cell, current_, {state.tick, state.ticksLeft, state.tick + state.ticksLeft});
  }

  void refused(Cell cell, int tick, Blocker blocker) override {
    // The same cell is often refused at tick after tick.
    if (!recorder_.full() && told_.insert(cell).second) refusals_.push_back({cell, tick, blocker});
  }

  void arrived(int rule, const Path& path) override {
    if (recorder_.full()) return;
    const int tick = static_cast<int>(path.size()) - 1;
    step("Path",
         fmt::format("On {} at time {}, {} meets {}.", nameOf(path.back()), time(tick), name(leg_.first),
                     rule == leg_.second ? "that rule" : quoted(rule)),
         {path.back(), leg_.first, tick});
    recorder_.endLines(kLeg);
    recorder_.beginLine(kLeg, leg_.first, path);
  }

  void placed(int unit, const Path& path) override {
    paths_[unit] = path;
    if (recorder_.full()) return;
    step("Path",
         name(unit) + (scenario_.units[unit].scripted
                           ? " follows a script, so its path is known."
                           : " has its whole path. Later units must fit around it."),
         {std::nullopt, unit, static_cast<int>(path.size()) - 1});
    clearSearch();
    recorder_.endLines(kLeg);
    recorder_.beginLine(kPath, unit, path);
  }

  void backtracked(int unit, bool overOrder) override {
    const bool hadPath = overOrder && !std::exchange(paths_[unit], {}).empty();
    if (recorder_.full()) return;
    step("Backtrack",
         hadPath     ? "The path of " + name(unit) + " leaves no room for the rest. It is taken back."
         : overOrder ? name(unit) + " finds no path at this place in the order."
                     : "From there, " + name(unit) + " cannot keep its other rules. It tries another way.",
         {.unit = unit});
    recorder_.endLines(kLeg);
    if (overOrder) recorder_.endLines(kPath, unit);
  }

  void restarted() override {
    if (recorder_.full()) return;
    step("Backtrack", "Every order has failed. The method starts again, with other planning nodes.");
    clearSearch();
  }

  /// Each gets a step of its own, after the expansion that met it.
  void tellRefusals() {
    for (const auto& [cell, tick, blocker] : std::exchange(refusals_, {})) {
      const std::string why = blocker.kind == Blocker::Kind::Door   ? "the door is shut"
                              : blocker.kind == Blocker::Kind::Unit ? name(blocker.index) + " is in the way"
                                                                    : "it breaks " + quoted(blocker.index);
      recorder_.step("Refused cell",
                     fmt::format("{} is refused at time {}: {}.", nameOf(cell), time(tick), why),
                     {cell, leg_.first, tick});
      recorder_.endLines(kTie);
      recorder_.mark(cell, kRefused);
      if (blocker.kind != Blocker::Kind::Rule) continue;
      for (const int other : partiesTo(scenario_.rules[blocker.index])) {
        const bool binds = !scenario_.rules[blocker.index].region && !paths_[other].empty();
        if (binds) recorder_.beginLine(kTie, -1, std::array{cell, paths_[other][tick]});
      }
    }
  }

  /// Why there is no plan, if the method has proved that.
  [[nodiscard]] std::string proof() const {
    return turn_ ? name(*turn_) + " finds no path even when it goes first, so there is no plan."
                 : "No order of the units can help with that, so there is no plan.";
  }

  void clearSearch() {
    recorder_.wipeAll();
    recorder_.endLines(kTie);
    told_.clear();
    leg_ = {-1, std::nullopt};
  }

 private:
  struct Refusal {
    Cell cell;
    int tick;
    Blocker blocker;
  };

  void step(std::string_view stage, std::string caption, Focus focus = {}) {
    tellRefusals();
    recorder_.step(stage, std::move(caption), focus);
    recorder_.endLines(kTie);
  }

  void recolour(Cell cell, PaperMark mark) {
    recorder_.unmark(cell, kCritical);
    recorder_.mark(cell, mark);
  }

  [[nodiscard]] const std::string& name(int unit) const { return scenario_.units[unit].name; }
  [[nodiscard]] std::string time(int tick) const { return writeTime(scenario_, tick); }
  [[nodiscard]] std::string quoted(int rule) const {
    return "“" + sentenceOf(scenario_, scenario_.rules[rule]) + "”";
  }

  Recorder& recorder_;
  const Scenario& scenario_;
  std::vector<Path> paths_;
  std::map<std::optional<int>, std::vector<Cell>> removed_;   ///< By the rule that removed them.
  std::map<std::pair<int, int>, std::vector<Cell>> valid_;    ///< By unit and rule.
  std::pair<int, std::optional<int>> leg_{-1, std::nullopt};  ///< The unit and the rule of the search.
  std::optional<int> turn_;
  Cell current_;
  std::set<Cell> told_;
  std::vector<Refusal> refusals_;
};

}  // namespace

Trace tracePaper(const Scenario& scenario, const Watched& watched) {
  if (const auto feature = paper::unsupportedFeature(scenario)) {
    throw TraceError("The paper's method does not support " + *feature + '.' +
                     (scenario.lastTick ? "" : " Add a line such as 'horizon 10'."));
  }
  Trace head{"The paper's method"};
  head.legend = {{"candidate", "Critical"}, {"possible", "Valid"},    {"removed", "Filtered out"},
                 {"visited", "Expanded"},   {"frontier", "Frontier"}, {"goal", "Planning node"},
                 {"current", "This step"},  {"refused", "Refused"},   {"tie", ""},
                 {"trail", "Path so far"},  {"walk", "Path"}};
  head.valueNames = {"g", "h", "f"};
  Recorder recorder(scenario.map, std::move(head), watched.mostBytes);
  Answer answer;
  const double milliseconds = millisecondsOf(
      [&] { answer = planScenario(scenario, {.work = kWatchedWork, .method = Method::Paper}); });

  PaperListener listener(recorder, scenario);
  recorder.step(
      "Start",
      "The method first finds where each movement can be met, and then plans one unit after another.");
  paper::Stages stages;
  try {
    Budget budget(kWatchedWork);
    tactical::Context context(scenario, budget);
    paper::plan(context, stages, &listener);
  } catch (const Stopped&) {
    // The run that was timed has stopped at the same point, and says why.
    answer.status = Status::Unknown;
  }
  listener.tellRefusals();
  const bool solved = answer.status == Status::Solved;
  recorder.lastStep(solved ? fmt::format("Every unit has a path, after {}. The plan costs {}.",
                                         counted(stages.backtrackCount, "backtrack"), answer.report.cost)
                    : answer.status == Status::Infeasible ? listener.proof()
                                                          : answer.reason,
                    {.tick = solved ? answer.plan.lastTick : -1});
  if (answer.status != Status::Infeasible) listener.clearSearch();
  recorder.endLines(kLeg);
  if (solved) recorder.endLines(kPath);
  for (int unit = 0; unit < std::ssize(answer.plan.paths); ++unit) {
    recorder.beginLine(kPath, unit, answer.plan.paths[unit]);
  }
  Trace trace = recorder.finish();
  trace.totals.expansions = stages.expansionCount;
  trace.totals.milliseconds = milliseconds;
  if (solved) trace.totals.cost = answer.report.cost;
  return trace;
}

}  // namespace pincer::classroom
