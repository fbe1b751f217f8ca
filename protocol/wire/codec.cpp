#include "wire/codec.h"

#include <algorithm>
#include <cstring>

#include "core/alignment.h"
#include "core/limits.h"

namespace statecast::wire {
namespace {

template <typename Root>
const Root* verified(std::span<const std::uint8_t> bytes) {
  if (bytes.size() > limits::server_message_bytes) return nullptr;
  if (!is_aligned(bytes.data(), alignof(flatbuffers::uoffset_t))) return nullptr;
  // In a program, each level of actions inside actions takes two tables.
  constexpr auto deepest = static_cast<flatbuffers::uoffset_t>(2 * call_depth + 16);
  flatbuffers::Verifier verifier(bytes.data(), bytes.size(), deepest);
  return verifier.VerifyBuffer<Root>() ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

/// The verifier checks only that a vector's items are aligned to 4 bytes.
bool has_aligned_words(const Frame& frame) {
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(frame.patterns()); ++i) {
    if (!has_aligned_items(frame.patterns()->Get(i)->values())) return false;
  }
  return has_aligned_items(frame.values()) && has_aligned_items(frame.payloads()) &&
         has_aligned_items(frame.elements()) &&
         (frame.own() == nullptr || has_aligned_items(frame.own()->words()));
}

template <typename Root>
std::span<const std::uint8_t> finish(flatbuffers::FlatBufferBuilder& builder,
                                     flatbuffers::Offset<Root> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetSize()};
}

flatbuffers::Offset<flatbuffers::String> write_text(flatbuffers::FlatBufferBuilder& builder,
                                                    std::string_view text) {
  return builder.CreateString(text.empty() ? "" : text.data(), text.size());
}

template <typename Number, std::size_t size>
flatbuffers::Offset<flatbuffers::Vector<Number>> write_trimmed(
    flatbuffers::FlatBufferBuilder& builder, const std::array<Number, size>& numbers) {
  const auto used = trimmed(numbers);
  return used.empty() ? 0 : builder.CreateVector(used.data(), used.size());
}

struct ArgumentWriter {
  flatbuffers::FlatBufferBuilder& builder;
  flatbuffers::Offset<flatbuffers::String> name;

  auto write(ArgumentType type, std::span<const double> numbers) const {
    return CreateArgument(builder, name, type,
                          builder.CreateVector(numbers.data(), numbers.size()));
  }
  auto operator()(double number) const { return write(ArgumentType::Number, {&number, 1}); }
  auto operator()(bool flag) const {
    return write(ArgumentType::Bool, std::array{flag ? 1.0 : 0.0});
  }
  auto operator()(const std::array<double, 3>& v) const { return write(ArgumentType::Vector, v); }
  auto operator()(const std::string& text) const {
    return CreateArgument(builder, name, ArgumentType::Text, 0, write_text(builder, text));
  }
  /// No client's value is one of these. With no numbers, the server refuses it.
  auto operator()(const Elements& /*elements*/) const { return write(ArgumentType::Number, {}); }
};

flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<Argument>>> write_arguments(
    flatbuffers::FlatBufferBuilder& builder, const NamedArguments& arguments) {
  std::vector<flatbuffers::Offset<Argument>> tables;
  for (const auto& [name, value] : arguments)
    tables.push_back(std::visit(ArgumentWriter{builder, write_text(builder, name)}, value));
  return tables.empty() ? 0 : builder.CreateVector(tables);
}

std::optional<statecast::Argument> to_argument(const Argument& argument) {
  const ArgumentType type = argument.type();
  if (type == ArgumentType::Text) return flatbuffers::GetString(argument.text());
  std::array<double, 3> numbers{};
  const std::size_t count = type == ArgumentType::Vector ? numbers.size() : 1;
  if (type > ArgumentType::MAX || flatbuffers::VectorLength(argument.numbers()) != count)
    return std::nullopt;
  // Copied, since the verifier does not check their alignment.
  std::memcpy(numbers.data(), argument.numbers()->Data(), count * sizeof(double));
  for (double& number : numbers) number = flatbuffers::EndianScalar(number);
  if (type == ArgumentType::Vector) return numbers;
  if (type == ArgumentType::Bool) return numbers[0] != 0;
  return numbers[0];
}

}  // namespace

const Frame* read_frame(std::span<const std::uint8_t> bytes) {
  const auto* frame = verified<Frame>(bytes);
  return frame != nullptr && has_aligned_words(*frame) ? frame : nullptr;
}

Tick tick_of(const Frame& frame, Tick previous) {
  const auto low = frame.low_tick();
  if (!low) return {frame.tick()};
  return {previous.number + static_cast<std::uint16_t>(*low - previous.number)};
}

