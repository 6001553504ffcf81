#include "classroom/traces/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace pincer::classroom {
namespace {

constexpr std::size_t kNumberBytes = 4;
constexpr std::size_t kStepBytes = 6 * kNumberBytes + sizeof(std::string);
constexpr int kOpenEnded = std::numeric_limits<std::int32_t>::max();

std::size_t cellsOf(const Map& map) {
  if (std::ssize(map.ground) > kMostTracedCells) {
    throw TraceError("This map is too large to watch a search on. The limit is 1,024 by 1,024 cells.");
  }
  return map.ground.size();
}

void take(std::size_t& left, std::size_t bytes) {
  left -= std::min(left, bytes);
}

}  // namespace

Recorder::Recorder(const Map& map, Trace trace, std::size_t mostBytes)
    : width_(map.width),
      trace_(std::move(trace)),
      bytesLeft_(mostBytes),
      looks_(cellsOf(map)),
      lastChange_(looks_.size(), -1),
      isTouched_(looks_.size()),
      isUsed_(looks_.size()) {}

void Recorder::step(std::string_view stage, std::string caption, Focus focus) {
  if (full()) return;
  commit();
  trace_.totals.cut = bytesLeft_ == 0;
  if (!full()) begin(stage, std::move(caption), focus);
}

void Recorder::lastStep(std::string caption, Focus focus) {
  if (!full()) commit();
  ending_ = true;
  begin("Outcome", std::move(caption), focus);
}

void Recorder::begin(std::string_view stage, std::string caption, Focus focus) {
  std::vector<std::string>& stages = trace_.stages;
  if (std::ranges::find(stages, stage) == stages.end()) stages.emplace_back(stage);
  Trace::Steps& steps = trace_.steps;
  take(bytesLeft_, kStepBytes + caption.size());
  steps.captions.push_back(std::move(caption));
  steps.stage.push_back(static_cast<int>(std::ranges::find(stages, stage) - stages.begin()));
  steps.cell.push_back(focus.cell ? indexOf(*focus.cell) : -1);
  steps.unit.push_back(focus.unit);
  steps.tick.push_back(focus.tick);
  steps.expansions.push_back(expansions_);
}

void Recorder::amend(std::string_view more) {
  if (full()) return;
  take(bytesLeft_, more.size());
  trace_.steps.captions.back() += more;
}

void Recorder::commit() {
  if (trace_.steps.captions.empty()) return;
  Trace::Changes& changes = trace_.changes;
  for (const auto& [index, before] : touched_) {
    isTouched_[index] = false;
    const Look& look = looks_[index];
    if (look == before) continue;
    changes.previous.push_back(std::exchange(lastChange_[index], static_cast<int>(changes.cell.size())));
    changes.cell.push_back(index);
    changes.marks.push_back(static_cast<std::int32_t>(look.marks));
    changes.parent.push_back(look.parent);
    changes.values.insert(changes.values.end(), look.values.begin(),
                          look.values.begin() + std::ssize(trace_.valueNames));
    take(bytesLeft_, (4 + trace_.valueNames.size()) * kNumberBytes);
  }
  touched_.clear();
  trace_.steps.changesEnd.push_back(static_cast<int>(changes.cell.size()));
}

Trace Recorder::finish() {
  commit();
  return std::move(trace_);
}

Recorder::Look& Recorder::touch(int index) {
  if (!isTouched_[index]) touched_.emplace_back(index, looks_[index]);
  if (!isUsed_[index]) used_.push_back(index);
  isTouched_[index] = true;
  isUsed_[index] = true;
  return looks_[index];
}

void Recorder::moveMark(int kind, std::optional<Cell> cell) {
  if (const std::optional<Cell> old = std::exchange(single_.at(kind), cell)) unmark(*old, kind);
  if (cell) mark(*cell, kind);
}

void Recorder::label(Cell cell, std::optional<Cell> parent, std::initializer_list<std::int64_t> values) {
  Look& look = touch(cell);
  look = {look.marks, parent ? indexOf(*parent) : -1};
  std::ranges::transform(values, look.values.begin(),
                         [](std::int64_t value) { return static_cast<int>(value); });
}

void Recorder::wipeAll() {
  for (const int index : used_) {
    touch(index) = {};
    isUsed_[index] = false;
  }
  used_.clear();
}

void Recorder::beginLine(int kind, int unit, std::span<const Cell> cells) {
  if (full()) return;
  Trace::Lines& lines = trace_.lines;
  take(bytesLeft_, (5 + cells.size()) * kNumberBytes);
  openLines_.push_back(static_cast<int>(lines.kind.size()));
  for (const Cell cell : cells) lines.cells.push_back(indexOf(cell));
  lines.kind.push_back(kind);
  lines.unit.push_back(unit);
  lines.from.push_back(static_cast<int>(trace_.steps.captions.size()) - 1);
  lines.until.push_back(kOpenEnded);
  lines.cellsEnd.push_back(static_cast<int>(lines.cells.size()));
}

void Recorder::endLines(int kind, int unit) {
  Trace::Lines& lines = trace_.lines;
  const int now = static_cast<int>(trace_.steps.captions.size()) - (full() ? 0 : 1);
  std::erase_if(openLines_, [&](int line) {
    const bool ends = lines.kind[line] == kind && (unit == kAnyUnit || lines.unit[line] == unit);
    if (ends) lines.until[line] = now;
    return ends;
  });
}

std::string nameOf(Cell cell) {
  return fmt::format("{},{}", cell.x, cell.y);
}

}  // namespace pincer::classroom
