#include "host/service.h"

#include <spdlog/spdlog.h>

#include <csignal>
#include <deque>

#include "host/rooms/log_scope.h"
#include "host/routes.h"
#include "host/saves/limits.h"
#include "net/http/post_client.h"
#include "system/entropy.h"

namespace statecast::host {
namespace {

net::ServerOptions options_for(const Game& game, const ServiceOptions& options,
                               const admin::Access& admins) {
  net::ServerOptions server = options.server;
  server.beyond_loopback = options.secret || options.allow_anyone;
  server.ticks.rate = static_cast<int>(game.settings.tick_rate);
  server.body_limit = [&admins](const http::Request& request) {
    if (!admins.has_token(request)) return limits::request_body_bytes;
    if (request.method == "PUT") return limits::save_bytes;
    const bool is_edit = request.path().find("/admin/files/") != std::string_view::npos;
    return is_edit ? limits::edit_body_bytes : limits::request_body_bytes;
  };
  return server;
}

/// A thread cannot be stopped from outside, and nothing that a room uses may be destroyed.
[[noreturn]] void exit_with_rooms_running() {
  spdlog::default_logger()->flush();
  std::_Exit(EXIT_FAILURE);
}

}  // namespace

Service::Service(ServiceOptions options, std::shared_ptr<const Content> game,
                 const Vocabulary& vocabulary)
    : options_(std::move(options)),
      token_(options_.admin_token ? *options_.admin_token : access::random_key()),
      admins_(token_, options_.server.host),
      server_(options_for(*game->game, options_, admins_)),
      tick_threads_(options_.server.threads, options_.server.threads + limits::slow_rooms),
      rooms_(rooms_options(),
             std::make_shared<const rooms::GameVariants>(std::move(game), vocabulary), tickets_,
             tick_threads_) {
  std::signal(SIGPIPE, SIG_IGN);
  for (const std::string& address : options_.server.public_addresses) admins_.add_name(address);
  if (const auto url = http::parse_url(options_.public_url)) admins_.add_name(url->host);
  for (const net::Gauge& gauge : options_.gauges) server_.watch(gauge);
  watch_rooms();
}

rooms::RoomsOptions Service::rooms_options() {
  rooms::RoomsOptions rooms = options_.rooms;
  rooms.tick_origin = options_.server.ticks.origin;
  rooms.on_tick = std::bind_front(&net::Server::count_tick, &server_);
  rooms.wake = [this] { server_.wake(); };
  return rooms;
}

void Service::watch_rooms() {
  using rooms::RoomStatus;
  const auto sum = [this](const char* name, const char* help, auto part) {
    server_.watch({name, help, [this, part] {
                     std::size_t total = 0;
                     for (const auto& [room, slot] : rooms_.slots())
                       total += slot.is_open_to_players() ? part(slot, slot.runner->status()) : 0;
                     return total;
                   }});
  };
  const auto field = [](auto member) {
    return [member](const rooms::RoomSlot&, const RoomStatus& status) -> std::size_t {
      return status.*member;
    };
  };
  sum("statecast_rooms", "Rooms that are running.", [](const auto&...) { return std::size_t{1}; });
  sum("statecast_recorded_rooms", "Those of them that are being recorded.",
      field(&RoomStatus::is_recorded));
  sum("statecast_slow_rooms", "Those of them that are falling behind real time.",
      [this](const rooms::RoomSlot& slot, const RoomStatus& status) -> std::size_t {
        return status.is_slow || rooms_.is_stalled(slot) ? 1 : 0;
      });
  sum("statecast_clients", "Clients that have joined a room.", field(&RoomStatus::clients));
  sum("statecast_entities", "Entities in all rooms.", field(&RoomStatus::entities));
  server_.watch({"statecast_opened_rooms_total", "Rooms that were opened or taken over.",
                 [this] { return rooms_.counts().opened; }});
  server_.watch({"statecast_failed_rooms_total", "Rooms that an error ended, or kept from opening.",
                 [this] { return rooms_.counts().failed; }});
}

void Service::run(rooms::Cluster& cluster, const std::function<void()>& update,
                  const std::function<void()>& finish) {
  rooms::Matchmaker matchmaker{rooms_, cluster};
  access::JoinHandler join_handler{
      {.game = rooms_.variants().base()->game->name,
       .secret = options_.secret,
       .travel_key = options_.travel_key,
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
  admin::RoomRoutes room_routes{
      rooms_, cluster, matchmaker, join_handler,
      options_.files != nullptr ? options_.files->writable_folder() : std::nullopt};
  std::optional<editing::FileRoutes> file_routes;
  if (options_.files != nullptr) file_routes.emplace(*options_.files, rooms_.jobs());
  const Routes routes{join_handler,   rooms_,
                      cluster,        matchmaker,
                      room_routes,    admins_,
                      public_path,    options_.is_replay,
                      options_.saves, file_routes ? &*file_routes : nullptr};

  options_.on_ready(*rooms_.variants().base()->game, server_.url(), token_);

  std::deque<LinkRouter> routers;
  const auto make_router = [&](std::function<void()> wake) -> Endpoint& {
    return routers.emplace_back(rooms_.variants().base()->game->settings.tick_rate,
                                std::bind_front(&rooms::Rooms::redeem, &rooms_), std::move(wake));
  };
  net::Clock::time_point stop_by;
  try {
    server_.run(
        make_router,
        {.on_request = std::bind_front(&Routes::answer, &routes),
         .update =
             [&] {
               update();
               rooms_.update();
               cluster.update();
               join_handler.poll(present());
             },
         .on_stop =
             [&] {
               stop_by = net::Clock::now() + std::chrono::seconds{limits::stop_seconds};
               matchmaker.close();
               cluster.leave();
             },
         .has_stopped = [&] { return rooms_.are_all_stuck() || net::Clock::now() >= stop_by; }});
    if (rooms_.slots().empty()) rooms_.jobs().settle();
    for (const auto& [name, slot] : rooms_.slots()) {
      const rooms::LogScope scope{name};
      spdlog::error("it has not stopped, and is left as a crash would leave it");
    }
    finish();
  } catch (const std::exception& error) {
    spdlog::error("{}", printable(error.what()));
    exit_with_rooms_running();
  }
  if (!rooms_.slots().empty()) exit_with_rooms_running();
}

}  // namespace statecast::host
