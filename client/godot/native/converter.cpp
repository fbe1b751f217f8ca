#include "converter.h"

#include <algorithm>
#include <limits>

namespace statecast::godot {
namespace {

// The enums of game.gd and level.gd have the same values.
static_assert(static_cast<int>(client::ControlType::Entity) == 5);
static_assert(static_cast<int>(client::VariableType::Map) == 11);
static_assert(static_cast<int>(client::LevelInfo::View::Side) == 2);

/// Null if no item has that name.
template <typename Items>
const auto* find_named(const Items& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Items::value_type::name);
  return found != items.end() ? &*found : nullptr;
}

const client::FieldInfo* member(const client::FieldInfo* field, std::size_t index) {
  return field != nullptr && index < field->members.size() ? &field->members[index] : nullptr;
}

bool is_integer(const client::FieldInfo* field) {
  return field != nullptr &&
         (field->type == client::VariableType::Int || field->type == client::VariableType::Entity);
}

/// The largest int rounds up to a double that no int can hold.
std::int64_t to_integer(double number) {
  return number < 0x1p63 ? static_cast<std::int64_t>(std::max(number, -0x1p63)) : INT64_MAX;
}

}  // namespace

const Variant& Converter::name(std::string_view text) {
  const auto found = names_.find(text);
  if (found != names_.end()) return found->second;
  return names_.emplace(text, Variant::string_name(text)).first->second;
}

Variant Converter::dictionary(std::initializer_list<std::pair<std::string_view, Variant>> entries) {
  Variant result = Variant::dictionary();
  for (const auto& [key, item] : entries) result.set(name(key), item);
  return result;
}

Variant Converter::by_name(const auto& items, auto convert) {
  Variant result = Variant::dictionary();
  for (const auto& item : items) result.set(name(item.name), convert(item));
  return result;
}

Variant Converter::names(std::span<const std::string> texts) {
  return to_array(texts, [&](const std::string& text) { return name(text); });
}

Variant Converter::value(const client::Value& value, const client::FieldInfo* field) {
  if (const auto* number = std::get_if<double>(&value))
    return is_integer(field) ? Variant{to_integer(*number)} : Variant{*number};
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* vector = std::get_if<client::Vector>(&value)) return *vector;
  if (const auto* list = std::get_if<client::List>(&value))
    return to_array(*list, [&](const auto& item) { return this->value(item, member(field, 0)); });

  Variant result = Variant::dictionary();
  if (const auto* map = std::get_if<client::Map>(&value)) {
    for (const auto& [key, item] : *map)
      result.set(this->value(key, member(field, 0)), this->value(item, member(field, 1)));
  } else {
    for (const auto& [key, item] : std::get<client::Record>(value))
      result.set(name(key), this->value(item, field ? find_named(field->members, key) : nullptr));
  }
  return result;
}

Variant Converter::values(const client::Values& values, std::span<const client::FieldInfo> fields) {
  Variant result = Variant::dictionary();
  for (const auto& [key, item] : values)
    result.set(name(key), value(item, find_named(fields, key)));
  return result;
}

Variant Converter::variable(const client::Sample& sample, std::size_t index,
                            const client::GameInfo& game) {
  const client::VariableInfo& variable = sample.variables()[index];
  // A double would round it.
  if (const auto integer = sample.get_int(variable.name)) return *integer;
  const std::optional<client::Value> found = sample.get(index);
  if (!found) return {};
  const client::KindInfo* kind = find_named(game.kinds, sample.kind());
  return value(*found, kind != nullptr ? find_named(kind->variables, variable.name) : nullptr);
}

Variant Converter::event_values(const client::Event& event, const client::GameInfo& game) {
  const client::MessageInfo* declared = find_named(game.events, event.name);
  return declared != nullptr ? values(event.values, declared->fields) : values(event.values);
}

Variant Converter::layer(const client::LayerSample& layer) {
  const auto clip = [&](const client::ClipSample& each) {
    return dictionary({{"name", name(each.name)},
                       {"animation", name(each.animation)},
                       {"time", each.time},
                       {"length", each.length},
                       {"phase", each.phase},
                       {"weight", each.weight},
                       {"root_motion", each.root_motion},
                       {"mirrored", each.mirrored},
                       {"frame", each.frame}});
  };
  return dictionary({{"name", name(layer.name)},
                     {"state", name(layer.state)},
                     {"path", name(layer.path)},
                     {"entered", layer.entered},
                     {"fade", layer.fade},
                     {"weight", layer.weight},
                     {"additive", layer.additive},
                     {"synced", layer.synced},
                     {"mask", mask(layer.mask)},
                     {"clips", to_array(layer.clips, clip)}});
}

