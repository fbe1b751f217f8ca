// Verifies received messages, and writes the small ones. docs/protocol.md specifies the wire.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "model/controls.h"
#include "statecast/external_values.h"
#include "statecast/ids.h"
#include "wire/client_message_generated.h"
#include "wire/frame_generated.h"

namespace statecast::wire {

inline constexpr std::uint16_t protocol_version = 2;

/// Messages are read in place, so a received message must start at a multiple of this. A message
/// that is still in its builder is sufficiently aligned.
inline constexpr std::size_t message_alignment = 8;

/// How deep the actions and activities of a prediction program may be inside one another.
inline constexpr std::size_t call_depth = 128;

/// Points into `bytes`; null if they are malformed. The indices in the frame are not checked.
const Frame* read_frame(std::span<const std::uint8_t> bytes);
/// The frame's tick, which it may give relative to that of the `previous` frame.
Tick tick_of(const Frame& frame, Tick previous);

/// Points into `bytes`; null if they are malformed, do not have exactly one field, or have more
/// axes or numbers than any game can.
const ClientMessage* read_client_message(std::span<const std::uint8_t> bytes);

/// Clamps the axes to their range.
InputState to_input_state(const Input& input);

inline constexpr std::string_view malformed_arguments =
    "an argument is given twice, or lacks the numbers that its type needs";

/// Takes arguments from a message that `read_client_message` returned. Empty if a name is repeated,
/// or a value lacks the numbers that its type needs.
std::optional<NamedArguments> to_arguments(
    const flatbuffers::Vector<flatbuffers::Offset<Argument>>* arguments);

/// The optional fields of a Hello.
struct HelloOptions {
  std::string_view ticket;
  std::string_view resume_key;
  bool predict = false;
  std::uint64_t edition = 0;
  std::string_view guest;
};

// Each of these clears the builder, and returns bytes that last until its next use.

std::span<const std::uint8_t> write_hello(flatbuffers::FlatBufferBuilder& builder,
                                          std::uint16_t version = protocol_version,
                                          const NamedArguments& parameters = {},
                                          const HelloOptions& options = {});
std::span<const std::uint8_t> write_message(flatbuffers::FlatBufferBuilder& builder,
                                            std::string_view name, const NamedArguments& arguments);
std::span<const std::uint8_t> write_input(flatbuffers::FlatBufferBuilder& builder,
                                          std::uint32_t sequence, Tick view_tick,
                                          const InputState& input, Tick tick = {},
                                          std::uint32_t epoch = 0);
std::span<const std::uint8_t> write_goodbye(flatbuffers::FlatBufferBuilder& builder, Reason reason,
                                            std::string_view message, std::string_view travel = {});

/// A label for logs and metrics, such as "too_slow"; "unknown" for a reason of a later version.
std::string_view describe(Reason reason);

}  // namespace statecast::wire
