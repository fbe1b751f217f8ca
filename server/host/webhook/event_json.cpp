#include "host/webhook/event_json.h"

#include <fmt/format.h>

#include "room/host_bridge.h"

namespace statecast::rooms {

Json host_event_json(const HostEvent& event, std::string_view room) {
  return {{"event", event.name},           {"room", room},       {"tick", event.tick.number},
          {"entity", event.entity.number}, {"kind", event.kind}, {"values", json_of(event.values)}};
}

std::string keyed_event_lines(const World& world, const RoomSpec& spec) {
  std::string lines;
  for (std::size_t index = 0; const HostEvent& event : host_events(world)) {
    Json json = host_event_json(event, spec.name);
    // With the hash, a tick that is played differently after a crash has other keys.
    json["key"] =
        fmt::format("{}-{}-{:016x}-{}", spec.id, event.tick.number, world.changes().hash, index++);
    lines.append(text_of(json)) += '\n';
  }
  return lines;
}

}  // namespace statecast::rooms
