// Faults that users of other systems have met, played over simulated links. Besides what each test
// says, the simulator holds every client's every tick against the server's.
#include "support/animator_world.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

constexpr EntityId subject{1};
constexpr LinkOptions rough{.delay = 2, .jitter = 4};

Player& watcher(RoomSimulator& ground, const LinkOptions& link = {}) {
  Player& player = ground.connect(link);
  player.animator_stories = true;
  return player;
}

client::LayerSample layer_at(const Player& player, double time, std::size_t layer = 0) {
  return player.session.sample(subject.number, time).value().layers()[layer];
}

std::string clips_at(const Player& player, double time) {
  std::string text;
  for (const client::ClipSample& clip : layer_at(player, time).clips) {
    text += fmt::format("[{} {:.3g} x{:.3g}]", clip.name, clip.time, clip.weight);
  }
  return text;
}

const std::string flincher = R"(
parameters: { Flinch: trigger }
clips: { Idle: { length: 1s, loop: true }, Flinch: { length: 1 tick } }
layers:
  Base:
    states:
      Idle: { transitions: { to: Flinch, when: Flinch } }
      Flinch: { transitions: { to: Idle, exit_time: 1 } })";

TEST(Case, A1_AStateOfOneTickReachesEveryClientOnceWithItsOwnTick) {
  Files files = animated(flincher);
  files["player.yaml"] =
      "{ behaviour: player, animator: body.yaml, transitions: { when: time == 2, run: { trigger: "
      "Flinch } } }";
  RoomSimulator ground{game_of(files, {{"send_interval", "3"}})};
  Player& owner = watcher(ground);
  const std::array players{&owner, &watcher(ground, rough), &watcher(ground, {.delay = 1})};
  ground.run_to(19);
  for (Player* player : players) player->take_log(owner.id());
  players[2]->stalled = true;  // A lost packet holds up all that is behind it.
  ground.run_to(28);
  players[2]->stalled = false;
  ground.run(20);
  for (Player* player : players)
    EXPECT_EQ(player->take_log(owner.id()), "Base:Flinch@20 !Flinch@20 Base:Idle@21");
}

TEST(Case, A2_AnAttackIsEnteredOnceAndItsClipNeverRestarts) {
  RoomSimulator ground{
      game_of(animated(R"(
parameters: { Attack: trigger, Rate: { type: float, follows: 1 + floor(time) } }
clips: { Idle: { length: 1s }, Attack: { length: 9s } }
layers: { Base: { transitions: { to: Attack, when: Attack, reenter: true }, states: { Idle: , Attack: { speed: Rate } } } })",
                       "\ntransitions: { after: 15 ticks, run: { trigger: Attack } }"))};
  Player& player = watcher(ground, rough);
  ground.run_to(14);
  player.take_log(subject);
  ground.run_to(33);
  EXPECT_EQ(player.take_log(subject), "Base:Attack@15 !Attack@15");
  for (int half = 30; half < 52; ++half) {
    const double time = half / 2.0;
    EXPECT_LT(layer_at(player, time).clips[0].time, layer_at(player, time + 0.5).clips[0].time);
  }
}

