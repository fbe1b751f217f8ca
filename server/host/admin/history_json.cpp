#include "host/admin/history_json.h"

#include "host/admin/report_json.h"

namespace statecast::admin {
namespace {

constexpr std::array causes{"start", "transition", "order", "reload", "removal"};
constexpr std::array origins{"entity", "message", "order"};
constexpr std::array fates{"handled", "ignored", "sent", "emitted"};

Json event_json(const PastEvent& event) {
  return {{"name", event.name},
          {"origin", origins.at(index_of(event.origin))},
          {"sender", event.sender.number},
          {"sender_kind", event.sender_kind},
          {"values", readings_json(event.values)}};
}

Json logged_event_json(const LoggedEvent& logged) {
  Json json = event_json(logged.event);
  json["tick"] = logged.tick.number;
  json["fate"] = fates.at(index_of(logged.fate));
  json["to"] = logged.to.number;
  json["to_kind"] = logged.to_kind;
  return json;
}

Json past_candidate_json(const PastCandidate& candidate) {
  return {{"transition", candidate.transition}, {"text", candidate.text},
          {"place", candidate.place},           {"taken", candidate.taken},
          {"verdict", candidate.verdict},       {"readings", readings_json(candidate.readings)}};
}

Json write_json(const WriteReport& write) {
  return {{"name", write.variable}, {"from", write.from}, {"to", write.to}};
}

Json entry_json(const HistoryEntry& entry) {
  return {{"tick", entry.tick.number},
          {"cause", causes.at(index_of(entry.cause))},
          {"order", entry.order},
          {"event", entry.event ? event_json(*entry.event) : Json()},
          {"candidates", json_list(entry.candidates, past_candidate_json)},
          {"entered", entry.entered},
          {"changes", json_list(entry.writes, write_json)},
          {"times", entry.times},
          {"first_tick", entry.first_tick.number}};
}

}  // namespace

Json history_json(const PartialHistory& past) {
  return {{"entries", json_list(past.history.entries(), entry_json)},
          {"events", json_list(past.history.events(), logged_event_json)},
          {"complete", past.is_complete},
          {"gap", past.gap}};
}

Json timeline_json(PartialHistory past) {
  constexpr std::size_t most_ticks = 500;
  const auto ticks_json = [](std::vector<Tick>& ticks) {
    ticks.erase(std::ranges::unique(ticks).begin(), ticks.end());
    thin_out(ticks, most_ticks, std::identity{});
    return json_list(ticks, [](Tick tick) { return tick.number; });
  };
  const auto mark_json = [](const StateMark& mark) {
    return Json{{"tick", mark.tick.number}, {"state", mark.state}};
  };
  return {{"joins", ticks_json(past.joins)},
          {"reloads", ticks_json(past.reloads)},
          {"transitions", json_list(past.history.marks(), mark_json)},
          {"complete", past.is_complete}};
}

}  // namespace statecast::admin
