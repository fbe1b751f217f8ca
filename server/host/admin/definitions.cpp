#include "host/admin/definitions.h"

#include <fmt/format.h>

#include <cmath>

#include "physics/navmesh.h"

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
  Json cones = Json::array();
  for (const ViewCone& cone : kind.view_cones) {
    cones.push_back(
        {{"range", cone.range.to_double()}, {"field_of_view", cone.field_of_view.to_double()}});
  }
  return {{"name", kind.name.text},
          {"states", std::move(states)},
          {"transitions", std::move(transitions)},
          {"view_cones", std::move(cones)}};
}

Json navmesh_json(const Game& game) {
  return {{"triangles", game.navmesh ? points_json(game.navmesh->triangles()) : Json::array()}};
}

Json points_json(std::span<const Vec3> points) {
  const auto metres = [](Fixed value) { return std::round(value.to_double() * 1000) / 1000; };
  Json list = Json::array();
  for (const auto& [x, y, z] : points) list.push_back({metres(x), metres(y), metres(z)});
  return list;
}

std::string id_of(const Behaviour& behaviour, const Transition& transition) {
  return fmt::format("{}.{}", index_of(transition.source),
                     &transition - behaviour[transition.source].transitions.data());
}

}  // namespace statecast::admin