TEST(Case, A3_LateJoinersSeeWhatTheOthersSee) {
  RoomSimulator ground{game_of(animated(R"(
clips: { A: { length: 3s, loop: true }, B: { length: 2s, loop: true } }
layers: { Base: { states: { A: { transitions: { to: B, when: time >= 10, fade: 1s } }, B: } } })"))};
  Player& early = watcher(ground, rough);
  ground.run_to(103);
  Player& in_fade = watcher(ground);
  ground.run_to(118);
  Player& on_last_tick = watcher(ground);
  ground.run_to(122);
  EXPECT_EQ(in_fade.take_log(subject), "enter@104");
  EXPECT_EQ(clips_at(in_fade, 104), "[B 0.4 x0.4][A 1.4 x0.6]");
  EXPECT_EQ(clips_at(in_fade, 106.5), clips_at(early, 106.5));
  EXPECT_EQ(clips_at(on_last_tick, 119), "[B 1.9 x1]");
  EXPECT_EQ(clips_at(on_last_tick, 120), "[B 0 x1]");
  EXPECT_EQ(clips_at(on_last_tick, 119.5), clips_at(early, 119.5));
}

TEST(Case, A4_ALayersWeightReturnsToExactlyZero) {
  RoomSimulator ground{game_of(animated(R"(
clips: { A: { length: 1s } }
layers:
  Base: { states: { A: } }
  Sudden: { weight: 0, additive: true, mask: { bones: spine, except: neck }, states: { A: } }
  Smooth: { weight: { initial: 0, damping: 0.7s }, states: {} })",
                                        R"(
transitions:
  - { after: 1s, run: { set: { Sudden.weight: 1, Smooth.weight: 1 } } }
  - { after: 2s, run: { set: { Sudden.weight: 0, Smooth.weight: 0 } } })"))};
  Player& player = watcher(ground, rough);
  ground.run_to(37);
  for (const std::size_t layer : {1, 2}) {
    EXPECT_EQ(layer_at(player, 19, layer).weight, 1);
    EXPECT_EQ(layer_at(player, 27, layer).weight, 0);
  }
  EXPECT_NEAR(layer_at(player, 23.5, 2).weight, 0.5, 1e-4);
  const client::LayerSample sudden = layer_at(player, 27, 1);
  EXPECT_TRUE(sudden.additive);
  ASSERT_NE(sudden.mask, nullptr);
  EXPECT_EQ(sudden.mask->bones.at(0) + " " + sudden.mask->except.at(0), "spine neck");
}

TEST(Case, A5_AMachineThatIsEnteredAgainDuringAFadePicksAfresh) {
  RoomSimulator ground{game_of(animated(R"(
parameters: { Weapon: { type: int, follows: 'if(time < 2.2, 1, 0)' } }
clips: { Idle: { length: 1s }, Sword: { length: 1s }, Axe: { length: 1s } }
layers:
  Base:
    states:
      Idle: { transitions: { to: Combat, when: time == 1.5 or time == 2.4, fade: 0.2s } }
      Combat:
        entry: { to: Axe, when: Weapon == 1 }
        states:
          Sword:
          Axe: { transitions: { exit: true, exit_time: 0.5, fade: 1s, interrupted_by: destination } })"))};
  const std::array players{&watcher(ground), &watcher(ground, rough)};
  ground.run_to(14);
  for (Player* player : players) player->take_log(subject);
  ground.run_to(36);
  for (Player* player : players) {
    EXPECT_EQ(player->take_log(subject), "Base:Axe@15 Base:Idle@20 Base:Sword@24");
    EXPECT_EQ(layer_at(*player, 25).path, "Combat/Sword");
    EXPECT_EQ(clips_at(*player, 25), "[Sword 0.1 x0.5][Axe 1 x0.3][Idle 0.5 x0.2]");
  }
}

TEST(Case, A6_ATeleportAndItsStateShowTogether) {
  RoomSimulator ground{game_of(animated(
      R"(
clips: { Idle: { length: 1s }, Blink: { length: 1s } }
layers: { Base: { states: { Idle: , Blink: } } })",
      "\ntransitions: { after: 2s, run: [{ teleport: [9, 0, 0] }, { play: Blink }] }"))};
  Player& player = watcher(ground, rough);
  ground.run_to(15);
  int blinks = 0;
  for (; ground.now() < 32; ground.run()) {
    for (int eighth = 0; eighth < 16; ++eighth) {
      const double time = 19 + eighth / 8.0;
      const client::Sample sample = player.session.sample(subject.number, time).value();
      const bool blinking = sample.layers()[0].state == "Blink";
      EXPECT_EQ(sample.position().x, blinking ? 9 : 0) << time;
      blinks += blinking ? 1 : 0;
    }
  }
  EXPECT_GT(blinks, 0);
}

TEST(Case, A7_AnInterruptedFadeNeverSnaps) {
  RoomSimulator ground{game_of(animated(R"(
clips: { A: { length: 9s }, B: { length: 9s }, C: { length: 9s } }
layers:
  Base:
    transitions: { to: C, when: time >= 2.4, fade: 1s }
    states: { A: { transitions: { to: B, when: time >= 2, fade: 1s } }, B: , C: })"))};
  Player& early = watcher(ground, rough);
  ground.run_to(25);
  Player& late = watcher(ground);
  ground.run_to(38);
  std::map<std::string_view, double> before{{"A", 1}};
  for (int tick = 19; tick <= 35; ++tick) {
    std::map<std::string_view, double> now;
    for (const client::ClipSample& clip : layer_at(early, tick).clips) now[clip.name] = clip.weight;
    EXPECT_NEAR(now["A"] + now["B"] + now["C"], 1, 1e-12);
    for (const auto& [name, weight] : now) EXPECT_LE(std::abs(weight - before[name]), 0.1 + 1e-12);
    before = now;
  }
  EXPECT_EQ(clips_at(late, 26), "[C 0.2 x0.2][A 2.6 x0.48][B 0.6 x0.32]");
}

TEST(Case, A8_ClipEventsFireOnceALoopInOrderAtAnySpeed) {
  for (const int tenths : {3, 10, 250}) {
    RoomSimulator ground{game_of(animated(fmt::format(R"(
clips: {{ Rest: {{ length: 1s }}, L: {{ length: 20 ticks, loop: true, events: {{ a: 0, b: 50%, c: 99% }} }} }}
layers: {{ Base: {{ states: {{ Rest: {{ transitions: {{ to: L, exit_time: 1 }} }}, L: {{ speed: {} }} }} }} }})",
                                                      tenths / 10.0),
                                          R"(
variables: { heard: { type: int, visible_to: all } }
transitions:
  - { event: clip.a, when: heard % 3 == 0, run: { set: { heard: heard + 1 } } }
  - { event: clip.b, when: heard % 3 == 1, run: { set: { heard: heard + 1 } } }
  - { event: clip.c, when: heard % 3 == 2, run: { set: { heard: heard + 1 } } })"))};
    Player& player = watcher(ground, {.delay = 1, .jitter = 2});
    const auto tick_of = [&](int hundredths) {
      return 10 + (hundredths * 2 + tenths - 1) / tenths;
    };
    std::string expected = "Base:L@10";
    for (int loop = 0; loop < 100; ++loop) {
      expected += fmt::format(" L.a@{} L.b@{} L.c@{}", tick_of(100 * loop),
                              tick_of(100 * loop + 50), tick_of(100 * loop + 99));
    }
    ground.run_to(9);
    player.take_log(subject);
    ground.run_to(tick_of(10'000) + 6);
    EXPECT_EQ(player.take_log(subject).substr(0, expected.size()), expected);
    // With the start of loop 101.
    EXPECT_EQ(player.session.sample(subject.number, tick_of(10'000))->get_int("heard"), 301);
  }
}

TEST(Case, S1_ADeathOutOfViewIsShownAsOldAndItsEventIsNotPlayed) {
  RoomSimulator ground{game_of(animated(R"(
clips: { Idle: { length: 1s }, Dead: { length: 5s, events: { scream: 0, thud: 1s, rattle: 4s } } }
layers: { Base: { states: { Idle: , Dead: } } })",
                                        R"(
transitions:
  - { after: 5s, run: { teleport: [400, 0, 0] } }
  - { after: 6s, run: { play: Dead } }
  - { after: 9s, run: { teleport: [1, 0, 0] } })"))};
  Player& player = watcher(ground, rough);
  ground.run_to(20);
  player.take_log(subject);
  ground.run_to(108);
  EXPECT_EQ(player.take_log(subject), "leave@50 enter@90 Dead.rattle@100");
  EXPECT_EQ(layer_at(player, 90).entered, 60);
  EXPECT_EQ(clips_at(player, 90), "[Dead 3 x1]");
}

TEST(ClipEvent, ReachesAClientOnTimeInARoomWhereNothingElseHappens) {
  RoomSimulator ground{game_of(animated(R"(
clips: { Walk: { length: 1.3s, loop: true, events: { step: 0.5s } } }
layers: { Base: { states: { Walk: } } })"),
                               {{"tick_rate", "100"}})};
  Player& player = watcher(ground);
  for (const Ticks tick : {50, 180, 310}) {
    ground.run_to(tick - 1);
    player.take_log(subject);
    ground.run();
    EXPECT_EQ(player.take_log(subject), fmt::format("Walk.step@{}", tick));
  }
  EXPECT_LT(player.frames_received, 20);
}

}  // namespace
}  // namespace statecast::test
