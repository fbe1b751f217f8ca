#include "host/admin/save_routes.h"

#include <fmt/format.h>

#include "host/admin/access.h"
#include "host/saves/limits.h"
#include "model/payload.h"

namespace statecast::admin {
namespace {

using saves::Store;

/// Returns the answer, or nothing to be called again. Throws ApiError.
using StoreRoute = std::function<std::optional<Json>(Store&, saves::Instant)>;

constexpr std::size_t usual_top_users = 10;

bool saves_number(const Game& game, std::string_view name) {
  return std::ranges::any_of(game.kinds, [&](const Kind& kind) {
    const Variable* variable = kind.behaviour.find_variable(name);
    return variable != nullptr && variable->is_saved && variable->type.is_number();
  });
}

StoreRoute list_top(const ApiCall& call, const Game& game) {
  auto query = call.queries({"top", "limit"});
  const std::string variable = query["top"];
  if (!saves_number(game, variable))
    throw ApiError{Status::BadRequest, R"("top" must name a saved int or float)"};
  const auto count =
      query.contains("limit") ? parse_number<std::size_t>(query["limit"]) : usual_top_users;
  if (!count || *count == 0 || *count > limits::top_users) {
    throw ApiError{Status::BadRequest, fmt::format(R"("limit" must be a whole number from 1 to {})",
                                                   limits::top_users)};
  }
  return [=](Store& store, saves::Instant) {
    return Json{{"users", json_list(store.top(variable, *count), [](const auto& row) {
                   return Json{{"user", row[0]}, {"value", Json::parse(row[1])}};
                 })}};
  };
}

ApiError no_save(const std::string& user) {
  return {Status::NotFound, fmt::format(R"(there is no save for "{}")", user)};
}

StoreRoute read_save(const std::string& user) {
  return [user](Store& store, saves::Instant) {
    saves::Loading loading = saves::Loading::of(store.read(user));
    if (loading.outcome == saves::Loading::NoSave) throw no_save(user);
    if (loading.outcome == saves::Loading::Unreadable)
      throw ApiError{Status::Conflict, "the save cannot be read: " + loading.problem};
    return std::move(loading.save);
  };
}

/// With no `save`, it deletes.
StoreRoute replace_save(const std::string& user, std::optional<saves::StoredSave> save) {
  return [user, save = std::move(save), takeover = saves::Takeover{user, ""}](
             Store& store, saves::Instant now) mutable -> std::optional<Json> {
    const Store::Answer answer = store.replace(takeover.request(), save);
    if (answer.outcome == Store::Answer::Held) {
      takeover.note(answer, now);
      return std::nullopt;
    }
    if (!save && !answer.save) throw no_save(user);
    return Json::object();
  };
}

StoreRoute route_of(ApiCall& call, const Game& game) {
  if (call.is("GET", "")) return list_top(call, game);
  const std::string user = call.take();
  constexpr std::size_t longest_user = 2 * limits::user_bytes;
  const auto is_control = [](unsigned char c) { return c < ' '; };
  if (user.empty() || user.size() > longest_user || valid_utf8_length(user) != user.size() ||
      std::ranges::any_of(user, is_control))
    throw ApiError{Status::BadRequest, fmt::format("{} cannot be a user", quoted_name(user))};

  const std::string_view method = call.request().method;
  if (!call.is(method, "")) call.no_such_route();
  if (method == "GET") return read_save(user);
  if (method == "DELETE") return replace_save(user, std::nullopt);
  if (method != "PUT")
    throw ApiError{Status::MethodNotAllowed, "this route takes GET, PUT and DELETE only"};
  try {
    return replace_save(user, saves::to_stored(saves::parse_save(call.request().body)));
  } catch (const saves::SaveError& error) {
    throw ApiError{Status::BadRequest, fmt::format("the body is not a save: {}", error.what())};
  }
}

}  // namespace

void answer_about_saves(ApiCall call, const Game& game, saves::SaveService& service,
                        const http::Reply& reply) {
  if (!game.saves) throw ApiError{Status::NotFound, "this game has no saved variables"};
  const auto attempt = [reply, route = route_of(call, game)](Store& store, saves::Instant now) {
    try {
      const std::optional<Json> answer = route(store, now);
      if (answer) reply(http::json_response(*answer));
      return answer.has_value();
    } catch (const ApiError& error) {
      reply(response_to(error));
      return true;
    }
  };
  const auto on_failure = [reply] {
    reply(response_to({Status::Unavailable, "the store is down; the server's log says why"}));
  };
  if (!service.add_job({attempt, on_failure}))
    throw ApiError{Status::Unavailable, "the store is too busy to answer"};
}

}  // namespace statecast::admin
