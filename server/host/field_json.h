// A field of an event or a parameter, as JSON from which a page can make a form.
#pragma once

#include "model/event.h"
#include "net/http/json.h"

namespace statecast::host {

/// Its name, its type and its initial value, with its choices and bounds if it has any.
Json field_json(const PayloadField& field);

}  // namespace statecast::host
