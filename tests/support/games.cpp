#include "support/games.h"

#include <sstream>

#include "recording/keyframe.h"
#include "recording/restore.h"
#include "recording/stored_game.h"

namespace statecast::test {
namespace {

std::string lines_of(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& error : diagnostics.errors()) text += to_string(error) + "\n";
  return text;
}

Content or_throw(std::optional<Content> content, const Diagnostics& diagnostics) {
  if (!content) throw std::runtime_error{lines_of(diagnostics)};
  return std::move(*content);
}

}  // namespace

std::filesystem::path example_folder(const std::string& name) {
  return std::filesystem::path{STATECAST_SOURCE_DIR} / "examples" / name;
}

Content game_of(const Files& files, const std::vector<Override>& overrides,
                const Vocabulary& vocabulary) {
  Diagnostics diagnostics;
  return or_throw(load_game({.files = files, .overrides = overrides}, vocabulary, diagnostics),
                  diagnostics);
}

Content example(const std::string& name, const std::vector<Override>& overrides) {
  Diagnostics diagnostics;
  return or_throw(load_game(example_folder(name), overrides, Vocabulary::standard(), diagnostics),
                  diagnostics);
}

Content acrobat() {
  Diagnostics diagnostics;
  return or_throw(load_game(STATECAST_SOURCE_DIR "/tests/support/acrobat", {},
                            Vocabulary::standard(), diagnostics),
                  diagnostics);
}

Files alone(const std::string& yaml) {
  return {{"game.yaml", "{ game: test, kinds: { it: it.yaml }, spawn: { kind: it } }"},
          {"it.yaml", "behaviour: it" + yaml}};
}

Files edited(Files files, const std::string& file, const std::string& from, const std::string& to) {
  std::string& text = files.at(file);
  text.replace(text.find(from), from.size(), to);
  return files;
}

World through_keyframe(const World& world) {
  std::stringstream file;
  const auto write = [&](const StoredBytes& bytes) {
    file << std::string{bytes.begin(), bytes.end()};
  };
  write(recording_header());
  for (std::size_t slot = 0; slot < world.population().slots().size();) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(stored::CreateBlock(builder, {}, {}, write_keyframe(builder, world, slot)));
    write(pack_block({builder.GetBufferPointer(), builder.GetSize()}));
  }
  BlockReader blocks{file};
  return KeyframeReader{blocks, world.game()}.restore(read_keyframe(blocks, world.game()).value(),
                                                      world.options());
}

const Changes& step_twin(World& twin, const Content& content, std::span<const Command> commands) {
  // Less often as time goes on, since most of what tests look at happens early.
  const std::uint32_t now = twin.now().number;
  const std::uint32_t period = now < 100 && twin.population().size() < 20 ? 7 : 97;
  if (now % period == 2) twin = through_keyframe(twin);
  if (now % period != 5) return twin.step(commands);
  std::vector<Command> with_reload{reload_of(content)};
  with_reload.insert(with_reload.end(), commands.begin(), commands.end());
  return twin.step(with_reload);
}

std::string errors_of(const Files& files) {
  Diagnostics diagnostics;
  load_game({.files = files}, Vocabulary::standard(), diagnostics);
  return lines_of(diagnostics);
}

}  // namespace statecast::test
