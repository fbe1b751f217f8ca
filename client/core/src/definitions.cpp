#include "definitions.h"

#include <algorithm>

#include "animator_reader.h"
#include "core/text.h"
#include "variable_reader.h"

namespace statecast::client {
namespace {

void number_depth_first(std::vector<StateDefinition>& states) {
  for (std::size_t i = states.size() - 1; i > 0; --i) {
    states[states[i].parent].descendants += states[i].descendants + 1;
  }
  std::vector<std::size_t> numbered(states.size());
  for (std::size_t i = 1; i < states.size(); ++i) {
    StateDefinition& state = states[i];
    state.order = states[state.parent].order + 1 + numbered[state.parent];
    numbered[state.parent] += state.descendants + 1;
  }
}

/// Whether all of the control's slots lie within the input's array for its type.
bool fits_input(Control::Type type, std::size_t index) {
  switch (type) {
    case Control::Type::Button: return index < limits::buttons;
    case Control::Type::Axis: return index < limits::axes;
    case Control::Type::Stick: return index + 1 < limits::axes;
    case Control::Type::Angle:
    case Control::Type::Entity: return index < limits::input_numbers;
    case Control::Type::Point: return index + 2 < limits::input_numbers;
  }
  return false;
}

class ManifestReader {
 public:
  ManifestReader(const wire::Manifest& manifest, ManifestCopier& copier)
      : copier_(copier), variables_(manifest, copier) {}

  Definitions read(const wire::Manifest& manifest) {
    Definitions definitions{.game = read_game(manifest)};
    GameInfo& game = definitions.game;
    definitions.controls =
        copier_.list(manifest.controls(), [&](auto& each) { return read(each); });
    for (const Control& control : definitions.controls)
      game.controls.push_back({control.name, static_cast<ControlType>(control.type)});

    copier_.require(manifest.kinds()->size() <= limits::kinds, "there are too many kinds");
    definitions.kinds = copier_.list(manifest.kinds(), [&](const wire::Kind& source) {
      KindDefinition kind = read_kind(source, manifest.tick_rate());
      game.kinds.push_back(describe(source, kind));
      copier_.locate("kind \"" + printable(source.name()->string_view()) + '"');
      return kind;
    });
    definitions.events =
        copier_.list(manifest.events(), [&](auto& each) { return read_event(each); });
    game.events = copier_.list(manifest.events(), [&](auto& each) { return describe(each); });
    game.messages = copier_.list(manifest.messages(), [&](auto& each) { return describe(each); });
    variables_.describe_tables(game);
    return definitions;
  }

 private:
  std::string_view keep(const flatbuffers::String* name) {
    return copier_.keep(copier_.text(name));
  }

  LevelInfo read_level(const wire::Level& source) {
    LevelInfo level{to_float(source.width()), to_float(source.depth()), source.ground()};
    level.centre = {to_float(source.centre_x()), 0, to_float(source.centre_z())};
    for (const std::int32_t metres : copier_.view(source.vertices()))
      level.vertices.push_back(static_cast<float>(to_float(metres)));
    std::ranges::copy(copier_.view(source.triangles()), std::back_inserter(level.triangles));
    std::ranges::copy(copier_.view(source.colours()), std::back_inserter(level.colours));
    const auto is_vertex = [&](std::uint32_t index) { return index < level.vertices.size() / 3; };
    copier_.require(level.triangles.size() == 3 * level.colours.size() &&
                        std::ranges::all_of(level.triangles, is_vertex),
                    "the level's triangles do not fit its vertices and colours");
    const auto surfaces = copier_.view(source.surfaces());
    level.surfaces.resize(level.colours.size());
    if (copier_.require(surfaces.empty() || surfaces.size() == level.colours.size(),
                        "the level's surfaces do not fit its triangles")) {
      std::ranges::transform(surfaces, level.surfaces.begin(), [&](auto surface) {
        copier_.require(surface <= static_cast<decltype(surface)>(wire::Surface::MAX),
                        "a triangle has an unknown surface");
        return static_cast<LevelInfo::Surface>(surface);
      });
    }
    copier_.require(source.view() <= wire::View::MAX, "the level has an unknown view");
    level.view = static_cast<LevelInfo::View>(source.view());
    level.pixels_per_metre = source.pixels_per_metre();
    level.tile_map = copier_.text(source.tile_map());
    level.blockers = copier_.list(source.blockers(), [](const wire::Blocker& blocker) {
      return BlockerInfo{
          blocker.entity(),
          {to_float(blocker.x()), to_float(blocker.y()), to_float(blocker.z())},
          {to_float(blocker.width()), to_float(blocker.height()), to_float(blocker.depth())},
          to_float(blocker.yaw()),
          blocker.colour()};
    });
    return level;
  }