Variant Converter::mask(const client::LayerMask* mask) {
  if (mask == nullptr) return Variant::dictionary();
  return dictionary({{"parts", names(mask->parts)},
                     {"bones", names(mask->bones)},
                     {"except", names(mask->except)}});
}

Variant Converter::fields(std::span<const client::FieldInfo> fields) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return by_name(fields, [&](const client::FieldInfo& field) {
    return dictionary({{"type", static_cast<int>(field.type)},
                       {"min", field.min.value_or(-infinity)},
                       {"max", field.max.value_or(infinity)},
                       {"choices", to_array(field.choices, std::identity{})},
                       {"table", name(field.table)}});
  });
}

Variant Converter::kind(const client::KindInfo& kind) {
  const auto look = [&](const client::LookInfo& given) {
    constexpr std::array shapes{"figure", "box", "sphere", "cylinder"};
    return dictionary({{"shape", name(shapes.at(static_cast<std::size_t>(given.shape)))},
                       {"size", given.size},
                       {"colour", Colour{given.colour, given.opacity}}});
  };
  const auto state = [&](const client::StateInfo& each) { return name(each.name); };
  return dictionary({{"states", to_array(kind.states, state)},
                     {"variables", fields(kind.variables)},
                     {"clips", names(kind.clips)},
                     {"model", kind.model},
                     {"sheet", kind.sheet},
                     {"hidden_parts", names(kind.hidden_parts)},
                     {"look", kind.look ? look(*kind.look) : Variant::dictionary()}});
}

Variant Converter::level(const client::LevelInfo& level) {
  const auto blocker = [&](const client::BlockerInfo& each) {
    return dictionary({{"entity", each.entity},
                       {"position", each.position},
                       {"size", each.size},
                       {"yaw", each.yaw},
                       {"colour", Colour{each.colour}}});
  };
  return dictionary({{"width", level.width},
                     {"depth", level.depth},
                     {"centre", level.centre},
                     {"has_ground", level.has_ground},
                     {"view", static_cast<int>(level.view)},
                     {"pixels_per_metre", level.pixels_per_metre},
                     {"tile_map", level.tile_map},
                     {"vertices", std::as_bytes(std::span{level.vertices})},
                     {"triangles", std::as_bytes(std::span{level.triangles})},
                     {"colours", std::as_bytes(std::span{level.colours})},
                     {"blockers", to_array(level.blockers, blocker)}});
}

Variant Converter::tables(const client::GameInfo& game) {
  Variant result = Variant::dictionary();
  for (const auto& [title, table] : game.tables) {
    Variant rows = Variant::dictionary();
    for (const std::string& key : table.keys) {
      if (const client::Values* row = game.find_row(title, key))
        rows.set(key, values(*row, table.columns));
    }
    result.set(name(title), rows);
  }
  return result;
}

Variant Converter::game(const client::GameInfo& game) {
  const auto control = [](const client::ControlInfo& each) { return static_cast<int>(each.type); };
  const auto message = [&](const client::MessageInfo& each) { return fields(each.fields); };
  return dictionary({{"name", game.name},
                     {"tick_rate", game.tick_rate},
                     {"player", game.player},
                     {"room", game.room},
                     {"is_replay", game.is_replay},
                     {"view_radius", game.view_radius},
                     {"level", level(game.level)},
                     {"controls", by_name(game.controls, control)},
                     {"messages", by_name(game.messages, message)},
                     {"events", by_name(game.events, message)},
                     {"kinds", by_name(game.kinds, [&](const auto& each) { return kind(each); })},
                     {"tables", tables(game)}});
}

Variant Converter::room(const client::RoomInfo& room) {
  return dictionary({{"name", room.name},
                     {"players", room.players},
                     {"max_players", room.max_players},
                     {"parameters", values(room.parameters)}});
}

}  // namespace statecast::godot
