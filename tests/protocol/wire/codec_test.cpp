#include "wire/codec.h"

#include <gmock/gmock.h>

#include <set>
#include <vector>

namespace statecast::wire {
namespace {

using flatbuffers::FlatBufferBuilder;

template <typename Root>
std::vector<std::uint8_t> finished(FlatBufferBuilder& builder, flatbuffers::Offset<Root> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::vector<std::uint8_t> input_with_axes(const std::vector<std::int16_t>& axes) {
  FlatBufferBuilder builder;
  return finished(builder,
                  CreateClientMessage(builder, 0, CreateInputDirect(builder, 1, 0, &axes)));
}

TEST(Codec, InputSurvivesTheRoundTrip) {
  FlatBufferBuilder builder;
  InputState state{.held = 1U << 31, .pressed = 5, .released = 4};
  state.axes.back() = -7;
  state.numbers.back() = INT32_MIN;
  for (const InputState& sent : {state, InputState{}}) {
    const ClientMessage* message = read_client_message(write_input(builder, 3, Tick{40}, sent));
    ASSERT_NE(message, nullptr);
    EXPECT_EQ(message->input()->sequence(), 3U);
    EXPECT_EQ(message->input()->view_tick(), 40U);
    EXPECT_EQ(to_input_state(*message->input()), sent);
  }
}

TEST(Codec, HelloOfAnyVersionIsReadable) {
  FlatBufferBuilder builder;
  const ClientMessage* message = read_client_message(write_hello(builder, 999));
  ASSERT_NE(message, nullptr);
  EXPECT_EQ(message->hello()->protocol(), 999);
}

TEST(Codec, AxesAreClamped) {
  const auto bytes = input_with_axes({INT16_MAX, INT16_MIN, 42});
  EXPECT_EQ(to_input_state(*read_client_message(bytes)->input()),
            (InputState{.axes = {10'000, -10'000, 42}}));
}

TEST(Codec, MoreAxesThanTheLimitAreMalformed) {
  EXPECT_NE(read_client_message(input_with_axes(std::vector<std::int16_t>(limits::axes))), nullptr);
  EXPECT_EQ(read_client_message(input_with_axes(std::vector<std::int16_t>(limits::axes + 1))),
            nullptr);
}

TEST(Codec, MoreNumbersThanTheLimitAreMalformed) {
  const auto input_with = [](std::size_t count) {
    FlatBufferBuilder builder;
    const std::vector<std::int32_t> numbers(count);
    const auto input = CreateInputDirect(builder, 1, 0, nullptr, 0, 0, 0, &numbers);
    return finished(builder, CreateClientMessage(builder, 0, input));
  };
  EXPECT_NE(read_client_message(input_with(limits::input_numbers)), nullptr);
  EXPECT_EQ(read_client_message(input_with(limits::input_numbers + 1)), nullptr);
}

TEST(Codec, ArgumentsSurviveTheRoundTrip) {
  const NamedArguments all{{"at", std::array{1.0, 2.0, 3.0}},
                           {"no", false},
                           {"yes", true},
                           {"zero", 0.0},
                           {"empty", ""},
                           {"text", "Zoë"}};
  FlatBufferBuilder builder;
  for (const NamedArguments& sent : {all, NamedArguments{}}) {
    const Hello* hello = read_client_message(write_hello(builder, 1, sent))->hello();
    EXPECT_EQ(to_arguments(hello->parameters()), sent);
    const Message* message = read_client_message(write_message(builder, "say", sent))->message();
    EXPECT_EQ(message->name()->str(), "say");
    EXPECT_EQ(to_arguments(message->arguments()), sent);
  }
}

TEST(Codec, ArgumentNeedsAKnownTypeItsCountOfNumbersAndANameOfItsOwn) {
  const auto is_read = [](ArgumentType type, std::size_t count, std::size_t copies = 1) {
    FlatBufferBuilder builder;
    const std::vector<double> numbers(count);
    const std::vector arguments(copies, CreateArgumentDirect(builder, "a", type, &numbers));
    const auto bytes = finished(
        builder,
        CreateClientMessage(builder, 0, 0, CreateMessageDirect(builder, "say", &arguments)));
    return to_arguments(read_client_message(bytes)->message()->arguments()).has_value();
  };
  for (std::size_t count = 0; count <= 4; ++count) {
    EXPECT_EQ(is_read(ArgumentType::Number, count), count == 1);
    EXPECT_EQ(is_read(ArgumentType::Bool, count), count == 1);
    EXPECT_EQ(is_read(ArgumentType::Vector, count), count == 3);
    EXPECT_FALSE(is_read(ArgumentType{4}, count));
  }
  EXPECT_FALSE(is_read(ArgumentType::Number, 1, 2));
}

TEST(Codec, ClientMessageNeedsExactlyOneField) {
  FlatBufferBuilder builder;
  EXPECT_EQ(read_client_message(finished(builder, CreateClientMessage(builder))), nullptr);
  builder.Clear();
  const auto hello = CreateHello(builder, 1);
  const auto both = CreateClientMessage(builder, hello, CreateInput(builder, 1));
  EXPECT_EQ(read_client_message(finished(builder, both)), nullptr);
  builder.Clear();
  const auto message = CreateMessageDirect(builder, "say");
  const auto with_input = CreateClientMessage(builder, 0, CreateInput(builder, 1), message);
  EXPECT_EQ(read_client_message(finished(builder, with_input)), nullptr);
}

TEST(Codec, TruncatedMessagesAreMalformed) {
  const auto input = input_with_axes({1, 2});
  for (std::size_t size = 0; size < input.size(); ++size) {
    EXPECT_EQ(read_client_message(std::span(input).first(size)), nullptr) << size;
  }
  FlatBufferBuilder builder;
  const auto goodbye = write_goodbye(builder, Reason::Full, "bye");
  for (std::size_t size = 0; size < goodbye.size(); ++size) {
    EXPECT_EQ(read_frame(goodbye.first(size)), nullptr) << size;
  }
}

TEST(Codec, MisalignedMessagesAreRefusedUnread) {
  auto input = input_with_axes({1});
  input.insert(input.begin(), 0);
  EXPECT_EQ(read_client_message(std::span(input).subspan(1)), nullptr);

  FlatBufferBuilder builder;
  const std::vector values{Value{1, 1, 1, 0, 0, false}};
  const auto vector = builder.CreateVectorOfStructs(values);
  FrameBuilder table{builder};
  table.add_values(vector);
  auto frame = finished(builder, table.Finish());
  EXPECT_NE(read_frame(frame), nullptr);
  frame.insert(frame.begin(), 4, 0);
  EXPECT_EQ(read_frame(std::span(frame).subspan(4)), nullptr);
}

TEST(Codec, GoodbyeMayHaveNoText) {
  FlatBufferBuilder builder;
  const Frame* frame = read_frame(write_goodbye(builder, Reason::Shutdown, {}));
  ASSERT_NE(frame, nullptr);
  EXPECT_EQ(frame->goodbye()->message()->str(), "");
}

TEST(Codec, EachReasonHasALabelOfItsOwn) {
  std::set labels{describe(static_cast<Reason>(200))};
  for (const Reason reason : EnumValuesReason()) {
    EXPECT_THAT(std::string{describe(reason)}, testing::MatchesRegex("[a-z_]+"));
    EXPECT_TRUE(labels.insert(describe(reason)).second) << describe(reason);
  }
}

}  // namespace
}  // namespace statecast::wire
