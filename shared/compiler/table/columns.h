// Gives a table's columns their types, and reads their cells.
#pragma once

#include "compiler/draft.h"
#include "compiler/table/sheet.h"

namespace statecast {

/// `types` has a declaration, or null, for each heading. Every table must have its keys.
void read_columns(GameDraft& draft, const Sheet& sheet, std::span<const Node* const> types,
                  Table& table);

}  // namespace statecast
