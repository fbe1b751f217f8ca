#include "net/auth/travel_pass.h"

#include <fmt/format.h>

#include "net/auth/encoding.h"
#include "net/auth/join_error.h"
#include "net/http/json.h"

namespace statecast::access {
namespace {

/// The same key may sign tokens and the webhook's posts, none of which starts like this.
std::string signed_part_of_pass(std::string_view payload, std::string_view game) {
  return fmt::format("travel pass\n{}\n{}", payload, game);
}

}  // namespace

std::string write_pass(const Secret& key, const TravelPass& pass, std::string_view game) {
  const std::string payload = to_base64url(text_of({{"id", pass.id},
                                                    {"exp", pass.expiry.time_since_epoch().count()},
                                                    {"stored", pass.is_stored},
                                                    {"user", pass.user},
                                                    {"token", pass.token_parameters},
                                                    {"with", json_of(pass.join_parameters)},
                                                    {"room", pass.room},
                                                    {"wanted", json_of(pass.room_parameters)},
                                                    {"origin", json_of(pass.origin_parameters)}}));
  std::string text = payload + "." + to_base64url(key.sign(signed_part_of_pass(payload, game)));
  if (text.size() <= limits::pass_bytes) return text;
  throw ArgumentError{
      fmt::format("its parameters do not fit in a pass of {} bytes", limits::pass_bytes)};
}

TravelPass read_pass(const Secret& key, std::string_view text, std::string_view game, Date now) {
  const std::string_view payload = text.substr(0, text.find('.'));
  const std::string_view signature = text.substr(std::min(payload.size() + 1, text.size()));
  if (!key.has_signed(signed_part_of_pass(payload, game), from_base64url(signature).value_or("")))
    throw JoinError{Outcome::Unauthorized, "the travel pass is not one of this game's"};
  const Json fields = Json::parse(from_base64url(payload).value());
  TravelPass pass{.id = fields.at("id"),
                  .expiry = Date{std::chrono::seconds{fields.at("exp").get<std::int64_t>()}},
                  .is_stored = fields.at("stored"),
                  .user = fields.at("user"),
                  .token_parameters = fields.at("token"),
                  .join_parameters = arguments_of(fields.at("with")).value(),
                  .room = fields.at("room"),
                  .room_parameters = arguments_of(fields.at("wanted")).value(),
                  .origin_parameters = arguments_of(fields.at("origin")).value()};
  if (pass.expiry <= now) throw JoinError{Outcome::Unauthorized, "the travel pass has expired"};
  return pass;
}

}  // namespace statecast::access
