#include "host/service.h"

#include <csignal>

#include "host/routes.h"
#include "net/http/post_client.h"
#include "system/entropy.h"

namespace statecast::host {
namespace {

net::ServerOptions options_for(const Game& game, const ServiceOptions& options) {
  net::ServerOptions server = options.server;
  server.beyond_loopback = options.secret || options.allow_anyone;
  server.tick_rate = static_cast<int>(game.settings.tick_rate);
  return server;
}

}  // namespace

Service::Service(ServiceOptions options, std::shared_ptr<const Content> game,
                 const Vocabulary& vocabulary)
    : options_(std::move(options)),
      token_(options_.admin_token ? *options_.admin_token : access::random_key()),
      admins_(token_, options_.server.host),
      server_(options_for(*game->game, options_)),
      rooms_(options_.rooms,
             std::make_shared<const rooms::GameVariants>(std::move(game), vocabulary), tickets_) {
  std::signal(SIGPIPE, SIG_IGN);
  for (const std::string& address : options_.server.public_addresses) admins_.add_name(address);
  if (const auto url = http::parse_url(options_.public_url)) admins_.add_name(url->host);
  watch_rooms();
}

void Service::watch_rooms() {
  const auto sum = [this](const char* name, const char* help,
                          std::size_t (*of)(rooms::RoomInstance&)) {
    server_.watch({name, help, [this, of] {
                     std::size_t total = 0;
                     for (const auto& [room, slot] : rooms_.slots())
                       total += slot.instance ? of(*slot.instance) : 0;
                     return total;
                   }});
  };
  using rooms::RoomInstance;
  sum("statecast_rooms", "Rooms that are running.", [](RoomInstance&) { return std::size_t{1}; });
  sum("statecast_recorded_rooms", "Those of them that are being recorded.",
      [](RoomInstance& instance) -> std::size_t { return instance.is_recorded() ? 1 : 0; });
  sum("statecast_clients", "Clients that have joined a room.",
      [](RoomInstance& instance) { return instance.room().players(); });
  sum("statecast_entities", "Entities in all rooms.",
      [](RoomInstance& instance) -> std::size_t { return instance.world().population().size(); });
  server_.watch({"statecast_opened_rooms_total", "Rooms that were opened or taken over.",
                 [this] { return rooms_.counts().opened; }});
  server_.watch({"statecast_failed_rooms_total", "Rooms that an error ended, or kept from opening.",
                 [this] { return rooms_.counts().failed; }});
}

void Service::run(rooms::Cluster& cluster, const std::function<void()>& before_tick) {
  rooms::Matchmaker matchmaker{rooms_, cluster};
  access::JoinHandler join_handler{
      {.game = rooms_.variants().base()->game->name,
       .secret = options_.secret,
       .allow_anyone = options_.allow_anyone,
       .host = options_.server.host,
       .find_room = [&](access::RoomRequest& request) { return matchmaker.find(request); },
       .connect_token = std::bind_front(&net::Server::connect_token, &server_)},
      tickets_};
  for (std::size_t i = 0; i < access::outcomes.size(); ++i) {
    server_.watch(
        {"statecast_join_requests_total",
         "Requests for a ticket, by what became of them.",
         [&join_handler, i] { return join_handler.count(static_cast<access::Outcome>(i)); },
         {{"outcome", std::string{access::outcomes[i].first}}}});
  }
  const std::string public_path = http::parse_url(options_.public_url).value_or(http::Url{}).path;
  const Routes routes{join_handler, rooms_,      cluster,           matchmaker,
                      admins_,      public_path, options_.is_replay};

  options_.on_ready(*rooms_.variants().base()->game, server_.url(), token_);
  server_.run(rooms_, {.on_request = std::bind_front(&Routes::answer, &routes),
                       .before_tick =
                           [&] {
                             before_tick();
                             rooms_.update();
                             cluster.update();
                             rooms_.set_nodes(cluster.nodes());
                             join_handler.poll(present());
                             return cluster.may_serve();
                           },
                       .before_shutdown = [&] { cluster.leave(); }});
  rooms_.jobs().settle();
}

}  // namespace statecast::host
