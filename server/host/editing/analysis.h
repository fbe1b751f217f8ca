// Compiles a game's files for an editor, and gives every place from the game's folder.
#pragma once

#include "content/load.h"

namespace statecast::editing {

struct Problem : Diagnostic {
  bool is_error = false;
  /// Where each key and each value around it starts, from the innermost.
  std::vector<Place> within;
};

/// A place where a file names a state.
struct Reference {
  Place place;
  Place end;
  std::string text;  ///< As it is written.
  std::string path;
  Place target;
  bool is_of_any_kind = false;
};

struct Analysis {
  std::shared_ptr<const Game> game;   ///< Null if there are errors.
  std::vector<Problem> problems;      ///< What `statecast check` reports.
  std::vector<Reference> references;  ///< Empty if there are errors.
  std::vector<SourceIndex::Declaration> states;
  std::map<std::string, Constants> tuning;

  std::set<std::string> named;        ///< Every file that was asked for.
  std::set<std::string> documents;    ///< Those of them that were read as documents.
  std::optional<Diagnostic> refusal;  ///< About a file that may not be named.
};

/// Compiles the files of `running` as they are now, with `drafts` in place of some. If `permitted`
/// is given, no other file is read.
Analysis analyse_files(const Content& running, const Vocabulary& vocabulary, Files drafts = {},
                       const std::set<std::string>* permitted = nullptr);

}  // namespace statecast::editing
