#include "host/admin/request_bodies.h"

#include <fmt/format.h>

#include "embedded/lookup.h"
#include "room/host_bridge.h"

namespace statecast::admin {
namespace {

/// A number or a bool is accepted as its text.
std::string text_at(const Json& body, const std::string& key) {
  const auto value = body.find(key);
  if (value == body.end() || value->is_structured() || value->is_null())
    throw ApiError{Status::BadRequest, fmt::format(R"(the body needs "{}", as text)", key)};
  return value->is_string() ? value->get<std::string>() : value->dump();
}

/// A list, a map or a record may be given as JSON too.
std::vector<Word> value_at(const Json& body, const Variable& variable, const Game& game,
                           EntityId self) {
  const auto given = arguments_of(body);
  if (variable.type.fields().empty() || !given || !body.value("value", Json{}).is_structured())
    return parse_value(text_at(body, "value"), variable.type, game, self);
  return from_argument({given->at("value"), variable.name.text, variable.type});
}

}  // namespace

Word integer_at(const Json& body, const std::string& key, Word low, Word high) {
  const auto value = body.find(key);
  if (value != body.end() && value->is_number_integer() && *value >= low && *value <= high)
    return *value;
  throw ApiError{Status::BadRequest,
                 fmt::format(R"("{}" must be a whole number from {} to {})", key, low, high)};
}

const Entity& entity_at(const Json& body, const World& world) {
  const Word id = integer_at(body, "entity", 1, UINT32_MAX);
  if (const Entity* entity = world.population().find(EntityId::from_word(id))) return *entity;
  throw ApiError{Status::NotFound, fmt::format("there is no entity {}", id)};
}

const Kind& kind_named(const std::string& name, const Game& game) {
  if (const Kind* kind = game.find_kind(name)) return *kind;
  throw ApiError{Status::NotFound, fmt::format(R"(there is no kind "{}")", name)};
}

Order read_force(const ApiCall& call, const World& world, const Entity& entity) {
  const Kind& kind = world.game()[entity.kind];
  const StateId state = find_state(kind, text_at(call.body({"state"}), "state"));
  return {Order::Type::ForceState, entity.id(), kind.behaviour[state].path.text};
}

Order read_set(const ApiCall& call, const World& world, const Entity& entity) {
  const Json body = call.body({"variable", "value"});
  const Variable& variable = find_variable(world.game()[entity.kind], text_at(body, "variable"));
  return {Order::Type::SetVariable, entity.id(), variable.name.text,
          value_at(body, variable, world.game(), entity.id())};
}

Order read_send(const ApiCall& call, const World& world) {
  const Json body = call.body({"event", "values", "entity"});
  const auto values = arguments_of(body.value("values", Json::object()));
  if (!values) throw ApiError{Status::BadRequest, fmt::format(R"("values" is {})", argument_forms)};
  const bool is_for_room = world.game().room && !body.contains("entity");
  return order_to_send(world.game(), is_for_room ? room_entity : entity_at(body, world).id(),
                       text_at(body, "event"), *values);
}

Breakpoint read_breakpoint(const ApiCall& call, const World& world) {
  const Json body = call.body({"entity", "kind", "on", "what"});
  if (body.contains("entity") == body.contains("kind"))
    throw ApiError{Status::BadRequest, R"(the body needs either "entity" or "kind")"};
  const auto* const on = std::ranges::find(breakpoint_types, text_at(body, "on"));
  if (on == breakpoint_types.end()) {
    throw ApiError{Status::BadRequest,
                   fmt::format(R"("on" must be one of: {})", fmt::join(breakpoint_types, ", "))};
  }
  const Entity* entity = body.contains("entity") ? &entity_at(body, world) : nullptr;
  return {.kind = entity != nullptr ? world.game()[entity->kind].name.text : text_at(body, "kind"),
          .entity = entity != nullptr ? entity->id() : EntityId{},
          .on = static_cast<Breakpoint::On>(on - breakpoint_types.begin()),
          .what = text_at(body, "what")};
}

Viewpoint read_viewpoint(const ApiCall& call) {
  const Json body = call.body({"entity", "point"});
  if (!body.contains("point"))
    return {.followed = EntityId::from_word(integer_at(body, "entity", 1, UINT32_MAX))};
  const auto point = arguments_of({{"point", body.at("point")}});
  if (!point) throw ApiError{Status::BadRequest, R"("point" must be a list of three numbers)"};
  const std::vector<Word> words = from_argument({point->at("point"), "point", Type::Vector});
  return {.centre =
              Vec3{Fixed::from_raw(words[0]), Fixed::from_raw(words[1]), Fixed::from_raw(words[2])},
          .followed = EntityId{}};
}

}  // namespace statecast::admin
