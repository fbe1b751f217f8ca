// An animator as JSON for the workbench: its layers' graphs, and what an entity's layers show.
#pragma once

#include <span>

#include "net/http/json.h"
#include "runtime/entity_view.h"

namespace statecast::admin {

/// `AnimatorLayer[]` in kinds.ts.
Json layer_graphs_json(const Game& game, const Kind& kind);

/// `Layer[]` in entities.ts.
Json layers_json(const EntityView& self, std::span<const LayerState> layers);

}  // namespace statecast::admin
