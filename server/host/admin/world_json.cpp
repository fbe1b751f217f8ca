#include "host/admin/world_json.h"

#include <cmath>

#include "animation/pose.h"
#include "document/diagnostics.h"
#include "physics/navmesh.h"
#include "runtime/navigation/planned_path.h"

namespace statecast::admin {
namespace {

const char* name_of(State::Type type) {
  switch (type) {
    case State::Type::Compound: return "compound";
    case State::Type::Parallel: return "parallel";
    case State::Type::Final: return "final";
    case State::Type::ShallowHistory: return "history";
    case State::Type::DeepHistory: return "deep_history";
    case State::Type::Leaf: break;
  }
  return "leaf";
}

/// Each as [x, y, z], to the millimetre.
Json points_json(std::span<const Vec3> points) {
  const auto metres = [](Fixed value) { return std::round(value.to_double() * 1000) / 1000; };
  return json_list(points,
                   [&](const Vec3& v) { return Json{metres(v.x), metres(v.y), metres(v.z)}; });
}

/// A transition's id in the JSON: "3.0" is the first transition of state 3.
std::string id_of(const Behaviour& behaviour, const Transition& transition) {
  return fmt::format("{}.{}", index_of(transition.source),
                     &transition - behaviour[transition.source].transitions.data());
}

Vec3 position_of(const World& world, const Entity& entity) {
  return entity.actor.body.segment.position_after(world.now());
}

Json summary_json(const World& world, const Entity& entity) {
  const EntityView self = world.inspect(entity);
  Json leaves = Json::array();
  self.states().each([&](StateId id, const State& state) {
    if (state.is_leaf() && id != StateId::Root) leaves.push_back(state.name);
  });
  return {{"id", entity.id().number},
          {"kind", self.kind().name.text},
          {"leaves", std::move(leaves)},
          {"path", points_json(planned_path(self))}};
}

Json value_json(const Type& type, std::span<const Word> words) {
  return type.fields().empty() ? Json(plain_value(type, words)) : json_of(to_argument(type, words));
}

Json variables_json(const EntityView& self) {
  return json_list(self.behaviour().variables, [&](const Variable& variable) {
    return Json{{"name", variable.name.text},
                {"type", type_names()[variable.type.base]},
                {"value", value_json(variable.type, self.value(variable))},
                {"choices", choice_names(variable.type)},
                {"set_by", variable.set_by}};
  });
}

Json readings_json(std::span<const TransitionReport::Reading> readings) {
  Json list = Json::array();
  for (const auto& [name, value] : readings) list.push_back({{"name", name}, {"value", value}});
  return list;
}

Json activities_json(const EntityView& self) {
  return json_list(explain_activities(self), [](const ActivityReport& report) {
    return Json{{"state", report.state},
                {"name", report.origin->name},
                {"place", to_string(report.origin->place)},
                {"status", to_string(report.status)},
                {"running", names_of(report.running, &ActivityOrigin::name)},
                {"readings", readings_json(report.readings)}};
  });
}

Json candidates_json(const Behaviour& behaviour, std::span<const TransitionReport> candidates) {
  return json_list(candidates, [&](const TransitionReport& candidate) {
    return Json{{"transition", id_of(behaviour, *candidate.transition)},
                {"taken", candidate.taken},
                {"verdict", candidate.verdict},
                {"readings", readings_json(candidate.readings)}};
  });
}

Json layers_json(const EntityView& self, std::span<const LayerState> states) {
  const Animator& animator = self.kind().animator;
  const PresentParameters parameters{self};
  const Fixed moment = moment_of(self.now());
  Json layers = Json::array();
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Layer& layer = animator.layers[i];
    const LayerState& state = states[animator.source_of(i)];
    Json tracks = Json::array();
    for (const Track& track : state.showing(self.now())) {
      tracks.push_back({{"name", layer.states[track.state].path.text},
                        {"weight", fade_weight(state, tracks.size(), moment).to_double()}});
    }
    Json clips = Json::array();
    pose_layer(animator, layer, state, moment, parameters, [&](const ClipPose& pose) {
      const Clip& clip = animator.clips[pose.clip];
      if (clip.name.empty()) return;
      clips.push_back({{"name", clip.name},
                       {"weight", pose.weight.to_double()},
                       {"seconds", (pose.time / self.game().settings.tick_rate).to_double()}});
    });
    layers.push_back({{"name", layer.name.text},
                      {"weight", layer.weight.value(parameters).to_double()},
                      {"states", std::move(tracks)},
                      {"clips", std::move(clips)}});
  }
  return layers;
}

Json body_json(const BodyShape& shape) {
  const auto [width, height, depth] = shape.size();
  return {{"shape", shape.is_box() ? "box" : "cylinder"},
          {"size", {width.to_double(), height.to_double(), depth.to_double()}},
          {"solid", shape.is_solid}};
}

}  // namespace

