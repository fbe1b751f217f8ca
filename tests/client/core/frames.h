// A small game written out by hand, and frames of it, for testing the client without a room.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "statecast/session.h"
#include "wire/codec.h"
#include "wire/short_forms.h"

namespace statecast::client {

using Bytes = std::vector<std::uint8_t>;

inline constexpr int one = 60'000;  ///< As a fixed number.
inline constexpr Entity guard = 7;
inline constexpr wire::Handle guard_handle = 3;

// The numbering of the manifest in frames.cpp, which ticks 10 times a second.
enum KindIndex : std::uint16_t { guard_kind, crate_kind, door_kind };
enum EventIndex : std::uint16_t { shout_event, scored_event, report_event };
enum StateIndex : std::uint16_t {
  alive = 1,
  dead,
  patrol,
  fight,
  legs,
  arms,
  stand,
  chase,
  rest,
  swing
};
enum WordIndex : std::uint16_t {
  speed_word,
  health_word,
  coins_word,
  armed_word,
  attack_word,
  mood_word,
  home_word,
  target_word = 9,
  name_word
};
enum AnimatorStateIndex : std::uint16_t { move_state, strike_state };

/// The first frame, at `tick`. In its manifest's JSON, `original` is replaced by `replacement`.
Bytes first_frame(std::uint32_t tick = 0, std::string_view original = {},
                  std::string_view replacement = {});

struct TestValue {
  std::uint32_t entity = 0;
  std::uint32_t tick = 0;
  Word value = 0;
  std::int32_t rate = 0;
  std::uint16_t word = 0;
  bool has_fractions = false;
};

struct TestEntry {
  std::uint32_t entity = 0;
  std::uint32_t tick = 0;
  std::uint16_t state = 0;
  bool is_exit = false;
};

struct TestPattern {
  std::uint8_t number = 0;
  std::int16_t speed = 0;
  std::vector<std::uint16_t> states;
  std::vector<wire::PatternValue> values;
  std::vector<wire::PatternTrack> tracks;
};

struct TestFrame {
  std::uint32_t tick = 0;
  std::vector<wire::Enter> enters;
  std::vector<wire::Movement> movements;
  std::vector<TestEntry> states;
  std::vector<TestValue> values;
  std::vector<wire::Track> tracks;
  std::vector<wire::Event> events;
  bool paused = false;
  std::vector<wire::Leave> leaves;
  std::vector<Word> payloads;
  std::vector<wire::Clearance> clearances;
  std::vector<Refusal> refusals;
  std::vector<TestPattern> patterns;
  std::vector<wire::Stride> strides;
  std::vector<wire::Move> moves;
  std::vector<wire::Repeat> repeats;
  std::vector<wire::Arrival> arrivals;
  std::vector<std::int32_t> times;
  std::vector<wire::Fractions> fractions;
  std::uint32_t gap_from = 0;
  std::vector<wire::Splice> splices;
  std::vector<Word> elements;
  std::vector<wire::Ownership> ownerships;

  Bytes bytes() const;
};

/// Along X, in metres and metres per second.
wire::Movement movement(std::uint32_t tick, double x, double velocity = 0, bool teleported = false);
/// The only track of a layer, 10 ticks long, from its start.
wire::Track lone_track(std::uint32_t tick, std::uint16_t state = move_state);
/// The guard comes into view at the origin. It has been patrolling since tick 0.
TestFrame guard_enters(std::uint32_t tick);
/// A quarter, true, angry, (1, 0, -2), entity 4,000,000,000, and `text`.
std::vector<Word> report_payload(std::string_view text);

/// A session that has had its first frame, and writes its callbacks down.
class JoinedSession : public testing::Test {
 protected:
  explicit JoinedSession(const Options& options = {}, const Bytes& first = first_frame());

  void receive(const TestFrame& frame, Seconds now = {}) { session.receive(frame.bytes(), now); }
  Sample at(double time) const { return session.sample(guard, time).value(); }
  /// The callbacks since the last call.
  std::vector<std::string> heard() { return std::exchange(log_, {}); }

  Session session;
  std::vector<Event> events;  ///< All that have fired.

 private:
  Callbacks callbacks();

  std::vector<std::string> log_;
};

}  // namespace statecast::client
