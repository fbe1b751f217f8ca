// An entity's past, as JSON for the workbench. client/page/src/workbench/api/history.ts has the
// shapes.
#pragma once

#include "host/admin/history_reader.h"
#include "net/http/json.h"

namespace statecast::admin {

Json history_json(const PartialHistory& past);
Json timeline_json(PartialHistory past);

}  // namespace statecast::admin
