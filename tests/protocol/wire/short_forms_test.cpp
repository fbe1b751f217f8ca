#include "wire/short_forms.h"

#include <gmock/gmock.h>

#include <map>

#include "statecast/random.h"

namespace statecast::wire {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

constexpr Tick now{1000};
constexpr int one = Fixed::scale;

/// Each entity's records, in order, as their bytes.
template <typename Record>
std::map<std::uint32_t, std::string> by_entity(const std::vector<Record>& records) {
  std::map<std::uint32_t, std::string> histories;
  for (const Record& record : records)
    histories[record.entity()].append(reinterpret_cast<const char*>(&record), sizeof record);
  return histories;
}

/// Draws records that mostly have a short form, of entities that often share a place.
class RandomSource {
 public:
  std::uint32_t below(std::uint32_t bound) {
    return static_cast<std::uint32_t>(random_.next() % bound);
  }
  std::uint32_t entity() { return 1 + below(3) + 256 * below(2); }
  std::uint32_t tick() { return now.number - mostly(below(2), 255 + below(2)); }

  template <typename Number>
  Number mostly(Number usual, Number rare) {
    return below(10) == 0 ? rare : usual;
  }

  template <typename Draw>
  auto several(const Draw& draw) {
    std::vector<decltype(draw())> records(below(6));
    std::ranges::generate(records, draw);
    return records;
  }

 private:
  Random random_{1};
};

TEST(ShortForms, StridesStandForTheSameMovementsAndEntriesInTheSameOrder) {
  RandomSource random;
  std::size_t entries_carried = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto movements = random.several([&] {
      return Movement{random.entity(),
                      random.tick(),
                      static_cast<int>(random.below(99'000)),
                      random.mostly(-32'768, 32'768),
                      -70'000,
                      350,
                      -2,
                      9,
                      40'000,
                      random.mostly<std::int16_t>(0, 90),
                      random.mostly(false, true)};
    });
    const auto states = random.several([&] {
      return StateEntry{random.entity(), random.tick(),
                        static_cast<std::uint16_t>(random.mostly(1 + random.below(255), 256U)),
                        random.mostly(false, true)};
    });
    auto long_movements = movements;
    auto long_states = states;
    std::vector<Stride> strides;
    shorten(long_movements, long_states, now, strides);
    for (const Stride& stride : strides) {
      long_movements.push_back(movement_of(stride, now));
      if (stride.state() == 0) continue;
      long_states.push_back(entry_of(stride, now));
      ++entries_carried;
    }
    ASSERT_EQ(by_entity(long_movements), by_entity(movements)) << "round " << round;
    ASSERT_EQ(by_entity(long_states), by_entity(states)) << "round " << round;
  }
  EXPECT_GT(entries_carried, 250);
}

TEST(ShortForms, PacesStandForTheSameTracksAndValuesInTheSameOrder) {
  constexpr std::uint16_t state = 3;
  constexpr Tick entered{5};
  RandomSource random;
  std::size_t shortened = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto tracks = random.several([&] {
      return Track{random.entity(),
                   random.tick(),
                   entered.number,
                   static_cast<int>(random.below(one)),
                   2 * one,
                   random.mostly(one, -one),
                   0,
                   state,
                   1,
                   random.mostly<std::uint8_t>(0, 1)};
    });
    const auto values = random.several([&] {
      return Value{random.entity(),
                   random.tick(),
                   random.mostly<Word>(random.below(one), Word{1} << 31),
                   random.mostly(0, 7),
                   2,
                   random.mostly(false, true)};
    });
    auto long_tracks = tracks;
    auto long_values = values;
    std::vector<Pace> paces;
    shorten(long_tracks, long_values, {}, now, paces);
    for (const Pace& pace : paces) {
      long_tracks.push_back(track_of(pace, now, state, entered, {}));
      long_values.push_back(value_of(pace, now));
    }
    shortened += paces.size();
    ASSERT_EQ(by_entity(long_tracks), by_entity(tracks)) << "round " << round;
    ASSERT_EQ(by_entity(long_values), by_entity(values)) << "round " << round;
  }
  EXPECT_GT(shortened, 300);
}

TEST(ShortForms, APaceNeedsAnEarlierTrackOfTheSameState) {
  const auto paces_of = [](std::uint32_t entered, std::span<const Enter> enters) {
    std::vector tracks{Track{7, now.number, entered, 0, one, one, 0, 3, 0, 0}};
    std::vector values{Value{7, now.number, one, 0, 2, false}};
    std::vector<Pace> paces;
    shorten(tracks, values, enters, now, paces);
    return paces;
  };
  EXPECT_THAT(paces_of(5, {}), SizeIs(1));
  EXPECT_THAT(paces_of(now.number, {}), IsEmpty());
  EXPECT_THAT(paces_of(5, std::array{Enter{7, now.number, 0, 0}}), IsEmpty());
}

}  // namespace
}  // namespace statecast::wire
