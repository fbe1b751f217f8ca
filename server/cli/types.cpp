// statecast types
#include <fmt/format.h>

#include <map>

#include "cli/command.h"
#include "tools/types/client_types.h"

namespace statecast::cli {
namespace {

using TypesPrinter = std::string (*)(const tools::ClientTypes&);

const std::map<std::string, TypesPrinter> types_printers{
    {"ts", tools::to_typescript}, {"csharp", tools::to_csharp}, {"gdscript", tools::to_gdscript}};

struct TypesOptions {
  std::string game;
  std::string language;
};

void print_types(const TypesOptions& options, const Vocabulary& vocabulary) {
  const Content content = load_whole_game(options.game, {}, vocabulary);
  const tools::ClientTypes types = tools::client_types_of(*content.game);
  fmt::print("{}", types_printers.at(options.language)(types));
}

}  // namespace

void add_types(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] = add_command(
      app, "types", "Print a game's names and types for its clients", print_types, vocabulary);
  command.add_option("GAME", options.game, "A game's folder")->required();
  command.add_option("--language", options.language, "ts is TypeScript")
      ->required()
      ->check(CLI::IsMember(types_printers));
}

}  // namespace statecast::cli
