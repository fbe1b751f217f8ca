#include "server/host/admin/inspector_harness.h"
#include "system/entropy.h"

namespace statecast::test {
namespace {

class AdminAccess : public InspectorHarness {
 protected:
  /// Asks for a pause, and checks that there is one only if that was granted.
  Status try_pause(std::string_view authorization, std::string_view host = "127.0.0.1:7777",
                   std::optional<std::string_view> origin = std::nullopt) {
    ground.room().clock().resume();
    const auto response = answer({"POST", "/admin/rooms/main/pause", host, origin, authorization});
    EXPECT_EQ(ground.room().clock().steps_left().has_value(), response.status == Status::Ok);
    EXPECT_EQ(response.body->find(admin_token.substr(0, 10)), std::string::npos);
    return response.status;
  }

  const std::string token{admin_token};
  const std::string bearer = "Bearer " + token;
};

TEST_F(AdminAccess, OnlyTheWholeTokenLetsARequestIn) {
  EXPECT_EQ(try_pause(bearer), Status::Ok);
  EXPECT_EQ(try_pause("bearer " + token), Status::Ok);
  for (const std::string& wrong :
       {std::string{}, std::string{"Bearer "}, token, "Basic " + token, bearer + token,
        bearer.substr(0, bearer.size() - 1), "Bearer A" + token.substr(1)}) {
    EXPECT_EQ(try_pause(wrong), Status::Unauthorized) << wrong;
  }
}

TEST_F(AdminAccess, StrangerCannotTellWhichRoutesExist) {
  EXPECT_EQ(answer({"GET", "/admin/nothing", "localhost"}).status, Status::Unauthorized);
}

TEST_F(AdminAccess, PageOfAnotherOriginIsRefusedEvenWithTheToken) {
  EXPECT_EQ(try_pause(bearer, "localhost:7777", "http://localhost:7777"), Status::Ok);
  for (const char* origin : {"http://localhost:8080", "http://other.example", "null", ""})
    EXPECT_EQ(try_pause(bearer, "localhost:7777", origin), Status::Forbidden) << origin;
}

TEST_F(AdminAccess, HostMustBeAnAddressOrTheServersOwnName) {
  for (const char* host : {"127.0.0.1", "[::1]:7777", "LocalHost:1", "game.example:7777"})
    EXPECT_EQ(try_pause(bearer, host), Status::Ok) << host;
  for (const std::string host : {"", "other.example:7777", "127.0.0.1.other.example"})
    EXPECT_EQ(try_pause(bearer, host, "http://" + host), Status::Forbidden) << host;
}

TEST(AdminToken, IsRandomOrElseLongAndFitForALink) {
  EXPECT_NE(access::random_key(), access::random_key());
  EXPECT_NO_THROW(admin::Access(access::random_key(), ""));
  EXPECT_THROW(admin::Access("short", ""), std::invalid_argument);
  EXPECT_THROW(admin::Access("long enough, but with spaces", ""), std::invalid_argument);
}

}  // namespace
}  // namespace statecast::test
