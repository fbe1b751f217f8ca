// Reads YAML and JSON files into documents, and writes documents as YAML.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "document/diagnostics.h"

namespace statecast {

/// Reads one document from a file in any encoding that `decode_text` knows.
///
/// Scalars keep their text. Only nothing, `null` and `~` are empty values, and never as keys.
/// Aliases and `<<` merges are expanded, and keep the places of what they copy. An empty value has
/// the place of its key or dash.
///
/// After a duplicate key or a decimal comma the document is still returned, without that item, so
/// that its other errors can be found. Check `diagnostics` before using it.
std::optional<Node> read_yaml(std::string_view bytes, const std::string& file_name,
                              Diagnostics& diagnostics);

/// YAML for people to read and edit, which `read_yaml` reads back as the same tree. All text in
/// `document` must be UTF-8.
std::string write_yaml(const Node& document);

}  // namespace statecast
