// Tokens, certificates and resuming, with the real program and real clients.
#include "end_to_end/served_game.h"
#include "net/auth/encoding.h"
#include "net/auth/token.h"
#include "recording/blocks.h"
#include "wire/codec.h"

namespace statecast::test {
namespace {

using client::Reason;
using client::Transport;
using testing::ContainsRegex;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Not;

class Joining : public ServedGame {
 protected:
  /// Opens a WebSocket, says Hello, and returns the first frame.
  std::vector<std::uint8_t> show_ticket(const std::string& ticket) const {
    const net::PlainSocket socket{url};
    socket.write(
        "GET / HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n");
    for (std::string head; !head.ends_with("\r\n\r\n");) head += socket.read(1).at(0);
    flatbuffers::FlatBufferBuilder builder;
    const auto hello = wire::write_hello(builder, wire::protocol_version, {}, {ticket});
    std::string frame{'\x82', static_cast<char>(0x80 | hello.size()), 0, 0, 0, 0};
    socket.write(frame.append(hello.begin(), hello.end()));

    const auto byte = [&] { return std::size_t{static_cast<std::uint8_t>(socket.read(1).at(0))}; };
    byte();
    std::size_t size = byte();
    if (size == 126) {
      size = byte() << 8;
      size |= byte();
    }
    const std::string answer = socket.read(size);
    return {answer.begin(), answer.end()};
  }

  /// The field of the answer to a POST.
  std::string post(const nlohmann::json& body, const char* field) const {
    const std::string answer = ask("POST /join", body.dump());
    return nlohmann::json::parse(answer.substr(answer.find("\r\n\r\n"))).at(field);
  }

  std::string unpacked_recording() const {
    std::ifstream file{place.path("a.screc"), std::ios::binary};
    BlockReader reader{file};
    std::string all;
    while (reader.next() != nullptr) all.append(reader.bytes().begin(), reader.bytes().end());
    return all;
  }

  void make_certificate(const std::string& name, const std::string& subject) const {
    Process openssl{
        "env -C " + place.quoted() +
        " openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=" + name +
        " -addext subjectAltName=" + subject + " -keyout " + name + ".key -out " + name +
        ".pem 2>&1"};
    ASSERT_EQ(openssl.finish(), 0) << openssl.output;
  }

  client::Options trusting(const std::string& name) const {
    return {.trusted_certificates = place.path(name + ".pem")};
  }

  void expect_failure(const std::string& arguments, int status, const std::string& words) const {
    const Outcome outcome = place.run(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.log, HasSubstr(words)) << arguments;
  }
};

TEST_F(Joining, BadTokensAndTicketsAreRefusedWhileAClientPlaysOn) {
  serve("--secret-file secret");
  const std::string good = token_for(R"(ada --game field --parameters '{"rank": 7}')");
  client::Client& ada = join(url, {.token = good});
  ASSERT_TRUE(plays(ada));
  const auto self = ada.sample(ada.game()->player, ada.time());
  EXPECT_EQ(self.value().get_text("user"), "ada");
  EXPECT_EQ(self.value().get_int("rank"), 7);

  const auto soon = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) +
                    std::chrono::minutes{5};
  const std::string body = good.substr(good.find('.'), good.rfind('.') - good.find('.') + 1);
  const std::vector<std::pair<std::string, const char*>> cases{
      {"", "needs a token"},
      {good, "has been used"},
      {make_token(access::Secret{std::string(32, 'x')}, {{"eve"}, soon}, ""), "not signed"},
      {make_token(access::Secret{secret}, {{"eve"}, soon - std::chrono::hours{1}}, ""), "expired"},
      {access::to_base64url(R"({"alg":"none"})") + body, "HS256"}};
  for (const auto& [token, words] : cases) {
    for (const Transport transport : {Transport::WebSocket, Transport::Udp}) {
      EXPECT_THAT(ending_of(join(url, {.transport = transport, .token = token})),
                  FieldsAre(Reason::Unauthorized, HasSubstr(words)));
    }
  }
  EXPECT_EQ(ending_of(join(url, {.parameters = {{"rank", 9.0}}, .token = token_for("eve")})).reason,
            Reason::BadParameters);

