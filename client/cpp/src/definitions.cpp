#include "definitions.h"

#include <algorithm>

#include "animator_reader.h"
#include "core/text.h"
#include "frame_error.h"
#include "manifest_copier.h"
#include "statecast/type.h"

namespace statecast::client {
namespace {

constexpr std::size_t no_variable = SIZE_MAX;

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

std::vector<std::size_t> map_words(const std::vector<VariableLayout>& layouts) {
  std::size_t count = 0;
  for (const VariableLayout& layout : layouts) count += layout.words;
  std::vector<std::size_t> variable_of_word(count, no_variable);
  for (std::size_t variable = 0; variable < layouts.size(); ++variable) {
    const VariableLayout& layout = layouts[variable];
    require(layout.first_word + layout.words <= count, "there is a gap between variables");
    for (std::size_t& owner :
         std::span(variable_of_word).subspan(layout.first_word, layout.words)) {
      require(owner == no_variable, "two variables share a word");
      owner = variable;
    }
  }
  return variable_of_word;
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

/// Empty for the extremes of a word's range, which mean that there is no bound.
std::optional<double> to_bound(Word word, VariableType type) {
  if (word <= -max_word || word == max_word) return std::nullopt;
  return type == VariableType::Int ? static_cast<double>(word) : to_float(word);
}

class ManifestReader : ManifestCopier {
 public:
  Definitions read(const wire::Manifest& manifest) {
    Definitions definitions{.game = read_game(manifest)};
    definitions.controls = list(manifest.controls(), [&](auto& each) { return read(each); });
    for (const Control& control : definitions.controls) {
      definitions.game.controls.push_back({control.name, static_cast<ControlType>(control.type)});
    }
    require(manifest.kinds()->size() <= limits::kinds, "there are too many kinds");
    definitions.kinds = list(manifest.kinds(), [&](const wire::Kind& kind) {
      try {
        return read_kind(kind, manifest.tick_rate());
      } catch (const FrameError& error) {
        throw FrameError("kind \"" + printable(kind.name()->string_view()) + "\": " + error.what());
      }
    });
    definitions.events = list(manifest.events(), [&](auto& each) { return read_event(each); });
    definitions.game.messages = list(manifest.messages(), [&](const wire::Signature& message) {
      return MessageInfo{text(message.name()),
                         list(message.fields(), [&](auto& each) { return read_field(each); })};
    });
    return definitions;
  }

 private:
  LevelInfo read_level(const wire::Level& source) {
    LevelInfo level{source.width(), source.depth(), source.ground()};
    const auto copy = [](const auto* from, auto& to) {
      if (from != nullptr) to.assign(from->begin(), from->end());
    };
    copy(source.vertices(), level.vertices);
    copy(source.triangles(), level.triangles);
    copy(source.colours(), level.colours);
    const auto is_vertex = [&](std::uint32_t index) { return index < level.vertices.size() / 3; };
    require(level.triangles.size() == 3 * level.colours.size() &&
                std::ranges::all_of(level.triangles, is_vertex),
            "the level's triangles do not fit its vertices and colours");
    level.blockers = list(source.blockers(), [](const wire::Blocker& blocker) {
      return BlockerInfo{blocker.entity(),
                         {blocker.x(), blocker.y(), blocker.z()},
                         {blocker.width(), blocker.height(), blocker.depth()},
                         blocker.yaw(),
                         blocker.colour()};
    });
    return level;
  }

  GameInfo read_game(const wire::Manifest& manifest) {
    require(manifest.tick_rate() >= 1 && manifest.tick_rate() <= limits::tick_rate,
            "the tick rate is out of range");
    require(manifest.send_interval() >= 1 && manifest.heartbeat_interval() >= 1,
            "an interval between frames is zero");
    return {.name = text(manifest.game()),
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
    require(source.type() <= wire::ControlType::MAX, "a control has an unknown type");
    const auto type = static_cast<Control::Type>(source.type());
    require(fits_input(type, source.index()), "a control's index is out of range");
    return {text(source.name()), type, source.index()};
  }

  KindDefinition read_kind(const wire::Kind& source, int tick_rate) {
    KindDefinition kind{.name = text(source.name()), .tick_seconds = 1.0 / tick_rate};
    kind.states = read_states(source);
    require(source.variables()->size() <= limits::variables, "there are too many variables");
    kind.variables = list(source.variables(), [&](auto& each) { return read_info(each); });
    kind.layouts = list(source.variables(), [&](auto& each) { return read(each); });
    kind.variable_of_word = map_words(kind.layouts);
    if (source.animator() != nullptr) read_animator(*source.animator(), *this, kind);
    return kind;
  }

  EventDefinition read_event(const wire::Signature& source) {
    EventDefinition event{text(source.name()),
                          list(source.fields(), [&](auto& each) { return read_info(each); }),
                          list(source.fields(), [&](auto& each) { return read(each); })};
    event.words = map_words(event.layouts).size();
    return event;
  }

  FieldInfo read_field(const wire::Variable& source) {
    auto [name, type] = read_info(source);
    FieldInfo field{std::move(name), type};
    if (type == VariableType::Text) {
      field.max = static_cast<double>(std::clamp<Word>(source.high(), 0, limits::text_bytes));
    } else if (type == VariableType::Float || type == VariableType::Int ||
               type == VariableType::Vector) {
      field.min = to_bound(source.low(), type);
      field.max = to_bound(source.high(), type);
    }
    field.choices = list(source.choices(), [&](auto& choice) { return text(choice.name()); });
    return field;
  }

  std::vector<StateDefinition> read_states(const wire::Kind& source) {
    require(source.states()->size() >= 1, "state 0 is missing");
    require(source.states()->size() <= limits::states, "there are too many states");
    auto states = list(source.states(), [&](const wire::State& state) {
      return StateDefinition{text(state.name()), state.parent(), state.parallel(), state.blocks()};
    });
    for (std::size_t i = 1; i < states.size(); ++i) {
      require(states[i].parent < i, "a state comes before its parent");
    }
    number_depth_first(states);
    return states;
  }

  VariableInfo read_info(const wire::Variable& source) {
    require(source.type() <= wire::VariableType::MAX, "a variable has an unknown type");
    return {text(source.name()), static_cast<VariableType>(source.type())};
  }

  VariableLayout read(const wire::Variable& source) {
    require(source.visible_to() <= wire::Visibility::MAX, "a variable has an unknown visibility");
    require(source.low() <= source.high() && source.high() >= -max_word,
            "a variable's bounds are crossed");
    return {.first_word = source.word(),
            .words = Type{static_cast<Type::Base>(source.type())}.words(),
            .bounds = {saturate(source.low()), source.high()},
            .choices = list(source.choices(),
                            [&](const wire::Choice& choice) {
                              return VariableLayout::Choice{text(choice.name()), choice.word()};
                            }),
            .visible_to = source.visible_to()};
  }
};

}  // namespace

std::optional<std::string_view> VariableLayout::choice_named_by(Word word) const {
  const auto choice = std::ranges::find(choices, word, &Choice::word);
  if (choice == choices.end()) return std::nullopt;
  return choice->name;
}

Definitions read_manifest(const wire::Manifest& manifest) {
  return ManifestReader{}.read(manifest);
}

}  // namespace statecast::client