  GameInfo read_game(const wire::Manifest& manifest) {
    copier_.require(manifest.tick_rate() >= 1 && manifest.tick_rate() <= limits::tick_rate,
                    "the tick rate is out of range");
    copier_.require(manifest.send_interval() >= 1 && manifest.heartbeat_interval() >= 1,
                    "an interval between frames is zero");
    return {.name = copier_.text(manifest.game()),
            .tick_rate = manifest.tick_rate(),
            .send_interval = manifest.send_interval(),
            .heartbeat_interval = manifest.heartbeat_interval(),
            .player = manifest.player(),
            .room = manifest.room(),
            .is_replay = manifest.replay(),
            .view_radius = manifest.view_radius(),
            .position_tolerance = manifest.position_tolerance(),
            .yaw_tolerance = manifest.yaw_tolerance(),
            .level = manifest.level() == nullptr ? LevelInfo{} : read_level(*manifest.level())};
  }

  Control read(const wire::Control& source) {
    copier_.require(source.type() <= wire::ControlType::MAX, "a control has an unknown type");
    const auto type = static_cast<Control::Type>(source.type());
    copier_.require(fits_input(type, source.index()), "a control's index is out of range");
    return {copier_.text(source.name()), type, source.index()};
  }

  KindDefinition read_kind(const wire::Kind& source, int tick_rate) {
    KindDefinition kind{.name = keep(source.name()), .tick_seconds = 1.0 / tick_rate};
    kind.states = read_states(source);
    copier_.require(source.variables()->size() <= limits::variables,
                    "there are too many variables");
    kind.layouts = variables_.read(source.variables());
    for (const VariableLayout& layout : kind.layouts)
      kind.variables.push_back({std::string{layout.name}, layout.type});
    kind.variable_of_word = variables_.map_words(kind.layouts);
    if (source.animator() != nullptr && copier_.ok())
      read_animator(*source.animator(), copier_, kind);
    return kind;
  }

  EventDefinition read_event(const wire::Signature& source) {
    EventDefinition event{keep(source.name()), variables_.read(source.fields())};
    event.words = variables_.map_words(event.layouts).size();
    return event;
  }

  std::vector<StateDefinition> read_states(const wire::Kind& source) {
    copier_.require(source.states()->size() >= 1, "state 0 is missing");
    copier_.require(source.states()->size() <= limits::states, "there are too many states");
    auto states = copier_.list(source.states(), [&](const wire::State& state) {
      return StateDefinition{keep(state.name()), state.parent(), state.parallel(), state.blocks()};
    });
    for (std::size_t i = 1; i < states.size(); ++i)
      copier_.require(states[i].parent < i, "a state comes before its parent");
    if (copier_.ok()) number_depth_first(states);
    return states;
  }

  // What `Session::game` gives.

  MessageInfo describe(const wire::Signature& source) {
    return {copier_.text(source.name()), variables_.describe(source.fields())};
  }

  KindInfo describe(const wire::Kind& source, const KindDefinition& kind) {
    KindInfo info{.name = std::string{kind.name},
                  .variables = variables_.describe(source.variables()),
                  .model = copier_.text(source.model()),
                  .hidden_parts = copier_.list(source.hidden_parts(),
                                               [&](auto& each) { return copier_.text(&each); }),
                  .always_in_view = source.always_in_view(),
                  .playable = source.playable(),
                  .sheet = kind.animator.sheet};
    for (const StateDefinition& state : kind.states)
      info.states.push_back({std::string{state.name}, state.is_leaf()});
    for (const Clip& clip : kind.animator.clips) info.clips.push_back(clip.name);
    if (const wire::Look* look = source.look()) {
      copier_.require(look->shape() <= wire::Shape::MAX, "a look has an unknown shape");
      info.look = {static_cast<LookInfo::Shape>(look->shape()),
                   {look->width(), look->height(), look->depth()},
                   look->colour(),
                   look->opacity()};
    }
    return info;
  }

  ManifestCopier& copier_;
  VariableReader variables_;
};

}  // namespace

Definitions read_manifest(const wire::Manifest& manifest, ManifestCopier& copier) {
  return ManifestReader{manifest, copier}.read(manifest);
}

}  // namespace statecast::client
