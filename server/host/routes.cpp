#include "host/routes.h"

#include "host/admin/save_routes.h"
#include "host/field_json.h"
#include "host/page.h"

namespace statecast::host {
namespace {

using http::Response;
using http::Status;

/// Lists the fields that a client may give.
Json form_of(std::span<const PayloadField> fields, std::string_view but = "") {
  Json form = Json::array();
  for (const PayloadField& field : fields) {
    if (!field.is_trusted && field.name != but) form.push_back(field_json(field));
  }
  return form;
}

/// No route uses cookies, so a page of any origin may read the answer. JoinHandler decides which
/// pages get a ticket.
Response for_any_page(Response response) {
  return std::move(response).with("Access-Control-Allow-Origin", "*");
}

}  // namespace

access::ClockReadings present() {
  return {std::chrono::steady_clock::now(),
          std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
}

// Clients resolve "join" and "rooms" against their URL, which may have any path. Admin routes match
// only at known prefixes, so that a proxy can block them.
void Routes::answer(const http::Request& request, http::Reply reply) const {
  http::Request unprefixed = request;
  if (request.target.starts_with(public_path + std::string{admin::prefix}))
    unprefixed.target.remove_prefix(public_path.size());
  if (unprefixed.target.starts_with(admin::prefix)) {
    try {
      return answer_admin(admins.admit(unprefixed), reply);
    } catch (const admin::ApiError& error) {
      return reply(admin::response_to(error));
    }
  }
  if (request.method != "POST" || !request.path().ends_with("/join"))
    return reply(answer_at_once(request));
  join_handler.answer(
      request,
      [reply = std::move(reply)](Response response) { reply(for_any_page(std::move(response))); },
      present());
}

Response Routes::answer_at_once(const http::Request& request) const {
  const std::string_view path = request.path();
  if (request.method == "OPTIONS" && path.ends_with("/join")) {
    return for_any_page(Response::text("")
                            .with("Access-Control-Allow-Methods", "GET, POST")
                            .with("Access-Control-Allow-Headers", "Content-Type")
                            .with("Access-Control-Max-Age", "7200"));
  }
  if (!request.only_reads())
    return Response::text("Method Not Allowed\n", Status::MethodNotAllowed)
        .with("Allow", "GET, HEAD");
  if (path.ends_with("/join")) return for_any_page(http::json_response(join_form()));
  if (path.ends_with("/rooms")) return for_any_page(list_rooms(request));
  if (path == "/readyz") {
    const std::string problem =
        matchmaker.is_closed() ? "the server is stopping" : cluster.problem();
    return problem.empty() ? Response::text("ok\n")
                           : Response::text(problem + "\n", Status::Unavailable);
  }
  return page_file(path, rooms.variants().base(), !cluster.nodes().empty())
      .value_or(Response::text("Not Found\n", Status::NotFound));
}

Response Routes::list_rooms(const http::Request& request) const {
  try {
    join_handler.check_is_allowed(request);
  } catch (const access::JoinError& refusal) {
    return http::json_response({{"error", refusal.what()}}, Status::Unauthorized);
  }
  Json listed = Json::array();
  for (const rooms::RoomListing& room : matchmaker.list()) {
    if (rooms::is_listed(room.name)) listed.push_back(admin::listing_json(room));
  }
  return http::json_response({{"rooms", std::move(listed)}});
}

Json Routes::join_form() const {
  const Game& game = *rooms.variants().base()->game;
  return {{"game", game.name},
          {"parameters", is_replay ? Json::array() : form_of(game.join_parameters(), "user")},
          {"room_parameters", is_replay ? Json::array() : form_of(game.parameters)}};
}

void Routes::answer_admin(admin::ApiCall call, const http::Reply& reply) const {
  if (saves != nullptr && call.enter("saves"))
    return admin::answer_about_saves(std::move(call), *rooms.variants().base()->game, *saves,
                                     reply);
  if (file_routes != nullptr && call.enter("files"))
    return file_routes->answer(std::move(call), reply);
  if (!call.enter("rooms")) call.no_such_route();
  room_routes.answer(std::move(call), reply, present());
}

}  // namespace statecast::host
