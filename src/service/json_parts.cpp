#include "service/json_parts.hpp"

#include <algorithm>

#include "check/routes.hpp"
#include "service/json_paths.hpp"

namespace pincer {
namespace {

Json jsonOf(const Scenario& scenario, const SightLine& line) {
  Json json{{"from", {line.from.x, line.from.y}}, {"to", {line.to.x, line.to.y}}, {"sees", line.sees}};
  if (line.viewer) json["viewer"] = scenario.units[*line.viewer].name;
  if (line.target) json["target"] = scenario.units[*line.target].name;
  return json;
}

bool facingsMatter(const Scenario& scenario) {
  const auto looks = [](const RouteItem& item) { return std::holds_alternative<Look>(item); };
  return std::ranges::any_of(
             scenario.units,
             [&](const Unit& unit) { return unit.cone < 360 || std::ranges::any_of(unit.route, looks); }) ||
         std::ranges::any_of(scenario.rules,
                             [](const Rule& rule) { return rule.conditions.find<Side>() != nullptr; });
}

}  // namespace

std::string textOf(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json jsonOf(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& each : diagnostics) {
    list.push_back({{"severity", nameOf(each.severity)},
                    {"line", each.where.line},
                    {"column", each.where.column},
                    {"length", each.where.length},
                    {"cause", each.cause},
                    {"fix", each.fix}});
  }
  return list;
}

Json jsonOf(const std::vector<Cell>& cells) {
  Json list = Json::array();
  for (const Cell cell : cells) list.push_back({cell.x, cell.y});
  return list;
}

Json jsonOf(const std::vector<Fault>& faults) {
  Json list = Json::array();
  for (const Fault& fault : faults) list.push_back({{"tick", fault.tick}, {"message", fault.message}});
  return list;
}

void addLineOf(const Rule& rule, Json& lines) {
  if (lines.empty() || lines.back() != rule.line) lines.push_back(rule.line);
}

void addReport(Json& json, const Scenario& scenario, const Report& report, bool requiredToo) {
  Json broken = Json::array();
  Json rules = Json::array();
  for (std::size_t index = 0; index < report.rules.size(); ++index) {
    const RuleVerdict& verdict = report.rules[index];
    const Rule& rule = scenario.rules[index];
    Json entry{{"line", rule.line}, {"held", verdict.held}};
    if (verdict.tick) entry["tick"] = *verdict.tick;
    if (!verdict.held) entry["reason"] = verdict.reason;
    if (verdict.line) entry["sight_line"] = jsonOf(scenario, *verdict.line);
    if (!verdict.held && (rule.weight || requiredToo)) addLineOf(rule, broken);
    rules.push_back(std::move(entry));
  }
  json["cost"] = report.cost;
  json["steps"] = report.steps;
  json["broken"] = std::move(broken);
  json["rules"] = std::move(rules);
}

void addPlanOutline(Json& json, const Scenario& scenario, const Plan& plan) {
  json["last_tick"] = plan.lastTick;
  Json& moments = json["moments"] = Json::object();
  for (std::size_t index = 0; index < scenario.moments.size(); ++index) {
    moments[scenario.moments[index]] = plan.moments[index];
  }
  json["paths"] = Json::object();
  if (!facingsMatter(scenario)) return;
  const check::Ground ground(scenario, check::Mode::Plan, plan.moments);
  Json& facings = json["facings"] = Json::object();
  for (std::size_t index = 0; index < scenario.units.size(); ++index) {
    const Unit& unit = scenario.units[index];
    std::vector<int> bearings = check::facingsOn(scenario, ground, unit, plan.paths[index]);
    for (int& bearing : bearings) bearing %= 360;
    facings[unit.name] = bearings;
  }
}

void addPlan(Json& json, const Scenario& scenario, const Plan& plan) {
  addPlanOutline(json, scenario, plan);
  for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
    json["paths"][scenario.units[unit].name] = jsonOf(plan.paths[unit]);
  }
}

std::string textWithPaths(const Json& json, const Scenario& scenario, const Plan& plan) {
  // Room for the widest cells and for each unit's other fields, so that megabytes are seldom moved.
  const std::size_t cellLetters =
      4 + std::to_string(scenario.map.width).size() + std::to_string(scenario.map.height).size();
  std::string text;
  text.reserve(plan.paths.size() * (cellLetters * (plan.lastTick + 1) + 128));
  for (const auto& field : json.items()) {
    text += (text.empty() ? '{' : ',') + textOf(field.key()) + ':';
    if (field.key() != "paths") {
      text += textOf(field.value());
      continue;
    }
    text += '{';
    for (std::size_t unit = 0; unit < scenario.units.size(); ++unit) {
      text += (unit > 0 ? "," : "") + textOf(scenario.units[unit].name) + ':';
      appendPathJson(text, plan.paths[unit]);
    }
    text += '}';
  }
  text += '}';
  return text;
}

}  // namespace pincer
