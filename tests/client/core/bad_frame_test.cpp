#include "client/core/frames.h"
#include "statecast/random.h"

namespace statecast::client {
namespace {

using testing::HasSubstr;

/// Why a session ends on these messages; empty if it does not.
std::string complaint(std::initializer_list<Bytes> messages) {
  Session session;
  for (const Bytes& message : messages) session.receive(message, {});
  if (session.closure() == nullptr) return "";
  EXPECT_EQ(session.closure()->reason, Reason::BadFrame);
  return session.closure()->message;
}

TEST(BadFrame, ManifestComesFirstAndOnlyOnce) {
  EXPECT_THAT(complaint({{}}), HasSubstr("not a valid buffer"));
  EXPECT_THAT(complaint({TestFrame{}.bytes()}), HasSubstr("must have the manifest"));
  EXPECT_THAT(complaint({first_frame(), first_frame()}), HasSubstr("must have the manifest"));
}

TEST(BadFrame, EveryIndexOfTheManifestIsChecked) {
  const std::vector<std::array<const char*, 3>> cases{
      {"tick_rate: 10", "tick_rate: 0", "tick rate"},
      {"send_interval: 1", "send_interval: 0", "interval"},
      {"type: Stick", "type: 6", "control has an unknown type"},
      {"Stick, index: 1", "Stick, index: 15", "control's index"},
      {"Button, index: 3", "Button, index: 32", "control's index"},
      {"Angle, index: 0", "Angle, index: 16", "control's index"},
      {"Point, index: 1", "Point, index: 14", "control's index"},
      {"Entity, index: 4", "Entity, index: 16", "control's index"},
      {"visible_to: Team", "visible_to: 3", "unknown visibility"},
      {"Text, word: 7", "Text, word: 8", "gap"},
      {"Entity, word: 6", "Entity, word: 5", "share a word"},
      {R"("share", type: Float)", R"("share", type: 12)", "unknown type"},
      {R"("title", type: Text)", R"("title", type: 12)", "unknown type"},
      {R"([{name: "crate"}])", "[]", R"(kind "crate": state 0 is missing)"},
      {"parent: 1}", "parent: 3}", "before its parent"},
      {"type: Text", "type: 12", "variable has an unknown type"},
      {"word: 10", "word: 11", "gap"},
      {"word: 9", "word: 8", "share a word"},
      {"low: 0", "low: 6000001", "bounds"},
      {"length: 1200000", "length: -1", "negative length"},
      {"time: 240000", "time: 600001", "event is out of place"},
      {"loops: true", R"(versions: [{animation: "a", frame_count: 1}])",
       "frame that its sheet lacks"},
      {"level: {", "level: {view: 3, ", "unknown view"},
      {"level: {", "level: {surfaces: [0, 0, 0], ", "surfaces do not fit"},
      {"type: Linear", "type: 7", "motion has an unknown type"},
      {"{clip: 2}", "{type: Direct}", "blend has no children"},
      {"{clip: 2}", "{clip: 3}", "names no clip"},
      {"120000, motion: 1", "120000, motion: 3", "before one of its children"},
      {"x: 0, motion", "x: 120001, motion", "do not rise"},
      {"x: 0, motion", "x: -9223372036854775808, motion", "out of range"},
      {"parameter: 0", "parameter: 2", "not a float"},
      {"parameter: 0", "parameter: 20", "not a float"},
      {R"("Move", motion: 3)", R"("Move", motion: 4)", "names no motion"},
      {"layers: [", R"(layers: [{name: "Empty", states: [], sync: 1}, )", "synced to none"},
      {R"(name: "Base",)", R"(name: "Base", sync: 0,)", "synced to none"}};
  for (const auto& [original, replacement, expected] : cases) {
    EXPECT_THAT(complaint({first_frame(0, original, replacement)}), HasSubstr(expected));
  }
}

TEST(BadFrame, BlendsNestOnlyToTheLimit) {
  const auto nested = [](std::size_t depth) {
    std::string motions = "motion: 1}]}";
    for (std::size_t i = 1; i < depth; ++i) {
      motions += ", {type: Linear, children: [{motion: " + std::to_string(2 + i) + "}]}";
    }
    return complaint({first_frame(0, "motion: 1}]}", motions)});
  };
  EXPECT_EQ(nested(limits::blend_depth), "");
  EXPECT_THAT(nested(limits::blend_depth + 1), HasSubstr("nest too deeply"));
}

TEST(BadFrame, BlendsThatShareChildrenCannotStandForAVastTree) {
  std::string motions = "motion: 1}]}";
  for (int i = 3; i < 20; ++i) {
    const std::string child = "{motion: " + std::to_string(i) + "}";
    motions.append(", {type: Direct, children: [")
        .append(child)
        .append(", ")
        .append(child)
        .append("]}");
  }
  EXPECT_THAT(complaint({first_frame(0, "motion: 1}]}", motions)}), HasSubstr("too many motions"));
}

TEST(BadFrame, EveryRecordIsChecked) {
  const auto track = [](int length, int state, std::uint8_t layer, std::uint8_t index) {
    return wire::Track{guard, 11,   11, 0, length, one, 0, static_cast<std::uint16_t>(state),
                       layer, index};
  };
  const std::vector<std::pair<TestFrame, const char*>> cases{
      {{.tick = 9}, "tick is out of order"},
      {{.tick = 11, .events = {{guard, 12, shout_event, guard_kind}}}, "later than its frame"},
      {{.tick = 11, .enters = {{8, 11, door_kind + 1, 0, 0}}}, "entity 8: there is no such kind"},
      {{.tick = 11, .enters = {{guard, 11, guard_kind, 0, 0}}}, "already in view"},
      {{.tick = 11, .enters = {{8, 11, crate_kind, 0, 0}}}, "without its movement"},
      {{.tick = 11, .movements = {movement(11, 0), movement(10, 0)}}, "out of order"},
      {{.tick = 11, .states = {{8, 11, dead}}}, "not in view"},
      {{.tick = 11, .states = {{guard, 11, 0}}}, "no such state"},
      {{.tick = 11, .states = {{guard, 11, swing + 1}}}, "no such state"},
      {{.tick = 11, .states = {{guard, 11, swing}}}, "parent is not active"},
      {{.tick = 11, .values = {{guard, 11, 0, 0, 20}}}, "no such word"},
      {{.tick = 11, .values = {{guard, 11, 0, 0, 0, true}}}, "fractions are missing"},
      {{.tick = 11, .fractions = {{1, 0}}}, "more fractions than"},
      {{.tick = 11, .tracks = {track(one, 0, 1, 0)}}, "no such layer"},
      {{.tick = 11, .tracks = {track(one, 2, 0, 0)}}, "layer has no such state"},
      {{.tick = 11, .tracks = {track(0, 0, 0, 0)}}, "track has no length"},
      {{.tick = 11, .tracks = {track(one, 0, 0, 1)}}, "tracks are out of order"},
      {{.tick = 11, .tracks = {track(one, 0, 0, limits::tracks)}}, "too many tracks"},
      {{.tick = 11, .events = {{guard, 11, report_event + 1, guard_kind}}}, "no such event"},
      {{.tick = 11, .events = {{guard, 11, shout_event, door_kind + 1}}}, "no such kind"},
      {{.tick = 11, .events = {{guard, 11, scored_event, guard_kind}}}, "payload is cut short"},
      {{.tick = 11, .events = {{guard, 11, report_event, guard_kind}}, .payloads = {1, 2}},
       "payload is cut short"},
      {{.tick = 11, .payloads = {1}}, "more payload than"},
      {{.tick = 11, .clearances = {{8, 11, wire::Visibility::Team}}}, "not in view"},
      {{.tick = 11, .clearances = {{guard, 11, wire::Visibility{3}}}}, "no such clearance"},
      {{.tick = 11, .clearances = {{guard, 11, {}}, {guard, 10, {}}}}, "out of order"},
      {{.tick = 11, .refusals = std::vector<Refusal>(70'000)}, "too many refusals"},
      {{.tick = 11, .leaves = {{guard, 9}}}, "out of order"},
      {{.tick = 11, .leaves = {{guard, 11}, {guard, 11}}}, "not in view"}};
  const Bytes first = first_frame();
  for (const auto& [frame, expected] : cases) {
    EXPECT_THAT(complaint({first, guard_enters(10).bytes(), frame.bytes()}), HasSubstr(expected));
  }
}

TEST(BadFrame, EveryShortFormIsChecked) {
  const auto repeating = [](TestPattern pattern) {
    pattern.number = 1;
    return TestFrame{.tick = 11, .patterns = {pattern}, .repeats = {{guard_handle, 1, 11}}};
  };
  const auto continuing = [&](int length, std::uint8_t layer, int timing, std::uint8_t source) {
    return repeating({.tracks = {{0, length, one, 0, move_state, layer, 0,
                                  static_cast<wire::Timing>(timing), source, false}}});
  };
  const auto arrival = [](std::uint16_t kind, std::uint8_t pattern) {
    return wire::Arrival{8, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, kind, 9, pattern, 11};
  };
  const std::vector<std::pair<TestFrame, const char*>> cases{
      {{.tick = 11, .strides = {{0, 0, 0, 0, 0, 11}}}, "unknown handle or pattern"},
      {{.tick = 11, .strides = {{guard_handle + 1, 0, 0, 0, 0, 11}}}, "unknown handle or pattern"},
      {{.tick = 11, .strides = {{guard_handle, 0, 0, 0, 1, 11}}}, "unknown handle or pattern"},
      {{.tick = 11, .strides = {{guard_handle, 0, 0, 0, 0, 12}}}, "later than its frame"},
      {{.tick = 11, .moves = {{guard_handle, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9}}}, "later than its"},
      {{.tick = 11, .patterns = {{2}}, .repeats = {{guard_handle, 1, 11}}}, "unknown handle or"},
      {{.tick = 11, .patterns = {{0}}}, "pattern has no number"},
      {{.tick = 11, .patterns = std::vector<TestPattern>(256, {1})}, "too many patterns"},
      {{.tick = 11, .repeats = std::vector<wire::Repeat>(wire::most_short_forms + 1)},
       "too many short forms"},
      {repeating({.states = std::vector<std::uint16_t>(9, alive)}), "too many records"},
      {repeating({.states = {swing + 1}}), "no such state"},
      {repeating({.values = {{0, 0, 20}}}), "no such word"},
      {continuing(0, 0, 0, 0), "track has no length"},
      {continuing(-1, 0, 1, 0), "no track to go on from"},
      {continuing(one, 1, 1, 0), "no track to go on from"},
      {continuing(one, 0, 3, 0), "no track to go on from"},
      {continuing(one, 0, 1, 1), "no track to go on from"},
      {{.tick = 11, .arrivals = {arrival(door_kind + 1, 0)}}, "no such kind"},
      {{.tick = 11, .arrivals = {arrival(guard_kind, 0)}}, "without a layer's tracks"},
      {{.tick = 11, .arrivals = {arrival(crate_kind, 1)}}, "unknown pattern"},
      {{.tick = 11, .patterns = {{1, 0, {1}}}, .arrivals = {arrival(door_kind, 1)}},
       "times are missing"},
      {{.tick = 11, .times = {1}}, "more times than"}};
  const Bytes first = first_frame();
  for (const auto& [frame, expected] : cases) {
    EXPECT_THAT(complaint({first, guard_enters(10).bytes(), frame.bytes()}), HasSubstr(expected));
  }
}

TEST(Resuming, ANodeWithAnOlderRevisionIsRefused) {
  const auto from_node = [](int revision, const std::string& gap) {
    return first_frame(10, "manifest: {",
                       gap + R"(manifest: { resume_key: "key", resume_seconds: 10, revision: )" +
                           std::to_string(revision) + ",");
  };
  Session session;
  session.receive(from_node(5, ""), {});
  session.lose({Reason::ConnectionLost, ""}, {});
  for (const int revision : {4, 6}) {
    ASSERT_TRUE(session.is_lost());
    session.connect("ticket");
    session.receive(from_node(revision, "gap: { from: 10 }, "), {});
  }
  EXPECT_FALSE(session.is_lost());
  EXPECT_EQ(session.closure(), nullptr) << session.closure()->message;
}

TEST(Resuming, ANodeThatIsShuttingDownIsNotTheLastTry) {
  Session session;
  session.receive(
      first_frame(10, "manifest: {", R"(manifest: { resume_key: "key", resume_seconds: 10,)"), {});
  for (const Reason reason : {Reason::Moved, Reason::Shutdown}) session.lose({reason, ""}, {});
  EXPECT_TRUE(session.is_lost());
}

TEST(BadFrame, DamageEndsTheSessionOrLeavesItSafeToSample) {
  const std::vector<Bytes> intact{
      first_frame(), guard_enters(10).bytes(),
      TestFrame{.tick = 12,
                .movements = {movement(12, 1, 1)},
                .states = {{guard, 11, fight}, {guard, 11, legs}},
                .values = {{guard, 11, one, 100, speed_word}},
                .tracks = {lone_track(11), {guard, 11, 11, 0, one, one, one, strike_state, 0, 1}},
                .events = {{guard, 11, report_event, guard_kind}},
                .payloads = report_payload("hello"),
                .clearances = {{guard, 11, wire::Visibility::Team}},
                .refusals = {{"say", "no"}}}
          .bytes(),
      TestFrame{.tick = 14,
                .patterns = {{1,
                              350,
                              {chase},
                              {{one, 0, speed_word}},
                              {{0, one, one, 0, move_state, 0, 0, wire::Timing::Looped, 0, false}}},
                             {2, 0, {1}}},
                .strides = {{guard_handle, 1000, 0, 0, 1, 13}},
                .moves = {{guard_handle, 1000, 0, 0, 1, 2, 3, 4, 5, 0, 14}},
                .arrivals = {{8, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, door_kind, 9, 2, 13}},
                .times = {5}}
          .bytes()};
  Random random(1);
  int ended = 0;
  int sampled = 0;
  for (int run = 0; run < 3000; ++run) {
    auto messages = intact;
    Bytes& victim = messages[run % messages.size()];
    victim[random.next() % victim.size()] = static_cast<std::uint8_t>(random.next());

    // Payloads are decoded only for a game that listens.
    Session session({.on_event = [](const Event&) {}});
    for (const Bytes& message : messages) session.receive(message, {});
    session.set_stick("move", 1, 1);
    session.set_point("goal", {1, 1, 1});
    session.advance_to(12);
    if (session.closure() != nullptr) ++ended;
    if (const auto sample = session.sample(guard, 11.5)) {
      ++sampled;
      EXPECT_THAT(sample->yaw(), testing::AllOf(testing::Ge(0), testing::Lt(360)));
    }
  }
  EXPECT_GT(ended, 500);
  EXPECT_GT(sampled, 500);
}

}  // namespace
}  // namespace statecast::client
