#include "net/auth/token.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <cmath>

#include "core/limits.h"
#include "core/text.h"
#include "net/auth/encoding.h"
#include "net/auth/join_error.h"
#include "net/http/json.h"
#include "system/entropy.h"

namespace statecast::access {
namespace {

[[noreturn]] void refuse_token(const std::string& why) {
  throw JoinError{Outcome::Unauthorized, why};
}

Json read_part(std::string_view text) {
  Json part = Json::parse(from_base64url(text).value_or(""), nullptr, false);
  if (!part.is_object()) refuse_token("the token is not a JWT");
  return part;
}

/// Many JSON writers give null for a field that has no value.
bool has_claim(const Json& claims, const char* name) {
  return claims.contains(name) && !claims[name].is_null();
}

Json signed_payload(const Secret& secret, std::string_view token) {
  if (token.size() > limits::token_bytes)
    refuse_token(fmt::format("a token may have at most {} bytes", limits::token_bytes));
  if (std::ranges::count(token, '.') != 2) refuse_token("the token is not a JWT");
  const std::size_t first = token.find('.');
  const std::size_t last = token.rfind('.');
  Json header = read_part(token.substr(0, first));
  if (header["alg"] != "HS256") refuse_token("the token must be signed with HS256");
  if (header.contains("crit")) refuse_token("the token asks for an extension of JWT");
  if (!secret.has_signed(token.substr(0, last),
                         from_base64url(token.substr(last + 1)).value_or("")))
    refuse_token("the token was not signed with this server's secret");
  return read_part(token.substr(first + 1, last - first - 1));
}

void check_user(std::string_view user) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  if (user.empty() || user.size() > limits::user_bytes || std::ranges::any_of(user, is_control) ||
      valid_utf8_length(user) != user.size()) {
    refuse_token(fmt::format("a token's \"sub\", the user id, must be text of 1 to {} bytes",
                             limits::user_bytes));
  }
}

Date read_expiry(Json& claims, Date date) {
  const auto now = static_cast<double>(date.time_since_epoch().count());
  if (!claims["exp"].is_number()) refuse_token("the token needs an \"exp\", in seconds since 1970");
  const double expiry = claims["exp"];
  if (expiry <= now) refuse_token("the token has expired");
  if (expiry > now + limits::token_seconds + limits::clock_skew_seconds) {
    refuse_token(fmt::format("a token may last at most {} seconds", limits::token_seconds));
  }
  if (has_claim(claims, "nbf") &&
      (!claims["nbf"].is_number() ||
       claims["nbf"].get<double>() > now + limits::clock_skew_seconds)) {
    refuse_token("the token is not valid yet");
  }
  return Date{std::chrono::seconds{std::llround(std::ceil(expiry))}};
}

bool is_audience(const Json& audience, std::string_view game) {
  const auto names_game = [game](const Json& name) {
    return name.is_string() && name.get_ref<const std::string&>() == game;
  };
  return audience.is_array() ? std::any_of(audience.begin(), audience.end(), names_game)
                             : names_game(audience);
}

/// A null parameter counts as absent, as a null claim does.
NamedArguments parameters_of(const Json& given) {
  Json object = given;
  if (given.is_object()) {
    for (const auto& entry : given.items()) {
      if (entry.value().is_null()) object.erase(entry.key());
    }
  }
  if (auto parameters = arguments_of(object)) return std::move(*parameters);
  refuse_token(fmt::format("a token's parameters must be {}", argument_forms));
}

}  // namespace

Secret::Secret(std::string bytes) : bytes_(std::move(bytes)) {
  if (bytes_.size() < limits::least_secret_bytes) {
    throw std::invalid_argument{
        fmt::format("the secret needs at least {} bytes; `openssl rand -hex 32` makes a good one",
                    limits::least_secret_bytes)};
  }
}

std::string Secret::sign(std::string_view text) const {
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, reinterpret_cast<const unsigned char*>(bytes_.data()),
                              bytes_.size());
  crypto_auth_hmacsha256_update(&state, reinterpret_cast<const unsigned char*>(text.data()),
                                text.size());
  std::string signature(crypto_auth_hmacsha256_BYTES, '\0');
  crypto_auth_hmacsha256_final(&state, reinterpret_cast<unsigned char*>(signature.data()));
  return signature;
}

bool Secret::has_signed(std::string_view text, std::string_view signature) const {
  const std::string right = sign(text);
  return signature.size() == right.size() &&
         sodium_memcmp(signature.data(), right.data(), right.size()) == 0;
}

std::string make_token(const Secret& secret, const Claims& claims, std::string_view game) {
  check_user(claims.identity.user);
  Json payload{{"sub", claims.identity.user},
               {"exp", claims.expiry.time_since_epoch().count()},
               {"jti", random_key()}};
  if (!game.empty()) payload["aud"] = game;
  const Identity& identity = claims.identity;
  if (!identity.parameters.empty()) payload["parameters"] = json_of(identity.parameters);
  if (!identity.room.empty()) payload["room"] = identity.room;
  if (!claims.room_parameters.empty()) payload["room_parameters"] = json_of(claims.room_parameters);
  const std::string text =
      to_base64url(R"({"alg":"HS256","typ":"JWT"})") + "." + to_base64url(payload.dump());
  std::string token = text + "." + to_base64url(secret.sign(text));
  if (token.size() > limits::token_bytes)
    refuse_token(fmt::format("a token may have at most {} bytes", limits::token_bytes));
  return token;
}

Claims read_token(const Secret& secret, std::string_view token, std::string_view game, Date now) {
  Json payload = signed_payload(secret, token);
  Claims claims{.expiry = read_expiry(payload, now)};
  if (has_claim(payload, "aud") && !is_audience(payload["aud"], game))
    refuse_token("the token is for another game");
  if (payload["sub"].is_string()) claims.identity.user = payload["sub"].get<std::string>();
  check_user(claims.identity.user);
  if (has_claim(payload, "parameters"))
    claims.identity.parameters = parameters_of(payload["parameters"]);
  if (!claims.identity.parameters.empty())
    claims.identity.token_parameters = text_of(json_of(claims.identity.parameters));
  if (has_claim(payload, "room")) {
    if (!payload["room"].is_string()) refuse_token("a token's \"room\" must be text");
    claims.identity.room = payload["room"].get<std::string>();
  }
  if (has_claim(payload, "room_parameters"))
    claims.room_parameters = parameters_of(payload["room_parameters"]);
  return claims;
}

std::string user_of_token(const Secret& secret, std::string_view token) {
  Json payload = signed_payload(secret, token);
  return payload["sub"].is_string() ? payload["sub"].get<std::string>() : "";
}

NamedArguments read_parameters(std::string_view text) {
  return parameters_of(Json::parse(text, nullptr, false));
}

}  // namespace statecast::access
