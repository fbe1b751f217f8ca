#include "client/core/frames.h"

#include <flatbuffers/idl.h>
#include <flatbuffers/util.h>

#include <stdexcept>

#include "core/text.h"

namespace statecast::client {
namespace {

constexpr std::string_view manifest_json = R"({player: 7,
  protocol: 2, game: "yard", tick_rate: 10, send_interval: 1, heartbeat_interval: 3,
  view_radius: 50, position_tolerance: 0.125, yaw_tolerance: 2,
  level: {width: 4800000, depth: 3600000, blockers: [{
    entity: 8, x: 60000, y: 120000, z: 180000, width: 240000, height: 300000, depth: 30000,
    yaw: 5400000, colour: 255}]},
  controls: [
    {name: "move", type: Stick, index: 1}, {name: "lean", type: Axis, index: 0},
    {name: "jump", type: Button, index: 0}, {name: "run", type: Button, index: 3},
    {name: "aim", type: Angle, index: 0}, {name: "goal", type: Point, index: 1},
    {name: "foe", type: Entity, index: 4}],
  kinds: [{
    name: "guard",
    states: [
      {name: "guard"}, {name: "Alive"}, {name: "Dead"}, {name: "Patrol", parent: 1},
      {name: "Fight", parent: 1, parallel: true}, {name: "Legs", parent: 4},
      {name: "Arms", parent: 4}, {name: "Stand", parent: 5}, {name: "Chase", parent: 5},
      {name: "Rest", parent: 6}, {name: "Swing", parent: 6}],
    variables: [
      {name: "Speed", type: Float, word: 0},
      {name: "health", type: Float, word: 1, low: 0, high: 6000000},
      {name: "coins", type: Int, word: 2}, {name: "armed", type: Bool, word: 3},
      {name: "Attack", type: Trigger, word: 4},
      {name: "mood", type: Enum, word: 5, choices: [{name: "calm"}, {name: "angry", word: 77}]},
      {name: "home", type: Vector, word: 6}, {name: "target", type: Entity, word: 9},
      {name: "name", type: Text, word: 10}],
    animator: {
      name: "humanoid",
      clips: [
        {name: "idle", length: 600000, loops: true}, {name: "walk", length: 1200000, loops: true},
        {name: "slash", length: 600000, events: [{name: "hit", time: 240000}]}],
      motions: [{clip: 0}, {clip: 1}, {clip: 2},
        {type: Linear, x: {parameter: 0}, children: [{x: 0, motion: 0}, {x: 120000, motion: 1}]}],
      layers: [{name: "Base", states: [{name: "Move", motion: 3}, {name: "Strike", motion: 2}]}]}
  }, {name: "crate", states: [{name: "crate"}], variables: []}, {
    name: "door",
    states: [{name: "door"}, {name: "Shut", blocks: true}, {name: "Locked", parent: 1}, {name: "Open"}],
    variables: [
      {name: "wear", type: Int, word: 0}, {name: "code", type: Int, word: 1, visible_to: Team},
      {name: "side", type: Enum, word: 2, choices: [{name: "in"}], visible_to: Owner},
      {name: "Creak", type: Trigger, word: 3, visible_to: Owner}]}],
  events: [
    {name: "shout", fields: []},
    {name: "scored", fields: [{name: "points", type: Int, word: 0}]},
    {name: "report", fields: [
      {name: "share", type: Float, word: 0}, {name: "sure", type: Bool, word: 1},
      {name: "mood", type: Enum, word: 2, choices: [{name: "calm"}, {name: "angry", word: 77}]},
      {name: "at", type: Vector, word: 3}, {name: "who", type: Entity, word: 6},
      {name: "text", type: Text, word: 7}]}],
  messages: [
    {name: "ready", fields: []},
    {name: "say", fields: [
      {name: "text", type: Text, high: 40}, {name: "title", type: Text},
      {name: "volume", type: Float, low: 30000}, {name: "times", type: Int, low: 1, high: 3},
      {name: "to", type: Enum, choices: [{name: "all"}, {name: "team", word: 1}]}]}]
})";

}  // namespace

