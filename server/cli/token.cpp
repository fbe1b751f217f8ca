// statecast token
#include <fmt/format.h>

#include "cli/service_flags.h"

namespace statecast::cli {
namespace {

struct TokenOptions {
  std::string user;
  std::optional<std::string> secret_file;
  std::string game;
  std::string parameters = "{}";
  std::string room;
  std::string room_parameters = "{}";
  std::int64_t seconds = 300;
};

void print_token(const TokenOptions& options, const Vocabulary& /*vocabulary*/) {
  const std::optional<access::Secret> secret = find_secret(options.secret_file);
  if (!secret) throw Failure{"give the server's secret with --secret-file, or in STATECAST_SECRET"};
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const access::Claims claims{{.user = options.user,
                               .parameters = access::read_parameters(options.parameters),
                               .room = options.room},
                              now + std::chrono::seconds{options.seconds},
                              access::read_parameters(options.room_parameters)};
  fmt::print("{}\n", access::make_token(*secret, claims, options.game));
}

}  // namespace

void add_token(CLI::App& app, const Vocabulary& vocabulary) {
  const auto [command, options] = add_command(
      app, "token", "Make a token for one join of a server with a secret", print_token, vocabulary);
  command.add_option("USER,--user", options.user, "The user's id")->required();
  add_secret_option(command, options.secret_file);
  add_option(command, "--game", "NAME", options.game,
             "Make it good only for the game of this name");
  add_option(command, "--parameters", "JSON", options.parameters,
             R"(Join parameters that the client cannot change, such as {"team": "red"})");
  add_option(command, "--room", "NAME", options.room, "The only room that it lets the player into");
  add_option(command, "--room-parameters", "JSON", options.room_parameters, "Those of that room");
  command.add_option("--seconds", options.seconds, "How long it lasts")
      ->transform(decimal(1, limits::token_seconds))
      ->capture_default_str();
}

}  // namespace statecast::cli
