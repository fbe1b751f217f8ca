// statecast serve
#include <poll.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "access/door.h"
#include "admin/desk.h"
#include "cli/chronicle.h"
#include "cli/json_values.h"
#include "cli/secret.h"
#include "cli/shell.h"
#include "net/server.h"
#include "page/page.h"
#include "room/room.h"

namespace statecast::cli {
namespace {

struct ServeOptions {
  std::optional<std::string> game;
  std::vector<Override> overrides;
  WorldOptions world;
  net::ServerOptions server;
  std::optional<std::string> record;
  bool no_record = false;
  std::optional<std::string> admin_token;
  std::optional<std::string> secret_file;
  bool allow_anyone = false;
  Hosting hosting;
};

Content load_served(const ServeOptions& options, const Vocabulary& vocabulary) {
  Diagnostics diagnostics;
  if (options.game)
    return require_game(load_game(*options.game, options.overrides, vocabulary, diagnostics),
                        diagnostics);
  const Files built_in{
#include "embedded/keep.inc"
  };
  return require_game(
      load_game({.files = built_in, .overrides = options.overrides}, vocabulary, diagnostics),
      diagnostics);
}

std::optional<NewFile> open_recording(const ServeOptions& options, const Game& game) {
  if (options.no_record) return std::nullopt;
  if (options.record) return create_file(*options.record);
  try {
    return create_dated_file("recordings", game.name);
  } catch (const RecordingError& error) {
    throw Failure{fmt::format("{}; name a place with --record, or pass --no-record", error.what())};
  }
}

/// Whoever reads standard output may have gone, or stopped reading, and must not stop the game.
void print_host_event(const HostEvent& event, const Inbox& /*inbox*/) {
  const std::string line =
      host_event_json(event).dump(-1, ' ', false, Json::error_handler_t::replace);
  pollfd output{.fd = fileno(stdout), .events = POLLOUT};
  if (poll(&output, 1, 0) != 1 || std::puts(line.c_str()) < 0 || std::fflush(stdout) != 0)
    spdlog::warn("standard output is not being read, so this is logged instead: {}", line);
}

access::Moment present() {
  return {std::chrono::steady_clock::now(),
          std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
}

std::optional<access::Secret> secret_of(const ServeOptions& options) {
  std::optional<access::Secret> secret = find_secret(options.secret_file);
  if (secret && options.allow_anyone)
    throw Failure{"--allow-anyone does not go with a secret; unset STATECAST_SECRET"};
  return secret;
}

void serve(const ServeOptions& options, const Vocabulary& vocabulary) {
  std::signal(SIGPIPE, SIG_IGN);
  const std::string token = options.admin_token ? *options.admin_token : admin::random_token();
  admin::Access admins{token, options.server.host};
  for (const std::string& address : options.server.public_addresses) admins.add_name(address);
  admin::Desk desk{std::move(admins)};
  const std::optional<access::Secret> secret = secret_of(options);
  const Content content = load_served(options, vocabulary);
  const Game& game = *content.game;
  World world{game, options.world};
  std::optional<Chronicle> chronicle;
  std::optional<admin::Inspector> inspector;
  Room room{world, [&](std::span<const Command> commands) {
              chronicle->observe(commands);
              inspector->observe(commands);
            }};
  desk.add("main", inspector.emplace(world, room));

  std::optional<net::Server> server;
  access::Door door{{.game = game.name,
                     .secret = secret,
                     .allow_anyone = options.allow_anyone,
                     .host = options.server.host,
                     .can_resume = [&](std::string_view key) { return room.can_resume(key); },
                     .connect_token =
                         [&](std::string_view ticket, std::string_view user) {
                           return server->connect_token(ticket, user);
                         }}};
  room.require_tickets([&](std::string_view ticket) { return door.redeem(ticket, present()); });

  net::ServerOptions wanted = options.server;
  wanted.beyond_loopback = secret || options.allow_anyone;
  wanted.tick_rate = static_cast<int>(game.settings.tick_rate);
  wanted.gauges = {{"statecast_clients", "Clients that have joined a room.",
                    [&] { return static_cast<double>(room.players()); }},
                   {"statecast_rooms", "Rooms that are running.", [] { return 1.0; }},
                   {"statecast_entities", "Entities in all rooms.",
                    [&] { return static_cast<double>(world.population().size()); }}};
  wanted.http_get = [&](std::string_view path) -> std::optional<net::HttpReply> {
    if (path != access::path) return page_file(path, content);
    return net::HttpReply{
        "application/json", join_form(game).dump(), {{"Cache-Control", "no-cache"}}};
  };
  wanted.admin = [&](const admin::Request& request) { return desk.answer(request); };
  wanted.join = [&](const access::Request& request) { return door.answer(request, present()); };
  // The port comes first, so that a busy one leaves no empty recording behind.
  server.emplace(wanted);
  chronicle.emplace(world, content.sources, options.world.seed, open_recording(options, game));

  fmt::print("Serving {} on {}\n", printable(game.name), server->url());
  // A token that is given lasts, and standard output may be kept in a log.
  fmt::print("Inspect it on {}/#token={}\n", server->url(),
             options.admin_token ? "YOUR_TOKEN" : token);
  std::fflush(stdout);
  const Liaison liaison{world, content.game, options.hosting};
  room.set_host(liaison);
  server->run(room);
  chronicle->finish();
  spdlog::info("stopped on tick {} with hash {}", world.now().number, to_hex(world.changes().hash));
}

void add_access_options(CLI::App& command, ServeOptions& options) {
  CLI::Option* secret = add_secret_option(command, options.secret_file);
  command
      .add_flag("--allow-anyone", options.allow_anyone,
                "Let other machines, and pages of any site, join with no token")
      ->excludes(secret);
  const auto add_pem = [&](const char* name, std::string& file, const char* help) {
    const auto check = [](const std::string& text) { return text.empty() ? "names no file" : ""; };
    return command.add_option(name, file, help)->type_name("FILE")->check(check);
  };
  CLI::Option* certificate = add_pem("--cert", options.server.certificate,
                                     "Serve HTTPS and WSS with this PEM certificate and its chain");
  certificate->needs(add_pem("--key", options.server.key, "Its PEM key")->needs(certificate));
  command
      .add_option("--max-per-address", options.server.max_per_address,
                  "TCP connections that one address may have open, unless it is loopback")
      ->transform(decimal(1, limits::connections))
      ->capture_default_str();
}

void add_network_options(CLI::App& command, net::ServerOptions& options) {
  command
      .add_option("--public-address", options.public_addresses,
                  "Where UDP clients reach the server, if not at --host and --port")
      ->type_name("HOST[:PORT]")
      ->allow_extra_args(false);
  const auto add_delay = [&](const char* name, std::chrono::milliseconds& delay, const char* help) {
    command
        .add_option_function<int>(
            name, [&delay](int number) { delay = std::chrono::milliseconds{number}; }, help)
        ->transform(decimal(0, limits::imitated_milliseconds))
        ->type_name("MS");
  };
  udp::Conditions& conditions = options.conditions;
  add_delay("--latency", conditions.latency, "Add this to every client's round trip");
  add_delay("--jitter", conditions.jitter, "Add up to this much more, at random");
  const auto set_loss = [&conditions](double percent) {
    conditions.loss = percent / 100;
    if (percent >= 0 && percent < 100) return;
    throw CLI::ValidationError{"--loss", "must be at least 0, and below 100"};
  };
  command.add_option_function<double>("--loss", set_loss, "Lose this share of packets, each way")
      ->type_name("PERCENT");
}

}  // namespace

void add_serve(CLI::App& app, const Vocabulary& vocabulary, const Hosting& hosting) {
  const auto [command, options] =
      add_command(app, "serve", "Serve a game to clients, and record it", serve, vocabulary);
  options.hosting = hosting;
  if (!hosting.on_event) options.hosting.on_event = print_host_event;
  command.add_option("GAME", options.game,
                     "A folder with a game.yaml; the built-in example unless given");
  command.add_option("--host", options.server.host, "The address to listen on")
      ->capture_default_str();
  command.add_option("--port", options.server.port, "0 picks a free one")
      ->transform(decimal(0, UINT16_MAX))
      ->capture_default_str();
  command
      .add_option("--admin-token", options.admin_token,
                  "For the inspector; a random one unless given")
      ->envname("STATECAST_ADMIN_TOKEN")
      ->type_name("TOKEN");
  add_access_options(command, options);
  add_network_options(command, options.server);
  add_seed_option(command, options.world.seed);
  add_set_option(command, options.overrides);
  add_trace_option(command, options.world.traced);
  CLI::Option* record =
      command
          .add_option("--record", options.record, "A new file; one in ./recordings unless given")
          ->type_name("FILE");
  command.add_flag("--no-record", options.no_record, "Keep no recording")->excludes(record);
}

}  // namespace statecast::cli
