// A backend's signed tokens, the body of `POST /join`, and its answer as a client reads it.
#include "core/text.h"
#include "net/auth/encoding.h"
#include "net/auth/join_error.h"
#include "net/auth/join_handler.h"
#include "network_targets.h"
#include "protocol/udp/fake_endpoint.h"
#include "routes.h"

namespace statecast::fuzz {
namespace {

constexpr access::Date today{std::chrono::seconds{1'000'000}};

const access::Secret& sample_secret() {
  static const access::Secret secret{std::string(32, 's')};
  return secret;
}

std::vector<Input> inputs_of(std::initializer_list<std::string> texts) {
  std::vector<Input> inputs;
  for (const std::string& text : texts) inputs.emplace_back(text.begin(), text.end());
  return inputs;
}

std::string sample_token() {
  const Identity identity{
      "ada", access::read_parameters(R"({"name":"Ada","level":3,"brave":true,"at":[1,2,3]})")};
  return make_token(sample_secret(), {identity, today + std::chrono::seconds{60}}, "sample");
}

bool is_accepted(std::string_view token) {
  try {
    read_token(sample_secret(), token, "sample", today);
    return true;
  } catch (const access::JoinError&) {
    return false;
  }
}

/// Takes the input for a token, and then for a header and claims to sign, with a line for each.
void run_signed_token(Bytes input) {
  const std::string text = test::text_of(input);
  const auto with_signature = [](const std::string& start) {
    return start + '.' + access::to_base64url(sample_secret().sign(start));
  };
  if (is_accepted(text)) require(text == with_signature(text.substr(0, text.rfind('.'))));
  const std::size_t newline = text.find('\n');
  is_accepted(with_signature(access::to_base64url(text.substr(0, newline)) + '.' +
                             access::to_base64url(text.substr(newline + 1))));
}

std::vector<Input> signed_token_seeds() {
  const std::string token = sample_token();
  require(is_accepted(token));
  const std::size_t first = token.find('.');
  const std::size_t second = token.rfind('.');
  return inputs_of(
      {token, access::from_base64url(token.substr(0, first)).value() + '\n' +
                  access::from_base64url(token.substr(first + 1, second - first - 1)).value()});
}

void run_join_body(Bytes input) {
  const std::string body = test::text_of(input);
  for (const bool has_secret : {false, true}) {
    access::Tickets tickets;
    access::JoinHandler door{
        {
            .game = "sample",
            .secret = has_secret ? std::optional{sample_secret()} : std::nullopt,
            .host = "localhost",
            .find_room = [](access::RoomRequest& wish) { return access::RoomLocation{wish.room}; },
            .connect_token = [](std::string_view ticket, auto) { return std::string{ticket}; },
        },
        tickets};
    http::Response response;
    door.answer({.host = "localhost", .body = body},
                [&](http::Response given) { response = std::move(given); }, {.date = today});
    const bool is_refused = response.body->find(R"(,"reason":)") != std::string::npos;
    require(is_refused == (response.status != http::Status::Ok));
  }
}

std::vector<Input> join_body_seeds() {
  return inputs_of({R"({"room": "*", "room_parameters": {"a": [1, 2, 3]}, "redirected": true})",
                    R"({"resume_key": "key", "transport": "ws"})",
                    R"({"transport": "udp", "token": ")" + sample_token() + R"("})"});
}

void run_join_answer(Bytes input) {
  client::read_rooms(200, test::text_of(input));
  for (const auto transport : {client::Transport::WebSocket, client::Transport::Udp}) {
    for (const unsigned status : {200U, 401U}) {
      const auto answer = client::read_join_answer(status, test::text_of(input), transport);
      if (const auto* granted = std::get_if<client::JoinTicket>(&answer)) {
        require(status == 200 && !granted->ticket.empty());
      } else if (const auto* closure = std::get_if<client::Closure>(&answer)) {
        require(printable(closure->message) == closure->message);
      }
    }
  }
}

std::vector<Input> join_answer_seeds() {
  return inputs_of(
      {R"({"ticket": "0123abcd", "room": "a", "nodes": ["http://b"]})",
       R"({"redirect": "http://b"})",
       R"({"rooms": [{"name": "a", "players": 1, "max_players": 2, "parameters": {"b": 3}}]})",
       R"({"connect_token": "TkVUQ09ERQ=="})",
       R"({"reason": "expired", "error": "too \u001b late"})"});
}

}  // namespace

const Target join_answer{run_join_answer, join_answer_seeds};
const Target signed_token{run_signed_token, signed_token_seeds};
const Target join_body{run_join_body, join_body_seeds};

}  // namespace statecast::fuzz
