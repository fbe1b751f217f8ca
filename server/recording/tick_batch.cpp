#include "recording/tick_batch.h"

namespace statecast {
namespace {

using stored::CommandType;

constexpr auto first_order = static_cast<int>(CommandType::SendEvent);
static_assert(first_order + static_cast<int>(Order::Type::Remove) ==
              static_cast<int>(CommandType::Remove));

/// Appends `items` without their trailing zeros, and returns how many were appended.
template <typename Number, std::size_t size>
std::uint8_t append_trimmed(const std::array<Number, size>& items, std::vector<Number>& to) {
  const auto used = trimmed(items);
  to.insert(to.end(), used.begin(), used.end());
  return static_cast<std::uint8_t>(used.size());
}

/// Reads one of a block's vectors in order, as the commands consume its items.
template <typename Number>
class VectorCursor {
 public:
  explicit VectorCursor(const flatbuffers::Vector<Number>* items) : items_(items) {}

  /// Returns false unless `count` items remain and fit in `into`.
  bool take(std::size_t count, std::span<Number> into) {
    if (count > into.size() || next_ + count > flatbuffers::VectorLength(items_)) return false;
    for (Number& item : into.first(count)) item = items_->Get(next_++);
    return true;
  }

 private:
  const flatbuffers::Vector<Number>* items_;
  flatbuffers::uoffset_t next_ = 0;
};

struct CommandWriter {
  flatbuffers::FlatBufferBuilder& builder;
  Tick tick;
  std::vector<stored::Command> commands;
  std::vector<std::int16_t> axes;
  std::vector<std::int32_t> numbers;
  std::vector<Word> parameters;
  std::vector<flatbuffers::Offset<stored::Order>> orders;
  std::vector<flatbuffers::Offset<stored::Seat>> seats;

  void add(CommandType type, EntityId entity, std::size_t count = 0) {
    commands.emplace_back(tick.number, entity.number, type, 0, static_cast<std::uint8_t>(count), 0,
                          0, 0, 0, 0);
  }

  void operator()(const Join& join) {
    add(CommandType::Join, {}, join.parameters.size());
    parameters.insert(parameters.end(), join.parameters.begin(), join.parameters.end());
  }
  void operator()(const Leave& leave) { add(CommandType::Leave, leave.player); }
  void operator()(const Presence& presence) {
    add(presence.is_connected ? CommandType::Resume : CommandType::Drop, presence.player);
  }

  void operator()(const Input& input) {
    const InputState& state = input.state;
    commands.emplace_back(tick.number, input.player.number, CommandType::Input,
                          append_trimmed(state.axes, axes), append_trimmed(state.numbers, numbers),
                          input.sequence, input.view_tick.number, state.held, state.pressed,
                          state.released);
  }

  void operator()(const Identify& identify) {
    add(CommandType::Identify, identify.player);
    seats.push_back(write_seat(builder, identify.player,
                               {identify.user, identify.key_hash, true, identify.parameters}));
  }
  void operator()(const Reload& /*reload*/) const {}  // A reload has its own block.

  void operator()(const Order& order) {
    add(static_cast<CommandType>(first_order + static_cast<int>(order.type)), order.entity);
    const auto name = builder.CreateString(order.name);
    orders.push_back(
        stored::CreateOrder(builder, name, builder.CreateVector(order.words), order.sender.number));
  }
};

struct CommandReader {
  const stored::Ticks& block;
  VectorCursor<std::int16_t> axes{block.axes()};
  VectorCursor<std::int32_t> numbers{block.numbers()};
  VectorCursor<Word> parameters{block.parameters()};
  flatbuffers::uoffset_t next_order = 0;
  flatbuffers::uoffset_t next_seat = 0;

