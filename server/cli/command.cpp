#include "cli/command.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

namespace statecast::cli {

CLI::Validator decimal(std::uint64_t low, std::uint64_t high) {
  const auto check = [=](std::string& text) {
    const auto number = parse_number<std::uint64_t>(text);
    if (!number || *number < low || *number > high) {
      return fmt::format("\"{}\" is not a whole number from {} to {}", printable(text), low, high);
    }
    text = std::to_string(*number);
    return std::string{};
  };
  return {check, ""};
}

void add_set_option(CLI::App& command, std::vector<Override>& overrides) {
  const auto add = [&overrides](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const std::size_t equals = pair.find('=');
      if (equals == std::string::npos) {
        throw CLI::ValidationError{"--set",
                                   fmt::format("\"{}\" is not KEY=VALUE", printable(pair))};
      }
      overrides.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
    }
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--set", add,
          "Override a setting, a parameter, a constant of the game's tuning, or KIND.NAME of a "
          "kind's")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
}

void add_trace_option(CLI::App& command, std::vector<EntityId>& traced) {
  const auto add = [&traced](const std::vector<std::uint32_t>& ids) {
    for (const std::uint32_t id : ids) traced.push_back({id});
  };
  command
      .add_option_function<std::vector<std::uint32_t>>(
          "--trace", add, "Log why the entity with this id takes each transition")
      ->transform(decimal(0, UINT32_MAX))
      ->type_name("ID")
      ->allow_extra_args(false);
}

void report(const Diagnostics& diagnostics) {
  for (const Diagnostic& warning : diagnostics.warnings())
    print_error(to_string(Diagnostic{warning.place, "warning: " + warning.message}), false);
  for (const Diagnostic& error : diagnostics.errors()) print_error(to_string(error));
}

Content load_file(const std::string& path, std::span<const Override> overrides,
                  const Vocabulary& vocabulary) {
  Diagnostics diagnostics;
  std::optional<Content> content = load_game(path, overrides, vocabulary, diagnostics);
  report(diagnostics);
  if (!content) throw Failure{};
  return std::move(*content);
}

Content load_whole_game(const std::string& path, std::span<const Override> overrides,
                        const Vocabulary& vocabulary) {
  Content content = load_file(path, overrides, vocabulary);
  if (!content.subject) return content;
  throw Failure{
      "this is one machine; name a folder with a game.yaml, or try it with `statecast step`"};
}

Content load_for_recording(const std::string& game, const Sources& recorded,
                           std::span<const Override> overrides, const Vocabulary& vocabulary) {
  std::vector<Override> all = recorded.overrides;
  all.insert(all.end(), overrides.begin(), overrides.end());
  return load_whole_game(game, all, vocabulary);
}

std::string read_file(const std::string& path, std::size_t limit, std::string_view name) {
  std::ifstream file{path, std::ios::binary};
  std::string bytes(limit + 1, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  if (!file.is_open() || file.bad())
    throw Failure{fmt::format("cannot read {}: {}", name, std::strerror(errno))};
  bytes.resize(file.gcount());
  return bytes;
}

void write_new_file(const std::filesystem::path& path, std::string_view bytes) {
  const auto failure = [&](int code) {
    return Failure{printable(
        fmt::format("cannot write \"{}\": {}", path.string(),
                    code == EEXIST ? "it already exists; remove it, or choose another name"
                                   : std::generic_category().message(code)))};
  };
  std::FILE* file = std::fopen(path.string().c_str(), "wbx");
  if (file == nullptr) throw failure(errno);
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) == 0 && written) return;
  const int code = errno;
  std::filesystem::remove(path);
  throw failure(code);
}

Json values_json(std::span<const TransitionReport::Reading> readings) {
  Json values = Json::object();
  for (const auto& [name, value] : readings) values[name] = value;
  return values;
}

void print_json(const Json& json) {
  fmt::print("{}\n", text_of(json));
  std::fflush(stdout);
}

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

}  // namespace statecast::cli
