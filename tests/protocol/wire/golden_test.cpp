// Bytes of protocol 2. If one of these fails, the change needs a new protocol version.
// `flatc --conform` is not enough: it does not notice a struct that has grown.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "wire/codec.h"
#include "wire/plain_frame.h"

namespace statecast::wire {
namespace {

using testing::ElementsAreArray;

std::vector<std::uint8_t> from_hex(const std::string& hex) {
  std::vector<std::uint8_t> bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(hex.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

TEST(Golden, HelloKeepsItsBytes) {
  flatbuffers::FlatBufferBuilder builder;
  EXPECT_THAT(from_hex("0c000000000006000a000400060000000c00000000000600080006000600000000000200"),
              ElementsAreArray(write_hello(builder)));
}

TEST(Golden, InputKeepsItsBytes) {
  flatbuffers::FlatBufferBuilder builder;
  const InputState input{.axes = {10'000, 0, -5000}, .held = 1, .pressed = 3, .released = 2};
  EXPECT_THAT(from_hex("0c0000000800080000000400080000001400000010001c00040008000c001000"
                       "1400180010000000090000002c01000010000000010000000300000002000000"
                       "030000001027000078ec0000"),
              ElementsAreArray(write_input(builder, 9, Tick{300}, input)));
}

TEST(Golden, GoodbyeKeepsItsBytes) {
  flatbuffers::FlatBufferBuilder builder;
  EXPECT_THAT(from_hex("0c0000000000060008000400060000000c00000008000c000700080008000000"
                       "00000005040000000300000062796500"),
              ElementsAreArray(write_goodbye(builder, Reason::TooSlow, "bye")));
}

TEST(Golden, FrameWithEveryRecordKeepsItsMeaning) {
  const auto bytes = from_hex(
      "2c000000280024000000000000000000000004000000000008000c0010001400"
      "1800000000001c000000200028000000a8000000500000007c00000068000000"
      "200000002c010000080000009800000001000000070000002c01000009000000"
      "01000000070000002a0100002901000060ea000040771b00d08affffc8af0000"
      "0400010201000000070000002201000000bca06501000000f0d8ffff02000000"
      "000000000100000007000000180100000300000001000000070000002b010000"
      "dc050000feffffff701101005e01ffff02000040a6ff01000100000008000000"
      "2c01000001000000070000002b0100000500060009000000");
  const Frame* frame = read_frame(bytes);
  ASSERT_NE(frame, nullptr);
  EXPECT_EQ(frame->tick(), 300U);

  using Fields = std::vector<std::int64_t>;
  const Movement& m = *frame->movements()->Get(0);
  EXPECT_EQ((Fields{m.entity(), m.tick(), m.x(), m.y(), m.z(), m.velocity_x(), m.velocity_y(),
                    m.velocity_z(), m.yaw(), m.yaw_rate(), m.teleported()}),
            (Fields{7, 299, 1500, -2, 70'000, 350, -1, 2, 16'384, -90, 1}));
  const StateEntry& s = *frame->states()->Get(0);
  EXPECT_EQ((Fields{s.entity(), s.tick(), s.state()}), (Fields{7, 280, 3}));
  const Value& v = *frame->values()->Get(0);
  EXPECT_EQ((Fields{v.entity(), v.tick(), v.value(), v.rate(), v.word()}),
            (Fields{7, 290, 6'000'000'000, -10'000, 2}));
  const Track& t = *frame->tracks()->Get(0);
  EXPECT_EQ((Fields{t.entity(), t.tick(), t.entered(), t.time(), t.length(), t.speed(), t.fade(),
                    t.state(), t.layer(), t.index()}),
            (Fields{7, 298, 297, 60'000, 1'800'000, -30'000, 45'000, 4, 1, 2}));
  const Leave& leave = *frame->leaves()->Get(0);
  EXPECT_EQ((Fields{leave.entity(), leave.tick()}), (Fields{8, 300}));
  const Enter& enter = *frame->enters()->Get(0);
  EXPECT_EQ((Fields{enter.entity(), enter.tick(), enter.kind(), enter.handle(), enter.owner()}),
            (Fields{7, 299, 5, 6, 9}));
  const Event& event = *frame->events()->Get(0);
  EXPECT_EQ((Fields{event.entity(), event.tick(), event.name()}), (Fields{7, 300, 9}));
}

TEST(Golden, PlainFrameKeepsItsBytes) {
  const std::array strides{Stride{6, 1500, 4464, 16'384, 3, 44}};
  PlainFrameWriter writer;
  writer.add<Stride>(Frame::VT_STRIDES, strides);
  EXPECT_THAT(from_hex("04000000f6ffffff100000002c010a000a00000008000400010000000600dc05"
                       "70110040032c"),
              ElementsAreArray(writer.finish(Tick{300})));
}

TEST(Golden, FrameWithShortFormsKeepsItsMeaning) {
  const auto bytes = from_hex(
      "3000000000002a001c0000000600000008000c00000010001400000000000000"
      "000000000000000000000000000018002a00000000002c014c00000050000000"
      "18000000080000005c000000020000000e010000f8ffffff0100000007000000"
      "0900000018010000dc050000feffffff701101005e01ffff02000040a6ff0500"
      "0600032a010000000600032c010000000600dc05feff70115e01ffff02000040"
      "a6ff032b010000001400000000000e0014000500060008000c0010000e000000"
      "00035e013c00000024000000040000000100000060ea000040771b00d08affff"
      "c8af000004000102020301000100000000bca06501000000f0d8ffff02000000"
      "0100000004000000");
  const Frame* frame = read_frame(bytes);
  ASSERT_NE(frame, nullptr);
  EXPECT_EQ(tick_of(*frame, Tick{65'000}), Tick{65'836});

  using Fields = std::vector<std::int64_t>;
  const Pattern& pattern = *frame->patterns()->Get(0);
  EXPECT_EQ((Fields{pattern.number(), pattern.speed(), pattern.states()->Get(0)}),
            (Fields{3, 350, 4}));
  const PatternValue& v = *pattern.values()->Get(0);
  EXPECT_EQ((Fields{v.value(), v.rate(), v.word()}), (Fields{6'000'000'000, -10'000, 2}));
  const PatternTrack& t = *pattern.tracks()->Get(0);
  EXPECT_EQ((Fields{t.time(), t.length(), t.speed(), t.fade(), t.state(), t.layer(), t.index(),
                    t.source(), t.is_entry()}),
            (Fields{60'000, 1'800'000, -30'000, 45'000, 4, 1, 2, 3, 1}));
  EXPECT_EQ(t.timing(), Timing::Clamped);
  const Move& m = *frame->moves()->Get(0);
  EXPECT_EQ((Fields{m.handle(), m.x(), m.y(), m.z(), m.velocity_x(), m.velocity_y(), m.velocity_z(),
                    m.yaw(), m.yaw_rate(), m.pattern(), m.tick()}),
            (Fields{6, 1500, 65'534, 4464, 350, -1, 2, 16'384, -90, 3, 43}));
  const Repeat& r = *frame->repeats()->Get(0);
  EXPECT_EQ((Fields{r.handle(), r.pattern(), r.tick()}), (Fields{6, 3, 44}));
  const Arrival& a = *frame->arrivals()->Get(0);
  EXPECT_EQ(
      (Fields{a.entity(), a.owner(), a.moved(), a.x(), a.y(), a.z(), a.velocity_x(), a.velocity_y(),
              a.velocity_z(), a.yaw(), a.yaw_rate(), a.kind(), a.handle(), a.pattern(), a.tick()}),
      (Fields{7, 9, 280, 1500, -2, 70'000, 350, -1, 2, 16'384, -90, 5, 6, 3, 42}));
  EXPECT_EQ(Fields(frame->times()->begin(), frame->times()->end()), (Fields{270, -8}));
}

TEST(Golden, HelloWithParametersKeepsItsMeaning) {
  const auto bytes = from_hex(
      "0c0000000000060008000400060000000c00000008000c000600080008000000"
      "000002000400000001000000100000000c0010000800070000000c000c000000"
      "0000000210000000040000000300000041646100040000006e616d6500000000");
  const ClientMessage* message = read_client_message(bytes);
  ASSERT_NE(message, nullptr);
  EXPECT_EQ(message->hello()->protocol(), 2);
  EXPECT_EQ(to_arguments(message->hello()->parameters()), (NamedArguments{{"name", "Ada"}}));
}

TEST(Golden, MessageKeepsItsMeaning) {
  const auto bytes = from_hex(
      "1000000000000a0008000000000004000a0000000c00000008000c0004000800"
      "08000000b000000004000000030000006c000000380000001000000000000a00"
      "0c000400000008000a0000001400000004000000010000000000000000000840"
      "05000000706f776572000000daffffff00000001140000000400000001000000"
      "000000000000f03f040000006c6f756400000a001000080007000c000a000000"
      "00000003280000000400000003000000000000000000f03f0000000000000040"
      "000000000000e0bf000000000200000061740000040000006361737400000000");
  const ClientMessage* message = read_client_message(bytes);
  ASSERT_NE(message, nullptr);
  EXPECT_EQ(message->message()->name()->str(), "cast");
  EXPECT_EQ(to_arguments(message->message()->arguments()),
            (NamedArguments{{"at", std::array{1.0, 2.0, -0.5}}, {"loud", true}, {"power", 3.0}}));
}

TEST(Golden, InputWithNumbersKeepsItsMeaning) {
  const auto bytes = from_hex(
      "0c00000008000a00000004000800000018000000000012000c00040000000000"
      "000000000000080012000000010000000400000003000000905f010000000000"
      "24faffff");
  const ClientMessage* message = read_client_message(bytes);
  ASSERT_NE(message, nullptr);
  EXPECT_EQ(to_input_state(*message->input()), (InputState{.numbers = {90'000, 0, -1500}}));
}

TEST(Golden, FrameWithPayloadsClearancesAndRefusalsKeepsItsMeaning) {
  const auto bytes = from_hex(
      "3800000000003200180000000000000000000000000000000000000000000000"
      "000004000000000008000c00000000000000000010001400320000002c010000"
      "60000000480000003400000004000000010000000c00000008000c0004000800"
      "080000001000000004000000020000006e6f0000030000007361790001000000"
      "070000002b010000020000000200000000bca06501000000ffffffffffffffff"
      "01000000070000002c01000009000500");
  const Frame* frame = read_frame(bytes);
  ASSERT_NE(frame, nullptr);

  using Fields = std::vector<std::int64_t>;
  const Event& event = *frame->events()->Get(0);
  EXPECT_EQ((Fields{event.entity(), event.tick(), event.name(), event.kind()}),
            (Fields{7, 300, 9, 5}));
  EXPECT_EQ(Fields(frame->payloads()->begin(), frame->payloads()->end()),
            (Fields{6'000'000'000, -1}));
  const Clearance& clearance = *frame->clearances()->Get(0);
  EXPECT_EQ((Fields{clearance.entity(), clearance.tick()}), (Fields{7, 299}));
  EXPECT_EQ(clearance.level(), Visibility::Owner);
  EXPECT_EQ(frame->refusals()->Get(0)->name()->str(), "say");
  EXPECT_EQ(frame->refusals()->Get(0)->reason()->str(), "no");
}

TEST(Golden, StructsKeepTheirSizes) {
  EXPECT_THAT((std::vector{sizeof(Enter), sizeof(Leave), sizeof(Movement), sizeof(StateEntry),
                           sizeof(Value), sizeof(Track), sizeof(Event), sizeof(Clearance),
                           sizeof(Fractions), sizeof(Splice), sizeof(Ownership)}),
              testing::ElementsAre(16, 8, 32, 12, 24, 32, 12, 12, 8, 24, 12));
  EXPECT_THAT((std::vector{sizeof(Stride), sizeof(Move), sizeof(Repeat), sizeof(Arrival),
                           sizeof(PatternValue), sizeof(PatternTrack)}),
              testing::ElementsAre(10, 20, 4, 40, 16, 24));
}

}  // namespace
}  // namespace statecast::wire
