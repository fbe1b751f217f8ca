#include "model/field_keys.h"

#include "model/field_id.h"
#include "model/game.h"

namespace statecast {
namespace {

std::vector<Hash> keys_of(std::span<const Name> names) {
  std::vector<Hash> keys;
  keys.reserve(names.size());
  for (const Name& name : names) keys.push_back(FieldId{name}.key());
  return keys;
}

FieldKeys::OfState keys_of(const State& state) {
  const auto key = [&](FieldName part) { return FieldId{state.path, part}.key(); };
  return {term_of(key("active"), 1), key("entered"), key("status"), keys_of(state.frame_names)};
}

FieldKeys::OfLayer keys_of(const Layer& layer) {
  const auto key = [&](FieldName part) { return FieldId{layer.name, part}.key(); };
  return {.since = key("layer since"),
          .entered = key("layer entered"),
          .fade = key("layer fade"),
          .interruption = key("layer interruption"),
          .ordered = key("layer ordered"),
          .rank = key("layer rank"),
          .state = key("track state"),
          .time = key("track time"),
          .length = key("track length"),
          .speed = key("track speed"),
          .share = key("track share"),
          .progress = key("track progress")};
}

}  // namespace

FieldKeys FieldKeys::of(const Kind& kind) {
  FieldKeys keys{.kind_term = term_of(FieldId{"(kind)"}.key(), kind.name.key),
                 .persistent = keys_of(kind.behaviour.persistent_names)};
  for (const State& state : kind.behaviour.states) keys.states.push_back(keys_of(state));
  for (const Layer& layer : kind.animator.layers) keys.layers.push_back(keys_of(layer));
  return keys;
}

}  // namespace statecast
