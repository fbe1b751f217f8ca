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

TEST_F(AdminRoutes, KindHasItsStatesAndTransitions) {
  const Json kind = get("/kinds/night%20guard");
  EXPECT_EQ(kind["states"][2].dump(),
            R"({"name":"Alert","path":"Alert","type":"compound","parent":0,"initial":[3]})");
  EXPECT_EQ(kind["states"][4]["name"], "<img onerror=alert(1)>");
  const Json& transition = kind["transitions"][2];
  EXPECT_EQ(transition["id"], "1.0");
  EXPECT_EQ(transition["targets"].dump(), "[3]");
  EXPECT_EQ(transition["label"], "when noise > 3");
  EXPECT_THAT(transition["place"].get<std::string>(), testing::StartsWith("guard.yaml:17"));
}

TEST_F(AdminRoutes, MissingEntityIsNoRefusalForOneWhoOnlyLooksIfItIsPresent) {
  EXPECT_TRUE(get("/entities/99?if_present=1").is_null());
  EXPECT_EQ(get("/entities/2?if_present=1"), get("/entities/2"));
  EXPECT_EQ(get("/entities?near=99"), get("/entities"));
  EXPECT_EQ(ask("POST", "/entities/99/force?if_present=1", R"({"state": "Calm"})").status,
            Status::NotFound);
}

TEST_F(AdminRoutes, AccountHasStatesCandidatesAndLayers) {
  ground.run(15);
  const Json account = get("/entities/2");
  EXPECT_EQ(account["active"].dump(), R"([{"state":0,"since":0},{"state":1,"since":0}])");
  EXPECT_THAT(
      account["candidates"].dump(),
      testing::HasSubstr(R"({"transition":"1.0","taken":false,"verdict":"condition is false",)"
                         R"("readings":[{"name":"noise","value":"0"}]})"));
  EXPECT_EQ(account["layers"].dump(),
            R"([{"name":"Base","weight":1.0,"states":[{"name":"Stand","weight":1.0}],)"
            R"("clips":[{"name":"Stand","weight":1.0,"seconds":0.5}]}])");
}

TEST_F(AdminRoutes, ListHasTheRoomAndThenTheNearest) {
  ground.connect();
  ground.run(2);
  const Json list = get("/entities?near=4");
  std::string ids;
  for (const Json& entity : list["entities"]) ids += entity["id"].dump();
  EXPECT_EQ(ids, "142");
  EXPECT_EQ(list["entities"][2]["leaves"].dump(), R"(["Calm"])");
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
      {"GET", "/kinds", "", 404, "no route"},
      {"GET", "/kinds/ghost", "", 404, R"(no kind "ghost")"},
      {"GET", "/kinds/%f", "", 400, "two hex digits"},
      {"GET", "/kinds/%ff", "", 404, "no kind"},
      {"GET", "/entities/99", "", 404, "no entity 99"},
      {"GET", "/entities/2x", "", 404, "no entity 2x"},
      {"GET", "/entities/4294967298", "", 404, "no entity"},
      {"GET", "/entities?far=1", "", 400, R"(only "near")"},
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

TEST_F(AdminRoutes, FlatGroundHasNoNavmesh) {
  EXPECT_EQ(get("/navmesh").dump(), R"({"triangles":[]})");
}

class AdminRoutesInALevel : public InspectorHarness {
 protected:
  AdminRoutesInALevel()
      : InspectorHarness(game_of({{"game.yaml", R"(
game: yard
level: { width: 20, depth: 20, boxes: [{ at: [0, 0, 0], size: [6, 3, 1] }] }
kinds: { guard: guard.yaml }
spawn: [{ kind: guard, at: [0, 0, -5] }])"},
                                  {"guard.yaml", R"(
behaviour: guard
senses: { other: { sight: { notices: guard, range: 7, field_of_view: 90 } } }
states: { Go: { do: { move_to: { target: [0, 0, 5], speed: 1 } } } })"}})) {}
};

TEST_F(AdminRoutesInALevel, OverlaysHaveTheNavmeshThePathRoundAWallAndTheViewCone) {
  ground.run(2);
  const std::size_t corners = get("/navmesh")["triangles"].size();
  EXPECT_TRUE(corners >= 12 && corners % 3 == 0) << corners;
  const Json path = get("/entities")["entities"][0]["path"];
  ASSERT_GE(path.size(), 2U);
  EXPECT_GT(std::abs(path.front()[0].get<double>()), 3);
  EXPECT_NEAR(path.back()[2].get<double>(), 5, 0.05);
  EXPECT_EQ(get("/kinds/guard")["view_cones"].dump(), R"([{"range":7.0,"field_of_view":90.0}])");
}

TEST_F(AdminRoutesInALevel, AccountSaysHowEachActivityIsGettingOn) {
  EXPECT_EQ(get("/entities/1")["activities"][0]["name"], "move_to");
  EXPECT_EQ(get("/entities/1")["activities"][0]["status"], "running");
  ground.run(20 * 30);
  EXPECT_EQ(get("/entities/1")["activities"][0]["status"], "succeeded");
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
