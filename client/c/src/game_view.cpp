#include "game_view.h"

#include <limits>

#include "constants.h"

namespace statecast::c {

GameView::GameView(const client::GameInfo& game, Names& names) : level_(view_level(game.level)) {
  const auto control = [&](const client::ControlInfo& each) {
    return statecast_control{names(each.name), to_c(each.type)};
  };
  const auto message = [&](const client::MessageInfo& each) {
    return statecast_message{names(each.name), view_fields(each.fields, names), each.fields.size()};
  };
  const auto table = [&](const auto& entry) {
    const auto& [name, each] = entry;
    return statecast_table{names(name), names.list(each.keys), each.keys.size(),
                           view_fields(each.columns, names), each.columns.size()};
  };
  const auto kind = [&](const client::KindInfo& each) {
    return statecast_kind{names(each.name), each.model.c_str(), each.sheet.c_str(),
                          names.list(each.clips), each.clips.size()};
  };
  game_ = {.name = names(game.name),
           .tick_rate = game.tick_rate,
           .send_interval = game.send_interval,
           .heartbeat_interval = game.heartbeat_interval,
           .player = game.player,
           .room = game.room,
           .view_radius = game.view_radius,
           .position_tolerance = game.position_tolerance,
           .yaw_tolerance = game.yaw_tolerance,
           .level = &level_,
           .controls = controls_.assign(game.controls, control),
           .control_count = game.controls.size(),
           .messages = messages_.assign(game.messages, message),
           .message_count = game.messages.size(),
           .is_replay = game.is_replay,
           .tables = tables_.assign(game.tables, table),
           .table_count = game.tables.size(),
           .kinds = kinds_.assign(game.kinds, kind),
           .kind_count = game.kinds.size()};
}

statecast_level GameView::view_level(const client::LevelInfo& level) {
  const auto blocker = [](const client::BlockerInfo& each) {
    return statecast_blocker{each.entity, each.colour, to_c(each.position), to_c(each.size),
                             each.yaw};
  };
  return {.width = level.width,
          .depth = level.depth,
          .vertices = level.vertices.data(),
          .vertex_count = level.vertices.size() / 3,
          .triangles = level.triangles.data(),
          .colours = level.colours.data(),
          .triangle_count = level.triangles.size() / 3,
          .blockers = blockers_.assign(level.blockers, blocker),
          .blocker_count = level.blockers.size(),
          .has_ground = level.has_ground,
          .centre = to_c(level.centre),
          .surfaces = reinterpret_cast<const statecast_surface*>(level.surfaces.data()),
          .view = to_c(level.view),
          .pixels_per_metre = level.pixels_per_metre,
          .tile_map = level.tile_map.c_str()};
}

const statecast_field* const* GameView::view_fields(std::span<const client::FieldInfo> fields,
                                                    Names& names) {
  const auto field = [&](const client::FieldInfo& each) {
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    return statecast_field{.name = names(each.name),
                           .type = to_c(each.type),
                           .min = each.min.value_or(-unbounded),
                           .max = each.max.value_or(unbounded),
                           .choices = names.list(each.choices),
                           .choice_count = each.choices.size(),
                           .table = names(each.table)};
  };
  return fields_.emplace_back().assign(fields, field);
}

}  // namespace statecast::c
