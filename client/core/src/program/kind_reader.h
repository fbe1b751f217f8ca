// The state of reading one kind's program, and the passes that read it. After a fault each pass
// goes on with harmless values, and the kind is never run.
#pragma once

#include "program/program_reader.h"
#include "statecast/vocabulary.h"

namespace statecast::client {

class KindReader {
 public:
  KindReader(const wire::Manifest& manifest, PredictedGame& program, const Vocabulary& parts,
             PredictedKind& into, ManifestCopier& source)
      : game(program.game),
        vocabulary(parts),
        predicted(into),
        copier(source),
        manifest_(manifest),
        tables_(program.tables) {}

  bool require(bool condition, const char* otherwise) const {
    return copier.require(condition, otherwise);
  }

  /// Reads the variables, and makes the record's persistent words.
  void read_variables(const wire::KindProgram& source);
  /// Takes persistent words for one purpose, so that nothing else can write them.
  Slot claim(Slot first, std::size_t count);
  /// The variable that starts at `slot`. If `words` is given, it must have as many, and be no list
  /// or map.
  const Variable& variable(Word slot, std::size_t words = 0) const;
  /// As `variable`, for one that is only ever set, which may be the velocity.
  const Variable& assigned(Word slot, std::size_t words) const;
  /// Null unless a list or a map starts at `slot`. Notes that the program uses it.
  const Variable* collection(Word slot) const;
  CompiledExpression::ColumnRef column(const wire::FormulaColumn& source) const;

  /// Counts work that is done on each round of the loops that are being read.
  void add_work(std::uint64_t steps) const;
  /// Has `read` read the body of a loop.
  void repeat(std::uint64_t rounds, FunctionRef<void()> read) const;
  bool is_too_slow() const { return work_ > program_work; }

  Fixed number(Word raw, Fixed low, Fixed high) const;
  StateId state(std::size_t id) const;
  EventId event(Word id) const;

  const Game& game;
  const Vocabulary& vocabulary;
  PredictedKind& predicted;
  ManifestCopier& copier;
  const KindDefinition& definition = *predicted.definition;
  Kind& kind = predicted.kind;
  Behaviour& behaviour = kind.behaviour;

 private:
  void read_variable(const wire::StoredVariable& source);
  Table read_table(const wire::DataTable& source) const;

  const wire::Manifest& manifest_;
  std::map<std::size_t, Table>& tables_;
  mutable std::uint64_t work_ = 0;
  mutable std::uint64_t rounds_ = 1;
  std::vector<bool> is_claimed_;
  std::map<Word, const Variable*> by_slot_;
};

// formula_reader.cpp

/// A plain value. If `words` is given, it must have as many.
CompiledExpression read_formula(const KindReader& reader, const wire::Formula& source,
                                std::size_t words = 0);
/// A change to a list or a map.
CompiledExpression read_edit(const KindReader& reader, const wire::Formula& source,
                             const Variable& collection);
/// What `Self::run_loop` takes. `read_body` reads the actions that it runs.
CompiledExpression read_loop(const KindReader& reader, const wire::Formula& source,
                             FunctionRef<void()> read_body);
/// Of one word, or empty if `source` is null.
std::optional<CompiledExpression> read_optional_formula(const KindReader& reader,
                                                        const wire::Formula* source);

// call_reader.cpp

using WireCalls = flatbuffers::Vector<flatbuffers::Offset<wire::Call>>;
Actions read_actions(const KindReader& reader, const WireCalls* source);
/// Never null.
std::unique_ptr<const Activity> read_activity(const KindReader& reader, const wire::Call& source);

// behaviour_reader.cpp

/// The animator must have been read, since actions may play its states.
void read_behaviour(KindReader& reader, const wire::KindProgram& source);

// animator_rules_reader.cpp

void read_animator_rules(KindReader& reader, const wire::AnimatorProgram& source);

}  // namespace statecast::client
