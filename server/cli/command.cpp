#include "cli/command.h"

#include <fmt/format.h>

#include <charconv>

#include "cli/logging.h"

namespace statecast::cli {
namespace {

/// CLI11 would take "-1" and "0x10" for unsigned numbers.
template <typename Unsigned>
Unsigned parse_unsigned(const std::string& option, std::string_view text) {
  Unsigned number = 0;
  const auto read = std::from_chars(text.begin(), text.end(), number);
  if (read.ec == std::errc{} && read.ptr == text.end()) return number;
  throw CLI::ValidationError{
      option, fmt::format("\"{}\" is not a whole number from 0 to {}", printable(text),
                          std::numeric_limits<Unsigned>::max())};
}

template <typename Seed>
void add_seed(CLI::App& command, Seed& seed, const char* help) {
  const auto set = [&seed](const std::string& text) {
    seed = parse_unsigned<std::uint64_t>("--seed", text);
  };
  command.add_option_function<std::string>("--seed", set, help)->type_name("N");
}

}  // namespace

CLI::Validator decimal(Word low, Word high) {
  const auto check = [=](std::string& text) {
    Word number = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
    if (read.ec != std::errc{} || read.ptr != text.data() + text.size() || number < low ||
        number > high) {
      return fmt::format("\"{}\" is not a whole number from {} to {}", printable(text), low, high);
    }
    text = std::to_string(number);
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

void add_seed_option(CLI::App& command, std::uint64_t& seed) {
  add_seed(command, seed, "Picks every random choice; 1 unless given");
}

void add_seed_option(CLI::App& command, std::optional<std::uint64_t>& seed) {
  add_seed(command, seed, "Picks every random choice in the main room; a secret one unless given");
}

void add_trace_option(CLI::App& command, std::vector<EntityId>& traced) {
  const auto add = [&traced](const std::vector<std::string>& ids) {
    for (const std::string& id : ids)
      traced.push_back({parse_unsigned<std::uint32_t>("--trace", id)});
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--trace", add, "Log why the entity with this id takes each transition")
      ->type_name("ID")
      ->allow_extra_args(false);
}

void report(const Diagnostics& diagnostics) {
  for (const Diagnostic& warning : diagnostics.warnings())
    print_error(to_string(Diagnostic{warning.place, "warning: " + warning.message}), false);
  for (const Diagnostic& error : diagnostics.errors()) print_error(to_string(error));
}

Content require(std::optional<Content> content, const Diagnostics& diagnostics) {
  report(diagnostics);
  if (!content) throw Failure{};
  return std::move(*content);
}

Content require_game(std::optional<Content> content, const Diagnostics& diagnostics) {
  Content loaded = require(std::move(content), diagnostics);
  if (loaded.subject)
    throw Failure{
        "this is one machine; name a folder with a game.yaml, or try it with `statecast step`"};
  return loaded;
}

void print_json(const Json& json) {
  fmt::print("{}\n", text_of(json));
  std::fflush(stdout);
}

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

}  // namespace statecast::cli
