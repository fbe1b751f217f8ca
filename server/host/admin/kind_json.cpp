#include "host/admin/kind_json.h"

#include "host/admin/animator_json.h"
#include "host/admin/report_json.h"
#include "host/field_json.h"
#include "physics/navmesh.h"

namespace statecast::admin {
namespace {

const char* type_name_of(State::Type type) {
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

Json state_json(const Game& game, const State& state) {
  const auto origin =
      std::ranges::find(state.activity_origins, state.activity.get(), &ActivityOrigin::activity);
  return {{"name", state.name},
          {"path", state.path.text},
          {"type", type_name_of(state.type)},
          {"parent", state.parent == StateId::None ? Json{} : Json(state.parent)},
          {"initial", state.initial},
          {"activity", origin == state.activity_origins.end() ? "" : origin->name},
          {"place", place_json(game, state.place)}};
}

Json transitions_json(const Game& game, const Behaviour& behaviour) {
  Json transitions = Json::array();
  for (const State& state : behaviour.states) {
    for (const Transition& transition : state.transitions) {
      transitions.push_back({{"id", transition_id(behaviour, transition)},
                             {"source", transition.source},
                             {"targets", transition.targets},
                             {"draws", !transition.weights.empty()},
                             {"label", transition.label},
                             {"place", place_json(game, transition.place)}});
    }
  }
  return transitions;
}

Json view_cone_json(const ViewCone& cone) {
  return {{"range", cone.range.to_double()}, {"field_of_view", cone.field_of_view.to_double()}};
}

Json body_json(const BodyShape& shape) {
  const auto [width, height, depth] = shape.size();
  return {{"shape", shape.is_box() ? "box" : "cylinder"},
          {"size", {width.to_double(), height.to_double(), depth.to_double()}},
          {"solid", shape.is_solid}};
}

}  // namespace

Json catalogue_json(const World& world) {
  const EventTable& events = world.game().events;
  const auto count = [&](const Kind& kind) {
    return Json{{"name", kind.name.text}, {"entities", world.population().of_kind(kind.id).size()}};
  };
  const auto form = [&](const std::string& name) {
    return Json{{"name", name},
                {"fields", json_list(events.payload(events.closest(name)), host::field_json)}};
  };
  return {{"kinds", json_list(world.game().kinds, count)},
          {"events", json_list(events.names(), form)}};
}

Json kind_json(const Game& game, const Kind& kind) {
  const auto state = [&](const State& each) { return state_json(game, each); };
  return {{"name", kind.name.text},
          {"file", place_json(game, kind.behaviour[StateId::Root].place)["file"]},
          {"states", json_list(kind.behaviour.states, state)},
          {"transitions", transitions_json(game, kind.behaviour)},
          {"layers", layer_graphs_json(game, kind)},
          {"view_cones", json_list(kind.view_cones, view_cone_json)},
          {"body", body_json(kind.shape())}};
}

Json navmesh_json(const Game& game, const Kind* kind) {
  const auto first =
      std::ranges::find_if(game.kinds, [](const Kind& each) { return each.navmesh != nullptr; });
  if (kind == nullptr && first != game.kinds.end()) kind = &*first;
  const bool has_navmesh = kind != nullptr && kind->navmesh;
  return {{"triangles",
           has_navmesh ? json_list(kind->navmesh->triangles(), point_json) : Json::array()}};
}

}  // namespace statecast::admin
