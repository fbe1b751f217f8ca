// What a scenario does to its world. Each action is a command for the next tick.
#include <fmt/format.h>

#include "document/scalars.h"
#include "tools/scenario/beats.h"

namespace statecast::scenario {
namespace {

using Commands = std::vector<Command>;
/// What is done to one role, whose entity it is given.
using Deed = std::function<void(Performance&, EntityId, Commands&)>;

Beat in_sequence(std::vector<Beat> beats) {
  return [beats = std::move(beats)](Performance& play) {
    for (const Beat& beat : beats) beat(play);
  };
}

Beat to_role(std::size_t role, const Place& place, const Cast& cast, Deed deed) {
  return [=, name = cast[role].name, deed = std::move(deed)](Performance& play) {
    play.cue([=, &play](Commands& commands) {
      const EntityId id = play.id_of(role);
      if (play.world().population().find(id) == nullptr && !play.world().seats().contains(id) &&
          !(play.is_coming(id) && id == play[role].id))
        throw Failed{place, fmt::format("{} is not there", name), {role}};
      deed(play, id, commands);
    });
  };
}

Deed read_setting(std::size_t role, const Node& name, const Node& value, Cast& cast) {
  const Variable* variable = cast.variable(role, name);
  if (variable == nullptr) return {};
  return [variable, value = cast.expression(value, variable->type)](Performance& play, EntityId id,
                                                                    Commands& commands) {
    commands.emplace_back(
        Order{Order::Type::SetVariable, id, variable->name.text, play.evaluate(value)});
  };
}

Deed read_forcing(std::size_t role, const Node& state, const Cast& cast) {
  return [path = cast.state(role, state)](Performance&, EntityId id, Commands& commands) {
    commands.emplace_back(Order{Order::Type::ForceState, id, path});
  };
}

/// What is not given stays as it is.
Deed read_placing(const Node* at, const Node* yaw, Cast& cast) {
  const auto read = [&](const Node* node, Type type) {
    return node == nullptr ? std::nullopt : std::optional{cast.expression(*node, type)};
  };
  return [at = read(at, Type::Vector), yaw = read(yaw, Type::Float)](Performance& play, EntityId id,
                                                                     Commands& commands) {
    const Entity* entity = play.world().population().find(id);
    const Segment segment = entity == nullptr ? Segment{} : entity->actor.body.segment;
    const Tick now = play.world().now();
    std::vector<Word> place =
        at ? play.evaluate(*at) : Constant::of(segment.position_after(now)).words;
    place.push_back(yaw ? play.evaluate(*yaw).front() : segment.yaw_after(now).raw());
    commands.emplace_back(Order{Order::Type::Place, id, "", std::move(place)});
  };
}

const Control* find_control(const Node& name, const Cast& cast) {
  std::vector<std::string> names;
  for (const Control& control : cast.game().controls) names.push_back(control.name);
  const auto index = read_choice(name, "input", names, cast.diagnostics());
  return index ? &cast.game().controls[*index] : nullptr;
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

/// `change` changes the role's controls, which are then sent.
Deed sending_input(std::size_t role, std::function<void(const Performance&, InputState&)> change) {
  return [role, change = std::move(change)](Performance& play, EntityId id, Commands& commands) {
    InputState& input = play[role].input;
    change(play, input);
    commands.emplace_back(Input{.player = id, .state = input});
    input.clear_edges();
  };
}

void require_controls(std::size_t role, const Place& place, const Cast& cast) {
  const Role& named = cast[role];
  if (std::ranges::all_of(named.kinds, [](const Kind* kind) { return kind->controls.empty(); }))
    cast.diagnostics().error(place, "{} reads no input", named.name);
}

Deed read_input(std::size_t role, const Node& node, Cast& cast) {
  require_controls(role, node.key_place, cast);
  // By `Control::Type`.
  constexpr std::array types{Type::Bool,  Type::Float,  Type::Vector,
                             Type::Float, Type::Vector, Type::Entity};
  std::vector<std::pair<const Control*, CompiledExpression>> values;
  for (const Node& entry : read_entries(node, cast.diagnostics())) {
    if (const Control* control = find_control(entry.key_node(), cast))
      values.emplace_back(control, cast.expression(entry, types.at(index_of(control->type))));
  }
  return sending_input(role, [values](const Performance& play, InputState& input) {
    for (const auto& [control, value] : values) set_control(*control, play.evaluate(value), input);
  });
}

Deed read_tap(std::size_t role, const Node& node, const Cast& cast) {
  require_controls(role, node.key_place, cast);
  std::uint32_t buttons = 0;
  for (const Node& name : read_list(node)) {
    const Control* control = find_control(name, cast);
    if (control == nullptr) continue;
    if (control->type != Control::Type::Button)
      cast.diagnostics().error(name.place, "only a button can be tapped");
    buttons |= 1U << control->index;
  }
  return sending_input(role, [buttons](const Performance&, InputState& input) {
    input.hold(input.held | buttons);
    input.hold(input.held & ~buttons);
  });
}

Beat read_set(const Node& node, Cast& cast) {
  std::vector<Beat> beats;
  for (const Node& entry : read_entries(node, cast.diagnostics())) {
    const auto found = cast.split(entry.key);
    if (!found || found->second.empty()) {
      cast.diagnostics().error(
          entry.key_place,
          "expected a name from the cast, a dot and a variable, as in hero.health");
      continue;
    }
    const auto [role, variable] = *found;
    beats.push_back(to_role(
        role, entry.key_place, cast,
        read_setting(role, Node::scalar(std::string{variable}, entry.key_place), entry, cast)));
  }
  return in_sequence(std::move(beats));
}

/// Adds a role, and returns what gives it its entity.
Beat read_entrance(const Node& entry, const Fields& fields, Cast& cast) {
  const Game& game = cast.game();
  const std::size_t role = cast.size();
  Role added{entry.key};
  Beat beat = [](Performance&) {};
  const auto making = [role](std::function<Command(const Performance&)> make) {
    return [role, make = std::move(make)](Performance& play) {
      play.cue([role, make, &play](Commands& commands) {
        play[role].id = play.world().upcoming(commands);
        if (std::holds_alternative<Join>(commands.emplace_back(make(play))))
          play.admit(play[role].id);
      });
    };
  };
  if (const Node* id = fields.find("id")) {
    const auto number = parse_unsigned(id->text);
    added.id.number = static_cast<std::uint32_t>(number.value_or(0));
    if (number != added.id.number || !added.id)
      cast.diagnostics().error(id->place, "expected an entity's id, such as 12");
    for (const Kind& kind : game.kinds) added.kinds.push_back(&kind);
  } else if (const Node* join = fields.find("join"); join != nullptr && !game.players) {
    cast.diagnostics().error(join->key_place, R"(the game has no "players")");
  } else if (join != nullptr) {
    for (const Placement& placement : game.players->placements)
      added.kinds.push_back(&game[placement.kind]);
    beat = making(read_join(fields, cast));
  } else if (const Node* name = fields.find(fields.find("spawn") != nullptr ? "spawn" : "find")) {
    const Kind* kind = cast.kind(*name);
    if (kind != nullptr) added.kinds.push_back(kind);
    beat = making(
        [kind](const Performance&) { return Order{Order::Type::Spawn, {}, kind->name.text}; });
    if (name->key == "find") beat = [role, kind](Performance& play) { play.seek(role, *kind); };
  }
  // After an error, so that each use of it is not another.
  for (const Kind& kind : game.kinds) {
    if (cast.diagnostics().error_count() > 0) added.kinds.push_back(&kind);
  }
  cast.add(std::move(added), entry.key_place);
  return beat;
}

Deed read_role_action(const std::string& verb, std::size_t role, const Node& item, Cast& cast) {
  if (verb == "input") return read_input(role, item, cast);
  if (verb == "tap") return read_tap(role, item, cast);
  if (verb == "force") return read_forcing(role, item, cast);
  if (verb == "place" && !item.is_map()) return read_placing(&item, nullptr, cast);
  if (verb == "place") {
    const Fields spot = fields_of(item, forms::spot, cast);
    return read_placing(spot.find("at"), spot.find("yaw"), cast);
  }
  return [verb](Performance& play, EntityId id, Commands& commands) {
    if (verb != "remove") {
      commands.emplace_back(Presence{id, verb == "resume"});
    } else if (play.world().seats().contains(id)) {
      commands.emplace_back(Leave{id});
    } else {
      commands.emplace_back(Order{Order::Type::Remove, id});
    }
  };
}

}  // namespace

Beat read_cast(std::span<const Node> entries, Cast& cast) {
  std::vector<Beat> beats;
  for (const Node& entry : entries) {
    const Fields fields = fields_of(entry, forms::role, cast);
    const auto has = [&](std::string_view key) { return fields.find(key) != nullptr; };
    if (std::ranges::count_if(std::array{"join", "spawn", "find", "id"}, has) != 1)
      cast.diagnostics().error(
          entry.key_place, R"(a member of the cast needs one of "join", "spawn", "find" and "id")");
    if (has("join") && has("yaw") && !has("at"))
      cast.diagnostics().error(entry.key_place, R"(a player's "yaw" needs an "at")");
    const std::size_t role = cast.size();
    beats.push_back(read_entrance(entry, fields, cast));
    const auto then = [&](Deed deed) {
      beats.push_back(to_role(role, entry.key_place, cast, std::move(deed)));
    };
    if (has("at") || has("yaw")) then(read_placing(fields.find("at"), fields.find("yaw"), cast));
    for (const Node& value : fields.entries("with"))
      then(read_setting(role, value.key_node(), value, cast));
    if (has("in")) then(read_forcing(role, *fields.find("in"), cast));
  }
  return in_sequence(std::move(beats));
}

Beat read_action(const Node& node, Cast& cast) {
  const std::string& verb = node.key;
  if (verb == "cast") return read_cast(read_entries(node, cast.diagnostics()), cast);
  if (verb == "send") return read_send(node, cast);
  if (verb == "set") return read_set(node, cast);
  const bool is_list = verb == "drop" || verb == "resume" || verb == "remove";
  if (!is_list && verb != "input" && verb != "tap" && verb != "force" && verb != "place") return {};
  std::vector<Beat> beats;
  for (const Node& item : is_list ? read_list(node) : read_entries(node, cast.diagnostics())) {
    if (const auto role = cast.role(is_list ? item : item.key_node()))
      beats.push_back(to_role(*role, item.place, cast, read_role_action(verb, *role, item, cast)));
  }
  return in_sequence(std::move(beats));
}

}  // namespace statecast::scenario