  std::optional<Command> operator()(const stored::Command& command) {
    const EntityId entity{command.entity()};
    if (command.type() == CommandType::Join) {
      Join join{std::vector<Word>(command.numbers())};
      if (!parameters.take(command.numbers(), join.parameters)) return std::nullopt;
      return join;
    }
    if (command.type() == CommandType::Drop) return Presence{entity, false};
    if (command.type() == CommandType::Resume) return Presence{entity, true};
    if (command.type() == CommandType::Leave) return Leave{entity};
    if (command.type() == CommandType::Input) {
      Input input{
          entity,
          command.sequence(),
          {command.view_tick()},
          {.held = command.held(), .pressed = command.pressed(), .released = command.released()}};
      if (!axes.take(command.axes(), input.state.axes) ||
          !numbers.take(command.numbers(), input.state.numbers))
        return std::nullopt;
      return input;
    }
    if (command.type() == CommandType::Identify) {
      if (next_seat >= flatbuffers::VectorLength(block.seats())) return std::nullopt;
      const stored::Seat& seat = *block.seats()->Get(next_seat++);
      if (!fits(seat)) return std::nullopt;
      return Identify{entity, seat.user()->str(), seat.key_hash()->str(),
                      flatbuffers::GetString(seat.parameters())};
    }
    if (command.type() > CommandType::MAX || next_order >= block.orders()->size())
      return std::nullopt;
    const stored::Order& order = *block.orders()->Get(next_order++);
    if (order.name()->size() > limits::field_name_bytes) return std::nullopt;
    return Order{static_cast<Order::Type>(static_cast<int>(command.type()) - first_order),
                 entity,
                 order.name()->str(),
                 {order.words()->begin(), order.words()->end()},
                 {order.sender()}};
  }
};

}  // namespace

flatbuffers::Offset<stored::Seat> write_seat(flatbuffers::FlatBufferBuilder& builder,
                                             EntityId player, const Seat& seat) {
  const auto user = builder.CreateString(seat.user);
  const auto parameters = seat.parameters.empty() ? 0 : builder.CreateString(seat.parameters);
  return stored::CreateSeat(builder, player.number, user, builder.CreateString(seat.key_hash),
                            seat.is_connected, parameters);
}

bool fits(const stored::Seat& seat) {
  return seat.user()->size() <= limits::name_bytes &&
         seat.key_hash()->size() <= limits::name_bytes &&
         flatbuffers::GetStringView(seat.parameters()).size() <= limits::request_body_bytes;
}

void TickBatch::add(std::span<const Command> tick_commands, Hash hash) {
  commands.insert(commands.end(), tick_commands.begin(), tick_commands.end());
  ends.push_back(commands.size());
  hashes.push_back(hash);
}

void TickBatch::advance() {
  first = first + std::ssize(hashes);
  hashes.clear();
  commands.clear();
  ends.clear();
}

std::span<const Command> TickBatch::commands_of(std::size_t index) const {
  return std::span{commands}.first(ends[index]).subspan(index == 0 ? 0 : ends[index - 1]);
}

flatbuffers::Offset<stored::Ticks> TickBatch::write(flatbuffers::FlatBufferBuilder& builder) const {
  CommandWriter writer{builder, first};
  for (std::size_t i = 0; i < hashes.size(); ++i, writer.tick = writer.tick + 1) {
    for (const Command& command : commands_of(i)) std::visit(writer, command);
  }
  const auto unless_empty = [](const auto& items) { return items.empty() ? nullptr : &items; };
  return stored::CreateTicksDirect(builder, first.number, &hashes, &writer.commands, &writer.axes,
                                   &writer.orders, unless_empty(writer.numbers),
                                   unless_empty(writer.parameters), unless_empty(writer.seats));
}

std::optional<TickBatch> TickBatch::read(const stored::Ticks& block) {
  TickBatch batch{.first = {block.first()},
                  .hashes = {block.hashes()->begin(), block.hashes()->end()}};
  if (batch.first + std::ssize(batch.hashes) == Tick::never()) return std::nullopt;
  CommandReader reader{block};
  auto next = block.commands()->begin();
  for (Tick tick = batch.first; batch.ends.size() < batch.hashes.size(); tick = tick + 1) {
    for (; next != block.commands()->end() && next->tick() == tick.number; ++next) {
      auto command = reader(**next);
      if (!command) return std::nullopt;
      batch.commands.push_back(std::move(*command));
    }
    batch.ends.push_back(batch.commands.size());
  }
  return next == block.commands()->end() ? std::optional{std::move(batch)} : std::nullopt;
}

}  // namespace statecast
