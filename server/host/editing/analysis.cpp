#include "host/editing/analysis.h"

#include <tuple>

#include "content/text_file.h"
#include "content/yaml/scalar_span.h"
#include "host/editing/node_index.h"
#include "tools/analysis/analysis.h"

namespace statecast::editing {
namespace {

/// The files as the parsers saw them, each decoded when it is first needed.
class SourceTexts {
 public:
  explicit SourceTexts(const Files& files) : files_(files) {}

  /// Null if the place is in no file, as in a `--set`.
  const SourceText* of(const Place& place) {
    const auto file = files_.find(std::string{place.file_name()});
    if (file == files_.end()) return nullptr;
    if (!texts_.contains(file->first)) {
      Diagnostics ignored;
      texts_.try_emplace(file->first, decode_text(file->second, place, ignored).value_or(""),
                         place);
    }
    return &texts_.at(file->first);
  }

 private:
  const Files& files_;
  std::map<std::string, SourceText> texts_;
};

std::vector<Place> targets_of(const SourceIndex::Mention& mention, const Game& game) {
  if (mention.target) return {*mention.target};
  std::vector<Place> targets;
  for (const Kind& kind : game.kinds) {
    for (const State& state : std::span{kind.behaviour.states}.subspan(1)) {
      if (state.name == mention.path) targets.push_back(state.place);
    }
  }
  return targets;
}

/// In the order of the files. Each is there once, however many times its text was compiled.
std::vector<Reference> find_references(const SourceIndex& index, const Game& game,
                                       const FileCache& cache) {
  std::vector<Reference> references;
  SourceTexts texts{cache.files()};
  for (const SourceIndex::Mention& mention : index.mentions) {
    const Place scalar = cache.within_game(mention.scalar);
    const SourceText* source = texts.of(scalar);
    if (source == nullptr) continue;
    const auto span = find_in_scalar(*source, scalar, mention.offset, mention.spelling);
    if (!span) continue;
    const std::string text{source->from(span->start).substr(0, span->end - span->start)};
    for (const Place& target : targets_of(mention, game)) {
      references.push_back({source->place(span->start), source->place(span->end), text,
                            mention.path, cache.within_game(target), !mention.target});
    }
  }
  const auto order = [](const Reference& each) {
    return std::tuple{each.place.file_name(),  each.place.line,  each.place.column,
                      each.target.file_name(), each.target.line, each.target.column};
  };
  std::ranges::stable_sort(references, {}, order);
  references.erase(std::ranges::unique(references, {}, order).begin(), references.end());
  return references;
}

}  // namespace

Analysis analyse_files(const Content& running, const Vocabulary& vocabulary, Files drafts,
                       const std::set<std::string>* permitted) {
  const Sources& sources = running.sources;
  if (!running.folder) drafts.insert(sources.files->begin(), sources.files->end());
  Diagnostics diagnostics;
  FileCache cache = running.folder ? FileCache{*running.folder, diagnostics, std::move(drafts)}
                                   : FileCache{std::move(drafts), diagnostics};
  if (permitted != nullptr) cache.confine_to(*permitted);
  SourceIndex index;
  const std::optional<Content> content =
      load_game(cache, sources.main, sources.overrides, vocabulary, diagnostics, &index);

  Analysis analysis{.states = std::move(index.states),
                    .tuning = std::move(index.tuning),
                    .named = cache.paths_named(),
                    .documents = cache.document_paths(),
                    .refusal = cache.refusal()};
  if (content) {
    tools::analyse(*content, diagnostics);
    analysis.game = content->game;
    analysis.references = find_references(index, *content->game, cache);
  }
  for (auto& state : analysis.states) state.place = cache.within_game(state.place);
  if (analysis.refusal) analysis.refusal->place = cache.within_game(analysis.refusal->place);
  std::map<const Node*, NodeIndex> indices;
  const auto add = [&](const Diagnostic& found, bool is_error) {
    Problem problem{{cache.within_game(found.place), found.message}, is_error};
    const std::string path{problem.place.file_name()};
    if (const Node* document =
            analysis.documents.contains(path) ? cache.document(path, {}) : nullptr)
      problem.within =
          indices.try_emplace(document, *document).first->second.places_around(found.place);
    analysis.problems.push_back(std::move(problem));
  };
  for (const Diagnostic& error : diagnostics.errors()) add(error, true);
  for (const Diagnostic& warning : diagnostics.warnings()) add(warning, false);
  return analysis;
}

}  // namespace statecast::editing
