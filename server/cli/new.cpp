// statecast new, and statecast schema.
#include "cli/command.h"
#include "tools/schema.h"

namespace statecast::cli {
namespace {

struct NewOptions {
  std::string folder;
  std::string template_name = "starter";
};

/// A game to start from.
struct Template {
  Files files;
  std::string_view npc;  ///< One that is worth stepping through.
};

Template template_named(std::string_view name) {
  if (name == "platformer") {
    return {Files{
#include "embedded/platformer.inc"
            },
            "snail"};
  }
  return {Files{
#include "embedded/starter.inc"
          },
          "guard"};
}

void make_game(const NewOptions& options, const Vocabulary& vocabulary) {
  namespace fs = std::filesystem;
  const fs::path folder = options.folder;
  auto [files, npc] = template_named(options.template_name);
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
  fmt::print(R"(Made a game in {0}. From that folder:
  statecast serve . --watch   play it, and see each change as you save it
  statecast test .            run its scenarios
  statecast check .           find mistakes
  statecast step {1}.yaml   drive the {1} by hand
)",
             printable(options.folder), npc);
}

}  // namespace

void add_new(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] =
      add_command(app, "new", "Make a small game to start from", make_game, vocabulary);
  command.add_option("FOLDER", options.folder, "Where to put it")->required();
  command
      .add_option("--template", options.template_name,
                  "A 3D game with a guard, or a side-on 2D game")
      ->check(CLI::IsMember({"starter", "platformer"}))
      ->capture_default_str();
}

void add_schema(CLI::App& app, const Vocabulary& vocabulary) {
  app.add_subcommand("schema", "Print the JSON Schema of game files, for editors")
      ->callback([&vocabulary] { fmt::print("{}", tools::write_schema(vocabulary)); });
}

}  // namespace statecast::cli
