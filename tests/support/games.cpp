#include "support/games.h"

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

Files alone(const std::string& yaml) {
  return {{"game.yaml", "{ game: test, kinds: { it: it.yaml }, spawn: { kind: it } }"},
          {"it.yaml", "behaviour: it" + yaml}};
}

std::string errors_of(const Files& files) {
  Diagnostics diagnostics;
  load_game({.files = files}, Vocabulary::standard(), diagnostics);
  return lines_of(diagnostics);
}

}  // namespace statecast::test
