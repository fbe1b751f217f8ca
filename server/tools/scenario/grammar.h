// Lists every key of a scenario file, for the reader and for the JSON Schema.
#pragma once

#include "compiler/grammar.h"

namespace statecast::scenario::forms {

extern const Form scenario, origin, role, step, sending, spot;

std::span<const Form* const> all();

}  // namespace statecast::scenario::forms
