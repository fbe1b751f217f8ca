#include "cli/settings.h"

#include <cctype>

#include "content/yaml/yaml.h"
#include "core/text.h"
#include "document/scalars.h"

namespace statecast::cli {
namespace {

std::string key_of(const CLI::Option& option) {
  std::string key = lower_case(option.get_single_name());
  std::ranges::replace(key, '-', '_');
  return key;
}

bool is_setting(const CLI::Option* option) {
  return key_of(*option) != "help" && key_of(*option) != "config";
}

std::string variable_of(const CLI::Option& option) {
  std::string name = "STATECAST_" + key_of(option);
  for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return name;
}

/// A switch that is set to false must not count as given, or it would still exclude other options.
bool turns_off(const CLI::Option& option, const char* value) {
  return option.get_expected_max() == 0 && value != nullptr &&
         (parse_bool(value) == false || value == std::string_view{"0"});
}

bool is_off_in_environment(const CLI::Option& option) {
  return turns_off(option, std::getenv(variable_of(option).c_str()));
}

/// A list repeats its flag, and a map repeats it with KEY=VALUE.
std::vector<std::string> values_of(const Node& entry, Diagnostics& diagnostics) {
  if (entry.is_scalar()) return {entry.text};
  const auto is_missing = [&](const Node& node) {
    if (node.is_empty()) diagnostics.error(node.place, "\"{}\" needs a value", entry.key);
    return node.is_empty();
  };
  if (is_missing(entry)) return {};
  std::vector<std::string> values;
  for (const Node& item : entry.items) {
    if (!is_missing(item) && !item.is_scalar())
      diagnostics.error(item.place, "this must be a single value");
    values.push_back(entry.is_map() ? item.key + "=" + item.text : item.text);
  }
  return values;
}

void apply(const Node& entry, CLI::App& command, Diagnostics& diagnostics) {
  std::vector<std::string> known;
  for (CLI::Option* option : command.get_options(is_setting)) {
    if (known.emplace_back(key_of(*option)) != entry.key) continue;
    const std::vector<std::string> values = values_of(entry, diagnostics);
    const bool is_off = turns_off(*option, entry.text.c_str()) || is_off_in_environment(*option);
    if (option->count() > 0 || values.empty() || is_off) return;
    try {
      option->add_result(values)->run_callback();
    } catch (const CLI::Error& error) {
      diagnostics.error(entry.place, "{}", error.what());
    }
    return;
  }
  diagnostics.error(entry.key_place, "there is no setting \"{}\"{}", entry.key,
                    suggest(entry.key, known));
}

void read_config(const std::string& path, CLI::App& command) {
  const std::string bytes = read_file(path, limits::file_bytes, printable(path));

  Diagnostics diagnostics;
  const std::optional<Node> settings = read_yaml(bytes, path, diagnostics);
  if (settings && settings->is_map()) {
    for (const Node& entry : settings->items) apply(entry, command, diagnostics);
  } else if (settings && !settings->is_empty()) {
    diagnostics.error(settings->place, R"(this must be a map of settings, such as "port: 7777")");
  }
  report(diagnostics);
  if (!diagnostics.ok()) throw Failure{};
}

}  // namespace

void add_config_option(CLI::App& command) {
  // Options are processed in the order in which they were added, once the environment is read.
  command
      .add_option_function<std::string>(
          "--config", [&command](const std::string& path) { read_config(path, command); },
          "A YAML file of settings, with max_rooms for --max-rooms")
      ->type_name("FILE");
}

void add_environment_names(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    if (option != command.get_help_ptr() && !is_off_in_environment(*option))
      option->envname(variable_of(*option));
  }
}

}  // namespace statecast::cli
