// JSON as values: an object is a Record, and an array a List. json.cpp has these functions, except
// in WebAssembly, where the browser's own JSON spares a page the download of a parser.
#pragma once

#include "statecast/value.h"

namespace statecast::client {

/// A null becomes an empty List. So does anything nested too deeply, and text that is not JSON.
Value read_json(std::string_view text);
/// The value must hold no Vector or Map.
std::string write_json(const Value& value);

}  // namespace statecast::client
