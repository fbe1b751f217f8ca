#include "host/admin/world_json.h"

#include <fmt/format.h>

#include "document/diagnostics.h"
#include "host/admin/animator_json.h"
#include "host/admin/entity_search.h"
#include "host/admin/report_json.h"
#include "runtime/navigation/planned_path.h"

namespace statecast::admin {
namespace {

std::string_view name_among(const EntityNames& names, EntityId id) {
  const auto found = names.find(id);
  return found == names.end() ? std::string_view{} : found->second;
}

Json summary_json(const World& world, const EntityNames& names, const Entity& entity) {
  const EntityView self = world.inspect(entity);
  Json leaves = Json::array();
  self.states().each([&](StateId id, const State& state) {
    if (state.is_leaf() && id != StateId::Root) leaves.push_back(state.name);
  });
  return {{"id", entity.id().number},
          {"kind", self.kind().name.text},
          {"name", name_among(names, entity.id())},
          {"is_player", world.seats().contains(entity.id())},
          {"position", point_json(entity.actor.body.segment.position_after(world.now()))},
          {"leaves", std::move(leaves)},
          {"path", json_list(planned_path(self), point_json)}};
}

/// Each member of a list, a map or a record is text, since JavaScript would sort a map's int keys.
Json value_json(const Type& type, std::span<const Word> words) {
  if (type.fields().empty()) return plain_value(type, words);
  const Json value = json_of(to_argument(type, words));
  Json members = Json::array();
  for (const auto& member : value.items())
    members.push_back((value.is_object() ? text_of(member.key()) + ": " : "") +
                      text_of(member.value()));
  return members;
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

Json activities_json(const EntityView& self) {
  return json_list(explain_activities(self), [&](const ActivityReport& report) {
    return Json{{"state", report.state},
                {"name", report.origin->name},
                {"place", place_json(self.game(), report.origin->place)},
                {"status", to_string(report.status)},
                {"running", names_of(report.running, &ActivityOrigin::name)},
                {"readings", readings_json(report.readings)}};
  });
}

/// "gate #4", or "crate #9" for an entity with no name.
std::string mention(const World& world, const EntityNames& names, EntityId id) {
  const Entity* entity = world.population().find(id);
  std::string_view name = name_among(names, id);
  if (name.empty() && entity != nullptr) name = world.game()[entity->kind].name.text;
  return fmt::format("{}{}#{}", name, name.empty() ? "" : " ", id.number);
}

Json senses_json(const World& world, const EntityNames& names, const Entity& entity) {
  const auto subject_json = [&](const SenseVerdict& verdict) {
    const Entity* subject = world.population().find(verdict.subject);
    const std::string cause = verdict.cause ? " " + mention(world, names, verdict.cause) : "";
    return Json{{"entity", verdict.subject ? Json(verdict.subject.number) : Json()},
                {"kind", subject != nullptr ? world.game()[subject->kind].name.text : ""},
                {"noticed", verdict.is_noticed},
                {"verdict", verdict.text + cause}};
  };
  return json_list(world.explain_senses(entity), [&](const SenseReport& report) {
    return Json{{"name", report.name}, {"subjects", json_list(report.verdicts, subject_json)}};
  });
}

}  // namespace

Json entity_json(const World& world, const Entity& entity) {
  const EntityView self = world.inspect(entity);
  Json active = Json::array();
  self.states().each([&](StateId id, const State& state) {
    active.push_back({{"state", id}, {"since", self.states().entered(state).number}});
  });
  const EntityNames names = entity_names(world);
  Json json = summary_json(world, names, entity);
  json["tick"] = world.now().number;
  json["active"] = std::move(active);
  json["hold"] = explain_hold(self).value_or("");
  json["activities"] = activities_json(self);
  json["variables"] = variables_json(self);
  json["candidates"] = candidates_json(self.behaviour(), explain(self));
  json["senses"] = senses_json(world, names, entity);
  json["layers"] = layers_json(self, world.population().layers(entity));
  return json;
}

Json entity_list_json(const World& world, std::string_view search, const Vec3& near) {
  const EntityNames names = entity_names(world);
  auto [entities, total] = search_entities(world, names, search, near);
  if (const Entity* room = world.game().room ? world.population().find(room_entity) : nullptr) {
    entities.insert(entities.begin(), room);
    ++total;
  }
  const auto summary = [&](const Entity* entity) { return summary_json(world, names, *entity); };
  return {{"entities", json_list(entities, summary)}, {"total", total}};
}

}  // namespace statecast::admin
