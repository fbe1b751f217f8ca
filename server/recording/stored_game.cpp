#include "recording/stored_game.h"

#include <fmt/format.h>

#include "recording/blocks.h"
#include "recording/migrate_files.h"

namespace statecast {
namespace {

void require_extensions(const stored::Files& files, const Vocabulary& vocabulary) {
  std::vector<std::string> missing;
  for (const flatbuffers::String* name : *files.extensions()) {
    if (!vocabulary.has(name->str())) missing.push_back(printable(name->str()));
  }
  if (missing.empty()) return;
  throw RecordingError{fmt::format(
      "it needs {}, which this program lacks; replay it with the program that recorded it",
      fmt::join(missing, ", "))};
}

}  // namespace

flatbuffers::Offset<stored::Files> write_game(flatbuffers::FlatBufferBuilder& builder,
                                              const Sources& sources, const Game& game) {
  std::vector<flatbuffers::Offset<stored::File>> files;
  for (const auto& [path, bytes] : *sources.files) {
    const auto name = builder.CreateString(path);
    files.push_back(stored::CreateFile(builder, name, builder.CreateString(bytes)));
  }
  std::vector<flatbuffers::Offset<stored::Override>> overrides;
  overrides.reserve(sources.overrides.size());
  for (const auto& [key, value] : sources.overrides)
    overrides.push_back(stored::CreateOverrideDirect(builder, key.c_str(), value.c_str()));
  std::vector<flatbuffers::Offset<flatbuffers::String>> extensions;
  extensions.reserve(game.extensions.size());
  for (const std::string& name : game.extensions) extensions.push_back(builder.CreateString(name));
  return stored::CreateFilesDirect(builder, sources.main.c_str(), &files, &overrides, &extensions);
}

Sources sources_of(const stored::Files& files) {
  Sources sources{files.main()->str()};
  // Entries may share one string, so a small block could expand to a huge copy. Bound the total.
  std::size_t bytes = 0;
  const auto copy = [&](const flatbuffers::String* text) {
    bytes += text->size();
    if (bytes > limits::block_bytes) throw RecordingError{"the game inside it is too large"};
    return text->str();
  };
  Files all;
  for (const stored::File* file : *files.files()) all[copy(file->path())] = copy(file->bytes());
  add_missing_byte_order_marks(all);
  sources.files = std::move(all);
  for (const stored::Override* item : *files.overrides())
    sources.overrides.push_back({copy(item->key()), copy(item->value())});
  return sources;
}

Content load_stored_game(const stored::Files& files, const Vocabulary& vocabulary) {
  require_extensions(files, vocabulary);
  Diagnostics diagnostics;
  if (auto content = load_game(sources_of(files), vocabulary, diagnostics))
    return std::move(*content);
  throw RecordingError{"the game inside it does not load: " +
                       to_string(diagnostics.errors().front())};
}

}  // namespace statecast
