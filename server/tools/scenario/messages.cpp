// Compiles what a scenario sends into its world: events, and players' messages and join parameters.
// A player's values are validated as the server validates a client's.
#include <fmt/format.h>

#include "document/scalars.h"
#include "tools/scenario/steps.h"

namespace statecast::scenario {
namespace {

/// The values given for a payload's fields. The other fields take their defaults.
class Values {
 public:
  Values(std::span<const Node> entries, std::span<const PayloadField> fields, ScenarioRoles& roles)
      : fields_(fields) {
    const auto names = names_of(fields, &PayloadField::name);
    for (const Node& entry : entries) {
      if (const auto index = read_choice(entry.key_node(), "value", names, roles.diagnostics()))
        given_.emplace_back(&fields[*index], roles.expression(entry, fields[*index].type));
    }
  }

  /// The payload as a behaviour would send it.
  std::vector<Word> words(const ScenarioRunner& runner) const {
    return pack_payload(fields_, [&](const PayloadField& field) {
      const auto given = std::ranges::find(given_, &field, [](auto& each) { return each.first; });
      return given == given_.end() ? field.initial : runner.evaluate(given->second);
    });
  }

  /// The payload as a client would send it.
  NamedArguments arguments(const ScenarioRunner& runner) const {
    NamedArguments arguments;
    for (const auto& [field, value] : given_)
      arguments[field->name] = to_argument(field->type, runner.evaluate(value));
    return arguments;
  }

 private:
  std::span<const PayloadField> fields_;
  std::vector<std::pair<const PayloadField*, CompiledExpression>> given_;
};

/// An entity that enters on the next tick has no position yet, and counts as in view.
bool is_in_view(const ScenarioRunner& runner, EntityId player, EntityId id) {
  const World& world = runner.world();
  const Entity* viewer = world.population().find(player);
  const Entity* entity = world.population().find(id);
  if (entity == nullptr) return runner.has_role(id) && runner.is_unallocated(id);
  if (viewer == nullptr || world.game()[entity->kind].always_in_view) return true;
  const Vec3 offset = entity->actor.body.segment.position_after(world.now()) -
                      viewer->actor.body.segment.position_after(world.now());
  return raw_square(offset) <= raw_square(world.game().settings.view_radius);
}

class SendAction {
 public:
  SendAction(const Node& node, const Fields& fields, ScenarioRoles& roles)
      : place_(node.place),
        name_(fields.text("event")),
        is_message_(std::ranges::count(roles.game().messages, name_, &MessageType::name) > 0),
        values_(fields.entries("with"),
                roles.game().events.payload(roles.game().events.closest(name_)), roles) {
    const EventTable& events = roles.game().events;
    if (events.closest(name_) == EventId::Any && !name_.empty()) {
      roles.diagnostics().error(fields.find("event")->place, "the game has no event named \"{}\"{}",
                                name_, suggest(name_, events.names()));
    }
    if (const Node* to = fields.find("to")) to_ = roles.expression(*to, Type::Entity);
    if (const Node* from = fields.find("from")) from_ = roles.expression(*from, Type::Entity);
    if (const Node* refused = fields.find("refused")) {
      const std::optional<bool> flag = parse_bool(refused->text);
      if (flag.value_or(true)) expected_refusal_ = flag ? "" : fields.text("refused");
    }

    if (expected_refusal_ && fields.find("from") == nullptr) {
      roles.diagnostics().error(place_,
                                R"(only a message can be refused; say which player it is "from")");
    } else if (!to_ && !expected_refusal_ && !(is_message_ && fields.find("from") != nullptr)) {
      roles.diagnostics().error(
          place_, R"(an event to send needs "to", unless it is a message "from" a player)");
    }
  }

  void operator()(ScenarioRunner& runner, std::vector<Command>& commands) const {
    const auto entity = [&](const CompiledExpression& value) {
      return EntityId::from_word(runner.evaluate(value).front());
    };
    const EntityId sender = entity(from_);
    const EntityId receiver = to_ ? entity(*to_) : EntityId{};
    MessageValidator* validator =
        is_message_ || expected_refusal_ ? runner.validator_of(sender) : nullptr;
    if (validator == nullptr) {
      if (expected_refusal_)
        fail("only a message can be refused, and \"{}\" is not from a player", name_);
      if (!receiver) fail("there is nobody to send \"{}\" to", name_);
      commands.emplace_back(
          Order{Order::Type::SendEvent, receiver, name_, values_.words(runner), sender});
    } else if (std::optional<Order> message = validate(runner, *validator, sender)) {
      if (to_ && receiver != message->entity) {
        fail(R"(a player's "{}" goes to {}; leave out "to")", name_,
             message->entity == sender ? "that player" : "the room");
      }
      commands.emplace_back(std::move(*message));
    }
  }

 private:
  /// Returns nothing if the message is refused and the scenario expects that.
  std::optional<Order> validate(const ScenarioRunner& runner, MessageValidator& validator,
                                EntityId sender) const {
    try {
      Order message =
          validator.validate(name_, values_.arguments(runner), sender, runner.world().now().number,
                             [&](EntityId id) { return is_in_view(runner, sender, id); });
      if (expected_refusal_) fail("expected \"{}\" to be refused, but the server takes it", name_);
      return message;
    } catch (const ArgumentError& error) {
      const std::string_view reason = error.what();
      if (!expected_refusal_) fail("the server refuses \"{}\": {}", name_, reason);
      if (reason.find(*expected_refusal_) == std::string_view::npos)
        fail(R"(expected "{}" to be refused with "{}", but the reason is: {})", name_,
             *expected_refusal_, reason);
      return std::nullopt;
    }
  }

  template <typename... Arguments>
  [[noreturn]] void fail(fmt::format_string<const Arguments&...> format,
                         const Arguments&... arguments) const {
    throw ScenarioFailure{place_, printable(fmt::format(format, arguments...))};
  }

  Place place_;
  std::string name_;
  bool is_message_;
  Values values_;
  std::optional<CompiledExpression> to_;
  CompiledExpression from_;
  std::optional<std::string> expected_refusal_;  ///< A substring of the expected reason.
};

}  // namespace

ScenarioStep read_send(const Node& node, ScenarioRoles& roles) {
  return [action = SendAction{node, fields_of(node, forms::sending, roles), roles}](
             ScenarioRunner& runner) {
    runner.queue_action(
        [action, &runner](std::vector<Command>& commands) { action(runner, commands); });
  };
}

std::function<Command(const ScenarioRunner&)> read_join(const Fields& role, ScenarioRoles& roles) {
  const std::span<const PayloadField> parameters = roles.game().join_parameters();
  return [parameters, place = role.find("join")->place,
          values = Values{role.entries("join"), parameters, roles}](const ScenarioRunner& runner) {
    try {
      return Join{to_words(parameters, values.arguments(runner))};
    } catch (const ArgumentError& error) {
      throw ScenarioFailure{place, fmt::format("the server refuses this join: {}", error.what())};
    }
  };
}

}  // namespace statecast::scenario