Bytes first_frame(std::uint32_t tick, std::string_view original, std::string_view replacement) {
  std::string json = "{tick: " + std::to_string(tick) + ", manifest: ";
  json.append(manifest_json).append("}");
  json.replace(json.find(original), original.size(), replacement);

  constexpr const char* path = STATECAST_SOURCE_DIR "/protocol/schemas/frame.fbs";
  std::string schema;
  flatbuffers::Parser parser;
  if (!flatbuffers::LoadFile(path, false, &schema) ||
      !parser.Parse(schema.c_str(), nullptr, path) || !parser.ParseJson(json.c_str())) {
    throw std::runtime_error("cannot build the first frame: " + parser.error_);
  }
  const std::uint8_t* bytes = parser.builder_.GetBufferPointer();
  return {bytes, bytes + parser.builder_.GetSize()};
}

Bytes TestFrame::bytes() const {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<wire::Refusal>> refused;
  for (const Refusal& each : refusals)
    refused.push_back(wire::CreateRefusalDirect(builder, each.name.c_str(), each.reason.c_str()));
  std::vector<wire::Value> records;
  records.reserve(values.size());
  for (const TestValue& one : values)
    records.emplace_back(one.entity, one.tick, one.value, one.rate, one.word, one.has_fractions);
  std::vector<wire::StateEntry> entries;
  entries.reserve(states.size());
  for (const TestEntry& one : states)
    entries.emplace_back(one.entity, one.tick, one.state, one.is_exit);
  const wire::Gap gap{gap_from};
  std::vector<flatbuffers::Offset<wire::Pattern>> defined;
  defined.reserve(patterns.size());
  for (const TestPattern& each : patterns) {
    defined.push_back(wire::CreatePatternDirect(builder, each.number, each.speed, &each.states,
                                                &each.values, &each.tracks));
  }
  builder.Finish(wire::CreateFrameDirect(
      builder, 0, flatbuffers::nullopt, &strides, &repeats, &moves, &leaves, &arrivals, &times,
      &records, &movements, &entries, &tracks, tick, nullptr, 0, &events, &payloads, &enters,
      &defined, 0, paused, &clearances, &refused, gap_from == 0 ? nullptr : &gap, 0, 1, &fractions,
      0, nullptr, nullptr, &splices, &elements, &ownerships));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

wire::Movement movement(std::uint32_t tick, double x, double velocity, bool teleported) {
  const auto millimetres = static_cast<std::int32_t>(x * 1000);
  const auto centimetres = static_cast<std::int16_t>(velocity * 100);
  return {guard, tick, millimetres, 0, 0, centimetres, 0, 0, 0, 0, teleported};
}

wire::Track lone_track(std::uint32_t tick, std::uint16_t state) {
  return {guard, tick, tick, 0, 10 * one, one, 0, state, 0, 0};
}

TestFrame guard_enters(std::uint32_t tick) {
  return {.tick = tick,
          .enters = {{guard, tick, guard_kind, guard_handle, 0}},
          .movements = {movement(0, 0)},
          .states = {{guard, 0, alive}, {guard, 0, patrol}},
          .tracks = {lone_track(0)}};
}

std::vector<Word> report_payload(std::string_view text) {
  std::vector<Word> payload{one / 4, 1, 77, one, 0, -2 * one, 4'000'000'000};
  for (const Word word : pack_text(text)) payload.push_back(word);
  return payload;
}

JoinedSession::JoinedSession(const Options& options, const Bytes& first)
    : session(callbacks(), options) {
  session.poll_message({});
  session.receive(first, {});
}

Callbacks JoinedSession::callbacks() {
  const auto note = [this](const auto& change, std::string_view verb, std::string_view name) {
    log_.push_back(std::to_string(change.tick).append(verb).append(name));
  };
  return {
      .on_enter = [=](const ViewChange& change) { note(change, " enter ", change.kind); },
      .on_state =
          [=](const StateChange& change) {
            note(change, change.leaf ? " leaf " : " state ", change.state);
          },
      .on_animator = [=](const AnimatorChange& change) { note(change, " play ", change.state); },
      .on_change = [=](const VariableChange& change) { note(change, " change ", change.name); },
      .on_event =
          [=, this](const Event& event) {
            note(event, " event ", event.name);
            events.push_back(event);
          },
      .on_clip_event = [=](const ClipEvent& event) { note(event, " clip ", event.name); },
      .on_leave = [=](const ViewChange& change) { note(change, " leave ", change.kind); },
      .on_refusal =
          [this](const Refusal& refusal) { log_.push_back(refusal.name + ": " + refusal.reason); },
      .on_close = [this](const Closure& closure) { log_.push_back(closure.message); }};
}

}  // namespace statecast::client
