#include "message_queue.h"

#include "core/text.h"
#include "wire/codec.h"

namespace statecast::client {
namespace {

struct ToArgument {
  Argument operator()(const auto& plain) const { return plain; }
  Argument operator()(const Vector& v) const { return std::array{v.x, v.y, v.z}; }
  /// No field takes a record, a list or a map, so the server will say what it wanted.
  template <typename Items>
    requires std::is_class_v<typename Items::value_type>
  Argument operator()(const Items& /*items*/) const {
    return Elements{};
  }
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
  if (waiting_.size() >= most_waiting) return refuse(most_waiting, " messages may be waiting");
  flatbuffers::FlatBufferBuilder builder;
  const auto bytes = wire::write_message(builder, name, to_arguments(values));
  if (bytes.size() > limits::client_message_bytes) {
    return refuse(limits::client_message_bytes, " bytes fit in a message");
  }
  waiting_.push_back({std::string{name}, {bytes.begin(), bytes.end()}});
}

std::span<const std::uint8_t> MessageQueue::take_message() {
  if (waiting_.empty() || unconfirmed_.size() == limits::unconfirmed_messages) return {};
  unconfirmed_.push_back(std::move(waiting_.front()));
  waiting_.pop_front();
  return unconfirmed_.back().bytes;
}

void MessageQueue::observe(const wire::Frame& frame, bool starts_connection, Validator& validator) {
  if (starts_connection && instance_ != frame.manifest()->instance()) {
    refuse_unconfirmed("the room moved or restarted before it confirmed the message");
    instance_ = frame.manifest()->instance();
    messages_read_ = frame.messages_read();
  }
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(frame.refusals()); ++i) {
    const wire::Refusal& refusal = *frame.refusals()->Get(i);
    // A connection's first frame repeats the refusals that the last connection may have lost.
    if (starts_connection && refusal.number() <= messages_read_) continue;
    if (!validator.require(refusals_.size() < most_refusals,
                           "too many refusals are waiting for an update"))
      return;
    refusals_.push_back(
        {std::string{shortened(*refusal.name())}, printable(shortened(*refusal.reason()))});
  }
  for (; messages_read_ < frame.messages_read() && !unconfirmed_.empty(); ++messages_read_)
    unconfirmed_.pop_front();
  messages_read_ = std::max(messages_read_, frame.messages_read());
  for (; starts_connection && !unconfirmed_.empty(); unconfirmed_.pop_back())
    waiting_.push_front(std::move(unconfirmed_.back()));
}

void MessageQueue::change_room() {
  refuse_unconfirmed("the player travelled before the room confirmed the message");
  refuse_unsent("not sent: the player has left for another room");
  instance_.reset();
}

void MessageQueue::refuse_unsent(const char* reason) {
  for (Message& message : std::exchange(waiting_, {}))
    refusals_.push_back({std::move(message.name), reason});
}

void MessageQueue::refuse_unconfirmed(const char* reason) {
  for (Message& message : std::exchange(unconfirmed_, {}))
    refusals_.push_back({std::move(message.name), reason, true});
}

}  // namespace statecast::client
