#include "records.h"

namespace statecast::client {

void RecordWriter::add(const Vector& vector) { add_all(vector.x, vector.y, vector.z); }

void RecordWriter::add(const ActiveState& state) { add_all(state.name, state.entered); }

void RecordWriter::add(const ClipSample& clip) {
  add_all(clip.name, clip.animation, clip.time, clip.length, clip.weight, clip.root_motion,
          clip.mirrored, clip.frame);
}

void RecordWriter::add(const LayerMask& mask) { add_all(mask.parts, mask.bones, mask.except); }

void RecordWriter::add(const LayerSample& layer) {
  add_all(layer.name, layer.state, layer.path, layer.entered, layer.fade, layer.clips, layer.weight,
          layer.additive, reinterpret_cast<std::uintptr_t>(layer.mask));
}

/// A layer gives its mask by address, so the masks that the reader has not had come first.
void RecordWriter::add(const Sample& sample) {
  std::vector<std::pair<std::uintptr_t, LayerMask>> new_masks;
  for (const LayerSample& layer : sample.layers()) {
    if (layer.mask != nullptr && written_masks_.insert(layer.mask).second)
      new_masks.emplace_back(reinterpret_cast<std::uintptr_t>(layer.mask), *layer.mask);
  }
  enum class Entry : std::uint8_t { End, Value, Collection };
  add(new_masks);
  add_all(sample.kind(), sample.owner(), sample.position(), sample.yaw(), sample.states(),
          sample.leaves(), sample.blocks(), sample.layers());
  for (std::size_t i = 0; const VariableInfo& variable : sample.variables()) {
    const std::string_view name = variable.name;
    // The reader asks for the elements of a list or a map only if it has not seen this revision.
    if (const auto revision = sample.revision(i)) {
      add_all(Entry::Collection, name, i, *revision >> 11);
    } else if (const auto value = sample.get(i)) {
      add_all(Entry::Value, name, *value);
    }
    ++i;
  }
  add(Entry::End);
}

void RecordWriter::add(const FieldInfo& field) {
  add_all(field.name, field.type, field.min, field.max, field.choices, field.visible_to,
          field.initial, field.bytes, field.table, field.members);
}

void RecordWriter::add(const TableInfo& table) {
  add_all(table.columns, table.keys.size());
  for (const std::string& key : table.keys) add(*table.rows.find(key));
}

void RecordWriter::add(const MessageInfo& message) { add_all(message.name, message.fields); }

void RecordWriter::add(const ControlInfo& control) { add_all(control.name, control.type); }

void RecordWriter::add(const StateInfo& state) { add_all(state.name, state.leaf); }

void RecordWriter::add(const LookInfo& look) {
  add_all(look.shape, look.size, look.colour, look.opacity);
}

void RecordWriter::add(const KindInfo& kind) {
  add_all(kind.name, kind.states, kind.variables, kind.clips, kind.model, kind.hidden_parts,
          kind.look, kind.always_in_view, kind.playable, kind.sheet);
}

void RecordWriter::add(const BlockerInfo& blocker) {
  add_all(blocker.entity, blocker.position, blocker.size, blocker.yaw, blocker.colour);
}

void RecordWriter::add(const LevelInfo& level) {
  add_all(level.width, level.depth, level.centre, level.has_ground);
  add_block(level.vertices);
  add_block(level.triangles);
  add_block(level.colours);
  add_block(level.surfaces);
  add_all(level.blockers, level.view, level.pixels_per_metre, level.tile_map);
}

void RecordWriter::add(const GameInfo& game) {
  add_all(game.name, game.tick_rate, game.send_interval, game.heartbeat_interval, game.is_replay,
          game.player, game.room, game.view_radius, game.position_tolerance, game.yaw_tolerance,
          game.level, game.controls, game.kinds, game.events, game.messages, game.tables);
}

void RecordWriter::add(const Closure& closure) { add_all(closure.reason, closure.message); }

void RecordWriter::add(const Request& request) { add_all(request.type, request.url, request.body); }

void RecordWriter::add(const RoomInfo& room) {
  add_all(room.name, room.players, room.max_players, room.parameters);
}

}  // namespace statecast::client
