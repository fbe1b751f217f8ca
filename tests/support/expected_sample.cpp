#include "support/expected_sample.h"

#include <fmt/ranges.h>

#include <cmath>

#include "animation/pose.h"
#include "core/text.h"

namespace statecast::test {
namespace {

struct ValueText {
  std::string operator()(const auto& plain) const { return fmt::format("{}", plain); }
  std::string operator()(const client::Vector& v) const {
    return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
  }
  std::string operator()(const client::List& list) const {
    std::string text;
    for (const client::Value& item : list) text += std::visit(*this, item) + ", ";
    return '[' + text + ']';
  }
  template <typename Key>
  std::string operator()(const client::Entries<Key>& entries) const {
    std::string text;
    for (const auto& [key, value] : entries)
      text += std::visit(*this, client::Value{key}) + ": " + std::visit(*this, value) + ", ";
    return '{' + text + '}';
  }
};

std::string text_of(const std::optional<client::Value>& value) {
  return value ? std::visit(ValueText{}, *value) : "(hidden)";
}

/// A state that a clearance revealed counts as entered then, which is later.
std::string difference_of_states(std::span<const ExpectedSample::ExpectedState> states,
                                 Visibility clearance, const client::Sample& sample) {
  std::vector<std::pair<std::string, std::uint32_t>> expected;
  std::vector<std::pair<std::string, std::uint32_t>> sampled;
  for (const client::ActiveState& state : sample.states())
    sampled.emplace_back(state.name, state.entered);
  for (const auto& [name, entered, visible_to] : states) {
    if (visible_to > clearance) continue;
    const bool may_be_later = visible_to != Visibility::All && expected.size() < sampled.size();
    expected.emplace_back(name,
                          std::max(entered, may_be_later ? sampled[expected.size()].second : 0));
  }
  return sampled == expected ? ""
                             : fmt::format("it should be in {}, but is in {}", expected, sampled);
}

std::string difference_of_layer(const std::string& state,
                                std::span<const ExpectedSample::ExpectedClip> clips,
                                const client::LayerSample& layer) {
  constexpr double rounding = 1e-4;
  const auto is_alike = [](const ExpectedSample::ExpectedClip& a, const client::ClipSample& b) {
    return a.name == b.name && std::abs(a.seconds - b.time) < rounding &&
           std::abs(a.weight - b.weight) < rounding;
  };
  if (state == layer.path && std::ranges::equal(clips, layer.clips, is_alike)) return "";
  std::string text = fmt::format("layer {} should be {}", layer.name, state);
  for (const auto& clip : clips)
    text += fmt::format(" [{} {} {}]", clip.name, clip.seconds, clip.weight);
  text += fmt::format(", but is {}", layer.path);
  for (const auto& clip : layer.clips)
    text += fmt::format(" [{} {} {}]", clip.name, clip.time, clip.weight);
  return text;
}

}  // namespace

client::Value expected_value(const Type& type, std::span<const Word> words) {
  const auto number = [&](std::size_t part) { return Fixed::from_raw(words[part]).to_double(); };
  client::Record record;
  client::List list;
  client::Map map;
  switch (type.base) {
    case Type::Float: return number(0);
    case Type::Int:
    case Type::Entity: return words[0];
    case Type::Bool:
    case Type::Trigger: return words[0] != 0;
    case Type::Vector: return client::Vector{number(0), number(1), number(2)};
    case Type::Text: return unpack_text(words);
    case Type::Enum:
    case Type::Row: return plain_value(type, words);
    case Type::Record:
      each_field_of(type, words, [&](const Field& field, std::span<const Word> own) {
        record.emplace_back(field.name, expected_value(field.type, own));
      });
      return record;
    case Type::List:
    case Type::Map: break;
  }
  each_element_of(type, words, [&](std::span<const Word> key, std::span<const Word> element) {
    if (key.empty()) return list.push_back(expected_value(type.element(), element));
    map.emplace_back(expected_value(type.key(), key), expected_value(type.element(), element));
  });
  return type.base == Type::List ? client::Value{list} : client::Value{map};
}

ExpectedSample::ExpectedSample(const World& world, const Entity& entity)
    : yaw(entity.actor.body.segment.yaw_after(world.now()).to_double()),
      id(entity.id()),
      owner(entity.actor.owner),
      team(world.inspect(entity).team()),
      always_in_view(world.game()[entity.kind].always_in_view) {
  const Vec3 at = entity.actor.body.segment.position_after(world.now());
  position = {at.x.to_double(), at.y.to_double(), at.z.to_double()};

  const EntityView self = world.inspect(entity);
  self.states().each([&](StateId, const State& state) {
    if (state.parent != StateId::None)
      states.push_back({state.name, self.states().entered(state).number, state.visible_to});
  });

  for (const Variable& variable : self.behaviour().variables) {
    if (variable.visible_to == Visibility::Nobody) continue;
    std::vector<Word> words = self.value(variable);
    if (variable.type.is_trigger()) {
      words[0] = std::ranges::count_if(world.changes().fired, [&](const Changes::Firing& firing) {
        return firing.entity == entity.id() && firing.trigger == &variable;
      });
    }
    variables[variable.name.text] = {expected_value(variable.type, words), variable.visible_to};
    if (variable.type.base == Type::Int) ints[variable.name.text] = words[0];
  }

  const Animator& animator = self.kind().animator;
  const PresentParameters parameter{self};
  const auto tick_rate = static_cast<double>(world.game().settings.tick_rate);
  for (std::size_t i = 0; i < animator.layers.size(); ++i) {
    const LayerState state = world.population().layer(entity, animator.source_of(i));
    std::vector<ExpectedClip> clips;
    pose_layer(animator, animator.layers[i], state, Fixed::from_int(world.now().number), parameter,
               [&](const ClipPose& pose) {
                 clips.push_back({animator.clips[pose.clip].name, pose.time.to_double() / tick_rate,
                                  pose.weight.to_double()});
               });
    layers.emplace_back(
        state.count == 0 ? "" : animator.layers[i].states[state.current().state].path.text,
        std::move(clips));
  }
}

std::string ExpectedSample::difference_from(const client::Sample& sample,
                                            const client::GameInfo& game,
                                            const ExpectedSample* player) const {
  const client::Vector& at = sample.position();
  const double off = std::hypot(at.x - position.x, at.y - position.y, at.z - position.z);
  if (off > game.position_tolerance) return fmt::format("its position is {} m off", off);
  if (std::abs(std::remainder(sample.yaw() - yaw, 360)) > game.yaw_tolerance) {
    return fmt::format("its yaw should be {}, but is {}", yaw, sample.yaw());
  }

  if (sample.owner() != owner.number)
    return fmt::format("its owner should be {}, but is {}", owner.number, sample.owner());

  Visibility clearance = Visibility::All;
  if (player != nullptr && team && team == player->team) clearance = Visibility::Team;
  if (player != nullptr && (player->id == id || player->id == owner)) clearance = Visibility::Owner;
  const bool hides_states =
      std::ranges::count(states, Visibility::All, &ExpectedState::visible_to) < std::ssize(states);
  if (player != nullptr || !hides_states) {
    std::string difference = difference_of_states(states, clearance, sample);
    if (!difference.empty()) return difference;
  }

  if (sample.variables().size() != variables.size()) return "it has the wrong number of variables";
  for (std::size_t i = 0; const client::VariableInfo& variable : sample.variables()) {
    const std::optional<client::Value> actual = sample.get(i++);
    const auto& [value, visible_to] = variables.at(variable.name);
    if (player == nullptr && visible_to != Visibility::All) continue;
    const auto expected = visible_to <= clearance ? std::optional{value} : std::nullopt;
    const std::optional<Word> whole = sample.get_int(variable.name);
    if (actual != expected || (whole && *whole != ints.at(variable.name)))
      return fmt::format("{} should be {}, but is {}", variable.name, text_of(expected),
                         text_of(actual));
  }

  if (sample.layers().size() != layers.size()) return "it has the wrong number of layers";
  for (std::size_t i = 0; i < layers.size(); ++i) {
    std::string difference =
        difference_of_layer(layers[i].first, layers[i].second, sample.layers()[i]);
    if (!difference.empty()) return difference;
  }
  return "";
}

}  // namespace statecast::test
