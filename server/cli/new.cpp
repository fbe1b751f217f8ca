// statecast new, and statecast schema.
#include "cli/command.h"
#include "tools/schema.h"

namespace statecast::cli {
namespace {

struct NewOptions {
  std::string folder;
};

void make_game(const NewOptions& options, const Vocabulary& vocabulary) {
  namespace fs = std::filesystem;
  const fs::path folder = options.folder;
  Files files{
#include "embedded/starter.inc"
  };
  // The game's files point editors to this.
  files["statecast.schema.json"] = tools::write_schema(vocabulary);
  std::error_code error;
  for (const auto& [name, bytes] : files) {
    if (!fs::exists(fs::symlink_status(folder / name, error))) continue;
    throw Failure{printable(
        fmt::format("\"{}\" already exists; choose another folder", (folder / name).string()))};
  }
  fs::create_directories(folder, error);
  if (error) {
    throw Failure{printable(
        fmt::format("cannot make the folder \"{}\": {}", options.folder, error.message()))};
  }
  for (const auto& [name, bytes] : files) {
    fs::create_directory((folder / name).parent_path(), error);
    write_new_file(folder / name, bytes);
  }
  fmt::print(R"(Made a game in {}. From that folder:
  statecast serve . --watch   play it, and see each change as you save it
  statecast test .            run its scenarios
  statecast check .           find mistakes
  statecast step guard.yaml   drive the guard by hand
)",
             printable(options.folder));
}

}  // namespace

void add_new(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] =
      add_command(app, "new", "Make a small game to start from", make_game, vocabulary);
  command.add_option("FOLDER", options.folder, "Where to put it")->required();
}

void add_schema(CLI::App& app, const Vocabulary& vocabulary) {
  app.add_subcommand("schema", "Print the JSON Schema of game files, for editors")
      ->callback([&vocabulary] { fmt::print("{}", tools::write_schema(vocabulary)); });
}

}  // namespace statecast::cli