  const std::string ticket = post({{"token", token_for("bob")}}, "ticket");
  EXPECT_NE(wire::read_frame(show_ticket(ticket))->manifest(), nullptr);
  for (const std::string& bad : {ticket, std::string{}, std::string(24, 'A')}) {
    const auto frame = show_ticket(bad);
    ASSERT_NE(wire::read_frame(frame)->goodbye(), nullptr);
    EXPECT_EQ(wire::read_frame(frame)->goodbye()->reason(), wire::Reason::Unauthorized);
  }
  EXPECT_TRUE(plays(ada));
}

TEST_F(Joining, NothingSecretReachesTheLogTheMetricsOrTheRecording) {
  setenv("STATECAST_LOG_LEVEL", "debug", 1);
  serve("--secret-file secret");
  unsetenv("STATECAST_LOG_LEVEL");
  const std::string token = token_for("ada");
  const std::string ticket = post({{"token", token}}, "ticket");
  const std::string key = wire::read_frame(show_ticket(ticket))->manifest()->resume_key()->str();
  // The room publishes its keys at the end of the tick that sent this one.
  const nlohmann::json resume{{"resume_key", key}};
  ASSERT_TRUE(net::eventually(
      [&] { return ask("POST /join", resume.dump()).starts_with("HTTP/1.1 200"); }));
  const std::string second_ticket = post(resume, "ticket");
  // The paths that refuse them count as well.
  show_ticket(ticket);
  show_ticket(second_ticket);
  const std::string refusals =
      post({{"token", token}}, "error") + post({{"resume_key", key + "0"}}, "error");
  const std::string metrics = ask("GET /metrics");
  stop();

  EXPECT_THAT(place.read("server log"), HasSubstr("joined"));
  EXPECT_THAT(unpacked_recording(), HasSubstr("behaviour: player"));
  const std::string all =
      place.read("server log") + server->output + metrics + refusals + unpacked_recording();
  for (const std::string& hidden :
       {std::string{secret}, token.substr(token.rfind('.') + 1), ticket, second_ticket, key}) {
    EXPECT_EQ(all.find(hidden), std::string::npos) << hidden;
  }
}

TEST_F(Joining, TheSecretMayComeFromTheEnvironmentWithALineEnd) {
  setenv("STATECAST_SECRET", (std::string{secret} + "\r\n").c_str(), 1);
  serve("");
  unsetenv("STATECAST_SECRET");
  EXPECT_EQ(ending_of(join(url)).reason, Reason::Unauthorized);
  EXPECT_TRUE(plays(join(url, {.token = token_for("ada")})));
}

TEST_F(Joining, WithoutASecretWhatAProxyPassesOnIsRefused) {
  serve("");
  const auto answer_with = [&](const std::string& header) {
    const net::PlainSocket socket{url};
    socket.write("POST /join HTTP/1.1\r\nHost: localhost\r\n" + header + ": proxy\r\n\r\n");
    return socket.read_to_end();
  };
  EXPECT_THAT(answer_with("User-Agent"), HasSubstr("ticket"));
  for (const char* header : {"Forwarded", "x-forwarded-for", "X-Real-IP", "Via"})
    EXPECT_THAT(answer_with(header), HasSubstr("its own machine")) << header;
}

TEST_F(Joining, TheFormLeavesOutWhatOnlyATokenCanGive) {
  serve("");
  EXPECT_THAT(ask("GET /join"), testing::AllOf(HasSubstr("\"hat\""), Not(HasSubstr("\"rank\"")),
                                               Not(HasSubstr("\"user\""))));
}

TEST_F(Joining, OnlyATrustedCertificateOfTheRightNameWillDo) {
  make_certificate("ours", "DNS:localhost");
  make_certificate("theirs", "DNS:localhost");
  serve("--cert ours.pem --key ours.key");
  EXPECT_THAT(url, testing::StartsWith("https://127.0.0.1:"));
  const std::string by_name = "wss://localhost:" + std::to_string(net::port_of(url));
  client::Client& player = join(by_name, trusting("ours"));
  EXPECT_TRUE(plays(player));
  EXPECT_GT(player.bytes_received(), 0);

  const auto is_distrusted = FieldsAre(Reason::Unreachable, HasSubstr("is not trusted"));
  EXPECT_THAT(ending_of(join(by_name)), is_distrusted);
  EXPECT_THAT(ending_of(join(by_name, trusting("theirs"))), is_distrusted);
  EXPECT_THAT(ending_of(join(url, trusting("ours"))).message, HasSubstr("IP address mismatch"));
  EXPECT_THAT(ending_of(join("http" + url.substr(5))).message, HasSubstr("only https?"));

  Process old{"openssl s_client -tls1_1 -cipher DEFAULT@SECLEVEL=0 -connect " + url.substr(8) +
              " </dev/null 2>&1"};
  EXPECT_NE(old.finish(), 0);
  EXPECT_THAT(old.output, HasSubstr("alert protocol version"));

  EXPECT_TRUE(plays(player));
  player.close();
  EXPECT_TRUE(until([&] { return place.read("server log").find("hung up") != std::string::npos; }));
}

TEST_F(Joining, TlsHidesTheTokenAndChecksNamesAsWellAsAddresses) {
  make_certificate("ours", "IP:127.0.0.1");
  serve("--cert ours.pem --key ours.key --secret-file secret");
  client::Options options = trusting("ours");
  options.token = token_for("ada");
  options.transport = Transport::Udp;
  EXPECT_THAT(ending_of(join("https://localhost" + url.substr(url.rfind(':')), options)).message,
              HasSubstr("hostname mismatch"));
  EXPECT_TRUE(plays(join("https://" + proxy.address(), options)));
  EXPECT_NE(proxy.overheard(), "");
  EXPECT_EQ(proxy.overheard().find(options.token), std::string::npos);
}

TEST_F(Joining, MistakesInFlagsAndFilesAreNamed) {
  make_certificate("a", "DNS:localhost");
  make_certificate("b", "DNS:localhost");
  place.write("short", "too short\n");
  const std::string serve = "serve game --port 0 --no-record ";
  expect_failure(serve + "--host 0.0.0.0", 1, "--allow-anyone");
  expect_failure(serve + "--secret-file short", 1, "at least 32 bytes");
  expect_failure(serve + "--secret-file absent", 1, "No such file");
  expect_failure(serve + "--secret-file secret --allow-anyone", 2, "excludes");
  expect_failure(serve + "--cert a.pem", 2, "--key");
  expect_failure(serve + "--cert absent.pem --key a.key", 1, "\"absent.pem\": No such file");
  expect_failure(serve + "--cert a.key --key a.key", 1, "must be a PEM certificate");
  expect_failure(serve + "--cert a.pem --key a.pem", 1, "must be a PEM private key");
  expect_failure(serve + "--cert a.pem --key b.key", 1, "does not belong");
  expect_failure(serve + "--public-address 127.0.0.1:0", 1, "HOST:PORT");
  expect_failure(serve + "--loss nan", 2, "below 100");
  expect_failure("token ada", 1, "--secret-file");
  expect_failure("token ada --secret-file secret --parameters []", 1, "JSON object");
}

class EitherTransport : public ServedGame, public testing::WithParamInterface<Transport> {};

TEST_P(EitherTransport, ACutConnectionResumesTheSamePlayer) {
  serve("--secret-file secret --set resume_grace=60s --public-address " + proxy.address());
  client::Client& player =
      join("http://" + proxy.address(), {.transport = GetParam(), .token = token_for("ada")});
  ASSERT_TRUE(plays(player));
  const client::Entity entity = player.game()->player;
  const std::size_t in_view = player.entities().size();

  proxy.is_cut = true;
  ASSERT_TRUE(until([&] { return player.is_lost(); }));
  proxy.is_cut = false;
  ASSERT_TRUE(until([&] { return gaps > 0 || player.closure() != nullptr; }));
  EXPECT_TRUE(plays(player));
  EXPECT_EQ(player.game()->player, entity);
  EXPECT_EQ(player.entities().size(), in_view);
  EXPECT_THAT(place.read("server log"), HasSubstr("player " + std::to_string(entity) + " resumed"));
}

TEST_P(EitherTransport, PlaysThroughLatencyAndLossUntilTheGoodbye) {
  serve("--latency 100 --jitter 20 --loss 5");
  client::Client& player = join(url, {.transport = GetParam()});
  client::Client& leaver = join(url, {.transport = GetParam()});
  ASSERT_TRUE(plays(player));
  ASSERT_TRUE(plays(leaver));
  const client::Entity other = leaver.game()->player;
  ASSERT_TRUE(until([&] { return player.sample(other, player.time()).has_value(); }));
  leaver.close();
  EXPECT_TRUE(until([&] { return !player.sample(other, player.time()); }));
  EXPECT_THAT(place.read("server log"), HasSubstr("left: it hung up"));
  EXPECT_GT(player.bytes_received(), 0);
  EXPECT_EQ(ask("GET /metrics").find("\nstatecast_udp_sent_bytes_total 0\n") == std::string::npos,
            GetParam() == Transport::Udp);

  server->signal(SIGTERM);
  EXPECT_EQ(ending_of(player).reason, Reason::Shutdown);
  EXPECT_EQ(server->finish(), 0);
  EXPECT_EQ(place.run("replay a.screc").status, 0);
}

INSTANTIATE_TEST_SUITE_P(Joining, EitherTransport,
                         testing::Values(Transport::WebSocket, Transport::Udp),
                         [](const auto& each) {
                           return each.param == Transport::Udp ? "Udp" : "WebSocket";
                         });

TEST_F(Joining, AfterTheGraceAClientIsToldThatItsPlayerHasGone) {
  serve("--set resume_grace=2s");
  client::Client& onlooker = join(url);
  client::Client player{"http://" + proxy.address()};
  ASSERT_TRUE(until([&] {
    player.update();
    return player.game() != nullptr && onlooker.sample(player.game()->player, onlooker.time());
  }));

  // It is not updated meanwhile, as if its game had been suspended.
  proxy.is_cut = true;
  ASSERT_TRUE(until([&] { return !onlooker.sample(player.game()->player, onlooker.time()); }));
  proxy.is_cut = false;
  ASSERT_TRUE(until([&] {
    player.update();
    return player.closure() != nullptr;
  }));
  EXPECT_THAT(*player.closure(), FieldsAre(Reason::Expired, HasSubstr("has left")));
}

TEST_F(Joining, BotsPlayOverUdpWithATokenEach) {
  serve("--secret-file secret");
  place.write("tokens", token_for("a") + "\n" + token_for("b") + "\n");
  Process bots{"'" STATECAST_CLIENT "' bots " + url +
               " --transport udp --count 2 --seconds 2 --json --tokens " + place.quoted("tokens")};
  EXPECT_EQ(bots.finish(), 0);
  EXPECT_THAT(bots.output, ContainsRegex(R"("connected":2,.*"bytes_down":[1-9])"));
}

}  // namespace
}  // namespace statecast::test
