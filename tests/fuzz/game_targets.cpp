// Messages into a room, and frames into a session that predicts. The seeds are what each really
// says to the other.
#include <spdlog/spdlog.h>
#include <statecast/session.h>

#include "network_targets.h"
#include "room/live_room.h"
#include "support/games.h"
#include "support/room_endpoint.h"

namespace statecast::fuzz {
namespace {

/// It has every type of control, value and record.
const Game& sample_game() {
  static const Content content = test::game_of({{"game.yaml", R"(
game: sample
settings: { tick_rate: 10 }
level: { width: 20, depth: 20 }
inputs: { move: stick, lean: axis, jump: button, aim: angle, cursor: point, target: entity }
tables: { bones: { rows: { rib: { size: 1 }, shin: { size: 2 } }, visible: size } }
events: { roar: { loudness: float, motto: text, pile: { type: list, of: bones, max: 3 } } }
messages:
  shout: { with: { words: { type: text, max: 8 }, mood: [calm, cross], at: vector, whom: entity } }
kinds: { player: player.yaml, beast: beast.yaml, flea: flea.yaml }
players:
  kind: player
  predict: true
  parameters: { name: { type: text, max: 8 } }
  with: { name: join.name }
spawn: { kind: beast, at: [2, 0, 2] })"},
                                                {"player.yaml", R"(
behaviour: player
animator: body.yaml
variables:
  name: { type: text, visible_to: all }
  aim: { type: float, visible_to: owner }
  cursor: { type: vector, visible_to: owner }
  target: { type: entity, visible_to: owner }
update: { set: { aim: input.aim + input.lean, cursor: input.cursor, target: input.target } }
transitions: { event: shout, run: { set: { name: event.words } } }
states:
  Walk:
    do: { move: { direction: input.move, speed: 3 } }
    transitions: { to: Leap, when: input.jump.pressed }
  Leap:
    enter: [{ jump: 1 }, { trigger: Wave }]
    transitions: { to: Walk, after: 0.2s })"},
                                                {"beast.yaml", R"(
behaviour: beast
variables:
  hunger: { type: float, visible_to: all }
  pile: { type: list, of: bones, max: 3, initial: [rib], visible_to: all }
  buried: { type: map, key: bones, of: { at: vector }, max: 2, visible_to: owner }
rates: { hunger: 1 }
do: { wander: { within: 4, speed: 2 } }
transitions: { every: 0.2s, run: { spawn: flea } }
states:
  Prowl: { transitions: { to: Dig, after: 0.5s } }
  Dig:
    visible_to: owner
    enter:
      - append: { to: pile, value: shin }
      - set: { "buried[rib]": { at: position } }
      - emit: { event: roar, with: { loudness: 2, pile: pile } }
    exit: { find: { sphere: 30, kinds: player, each: { set: { owner: other } } } }
    transitions: { to: Prowl, after: 0.3s })"},
                                                {"flea.yaml", R"(
behaviour: flea
animator: body.yaml
variables: { legs: { type: int, initial: 6, visible_to: all } }
states:
  Rest: { transitions: { to: Hop, after: 0.1s } }
  Hop: { transitions: { after: 0.1s, run: remove } })"},
                                                {"body.yaml", R"(
animator: body
parameters: { Pace: { type: float, follows: time }, Wave: trigger }
clips:
  Slow: { length: 1s, loop: true, events: { step: [0, 50%] } }
  Quick: { length: 0.4s, loop: true }
  Wave: { length: 0.3s }
layers:
  Base:
    states:
      Move:
        blend: { by: Pace, motions: [{ at: 0, clip: Slow }, { at: 2, clip: Quick }] }
        transitions: { to: Wave, when: Wave, fade: 0.2s }
      Wave: { transitions: { to: Move, exit_time: 1 } })"}});
  spdlog::set_level(spdlog::level::off);
  return *content.game;
}

constexpr client::Seconds tick_time{0.1};

struct Mailslot final : Link {
  bool send(const MessageView& message) override {
    frames.push_back(message.copy());
    require(wire::read_frame(frames.back()) != nullptr);
    return true;
  }
  void close(Bytes last_message, CloseReason /*reason*/, std::string_view /*text*/) override {
    send({last_message});
    is_open = false;
  }

  std::vector<Input> frames;
  bool is_open = false;
};

void work_controls(client::Session& session, int tick) {
  session.set_stick("move", tick % 3 - 1, 0.5);
  session.set_axis("lean", 0.1 * tick);
  session.set_button("jump", tick % 5 == 4);
  session.set_button("trick", tick % 25 == 8);
  session.set_angle("aim", 10 * tick);
  session.set_point("cursor", {1, 2, 3});
  session.set_entity("target", 1);
  if (tick % 8 == 3) session.send("shout", {{"words", "hey"}});
}

enum class RoomStep : std::uint8_t { Tick, FromFirst, FromSecond, DropFirst, LeaveSecond, Count };
enum class SessionStep : std::uint8_t { Update, Receive, Preview, Reconnect, Count };

struct Transcript {
  Input room;
  Input session;
  bool has_patterns = false;
};

Transcript play_for(int ticks, bool predict, const Game& game = sample_game()) {
  World world{game, {.seed = 1}};
  LiveRoom room{world};
  test::RoomEndpoint endpoint{room};
  Mailslot link;
  endpoint.connect(link);
  client::Session session{{}, {.predict = predict}};
  Transcript transcript;
  for (int tick = 0; tick < ticks; ++tick) {
    const client::Seconds now = tick * tick_time;
    session.update(now);
    add_step(transcript.session, SessionStep::Update);
    work_controls(session, tick);
    for (Bytes message; !(message = session.poll_message(now)).empty();) {
      add_step(transcript.room, RoomStep::FromFirst, message);
      endpoint.receive(link, Input(message.begin(), message.end()));
    }
    add_step(transcript.room, RoomStep::Tick);
    endpoint.tick();
    for (const Input& frame : std::exchange(link.frames, {})) {
      if (tick == 6) add_step(transcript.session, SessionStep::Preview, frame);
      add_step(transcript.session, SessionStep::Receive, frame);
      session.receive(frame, now);
      transcript.has_patterns |= wire::read_frame(frame)->patterns() != nullptr;
    }
  }
  // Otherwise the seeds would reach nothing of interest.
  require(session.closure() == nullptr && session.game() != nullptr);
  require(ticks < 10 || session.statistics().is_predicting == predict);
  add_step(transcript.session, SessionStep::Update);
  return transcript;
}

void run_room(Bytes input) {
  World world{sample_game(), {.seed = 1}};
  std::array<Mailslot, 2> links;
  LiveRoom room{world};
  test::RoomEndpoint endpoint{room};
  const auto receive = [&](Mailslot& link, Bytes message) {
    if (!std::exchange(link.is_open, true)) endpoint.connect(link);
    if (link.is_open && message.size() <= limits::client_message_bytes)
      endpoint.receive(link, message);
  };
  const auto part = [&](Mailslot& link, DisconnectCause cause) {
    if (std::exchange(link.is_open, false)) endpoint.disconnect(link, cause);
  };
  for_each_step<RoomStep>(input, [&](RoomStep step, Bytes bytes) {
    switch (step) {
      case RoomStep::FromFirst: return receive(links[0], bytes);
      case RoomStep::FromSecond: return receive(links[1], bytes);
      case RoomStep::DropFirst: return part(links[0], DisconnectCause::Dropped);
      case RoomStep::LeaveSecond: return part(links[1], DisconnectCause::Left);
      default: return endpoint.tick();
    }
  });
  endpoint.tick();
  endpoint.shut_down();
}

void run_session(Bytes input) {
  client::Session session{{.on_event = [](const client::Event&) {}}};
  client::Sample sample;
  int tick = 0;
  const auto read_variables = [&] {
    for (std::size_t i = 0; const client::VariableInfo& variable : sample.variables()) {
      sample.get(i++);
      sample.get_enum(variable.name);
      sample.get_row(variable.name);
    }
  };
  const auto update = [&] {
    const client::Seconds now = tick * tick_time;
    session.update(now);
    work_controls(session, tick++);
    while (!session.poll_message(now).empty()) continue;
    session.sample_player(sample);
    read_variables();
    for (const client::Entity entity : session.entities()) {
      if (session.sample(entity, session.time(), sample)) read_variables();
    }
  };
  for_each_step<SessionStep>(input, [&](SessionStep step, Bytes bytes) {
    switch (step) {
      case SessionStep::Receive: return session.receive(bytes, tick * tick_time);
      case SessionStep::Preview: return session.preview(bytes, tick * tick_time);
      case SessionStep::Reconnect:
        session.lose({client::Reason::ConnectionLost}, tick * tick_time);
        return session.connect({});
      default: return update();
    }
  });
  update();
}

/// The first frame of the acrobat's game, and the steps of a session that follow it.
const std::pair<Input, Input>& acrobat_session() {
  static const auto parts = [] {
    spdlog::set_level(spdlog::level::off);
    const Content content = test::acrobat();
    Input first;
    Input rest;
    for_each_step<SessionStep>(play_for(60, true, *content.game).session,
                               [&](SessionStep step, Bytes bytes) {
                                 if (!first.empty()) {
                                   add_step(rest, step, bytes);
                                 } else if (step == SessionStep::Receive) {
                                   first.assign(bytes.begin(), bytes.end());
                                 }
                               });
    return std::pair{first, rest};
  }();
  return parts;
}

/// The input is a first frame, most of which is its program. A program that passes is then run.
void run_program(Bytes first_frame) {
  Input steps;
  add_step(steps, SessionStep::Receive,
           first_frame.first(std::min<std::size_t>(first_frame.size(), UINT16_MAX)));
  std::ranges::copy(acrobat_session().second, std::back_inserter(steps));
  run_session(steps);
}

template <Input Transcript::* Side>
std::vector<Input> transcripts() {
  const Transcript longest = play_for(16, true);
  require(longest.has_patterns);
  return {play_for(2, true).*Side, longest.*Side, play_for(10, false).*Side};
}

}  // namespace

const Target client_messages{run_room, transcripts<&Transcript::room>};
const Target frames{run_session, transcripts<&Transcript::session>};
const Target program{run_program, [] { return std::vector<Input>{acrobat_session().first}; }};

}  // namespace statecast::fuzz
