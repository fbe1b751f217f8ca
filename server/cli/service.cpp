#include "cli/service.h"

#include <csignal>

#include "cli/json_values.h"
#include "cli/secret.h"
#include "page/page.h"

namespace statecast::cli {
namespace {

access::Moment present() {
  return {std::chrono::steady_clock::now(),
          std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
}

std::optional<access::Secret> secret_of(const ServiceOptions& options) {
  std::optional<access::Secret> secret = find_secret(options.secret_file);
  if (secret && options.allow_anyone)
    throw Failure{"--allow-anyone does not go with a secret; unset STATECAST_SECRET"};
  return secret;
}

void add_access_options(CLI::App& command, ServiceOptions& options) {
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

void add_service_options(CLI::App& command, ServiceOptions& options) {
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
}

Service::Service(const ServiceOptions& options, const Parts& parts)
    : parts_(parts),
      token_(options.admin_token ? *options.admin_token : admin::random_token()),
      is_token_given_(options.admin_token.has_value()) {
  std::signal(SIGPIPE, SIG_IGN);
  admin::Access admins{token_, options.server.host};
  for (const std::string& address : options.server.public_addresses) admins.add_name(address);
  desk_.emplace(std::move(admins)).add("main", parts.inspector);

  const std::optional<access::Secret> secret = secret_of(options);
  door_.emplace(access::DoorOptions{
      .game = parts.world.game().name,
      .secret = secret,
      .allow_anyone = options.allow_anyone,
      .host = options.server.host,
      .can_resume = [this](std::string_view key) { return parts_.room.can_resume(key); },
      .connect_token =
          [this](std::string_view ticket, std::string_view user) {
            return server_->connect_token(ticket, user);
          }});
  parts.room.require_tickets(
      [this](std::string_view ticket) { return door_->redeem(ticket, present()); });

  net::ServerOptions wanted = options.server;
  wanted.beyond_loopback = secret || options.allow_anyone;
  wanted.tick_rate = static_cast<int>(parts.world.game().settings.tick_rate);
  wanted.gauges.insert(wanted.gauges.end(),
                       {{"statecast_clients", "Clients that have joined a room.",
                         [this] { return static_cast<double>(parts_.room.players()); }},
                        {"statecast_rooms", "Rooms that are running.", [] { return 1.0; }},
                        {"statecast_entities", "Entities in all rooms.", [this] {
                           return static_cast<double>(parts_.world.population().size());
                         }}});
  wanted.http_get = [this](std::string_view path) -> std::optional<net::HttpReply> {
    if (path != access::path) return page_file(path, parts_.content);
    Json form = join_form(parts_.world.game());
    if (!parts_.asks_for_parameters) form["parameters"].clear();
    auto reply = net::HttpReply::of("application/json", form.dump());
    reply.headers = {{"Cache-Control", "no-cache"}};
    return reply;
  };
  wanted.admin = [this](const admin::Request& request) { return desk_->answer(request); };
  wanted.join = [this](const access::Request& request) {
    return door_->answer(request, present());
  };
  server_.emplace(wanted);
}

void Service::announce(std::string_view doing) const {
  fmt::print("{} {} on {}\n", doing, printable(parts_.world.game().name), server_->url());
  // A token that is given lasts, and standard output may be kept in a log.
  fmt::print("Inspect it on {}/#token={}\n", server_->url(),
             is_token_given_ ? "YOUR_TOKEN" : token_);
  std::fflush(stdout);
}

}  // namespace statecast::cli
