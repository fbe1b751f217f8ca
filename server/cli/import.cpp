// statecast import
#include "cli/command.h"
#include "content/file_cache.h"
#include "content/yaml/yaml.h"

namespace statecast::cli {
namespace {

struct ImportOptions {
  std::string file;
  std::optional<std::string> output;
};

void import_file(const ImportOptions& options, const Vocabulary& vocabulary) {
  const std::filesystem::path path = options.file;
  // A file with errors is not converted.
  load_file(options.file, {}, vocabulary);

  Diagnostics diagnostics;
  FileCache cache{path.parent_path(), diagnostics};
  const Node* document = cache.document(path.filename().string(), {});
  if (document == nullptr) throw Failure{printable(options.file) + " is not a file to import"};
  const std::string yaml = write_yaml(*document);
  if (!read_yaml(yaml, options.file, diagnostics)) {
    throw Failure{fmt::format("{} cannot be kept as YAML: {}", printable(options.file),
                              printable(diagnostics.errors().front().message))};
  }
  if (options.output) {
    write_new_file(*options.output, yaml);
  } else {
    fmt::print("{}", yaml);
  }
}

}  // namespace

void add_import(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] = add_command(
      app, "import", "Write a Unity controller or an SCXML chart as YAML", import_file, vocabulary);
  command
      .add_option("FILE", options.file,
                  "A .controller, .overrideController, .anim, .glb, .gltf or .scxml file")
      ->required();
  add_option(command, "-o,--output", "OUT", options.output,
             "A new file to write; standard output unless given");
}

}  // namespace statecast::cli
