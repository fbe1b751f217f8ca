// Included files share variables and senses by name, so one may be declared several times.
#pragma once

#include "compiler/draft.h"

namespace statecast {

/// An entry of "variables" or "senses", in a file that is part of `state`.
struct Declaration {
  const Node* entry = nullptr;
  const Tuning* tuning = nullptr;
  StateId state{};
  /// An earlier declaration of the same name. If `is_overruled`, that is in an including file, and
  /// wins. Otherwise it is in a sibling file, and the two must agree.
  const Declaration* earlier = nullptr;
  bool is_overruled = false;
};

/// The entries under `key` in all of a kind's files, outer files first.
std::deque<Declaration> declarations_of(const KindDraft& kind, std::string_view key);

/// Whether a declaration says just what the earlier one does, with the same tuning: under `key`,
/// or as a whole if that is empty.
bool repeats_earlier(const Declaration& declaration, std::string_view key = "");

void report_disagreement(const Declaration& declaration, Diagnostics& diagnostics);

}  // namespace statecast
