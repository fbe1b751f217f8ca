// statecast types
#include <fmt/format.h>

#include "cli/command.h"
#include "tools/types/client_types.h"

namespace statecast::cli {
namespace {

struct TypesOptions {
  std::string game;
  std::string language;
};

void print_types(const TypesOptions& options, const Vocabulary& vocabulary) {
  const Content content = load_whole_game(options.game, {}, vocabulary);
  const tools::ClientTypes types = tools::client_types_of(*content.game);
  fmt::print("{}",
             options.language == "ts" ? tools::to_typescript(types) : tools::to_csharp(types));
}

}  // namespace

void add_types(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] = add_command(
      app, "types", "Print a game's names and types for its clients", print_types, vocabulary);
  command.add_option("GAME", options.game, "A game's folder")->required();
  command.add_option("--language", options.language, "ts is TypeScript")
      ->required()
      ->check(CLI::IsMember({"ts", "csharp"}));
}

}  // namespace statecast::cli
