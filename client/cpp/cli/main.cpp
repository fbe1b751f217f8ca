// The command line of statecast-client.
#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "commands.h"
#include "core/limits.h"
#include "core/text.h"
#include "wire/codec.h"

namespace statecast::client {
namespace {

constexpr int wrong_usage = 2;
constexpr const char* url_help = "The server, such as http://127.0.0.1:7777";

/// A bool or a number if the text reads as one, and otherwise text. Quotes force text.
Value parse_value(std::string_view text) {
  if (text == "true" || text == "false") return text == "true";
  const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                      (text.front() == '"' || text.front() == '\'');
  if (quoted) return text.substr(1, text.size() - 2);

  const auto number = parse_number<double>(text);
  // "Nan" and "Infinity" are more likely to be names.
  if (number && std::isfinite(*number)) return *number;
  return text;
}

std::string check_setting(const std::string& setting) {
  const std::size_t equals = setting.find('=');
  return equals == 0 || equals == std::string::npos ? "must be NAME=VALUE" : "";
}

std::string check_seconds(const std::string& text) {
  return std::strtod(text.c_str(), nullptr) > 0 ? "" : "must be a number above 0";
}

void add_values_option(CLI::App& command, const char* name, Values& values, const char* help) {
  // Each setting has passed `check_setting`. If a name is repeated, its last value wins.
  const auto take = [&values](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const std::size_t equals = setting.find('=');
      values[setting.substr(0, equals)] = parse_value(setting.substr(equals + 1));
    }
  };
  command.add_option_function<std::vector<std::string>>(name, take, help)
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->check(check_setting);
}

void add_ca_option(CLI::App& command, Options& options) {
  command
      .add_option("--ca", options.trusted_certificates,
                  "Trust the certificates in this PEM file, in place of the system's")
      ->type_name("FILE");
}

CLI::Option* add_client_options(CLI::App& command, CommandOptions& command_options) {
  Options& options = command_options.client;
  command
      .add_option("--guests", command_options.guests,
                  "Keep guest secrets in this file, to be the same saved players next time")
      ->type_name("FILE");
  add_values_option(command, "--parameter", options.parameters,
                    "Give one of the game's join parameters");
  command.add_option("--room", options.room, "Join or open this room; '*' is any with a free seat")
      ->type_name("NAME");
  add_values_option(command, "--room-parameter", options.room_parameters,
                    "Give one of the parameters of a room that is opened or matched");
  const auto choose = [&options](const std::string& name) {
    options.transport = name == "udp" ? Transport::Udp : Transport::WebSocket;
  };
  command.add_option_function<std::string>("--transport", choose, "ws unless given")
      ->check(CLI::IsMember({"ws", "udp"}));
  add_ca_option(command, options);
  return command
      .add_option("--token", options.token, "For a server with a secret; good for one join")
      ->envname("STATECAST_TOKEN")
      ->type_name("TOKEN");
}

CLI::App* add_watch(CLI::App& app, WatchOptions& options) {
  CLI::App* command = app.add_subcommand("watch", "Join as a player and print what happens");
  command->add_option("URL", options.url, url_help)->required();
  add_client_options(*command, options);
  command->add_option("--seconds", options.seconds, "Leave after this long")->check(check_seconds);
  return command;
}

CLI::App* add_rooms(CLI::App& app, CommandOptions& options) {
  CLI::App* command = app.add_subcommand("rooms", "List the rooms, with their players");
  command->add_option("URL", options.url, url_help)->required();
  add_ca_option(*command, options.client);
  return command;
}

void add_bots(CLI::App& app, BotsOptions& options) {
  CLI::App* command = app.add_subcommand("bots", "Join with many clients that play at random");
  command->option_defaults()->always_capture_default();
  command->add_option("URL", options.url, url_help)->required();
  CLI::Option* token = add_client_options(*command, options);
  command->add_option("--tokens", options.tokens, "A file with a line for each bot: its token")
      ->check(CLI::ExistingFile)
      ->excludes(token);
  command->add_option("--count", options.count, "How many clients")
      ->check(CLI::Range(1, static_cast<int>(limits::connections)));
  command->add_option("--seconds", options.seconds, "How long they play")->check(check_seconds);
  command->add_option("--warmup", options.warmup, "Seconds that they play first, uncounted")
      ->check(CLI::NonNegativeNumber);
  command->add_option("--seed", options.seed, "Picks what they do");
  command->add_flag("--json", options.json, "Print the result as JSON");
}

int run(int argc, char** argv) {
  CLI::App app{"A command-line client for Statecast servers.", "statecast-client"};
  app.set_version_flag("--version", "statecast-client " STATECAST_VERSION " (protocol " +
                                        std::to_string(wire::protocol_version) + ")");
  app.require_subcommand(1);
  WatchOptions watch_options;
  BotsOptions bots_options;
  CommandOptions rooms_options;
  const CLI::App* watch_command = add_watch(app, watch_options);
  add_bots(app, bots_options);
  const CLI::App* rooms_command = add_rooms(app, rooms_options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  }
  if (rooms_command->parsed()) return print_rooms(rooms_options);
  return watch_command->parsed() ? watch(watch_options) : run_bots(bots_options);
}

}  // namespace
}  // namespace statecast::client

int main(int argc, char** argv) {
  try {
    return statecast::client::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "statecast-client: %s\n", error.what());
    return 1;
  }
}