const ClientMessage* read_client_message(std::span<const std::uint8_t> bytes) {
  const auto* message = verified<ClientMessage>(bytes);
  if (message == nullptr) return nullptr;
  const Input* input = message->input();
  const std::array has{message->hello() != nullptr, input != nullptr,
                       message->message() != nullptr};
  if (std::ranges::count(has, true) != 1) return nullptr;
  if (input == nullptr) return message;
  return flatbuffers::VectorLength(input->axes()) <= limits::axes &&
                 flatbuffers::VectorLength(input->numbers()) <= limits::input_numbers
             ? message
             : nullptr;
}

InputState to_input_state(const Input& input) {
  InputState state{.held = input.held(), .pressed = input.pressed(), .released = input.released()};
  const std::size_t count = std::min(flatbuffers::VectorLength(input.axes()), limits::axes);
  for (flatbuffers::uoffset_t i = 0; i < count; ++i) {
    state.axes[i] = std::clamp<std::int16_t>(input.axes()->Get(i), -InputState::full_axis,
                                             InputState::full_axis);
  }
  if (const auto* numbers = input.numbers()) {
    std::copy_n(numbers->begin(), std::min<std::size_t>(numbers->size(), limits::input_numbers),
                state.numbers.begin());
  }
  return state;
}

std::optional<NamedArguments> to_arguments(
    const flatbuffers::Vector<flatbuffers::Offset<Argument>>* arguments) {
  NamedArguments named;
  if (arguments == nullptr) return named;
  for (const Argument* argument : *arguments) {
    auto value = to_argument(*argument);
    if (!value || !named.emplace(argument->name()->str(), std::move(*value)).second)
      return std::nullopt;
  }
  return named;
}

std::span<const std::uint8_t> write_hello(flatbuffers::FlatBufferBuilder& builder,
                                          std::uint16_t version, const NamedArguments& parameters,
                                          const HelloOptions& options) {
  builder.Clear();
  const auto arguments = write_arguments(builder, parameters);
  const auto ticket = options.ticket.empty() ? 0 : write_text(builder, options.ticket);
  const auto key = options.resume_key.empty() ? 0 : write_text(builder, options.resume_key);
  const auto guest = options.guest.empty() ? 0 : write_text(builder, options.guest);
  const auto hello = CreateHello(builder, version, arguments, ticket, key, options.predict,
                                 options.edition, guest);
  return finish(builder, CreateClientMessage(builder, hello));
}

std::span<const std::uint8_t> write_message(flatbuffers::FlatBufferBuilder& builder,
                                            std::string_view name,
                                            const NamedArguments& arguments) {
  builder.Clear();
  const auto text = write_text(builder, name);
  const auto message = CreateMessage(builder, text, write_arguments(builder, arguments));
  return finish(builder, CreateClientMessage(builder, 0, 0, message));
}

std::span<const std::uint8_t> write_input(flatbuffers::FlatBufferBuilder& builder,
                                          std::uint32_t sequence, Tick view_tick,
                                          const InputState& input, Tick tick, std::uint32_t epoch) {
  builder.Clear();
  const auto axes = write_trimmed(builder, input.axes);
  const auto numbers = write_trimmed(builder, input.numbers);
  const auto table = CreateInput(builder, sequence, view_tick.number, axes, input.held,
                                 input.pressed, input.released, numbers, tick.number, epoch);
  return finish(builder, CreateClientMessage(builder, 0, table));
}

std::span<const std::uint8_t> write_goodbye(flatbuffers::FlatBufferBuilder& builder, Reason reason,
                                            std::string_view message, std::string_view travel) {
  builder.Clear();
  const auto text = write_text(builder, message);
  const auto goodbye = CreateGoodbye(builder, reason, text);
  const auto pass = travel.empty() ? 0 : write_text(builder, travel);
  FrameBuilder frame{builder};
  frame.add_goodbye(goodbye);
  frame.add_travel(pass);
  return finish(builder, frame.Finish());
}

std::string_view describe(Reason reason) {
  switch (reason) {
    case Reason::Shutdown: return "shutdown";
    case Reason::VersionMismatch: return "version_mismatch";
    case Reason::Malformed: return "malformed";
    case Reason::TooLarge: return "too_large";
    case Reason::TooFast: return "too_fast";
    case Reason::TooSlow: return "too_slow";
    case Reason::Silent: return "silent";
    case Reason::Full: return "full";
    case Reason::BadParameters: return "bad_parameters";
    case Reason::Unauthorized: return "unauthorized";
    case Reason::Expired: return "expired";
    case Reason::Replaced: return "replaced";
    case Reason::Moved: return "moved";
    case Reason::RoomClosed: return "room_closed";
    case Reason::Travel: return "travel";
    case Reason::Unavailable: return "unavailable";
  }
  return "unknown";
}

}  // namespace statecast::wire
