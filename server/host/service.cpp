#include "cli/service.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <csignal>

#include "cli/secret.h"
#include "host/routes.h"
#include "system/entropy.h"

namespace statecast::cli {
namespace {

net::ServerOptions options_for(const Game& game, const ServiceOptions& options, bool has_secret) {
  net::ServerOptions server = options.server;
  server.beyond_loopback = has_secret || options.allow_anyone;
  server.tick_rate = static_cast<int>(game.settings.tick_rate);
  return server;
}

struct UrlParts {
  std::string authority;
  std::string path;  ///< With no slash at its end.
};

/// Both are empty for an empty URL.
UrlParts parts_of(const std::string& url) {
  if (url.empty()) return {};
  std::string rest = url.substr(url.find("://") + 3);
  if (rest.ends_with('/')) rest.pop_back();
  const std::size_t slash = std::min(rest.find('/'), rest.size());
  return {rest.substr(0, slash), rest.substr(slash)};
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
  command
      .add_option("--trusted-proxy", options.server.trusted_proxies,
                  "Take a client's address from the forwarding headers of this address or block")
      ->type_name("CIDR")
      ->delimiter(',')
      ->allow_extra_args(false);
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

std::optional<access::Secret> secret_of(const ServiceOptions& options) {
  std::optional<access::Secret> secret = find_secret(options.secret_file);
  if (secret && options.allow_anyone)
    throw Failure{"--allow-anyone does not go with a secret; unset STATECAST_SECRET"};
  return secret;
}

Service::Service(ServiceOptions options, std::optional<access::Secret> secret,
                 std::shared_ptr<const Content> game, const Vocabulary& vocabulary)
    : options_(std::move(options)),
      secret_(std::move(secret)),
      token_(options_.admin_token ? *options_.admin_token : access::random_key()),
      admins_(token_, options_.server.host),
      server_(options_for(*game->game, options_, secret_.has_value())),
      rooms_(options_.rooms, std::make_shared<const rooms::Variants>(std::move(game), vocabulary),
             tickets_) {
  std::signal(SIGPIPE, SIG_IGN);
  for (const std::string& address : options_.server.public_addresses) admins_.add_name(address);
  if (!options_.public_url.empty()) admins_.add_name(parts_of(options_.public_url).authority);
  watch_rooms();
}

void Service::watch_rooms() {
  const auto sum = [this](const char* name, const char* help, std::size_t (*of)(rooms::Venue&)) {
    server_.watch({name, help, [this, of] {
                     std::size_t total = 0;
                     for (const auto& [room, tenant] : rooms_.tenants())
                       total += tenant.venue ? of(*tenant.venue) : 0;
                     return total;
                   }});
  };
  using rooms::Venue;
  sum("statecast_rooms", "Rooms that are running.", [](Venue&) { return std::size_t{1}; });
  sum("statecast_recorded_rooms", "Those of them that are being recorded.",
      [](Venue& venue) -> std::size_t { return venue.is_recorded() ? 1 : 0; });
  sum("statecast_clients", "Clients that have joined a room.",
      [](Venue& venue) { return venue.room().players(); });
  sum("statecast_entities", "Entities in all rooms.",
      [](Venue& venue) -> std::size_t { return venue.world().population().size(); });
  server_.watch({"statecast_opened_rooms_total", "Rooms that were opened or taken over.",
                 [this] { return rooms_.counts().opened; }, true});
  server_.watch({"statecast_failed_rooms_total", "Rooms that an error ended, or kept from opening.",
                 [this] { return rooms_.counts().failed; }, true});
}

void Service::run(rooms::Cluster& cluster, const std::function<void()>& before_tick) {
  rooms::Matchmaker matchmaker{rooms_, cluster};
  access::JoinHandler door{
      {.game = rooms_.variants().base()->game->name,
       .secret = secret_,
       .allow_anyone = options_.allow_anyone,
       .host = options_.server.host,
       .find_room = [&](access::RoomRequest& wish) { return matchmaker.find(wish); },
       .connect_token = std::bind_front(&net::Server::connect_token, &server_)},
      tickets_};
  for (std::size_t i = 0; i < access::outcomes.size(); ++i) {
    server_.watch({"statecast_join_requests_total",
                   "Requests for a ticket, by what became of them.",
                   [&door, i] { return door.count(static_cast<access::Outcome>(i)); },
                   true,
                   {{"outcome", std::string{access::outcomes[i].first}}}});
  }
  const Routes routes{door,
                      rooms_,
                      cluster,
                      matchmaker,
                      admins_,
                      parts_of(options_.public_url).path,
                      options_.is_replay};

  announce();
  server_.run(rooms_, {.on_request = std::bind_front(&Routes::answer, &routes),
                       .before_tick =
                           [&] {
                             before_tick();
                             rooms_.update();
                             cluster.update();
                             door.poll(present());
                             return cluster.may_serve();
                           },
                       .before_shutdown = [&] { cluster.leave(); }});
  rooms_.errands().settle();
}

void Service::announce() {
  fmt::print("{} {} on {}\n", options_.is_replay ? "Replaying" : "Serving",
             printable(rooms_.variants().base()->game->name), server_.url());
  announce_inspector();
  std::fflush(stdout);
}

// Standard output that is no terminal may be kept in a log, and a token that is given lasts.
void Service::announce_inspector() {
  const std::string page = options_.public_url.empty() ? server_.url() : options_.public_url;
  const std::string link = fmt::format("{}{}#token={}", page, page.ends_with('/') ? "" : "/",
                                       options_.admin_token ? "YOUR_TOKEN" : token_);
  if (options_.admin_token || isatty(STDOUT_FILENO) == 1)
    return fmt::print("Inspect it on {}\n", link);
  try {
    link_file_.emplace("statecast-admin-link-", link + "\n");
    fmt::print("Inspect it with the link in {}\n", printable(link_file_->path().string()));
  } catch (const std::system_error& error) {
    spdlog::warn(
        "cannot write the inspector's link: {}; set TMPDIR to a folder that can be written, or "
        "choose a token with STATECAST_ADMIN_TOKEN",
        printable(error.what()));
  }
}

}  // namespace statecast::cli
