#include "support/expected_sample.h"

#include <fmt/ranges.h>

#include <cmath>

#include "animation/pose.h"

namespace statecast::test {
namespace {

std::string text_of(double number) {
  return to_string(Fixed::from_raw(std::llround(number * Fixed::scale)));
}

constexpr const char* hidden = "(hidden)";

std::string text_of(const client::Sample& sample, const client::VariableInfo& variable) {
  using enum client::VariableType;
  const std::string& name = variable.name;
  const auto shown = [](const auto& value, const auto& write) -> std::string {
    return value ? write(*value) : hidden;
  };
  switch (variable.type) {
    case Float: return shown(sample.get_float(name), [](double v) { return text_of(v); });
    case Int: return shown(sample.get_int(name), [](Word v) { return std::to_string(v); });
    case Bool:
    case Trigger: return shown(sample.get_bool(name), [](bool v) { return v ? "true" : "false"; });
    case Enum: return std::string{sample.get_enum(name).value_or(hidden)};
    case Entity:
      return shown(sample.get_entity(name),
                   [](Word v) { return format_value(Type::Entity, {&v, 1}); });
    case Text:
      return shown(sample.get_text(name), [](const std::string& v) { return "'" + v + "'"; });
    default: break;
  }
  return shown(sample.get_vector(name), [](const client::Vector& v) {
    return fmt::format("[{}, {}, {}]", text_of(v.x), text_of(v.y), text_of(v.z));
  });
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
    if (state.is_leaf() && state.parent != StateId::None)
      leaves.emplace_back(state.name, self.states().entered(state).number);
  });

  for (const Variable& variable : self.behaviour().variables) {
    if (variable.visible_to == Visibility::Nobody) continue;
    std::vector<Word> words = self.value(variable);
    if (variable.type.is_trigger()) {
      words[0] = std::ranges::count_if(world.changes().fired, [&](const Changes::Firing& firing) {
        return firing.entity == entity.id() && firing.trigger == &variable;
      });
    }
    variables[variable.name.text] = {format_value(variable.type, words), variable.visible_to};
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

  std::vector<std::pair<std::string, std::uint32_t>> sampled;
  for (const client::ActiveState& leaf : sample.leaves())
    sampled.emplace_back(leaf.name, leaf.entered);
  if (sampled != leaves) return fmt::format("it should be in {}, but is in {}", leaves, sampled);

  Visibility clearance = Visibility::All;
  if (player != nullptr && team && team == player->team) clearance = Visibility::Team;
  if (player != nullptr && (player->id == id || player->id == owner)) clearance = Visibility::Owner;
  if (sample.variables().size() != variables.size()) return "it has the wrong number of variables";
  for (const client::VariableInfo& variable : sample.variables()) {
    const auto& [value, visible_to] = variables.at(variable.name);
    if (player == nullptr && visible_to != Visibility::All) continue;
    const std::string expected = visible_to <= clearance ? value : hidden;
    if (const std::string actual = text_of(sample, variable); actual != expected)
      return fmt::format("{} should be {}, but is {}", variable.name, expected, actual);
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
