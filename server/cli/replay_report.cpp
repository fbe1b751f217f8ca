#include "cli/replay_report.h"

#include <fmt/format.h>

namespace statecast::cli {
namespace {

double seconds_in(Ticks ticks, Ticks tick_rate) {
  return std::round(1000 * static_cast<double>(ticks) / static_cast<double>(tick_rate)) / 1000;
}

Json to_json(const Difference& difference, Ticks tick_rate) {
  const auto side_json = [&](const Difference::Side& side) {
    Json transitions = Json::array();
    for (const TakenTransition& taken : side.transitions)
      transitions.push_back(cli::to_json(taken, tick_rate));
    return Json{{"value", side.value}, {"transitions", std::move(transitions)}};
  };
  return {{"tick", difference.tick.number},
          {"entity", difference.entity.number},
          {"field", difference.field},
          {"kind", difference.kind},
          {"recorded", side_json(difference.recorded)},
          {"today", side_json(difference.today)}};
}

std::string in_words(const Json& value) {
  if (value.is_string()) return value;
  if (value.is_boolean()) return value == true ? "yes" : "no";
  if (value.empty()) return value.is_null() ? "unknown" : "none";
  if (!value.is_array()) return value.dump();
  return fmt::format("{}", fmt::join(names_of(value, in_words), ", "));
}

}  // namespace

Json to_json(const ReplayResult& result) {
  Json json{{"ok", result.ok()},
            {"ticks", result.ticks.number},
            {"hash", to_hex(result.hash)},
            {"truncated", result.truncated}};
  if (result.recorded_simulation_version != simulation_version)
    json["simulation_version"] = result.recorded_simulation_version;
  if (result.divergence) {
    const Divergence& divergence = *result.divergence;
    json["divergence"] = {{"tick", divergence.tick.number},
                          {"entity", divergence.entity ? Json(divergence.entity.number) : Json()},
                          {"field", divergence.entity ? Json(divergence.field) : Json()}};
  }
  if (!result.ok()) json["error"] = result.failure();
  return json;
}

Json to_json(const RegressionResult& result, Ticks tick_rate) {
  Json json = to_json(result.replay);
  json["ok"] = result.ok();
  json["compared_from"] = result.from.number;
  if (!result.first) return json;
  json["divergence"] = to_json(*result.first, tick_rate);
  if (result.first_in_states)
    json["divergence"]["in_states"] = to_json(*result.first_in_states, tick_rate);
  json["error"] = result.failure(tick_rate);
  return json;
}

Json to_json(const TakenTransition& taken, Ticks tick_rate) {
  const EventReport event = taken.event.value_or(EventReport{});
  Json changes = Json::object();
  for (const auto& [variable, from, to] : taken.writes)
    changes[variable] = {{"from", from}, {"to", to}};
  return {{"tick", taken.tick.number},
          {"time", seconds_in(taken.tick.number, tick_rate)},
          {"entity", taken.entity.number},
          {"kind", taken.kind},
          {"from", taken.from},
          {"to", taken.to},
          {"entered", taken.entered},
          {"event", taken.event ? Json(event.name) : Json()},
          {"sender", event.sender ? Json(event.sender.number) : Json()},
          {"payload", values_json(event.values)},
          {"label", taken.label},
          {"place", taken.place},
          {"values", values_json(taken.readings)},
          {"changes", std::move(changes)}};
}

Json facts_of(const RecordingIndex& index, const Game* game, std::uintmax_t bytes) {
  Json facts{{"game", game != nullptr ? Json(game->name) : Json()},
             {"format_version", recording_format_version},
             {"simulation_version", index.simulation_version},
             {"bytes", bytes},
             {"seed", index.seed},
             {"first_tick", index.first.number},
             {"last_tick", index.last.number},
             {"seconds", game != nullptr
                             ? Json(seconds_in(index.last - index.first, game->settings.tick_rate))
                             : Json()},
             {"truncated", index.truncated},
             {"continued", index.is_continued},
             {"joins", index.joins.size()},
             {"inputs", index.inputs},
             {"orders", index.orders},
             {"keyframes", index.keyframes.size()},
             {"reloads", Json::array()},
             {"overrides", Json::array()},
             {"files", Json::array()}};
  for (const Tick tick : index.reloads) facts["reloads"].push_back(tick.number);
  for (const auto& [key, value] : index.sources.overrides)
    facts["overrides"].push_back(key + "=" + value);
  for (const auto& [path, text] : *index.sources.files) facts["files"].push_back(path);
  if (!index.damage.empty()) facts["error"] = index.damage;
  return facts;
}

void print_facts(const Json& facts) {
  for (const auto& [key, value] : facts.items()) {
    std::string label = key;
    std::ranges::replace(label, '_', ' ');
    if (key != "error") fmt::print("{:<20}{}\n", label, printable(in_words(value)));
  }
}

}  // namespace statecast::cli
