#include "server/host/admin/inspector_harness.h"

namespace statecast::test {
namespace {

class AdminRoutes : public InspectorHarness {
 protected:
  std::string value_of(const std::string& name) {
    const Json account = get("/entities/2");
    for (const Json& variable : account["variables"]) {
      if (variable["name"] == name) return variable["value"];
    }
    return "missing";
  }
};

TEST_F(AdminRoutes, MissingEntityIsNoRefusalForOneWhoOnlyLooksIfItIsPresent) {
  EXPECT_TRUE(get("/entities/99?if_present=1").is_null());
  EXPECT_EQ(get("/entities/2?if_present=1"), get("/entities/2"));
  EXPECT_EQ(ask("POST", "/entities/99/force?if_present=1", R"({"state": "Calm"})").status,
            Status::NotFound);
}

TEST_F(AdminRoutes, ValuesAreSetOnTheNextTickAndReadBackAsTheyWereWritten) {
  for (const auto& [name, value] : std::map<std::string, std::string>{
           {"noise", "2.5"}, {"name", "Zoë \"Z\""}, {"friend", "#3"}, {"mood", "angry"}}) {
    post("/entities/2/set", Json{{"variable", name}, {"value", value}}.dump());
    EXPECT_NE(value_of(name), value);
    ground.run();
    EXPECT_EQ(value_of(name), value);
  }
  post("/entities/2/set", R"({"variable": "count", "value": 7})");
  ground.run();
  EXPECT_EQ(value_of("count"), "7");
}

TEST_F(AdminRoutes, ForcedStateIsEnteredAndClientsHearOfIt) {
  Player& player = ground.connect();
  ground.run(2);
  player.take_log({2});
  post("/entities/2/force", R"json({"state": "<img onerror=alert(1)>"})json");
  ground.run();
  EXPECT_EQ(player.take_log({2}), "<img onerror=alert(1)>@3");
}

TEST_F(AdminRoutes, BadRequestsSayWhatIsWrongAndOrderNothing) {
  struct Case {
    const char *method, *path, *body;
    int status;
    const char* error;
  };
  const std::vector<Case> cases{
      {"GET", "/nothing", "", 404, "no route"},
      {"GET", "/kinds/ghost", "", 404, R"(no kind "ghost")"},
      {"GET", "/kinds/%f", "", 400, "two hex digits"},
      {"GET", "/kinds/%ff", "", 404, "no kind"},
      {"GET", "/entities/99", "", 404, "no entity 99"},
      {"GET", "/entities/2x", "", 404, "no entity 2x"},
      {"GET", "/entities/4294967298", "", 404, "no entity"},
      {"GET", "/pause", "", 405, "POST only"},
      {"POST", "/pause", R"({"ticks": 1})", 400, "takes nothing"},
      {"POST", "/step", "{", 400, "JSON object"},
      {"POST", "/step", R"({"tick": 1})", 400, R"(takes "ticks")"},
      {"POST", "/step", R"({"ticks": 0})", 400, "from 1 up"},
      {"POST", "/step", R"({"ticks": 1.5})", 400, "whole number"},
      {"POST", "/step", R"({"ticks": 18446744073709551615})", 400, "at most 10000"},
      {"POST", "/entities/2/force", "", 400, R"(needs "state")"},
      {"POST", "/entities/2/force", R"({"state": ""})", 400, "no state named"},
      {"POST", "/entities/2/force", R"({"state": "Lok"})", 400, R"(did you mean "Look")"},
      {"POST", "/entities/2/set", R"({"variable": "nois", "value": 1})", 400, R"(mean "noise")"},
      {"POST", "/entities/2/set", R"({"variable": "noise", "value": [1]})", 400,
       R"(needs "value")"},
      {"POST", "/entities/2/set", R"({"variable": "noise", "value": true})", 400, "a float"},
      {"POST", "/entities/2/set", R"({"variable": "noise", "value": ""})", 400, ""},
      {"POST", "/entities/2/set", R"({"variable": "friend", "value": "#x"})", 400, ""},
      {"POST", "/entities/2/set", R"({"variable": "mood", "value": "angy"})", 400, "angry"},
  };
  for (const auto& [method, path, body, status, error] : cases) {
    const http::Response response = ask(method, path, body);
    ASSERT_EQ(static_cast<int>(response.status), status) << path << body << *response.body;
    EXPECT_THAT(Json::parse(*response.body)["error"].get<std::string>(), testing::HasSubstr(error));
  }
  ground.run();
  EXPECT_EQ(ground.now(), 1);
  EXPECT_TRUE(ground.commands().empty());
}

TEST_F(AdminRoutes, SourceIsTheTextThatTheRunningGameWasCompiledFrom) {
  EXPECT_EQ(get("/source?path=hall.yaml")["text"], watch_files.at("hall.yaml"));
  EXPECT_EQ(ask("GET", "/source?path=..%2Fhall.yaml").status, Status::NotFound);
}

TEST_F(AdminRoutes, OrdersThatWaitAreBounded) {
  const std::string order = R"({"state": "Look"})";
  for (std::size_t i = 0; i < limits::waiting_orders; ++i) post("/entities/2/force", order);
  EXPECT_EQ(ask("POST", "/entities/2/force", order).status, Status::TooManyRequests);
  ground.run();
  EXPECT_EQ(post("/entities/2/force", order)["waiting_orders"], 1);
}

}  // namespace
}  // namespace statecast::test
