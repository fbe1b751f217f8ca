// Compiles a scenario's actions. Each action queues a command for the next tick.
#include <fmt/format.h>

#include "compiler/draft.h"
#include "document/scalars.h"
#include "tools/scenario/steps.h"

namespace statecast::scenario {
namespace {

using Commands = std::vector<Command>;
/// Appends the commands for an action on one role, given the role's entity.
using RoleAction = std::function<void(ScenarioRunner&, EntityId, Commands&)>;

ScenarioStep role_step(std::size_t role, const Place& place, RoleAction action) {
  return [=, action = std::move(action)](ScenarioRunner& runner) {
    runner.queue_action([=, &runner](Commands& commands) {
      const EntityId id = runner.id_of(role);
      if (runner.entity_of(role) == nullptr && !runner.world().seats().contains(id) &&
          !(runner.is_unallocated(id) && id == runner[role].id))
        throw ScenarioFailure{
            place, fmt::format("{} is not there", runner.roles()[role].name), {role}};
      action(runner, id, commands);
    });
  };
}

RoleAction read_assignment(std::size_t role, const Node& name, const Node& value,
                           ScenarioRoles& roles) {
  const Variable* variable = roles.variable(role, name);
  if (variable == nullptr) return {};
  return [variable, value = roles.expression(value, variable->type)](
             ScenarioRunner& runner, EntityId id, Commands& commands) {
    commands.emplace_back(
        Order{Order::Type::SetVariable, id, variable->name.text, runner.evaluate(value)});
  };
}

RoleAction read_force(std::size_t role, const Node& state, const ScenarioRoles& roles) {
  return [path = roles.state(role, state)](ScenarioRunner&, EntityId id, Commands& commands) {
    commands.emplace_back(Order{Order::Type::ForceState, id, path});
  };
}

/// An omitted position or yaw keeps its current value.
RoleAction read_place(const Node* at, const Node* yaw, ScenarioRoles& roles) {
  const auto read = [&](const Node* node, Type type) {
    return node == nullptr ? std::nullopt : std::optional{roles.expression(*node, type)};
  };
  return [at = read(at, Type::Vector), yaw = read(yaw, Type::Float)](
             ScenarioRunner& runner, EntityId id, Commands& commands) {
    const Entity* entity = runner.world().population().find(id);
    const Segment segment = entity == nullptr ? Segment{} : entity->actor.body.segment;
    const Tick now = runner.world().now();
    std::vector<Word> place =
        at ? runner.evaluate(*at) : Constant::of(segment.position_after(now)).words;
    place.push_back(yaw ? runner.evaluate(*yaw).front() : segment.yaw_after(now).raw());
    commands.emplace_back(Order{Order::Type::Place, id, "", std::move(place)});
  };
}

const Control* find_control(const Node& name, const ScenarioRoles& roles) {
  const auto names = names_of(roles.game().controls, &Control::name);
  const auto index = read_choice(name, "input", names, roles.diagnostics());
  return index ? &roles.game().controls[*index] : nullptr;
}

void set_control(const Control& control, std::span<const Word> value, InputState& input) {
  const auto in_steps = [&](std::size_t part, Word steps, Word most) {
    return std::clamp(multiply_divide(value[part], steps, Fixed::scale), -most, most);
  };
  const auto set_axis = [&](std::size_t offset, std::size_t part) {
    input.axes.at(control.index + offset) =
        static_cast<std::int16_t>(in_steps(part, InputState::full_axis, InputState::full_axis));
  };
  const std::uint32_t bit = 1U << control.index;
  switch (control.type) {
    case Control::Type::Button:
      return input.hold(value[0] != 0 ? input.held | bit : input.held & ~bit);
    case Control::Type::Stick: set_axis(1, 2); [[fallthrough]];
    case Control::Type::Axis: return set_axis(0, 0);
    case Control::Type::Entity:
      input.numbers.at(control.index) = static_cast<std::int32_t>(value[0]);
      return;
    default:
      for (std::size_t part = 0; part < value.size(); ++part)
        input.numbers.at(control.index + part) =
            static_cast<std::int32_t>(in_steps(part, InputState::steps_per_unit, INT32_MAX));
  }
}

/// An action that applies `change` to the role's controls, and sends them as an input.
RoleAction input_action(std::size_t role,
                        std::function<void(const ScenarioRunner&, InputState&)> change) {
  return
      [role, change = std::move(change)](ScenarioRunner& runner, EntityId id, Commands& commands) {
        InputState& input = runner[role].input;
        change(runner, input);
        commands.emplace_back(Input{.player = id, .state = input});
        input.clear_edges();
      };
}

RoleAction read_input(std::size_t role, const Node& node, ScenarioRoles& roles) {
  // Indexed by `Control::Type`.
  constexpr std::array types{Type::Bool,  Type::Float,  Type::Vector,
                             Type::Float, Type::Vector, Type::Entity};
  std::vector<std::pair<const Control*, CompiledExpression>> values;
  for (const Node& entry : read_entries(node, roles.diagnostics())) {
    if (const Control* control = find_control(entry.key_node(), roles))
      values.emplace_back(control, roles.expression(entry, types.at(index_of(control->type))));
  }
  return input_action(role, [values](const ScenarioRunner& runner, InputState& input) {
    for (const auto& [control, value] : values)
      set_control(*control, runner.evaluate(value), input);
  });
}

RoleAction read_tap(std::size_t role, const Node& node, const ScenarioRoles& roles) {
  std::uint32_t buttons = 0;
  for (const Node& name : read_list(node)) {
    const Control* control = find_control(name, roles);
    if (control == nullptr) continue;
    if (control->type != Control::Type::Button)
      roles.diagnostics().error(name.place, "only a button can be tapped");
    buttons |= 1U << control->index;
  }
  return input_action(role, [buttons](const ScenarioRunner&, InputState& input) {
    input.hold(input.held | buttons);
    input.hold(input.held & ~buttons);
  });
}

void read_set(const Node& node, ScenarioRoles& roles, Steps& steps) {
  for (const Node& entry : read_entries(node, roles.diagnostics())) {
    const auto found = roles.split(entry.key);
    if (!found || found->second.empty()) {
      roles.diagnostics().error(
          entry.key_place,
          "expected a name from the cast, a dot and a variable, as in hero.health");
      continue;
    }
    const auto [role, variable] = *found;
    steps.push_back(role_step(
        role, entry.key_place,
        read_assignment(role, Node::scalar(std::string{variable}, entry.key_place), entry, roles)));
  }
}

/// Adds a role, and the step that creates or finds its entity.
void read_role(const Node& entry, const Fields& fields, ScenarioRoles& roles, Steps& steps) {
  const Game& game = roles.game();
  const std::size_t role = roles.size();
  Role added{entry.key};
  const auto create = [role, &steps](const std::function<Command(const ScenarioRunner&)>& make) {
    steps.emplace_back([role, make](ScenarioRunner& runner) {
      runner.queue_action([role, make, &runner](Commands& commands) {
        runner[role].id = runner.world().upcoming(commands);
        if (std::holds_alternative<Join>(commands.emplace_back(make(runner))))
          runner.add_player(runner[role].id);
      });
    });
  };
  if (const Node* id = fields.find("id")) {
    const auto number = parse_unsigned(id->text);
    added.id.number = static_cast<std::uint32_t>(number.value_or(0));
    if (number != added.id.number || !added.id)
      roles.diagnostics().error(id->place, "expected an entity's id, such as 12");
    for (const Kind& kind : game.kinds) added.kinds.push_back(&kind);
  } else if (const Node* join = fields.find("join"); join != nullptr && !game.players) {
    roles.diagnostics().error(join->key_place, R"(the game has no "players")");
  } else if (join != nullptr) {
    for (const Placement& placement : game.players->placements)
      added.kinds.push_back(&game[placement.kind]);
    create(read_join(fields, roles));
  } else if (const Node* name = fields.find(fields.find("spawn") != nullptr ? "spawn" : "find")) {
    const Kind* kind = read_kind(game, *name, roles.diagnostics());
    if (kind != nullptr) added.kinds.push_back(kind);
    if (name->key == "find")
      steps.emplace_back([=](ScenarioRunner& runner) { runner.find_entity_for(role, *kind); });
    else
      create([=](const ScenarioRunner&) { return Order{Order::Type::Spawn, {}, kind->name.text}; });
  }
  // After an error, allow every kind, so that each use of the role does not report another error.
  for (const Kind& kind : game.kinds) {
    if (roles.diagnostics().error_count() > 0) added.kinds.push_back(&kind);
  }
  roles.add(std::move(added), entry.key_place);
}

RoleAction read_role_action(const std::string& verb, std::size_t role, const Node& item,
                            ScenarioRoles& roles) {
  const auto has_controls = [](const Kind* kind) { return !kind->controls.empty(); };
  if ((verb == "input" || verb == "tap") && std::ranges::none_of(roles[role].kinds, has_controls))
    roles.diagnostics().error(item.key_place, "{} reads no input", roles[role].name);
  if (verb == "input") return read_input(role, item, roles);
  if (verb == "tap") return read_tap(role, item, roles);
  if (verb == "force") return read_force(role, item, roles);
  if (verb == "place" && !item.is_map()) return read_place(&item, nullptr, roles);
  if (verb == "place") {
    const Fields spot = fields_of(item, forms::spot, roles);
    return read_place(spot.find("at"), spot.find("yaw"), roles);
  }
  return [verb](ScenarioRunner& runner, EntityId id, Commands& commands) {
    if (verb != "remove") {
      commands.emplace_back(Presence{id, verb == "resume"});
    } else if (runner.world().seats().contains(id)) {
      commands.emplace_back(Leave{id});
    } else {
      commands.emplace_back(Order{Order::Type::Remove, id});
    }
  };
}

}  // namespace

void read_cast(std::span<const Node> entries, ScenarioRoles& roles, Steps& steps) {
  for (const Node& entry : entries) {
    const Fields fields = fields_of(entry, forms::role, roles);
    const auto has = [&](std::string_view key) { return fields.find(key) != nullptr; };
    if (std::ranges::count_if(std::array{"join", "spawn", "find", "id"}, has) != 1)
      roles.diagnostics().error(
          entry.key_place, R"(a member of the cast needs one of "join", "spawn", "find" and "id")");
    if (has("join") && has("yaw") && !has("at"))
      roles.diagnostics().error(entry.key_place, R"(a player's "yaw" needs an "at")");
    const std::size_t role = roles.size();
    read_role(entry, fields, roles, steps);
    const auto then = [&](RoleAction action) {
      steps.push_back(role_step(role, entry.key_place, std::move(action)));
    };
    if (has("at") || has("yaw")) then(read_place(fields.find("at"), fields.find("yaw"), roles));
    for (const Node& value : fields.entries("with"))
      then(read_assignment(role, value.key_node(), value, roles));
    if (has("in")) then(read_force(role, *fields.find("in"), roles));
  }
}

bool read_action(const Node& node, ScenarioRoles& roles, Steps& steps) {
  const std::string& verb = node.key;
  const bool is_list = verb == "drop" || verb == "resume" || verb == "remove";
  if (verb == "cast") {
    read_cast(read_entries(node, roles.diagnostics()), roles, steps);
  } else if (verb == "send") {
    steps.push_back(read_send(node, roles));
  } else if (verb == "set") {
    read_set(node, roles, steps);
  } else if (is_list || verb == "input" || verb == "tap" || verb == "force" || verb == "place") {
    for (const Node& item : is_list ? read_list(node) : read_entries(node, roles.diagnostics())) {
      if (const auto role = roles.role(is_list ? item : item.key_node()))
        steps.push_back(role_step(*role, item.place, read_role_action(verb, *role, item, roles)));
    }
  } else {
    return false;
  }
  return true;
}

}  // namespace statecast::scenario
