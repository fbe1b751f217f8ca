// What a scenario sends into its world: events, and the messages and join parameters of players,
// which are judged as the server judges a client's.
#include <fmt/format.h>

#include "document/scalars.h"
#include "tools/scenario/beats.h"

namespace statecast::scenario {
namespace {

/// Values for declared fields, the rest of which take their defaults.
class Values {
 public:
  Values(std::span<const Node> entries, std::span<const PayloadField> fields, Cast& cast)
      : fields_(fields) {
    std::vector<std::string> names;
    for (const PayloadField& field : fields) names.push_back(field.name);
    for (const Node& entry : entries) {
      if (const auto index = read_choice(entry.key_node(), "value", names, cast.diagnostics()))
        given_.emplace_back(&fields[*index], cast.expression(entry, fields[*index].type));
    }
  }

  /// As a machine would send them.
  std::vector<Word> words(const Performance& play) const {
    Payload payload = default_payload(fields_);
    for (const auto& [field, value] : given_)
      std::ranges::copy(play.evaluate(value), &payload.at(field->word));
    return {payload.begin(), payload.begin() + static_cast<std::ptrdiff_t>(words_of(fields_))};
  }

  /// As a client would.
  NamedArguments arguments(const Performance& play) const {
    NamedArguments arguments;
    for (const auto& [field, value] : given_)
      arguments[field->name] = to_argument(field->type, play.evaluate(value));
    return arguments;
  }

 private:
  std::span<const PayloadField> fields_;
  std::vector<std::pair<const PayloadField*, CompiledExpression>> given_;
};

/// Those that enter on the next tick have no place yet, and count as in view.
bool is_in_view(const Performance& play, EntityId player, EntityId id) {
  const World& world = play.world();
  const Entity* viewer = world.population().find(player);
  const Entity* entity = world.population().find(id);
  if (entity == nullptr) return play.is_cast(id) && play.is_coming(id);
  if (viewer == nullptr || world.game()[entity->kind].always_in_view) return true;
  const Vec3 offset = entity->actor.body.segment.position_after(world.now()) -
                      viewer->actor.body.segment.position_after(world.now());
  return raw_square(offset) <= raw_square(world.game().settings.view_radius);
}

class Sending {
 public:
  Sending(const Node& node, const Fields& fields, Cast& cast)
      : place_(node.place),
        name_(fields.text("event")),
        is_message_(std::ranges::count(cast.game().messages, name_, &MessageType::name) > 0),
        values_(fields.entries("with"),
                cast.game().events.payload(cast.game().events.closest(name_)), cast) {
    const EventTable& events = cast.game().events;
    if (events.closest(name_) == EventId::Any && !name_.empty()) {
      cast.diagnostics().error(fields.find("event")->place, "the game has no event named \"{}\"{}",
                               name_, suggest(name_, events.names()));
    }
    if (const Node* to = fields.find("to")) to_ = cast.expression(*to, Type::Entity);
    if (const Node* from = fields.find("from")) from_ = cast.expression(*from, Type::Entity);
    if (const Node* refused = fields.find("refused")) {
      const std::optional<bool> flag = parse_bool(refused->text);
      if (flag.value_or(true)) refusal_ = flag ? "" : fields.text("refused");
    }

    if (refusal_ && fields.find("from") == nullptr) {
      cast.diagnostics().error(place_,
                               R"(only a message can be refused; say which player it is "from")");
    } else if (!to_ && !refusal_ && !(is_message_ && fields.find("from") != nullptr)) {
      cast.diagnostics().error(
          place_, R"(an event to send needs "to", unless it is a message "from" a player)");
    }
  }

  void operator()(Performance& play, std::vector<Command>& commands) const {
    const auto entity = [&](const CompiledExpression& value) {
      return EntityId::from_word(play.evaluate(value).front());
    };
    const EntityId sender = entity(from_);
    const EntityId receiver = to_ ? entity(*to_) : EntityId{};
    MessageValidator* gate = is_message_ || refusal_ ? play.gate_of(sender) : nullptr;
    if (gate == nullptr) {
      if (refusal_) fail("only a message can be refused, and \"{}\" is not from a player", name_);
      if (!receiver) fail("there is nobody to send \"{}\" to", name_);
      commands.emplace_back(
          Order{Order::Type::SendEvent, receiver, name_, values_.words(play), sender});
    } else if (std::optional<Order> message = judge(play, *gate, sender)) {
      if (to_ && receiver != message->entity) {
        fail(R"(a player's "{}" goes to {}; leave out "to")", name_,
             message->entity == sender ? "that player" : "the room");
      }
      commands.emplace_back(std::move(*message));
    }
  }

 private:
  /// Empty if it is refused, as expected.
  std::optional<Order> judge(const Performance& play, MessageValidator& gate,
                             EntityId sender) const {
    try {
      Order message = gate.admit(name_, values_.arguments(play), sender, play.world().now().number,
                                 [&](EntityId id) { return is_in_view(play, sender, id); });
      if (refusal_) fail("expected \"{}\" to be refused, but the server takes it", name_);
      return message;
    } catch (const ArgumentError& error) {
      const std::string_view reason = error.what();
      if (!refusal_) fail("the server refuses \"{}\": {}", name_, reason);
      if (reason.find(*refusal_) == std::string_view::npos)
        fail(R"(expected "{}" to be refused with "{}", but the reason is: {})", name_, *refusal_,
             reason);
      return std::nullopt;
    }
  }

  template <typename... Arguments>
  [[noreturn]] void fail(fmt::format_string<const Arguments&...> format,
                         const Arguments&... arguments) const {
    throw Failed{place_, printable(fmt::format(format, arguments...))};
  }

  Place place_;
  std::string name_;
  bool is_message_;
  Values values_;
  std::optional<CompiledExpression> to_;
  CompiledExpression from_;
  std::optional<std::string> refusal_;  ///< If one is expected: some of its reason.
};

}  // namespace

Beat read_send(const Node& node, Cast& cast) {
  return [sending = Sending{node, fields_of(node, forms::sending, cast), cast}](Performance& play) {
    play.cue([sending, &play](std::vector<Command>& commands) { sending(play, commands); });
  };
}

std::function<Command(const Performance&)> read_join(const Fields& role, Cast& cast) {
  const std::span<const PayloadField> parameters = cast.game().join_parameters();
  return [parameters, place = role.find("join")->place,
          values = Values{role.entries("join"), parameters, cast}](const Performance& play) {
    try {
      return Join{to_words(parameters, values.arguments(play))};
    } catch (const ArgumentError& error) {
      throw Failed{place, fmt::format("the server refuses this join: {}", error.what())};
    }
  };
}

}  // namespace statecast::scenario