Json kind_json(const Kind& kind) {
  Json states = Json::array();
  Json transitions = Json::array();
  for (const State& state : kind.behaviour.states) {
    states.push_back({{"name", state.name},
                      {"path", state.path.text},
                      {"type", name_of(state.type)},
                      {"parent", state.parent == StateId::None ? Json{} : Json(state.parent)},
                      {"initial", state.initial}});
    for (const Transition& transition : state.transitions) {
      transitions.push_back({{"id", id_of(kind.behaviour, transition)},
                             {"source", transition.source},
                             {"targets", transition.targets},
                             {"draws", !transition.weights.empty()},
                             {"label", transition.label},
                             {"place", to_string(transition.place)}});
    }
  }
  Json cones = json_list(kind.view_cones, [](const ViewCone& cone) {
    return Json{{"range", cone.range.to_double()},
                {"field_of_view", cone.field_of_view.to_double()}};
  });
  return {{"name", kind.name.text},
          {"states", std::move(states)},
          {"transitions", std::move(transitions)},
          {"view_cones", std::move(cones)},
          {"body", body_json(kind.shape())}};
}

Json navmesh_json(const Game& game, const Kind* kind) {
  const auto first =
      std::ranges::find_if(game.kinds, [](const Kind& each) { return each.navmesh != nullptr; });
  if (kind == nullptr && first != game.kinds.end()) kind = &*first;
  const bool has_navmesh = kind != nullptr && kind->navmesh;
  return {{"triangles", has_navmesh ? points_json(kind->navmesh->triangles()) : Json::array()}};
}

Json entity_json(const World& world, const Entity& entity) {
  const EntityView self = world.inspect(entity);
  Json active = Json::array();
  self.states().each([&](StateId id, const State& state) {
    active.push_back({{"state", id}, {"since", self.states().entered(state).number}});
  });
  Json json = summary_json(world, entity);
  json["tick"] = world.now().number;
  json["active"] = std::move(active);
  json["hold"] = explain_hold(self).value_or("");
  json["activities"] = activities_json(self);
  json["variables"] = variables_json(self);
  json["candidates"] = candidates_json(self.behaviour(), explain(self));
  json["layers"] = layers_json(self, world.population().layers(entity));
  return json;
}

Json neighbours_json(const World& world, const Entity* centre) {
  const Game& game = world.game();
  const Population& population = world.population();
  const Vec3 from = centre == nullptr ? world.game().middle() : position_of(world, *centre);
  std::vector<std::pair<Fixed, EntityIndex>> found;
  population.within(game.kinds_that([&](const Kind& kind) { return kind.id != game.room; }), from,
                    game.settings.view_radius, world.now() + 1,
                    [&](EntityIndex index, const Vec3& position) {
                      found.emplace_back(length(position - from), index);
                    });
  std::ranges::sort(found);
  found.resize(std::min(found.size(), limits::listed_entities));

  Json entities = Json::array();
  if (const Entity* room = game.room ? population.find(room_entity) : nullptr)
    entities.push_back(summary_json(world, *room));
  for (const auto& [distance, index] : found)
    entities.push_back(summary_json(world, population[index]));
  return {{"entities", std::move(entities)}};
}

}  // namespace statecast::admin
