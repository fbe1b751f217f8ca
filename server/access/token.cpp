#include "access/token.h"

#include <fmt/format.h>
#include <sodium.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "access/encoding.h"
#include "access/refusal.h"
#include "core/limits.h"
#include "core/text.h"

namespace statecast::access {
namespace {

using nlohmann::json;

[[noreturn]] void refuse_token(const std::string& why) { throw Refusal{Status::Unauthorized, why}; }

json read_part(std::string_view text) {
  json part = json::parse(from_base64url(text).value_or(""), nullptr, false);
  if (!part.is_object()) refuse_token("the token is not a JWT");
  return part;
}

void check_signature(const Secret& secret, std::string_view text, std::string_view signature) {
  const std::string given = from_base64url(signature).value_or("");
  const std::string right = secret.sign(text);
  if (given.size() != right.size() || sodium_memcmp(given.data(), right.data(), right.size()) != 0)
    refuse_token("the token was not signed with this server's secret");
}

void check_user(std::string_view user) {
  const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
  if (user.empty() || user.size() > limits::user_bytes || std::ranges::any_of(user, is_control) ||
      valid_utf8_length(user) != user.size()) {
    refuse_token(fmt::format("a token's \"sub\", the user id, must be text of 1 to {} bytes",
                             limits::user_bytes));
  }
}

Date read_expiry(json& claims, Date date) {
  const auto now = static_cast<double>(date.time_since_epoch().count());
  if (!claims["exp"].is_number()) refuse_token("the token needs an \"exp\", in seconds since 1970");
  const double expiry = claims["exp"];
  if (expiry <= now) refuse_token("the token has expired");
  if (expiry > now + limits::token_seconds + limits::clock_skew_seconds) {
    refuse_token(fmt::format("a token may last at most {} seconds", limits::token_seconds));
  }
  if (claims.contains("nbf") && (!claims["nbf"].is_number() ||
                                 claims["nbf"].get<double>() > now + limits::clock_skew_seconds)) {
    refuse_token("the token is not valid yet");
  }
  return Date{std::chrono::seconds{std::llround(std::ceil(expiry))}};
}

bool is_audience(const json& audience, std::string_view game) {
  const auto names_game = [game](const json& name) {
    return name.is_string() && name.get_ref<const std::string&>() == game;
  };
  return audience.is_array() ? std::any_of(audience.begin(), audience.end(), names_game)
                             : names_game(audience);
}

Argument read_parameter(const json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.get<double>();
  if (value.is_string()) return value.get<std::string>();
  if (value.is_array() && value.size() == 3 && value[0].is_number() && value[1].is_number() &&
      value[2].is_number()) {
    return value.get<std::array<double, 3>>();
  }
  refuse_token("each of a token's \"parameters\" must be a number, a boolean, text or [x, y, z]");
}

NamedArguments parameters_of(const json& object) {
  if (!object.is_object()) refuse_token("a token's \"parameters\" must be a JSON object");
  NamedArguments parameters;
  for (const auto& entry : object.items()) parameters[entry.key()] = read_parameter(entry.value());
  return parameters;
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

std::string make_token(const Secret& secret, const Claims& claims, std::string_view game) {
  check_user(claims.identity.user);
  json payload{{"sub", claims.identity.user},
               {"exp", claims.expiry.time_since_epoch().count()},
               {"jti", random_text()}};
  if (!game.empty()) payload["aud"] = game;
  for (const auto& [name, argument] : claims.identity.parameters) {
    payload["parameters"][name] = std::visit([](const auto& any) { return json(any); }, argument);
  }
  const std::string text =
      to_base64url(R"({"alg":"HS256","typ":"JWT"})") + "." + to_base64url(payload.dump());
  std::string token = text + "." + to_base64url(secret.sign(text));
  if (token.size() > limits::token_bytes)
    refuse_token(fmt::format("a token may have at most {} bytes", limits::token_bytes));
  return token;
}

Claims read_token(const Secret& secret, std::string_view token, std::string_view game, Date now) {
  if (token.size() > limits::token_bytes)
    refuse_token(fmt::format("a token may have at most {} bytes", limits::token_bytes));
  if (std::ranges::count(token, '.') != 2) refuse_token("the token is not a JWT");
  const std::size_t first = token.find('.');
  const std::size_t last = token.rfind('.');
  json header = read_part(token.substr(0, first));
  if (header["alg"] != "HS256") refuse_token("the token must be signed with HS256");
  if (header.contains("crit")) refuse_token("the token asks for an extension of JWT");
  check_signature(secret, token.substr(0, last), token.substr(last + 1));

  json payload = read_part(token.substr(first + 1, last - first - 1));
  Claims claims{.expiry = read_expiry(payload, now)};
  if (payload.contains("aud") && !is_audience(payload["aud"], game))
    refuse_token("the token is for another game");
  if (payload["sub"].is_string()) claims.identity.user = payload["sub"].get<std::string>();
  check_user(claims.identity.user);
  if (payload.contains("parameters"))
    claims.identity.parameters = parameters_of(payload["parameters"]);
  return claims;
}

NamedArguments read_parameters(std::string_view text) {
  return parameters_of(json::parse(text, nullptr, false));
}

}  // namespace statecast::access
