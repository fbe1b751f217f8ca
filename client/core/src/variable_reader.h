// Reads a manifest's variables, and the tables that their rows belong to.
#pragma once

#include "manifest_copier.h"
#include "statecast/game.h"
#include "variable_layout.h"

namespace statecast::client {

class VariableReader {
 public:
  using Variables = flatbuffers::Vector<flatbuffers::Offset<wire::Variable>>;

  VariableReader(const wire::Manifest& manifest, ManifestCopier& copier);

  /// Each is of `widest` or an earlier type.
  std::vector<VariableLayout> read(const Variables* variables,
                                   VariableType widest = VariableType::Map);
  /// The variable that each word belongs to. It is a fault if they overlap or leave a gap.
  std::vector<std::size_t> map_words(const std::vector<VariableLayout>& layouts);

  // What `Session::game` gives.
  std::vector<FieldInfo> describe(const Variables* variables);
  void describe_tables(GameInfo& game);

 private:
  VariableLayout read(const wire::Variable& source, VariableType widest);
  void read_members(const wire::Variable& source, VariableLayout& layout);
  VariableLayout::Choices read(
      const flatbuffers::Vector<flatbuffers::Offset<wire::Choice>>* choices);
  FieldInfo describe(const wire::Variable& source, const VariableLayout& layout);
  std::vector<FieldInfo> describe(const Variables* variables,
                                  const std::vector<VariableLayout>& layouts);
  TableInfo describe(const wire::DataTable& source);

  const wire::Manifest& manifest_;
  ManifestCopier& copier_;
  std::vector<std::shared_ptr<const VariableLayout::Choices>> rows_;  ///< By table.
};

}  // namespace statecast::client
