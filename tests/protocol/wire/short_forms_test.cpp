#include "wire/short_forms.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstring>
#include <numbers>

#include "statecast/random.h"
#include "wire/codec.h"
#include "wire/patterns.h"
#include "wire/plain_frame.h"

namespace statecast::wire {
namespace {

template <typename Record>
bool have_same_bytes(const Record& a, const Record& b) {
  return std::memcmp(&a, &b, sizeof(Record)) == 0;
}

/// Within 45 m, along each axis, of a point that is far from the origin.
Movement random_movement(Random& random, std::uint32_t tick) {
  const auto near = [&](Word middle) {
    return static_cast<std::int32_t>(middle + random.between(-45'000, 45'000));
  };
  const auto rate = [&] { return static_cast<std::int16_t>(random.between(-900, 900)); };
  return {7,
          tick,
          near(-70'000'000),
          near(0),
          near(1'000'000),
          rate(),
          rate(),
          rate(),
          static_cast<std::uint16_t>(random.next()),
          rate(),
          false};
}

TEST(ShortForms, AMoveRestoresEveryMovementThatFitsIt) {
  Random random{1};
  int fitting = 0;
  constexpr int runs = 5000;
  for (int run = 0; run < runs; ++run) {
    const Ticks tick_rate = random.between(10, 120);
    const Tick tick = Tick{70'000} + random.between(1, short_form_ticks);
    const Movement previous = random_movement(random, (tick - random.between(1, 60)).number);
    const Movement movement = random_movement(random, tick.number);
    const Move move = move_of(movement, 1, 0);
    ASSERT_EQ(tick_after(Tick{70'000}, move.tick()), tick);
    if (!fits_move(movement, previous, tick_rate)) continue;
    ++fitting;
    ASSERT_TRUE(have_same_bytes(movement_of(move, tick, previous, tick_rate), movement)) << run;
  }
  EXPECT_THAT(fitting, testing::AllOf(testing::Gt(runs / 10), testing::Lt(runs / 2)));
}

TEST(ShortForms, AStrideIsRelativeToTheExtrapolationHoweverLongTheWalk) {
  const Movement previous{7, 100, 0, 250, 0, 500, 0, 0, 16'384, 0, false};
  const Movement turned{7, 3100, 500'020, 250, -30, -247, 0, -247, 40'960, 0, false};
  ASSERT_TRUE(fits_move(turned, previous, 30) && keeps_level(turned, previous));
  EXPECT_TRUE(
      have_same_bytes(movement_of(stride_of(turned, 1, 1), 350, Tick{3100}, previous, 30), turned));
}

TEST(ShortForms, AStridesVelocityIsTheRoundedSineAndCosineOfEveryYaw) {
  for (const int speed : {0, 350, 32'767}) {
    for (int yaw = 0; yaw < 65'536; ++yaw) {
      const Movement movement =
          straight_ahead({7, 0, 0, 0, 0, 0, 0, 0, static_cast<std::uint16_t>(yaw), 0, false},
                         static_cast<std::int16_t>(speed));
      const double radians = yaw * 2 * std::numbers::pi / 65'536;
      ASSERT_EQ(movement.velocity_x(), std::lround(speed * std::sin(radians))) << yaw;
      ASSERT_EQ(movement.velocity_z(), std::lround(speed * std::cos(radians))) << yaw;
    }
  }
}

TEST(ShortForms, ATeleportIsNeverShort) {
  EXPECT_FALSE(fits_move({7, 2, 0, 0, 0, 0, 0, 0, 0, 0, true}, {}, 30));
}

TEST(Patterns, ATrackIsRestoredExactlyAndSharedWhenItKeepsItsPhase) {
  Random random{2};
  for (int run = 0; run < 5000; ++run) {
    const auto ticks = [&](Word low, Word high) {
      return Fixed::from_raw(random.between(low * Fixed::scale, high * Fixed::scale));
    };
    LayerState before{.since = {100}, .entered = {90}, .count = 2};
    before.storage[0] = {ticks(0, 9), ticks(10, 60), ticks(-3, 3), 0};
    before.storage[1] = {ticks(0, 9), ticks(10, 60), ticks(-3, 3), 1};
    const statecast::Track& source = before.storage.at(run % 2);
    const Tick now = before.since + random.between(1, 50);
    const Fixed length = ticks(10, 60);
    const Fixed reached = source.time + source.speed * (now - before.since);
    const bool keeps_phase = run % 3 != 0;
    const Fixed time =
        keeps_phase ? std::clamp(scaled(reached, length, source.length), {}, length) : ticks(0, 9);
    const Track track{
        7, now.number, 90, Fixed32{time}.raw(), Fixed32{length}.raw(), 60'000, 0, source.state,
        1, 0};

    const PatternTrack shared = to_pattern(track, before).value();
    ASSERT_TRUE(have_same_bytes(track_of(shared, {7}, now, before).value(), track)) << run;
    ASSERT_EQ(shared.timing() != Timing::Own, keeps_phase) << run;
  }
}

TEST(Patterns, ATrackThatWasEnteredOnSomeOtherTickIsNotShared) {
  const LayerState before{.since = {100}, .entered = {90}};
  EXPECT_FALSE(to_pattern({7, 101, 95, 0, 1, 1, 0, 0, 0, 0}, before));
}

TEST(PlainFrame, AnyMixOfVectorsVerifiesAndReadsBack) {
  Random random{3};
  PlainFrameWriter writer;
  const auto expect_same = [](const auto* read, const auto& written) {
    ASSERT_EQ(flatbuffers::VectorLength(read), written.size());
    if (written.empty()) return;
    EXPECT_EQ(std::memcmp(read->Data(), written.data(), std::span{written}.size_bytes()), 0);
  };
  for (int run = 0; run < 300; ++run) {
    const auto some = [&]<typename Item>(flatbuffers::voffset_t field, Item item) {
      std::vector<Item> items(random.between(0, 3), item);
      if (!items.empty()) writer.add<Item>(field, items);
      return items;
    };
    const auto strides = some(Frame::VT_STRIDES, Stride{1, 2, 3, 4, 5, 6});
    const auto values = some(Frame::VT_VALUES, Value{1, 2, 3, 4, 5, false});
    const auto repeats = some(Frame::VT_REPEATS, Repeat{7, 8, 9});
    const auto elements = some(Frame::VT_ELEMENTS, Word{-2});
    const Tick previous = Tick::from_word(random.between(0, 1'000'000));
    const Tick tick = previous + random.between(0, plain_frame_ticks);

    const Frame* frame = read_frame(writer.finish(tick));
    ASSERT_NE(frame, nullptr) << run;
    EXPECT_EQ(tick_of(*frame, previous), tick);
    expect_same(frame->strides(), strides);
    expect_same(frame->values(), values);
    expect_same(frame->repeats(), repeats);
    expect_same(frame->elements(), elements);
  }
}

}  // namespace
}  // namespace statecast::wire
