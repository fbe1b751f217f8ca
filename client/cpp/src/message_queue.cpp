#include "message_queue.h"

#include "core/text.h"
#include "frame_error.h"
#include "wire/codec.h"

namespace statecast::client {
namespace {

struct ToArgument {
  Argument operator()(const auto& plain) const { return plain; }
  Argument operator()(const Vector& v) const { return std::array{v.x, v.y, v.z}; }
};

/// Many refusals may share one string, so a small frame could expand to a huge copy.
std::string_view shortened(const flatbuffers::String& text) {
  return text.string_view().substr(0, limits::client_message_bytes);
}

}  // namespace

NamedArguments to_arguments(const Values& values) {
  NamedArguments arguments;
  for (const auto& [name, value] : values) arguments.emplace(name, std::visit(ToArgument{}, value));
  return arguments;
}

void MessageQueue::push(std::string_view name, const Values& values) {
  const auto refuse = [&](std::size_t limit, const char* what) {
    refusals_.push_back({std::string{name}, "not sent: at most " + std::to_string(limit) + what});
  };
  if (messages_.size() == most_messages) return refuse(most_messages, " messages may be waiting");
  flatbuffers::FlatBufferBuilder builder;
  const auto bytes = wire::write_message(builder, name, to_arguments(values));
  if (bytes.size() > limits::client_message_bytes) {
    return refuse(limits::client_message_bytes, " bytes fit in a message");
  }
  messages_.emplace_back(bytes.begin(), bytes.end());
}

std::span<const std::uint8_t> MessageQueue::take_message() {
  if (messages_.empty()) return {};
  taken_ = std::move(messages_.front());
  messages_.pop_front();
  return taken_;
}

void MessageQueue::add(const wire::Refusal& refusal) {
  require(refusals_.size() < most_refusals, "too many refusals are waiting for an update");
  refusals_.push_back(
      {std::string{shortened(*refusal.name())}, printable(shortened(*refusal.reason()))});
}

}  // namespace statecast::client
