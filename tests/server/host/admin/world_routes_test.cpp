// What the admin's routes say of a world's kinds and entities.
#include "host/admin/world_routes.h"

#include <gmock/gmock.h>

#include "host/admin/entity_search.h"
#include "host/admin/world_json.h"
#include "support/animator_world.h"
#include "support/watched_yard.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Json ask_world(const World& world, const std::string& path) {
  const std::string target = "/admin" + path;
  admin::ApiCall call{{"GET", target}};
  return admin::answer_about_world(world, call).value();
}

/// The value of one key in each object, as JSON text.
std::string column_of(const Json& objects, const char* key) {
  return json_list(objects, [&](const Json& object) { return object.at(key); }).dump();
}

/// Entity 1 is the room, 2 the boss, 3 a gate, 4 and 5 are guards, and 6 is a player.
class WorldRoutes : public testing::Test {
 protected:
  WorldRoutes() {
    sim.command(Identify{sim.join(), "Zoë Smith"});
    sim.force("Alert/Look", {5});
    sim.run();
  }

  Json get(const std::string& path) const { return ask_world(sim.world(), path); }
  Json details(std::uint32_t id) const { return admin::entity_json(sim.world(), sim.entity({id})); }
  std::string found(const std::string& query) const {
    return column_of(get("/entities?" + query)["entities"], "id");
  }

  TestWorld sim{game_of({{"game.yaml", R"(
game: watch
room: hall.yaml
kinds: { player: player.yaml, night guard: guard.yaml, door: door.yaml }
players: { kind: player, at: [0, 0, 6] }
level:
  width: 40
  depth: 40
  boxes: { at: [-9, 0, 9], size: [2, 3, 2] }
  entities:
    Boss: { kind: night guard, at: [-18, 0, -18] }
    gate: { kind: door, at: [0, 0, 3], blocker: { size: [4, 3, 1] } }
spawn: [{ kind: night guard, at: [0, 0, 0] }, { kind: night guard, at: [10, 0, 0] }])"},
                         {"hall.yaml", "behaviour: hall\nstates: { Open: }"},
                         {"player.yaml", "behaviour: player"},
                         {"door.yaml", "behaviour: door\nblocks: true"},
                         {"guard.yaml", R"(
behaviour: guard
events: { hurt: { amount: float } }
variables: { noise: float }
senses: { target: { sight: { notices: player, range: 7, field_of_view: 90 } } }
transitions: { event: hurt, run: { set: { noise: event.amount } } }
states:
  Calm:
    transitions: { to: Look, when: noise > 3 }
  Alert:
    states:
      Look: { do: { move_to: { target: [10, 0, 15], speed: 1 } } })"}})};
};

TEST_F(WorldRoutes, KindHasItsStatesAndTransitionsWithTheirPlaces) {
  const Json kind = get("/kinds/night%20guard");
  EXPECT_EQ(kind["file"], "guard.yaml");
  EXPECT_EQ(kind["states"][3].dump(),
            R"({"name":"Look","path":"Alert/Look","type":"leaf","parent":2,"initial":[],)"
            R"("activity":"move_to","place":{"file":"guard.yaml","line":12,"column":7}})");
  EXPECT_EQ(column_of(kind["transitions"], "id"), R"(["#0","Calm#0"])");
  EXPECT_EQ(kind["transitions"][1].dump(),
            R"({"id":"Calm#0","source":1,"targets":[3],"draws":false,"label":"when noise > 3",)"
            R"("place":{"file":"guard.yaml","line":9,"column":18}})");
  EXPECT_EQ(kind["view_cones"].dump(), R"([{"range":7.0,"field_of_view":90.0}])");
}

TEST_F(WorldRoutes, CatalogueCountsEachKindAndGivesEachEventsFields) {
  const Json catalogue = get("/kinds");
  EXPECT_THAT(catalogue["kinds"].dump(), HasSubstr(R"({"name":"night guard","entities":3})"));
  EXPECT_THAT(
      catalogue["events"].dump(),
      HasSubstr(R"({"name":"hurt","fields":[{"name":"amount","type":"float","initial":0}]})"));
}

TEST_F(WorldRoutes, ListHasTheRoomAndThenEveryoneByDistance) {
  EXPECT_EQ(found(""), "[1,4,3,6,5,2]");
  EXPECT_EQ(found("near=-1e300,1e-9,-18.5"), "[1,2,4,3,6,5]");
  const Json list = get("/entities");
  EXPECT_EQ(list["total"], 6);
  EXPECT_EQ(column_of(list["entities"], "name"), R"(["","","gate","Zoë Smith","","Boss"])");
  EXPECT_EQ(column_of(list["entities"], "is_player"), "[false,false,false,true,false,false]");
  EXPECT_EQ(list["entities"][5]["position"].dump(), "[-18.0,0.0,-18.0]");
  EXPECT_NEAR(list["entities"][4]["path"].back()[2].get<double>(), 15, 0.05);
}

TEST_F(WorldRoutes, EachWordOfASearchMatchesAnIdAKindANameOrAnActiveState) {
  EXPECT_EQ(found("search=GUARD"), "[1,4,5,2]");
  EXPECT_EQ(found("search=bos"), "[1,2]");
  EXPECT_EQ(found("search=zo%C3%AB+smith"), "[1,6]");
  EXPECT_EQ(found("search=alert"), "[1,5]");
  EXPECT_EQ(found("search=%20night%20calm%20"), "[1,4,2]");
  EXPECT_EQ(found("search=boss+calm+guard+%232"), "[1,2]");
  EXPECT_EQ(found("search=4"), "[1,4]");
  for (const char* nothing : {"boss+alert", "99", "0", "4294967298", "%ff"})
    EXPECT_EQ(found(std::string{"search="} + nothing), "[1]") << nothing;
}

TEST_F(WorldRoutes, BadQueriesSayWhatIsWrong) {
  const auto refusal = [&](const std::string& query, const char* error) {
    EXPECT_THAT([&] { found(query); }, testing::ThrowsMessage<admin::ApiError>(HasSubstr(error)))
        << query;
  };
  for (const char* near : {"", "4", "1,2", "1,2,3,4", "1,x,3", "1,nan,3", "inf,0,0", "1,2,"})
    refusal(std::string{"near="} + near, "three numbers");
  refusal("far=1", R"(only "search" and "near")");
  std::string words = "search=a";
  for (std::size_t i = 0; i < admin::most_search_words; ++i) words += "+a";
  refusal(words, "at most 16 words");
}

TEST_F(WorldRoutes, DetailsHaveStatesVerdictsAndActivities) {
  EXPECT_EQ(details(4)["active"].dump(), R"([{"state":0,"since":0},{"state":1,"since":0}])");
  EXPECT_THAT(details(4)["candidates"].dump(),
              HasSubstr(R"({"transition":"Calm#0","verdict":"condition is false",)"
                        R"("readings":[{"name":"noise","value":"0"}]})"));
  const Json activity = details(5)["activities"][0];
  EXPECT_EQ(activity["status"], "running");
  EXPECT_EQ(activity["place"]["line"], 12);
}

TEST_F(WorldRoutes, SenseNamesTheDoorThatHidesAPlayer) {
  EXPECT_EQ(details(4)["senses"].dump(),
            R"([{"name":"target","subjects":[{"entity":6,"kind":"player","noticed":false,)"
            R"("verdict":"hidden at 6 m: after 2.5 m, the line of sight meets gate #3"}]}])");
}

TEST_F(WorldRoutes, NavmeshIsWholeTriangles) {
  const std::size_t corners = get("/kinds/night%20guard/navmesh")["triangles"].size();
  EXPECT_TRUE(corners >= 12 && corners % 3 == 0) << corners;
}

TEST(WorldRoutesOfACrowd, ListKeepsTheNearestAndCountsTheRest) {
  const TestWorld sim{game_of(
      level_game("{ width: 400, depth: 400 }", "spawn: { kind: npc, at: anywhere, count: 600 }"))};
  std::vector<std::pair<Wide, std::uint32_t>> all;
  for (const Entity& entity : sim.world().population().slots().subspan(1))
    all.emplace_back(raw_square(sim.position(entity.id())), entity.id().number);
  std::ranges::sort(all);
  all.resize(limits::listed_entities);

  const Json list = ask_world(sim.world(), "/entities?near=0,0,0");
  EXPECT_EQ(list["total"], 600);
  EXPECT_EQ(column_of(list["entities"], "id"),
            json_list(all, [](const auto& each) { return each.second; }).dump());
}

TEST(WorldRoutesOfAnAnimator, LayerIsAGraphWithGroupsAndPseudostates) {
  AnimatorWorld sim{R"(
parameters: { Go: trigger, X: float }
clips: { Idle: { length: 1s }, Axe: { length: 1s }, Bow: { length: 1s } }
layers:
  Base:
    transitions: { to: Idle, when: X < 0 }
    states:
      Idle:
        blend: { by: X, motions: [{ at: 0, clip: Idle }, { at: 1, clip: Bow }] }
        transitions: { to: Combat, when: Go, fade: 1s }
      Combat:
        entry: { to: Bow, when: X > 1 }
        transitions: { exit: true, when: Go }
        states: { Axe: , Bow: }
  Echo: { sync: Base, motions: { Axe: { clip: Bow } } })"};
  const Json layers = ask_world(sim.world(), "/kinds/it")["layers"];
  const Json& base = layers[0];
  EXPECT_EQ(base["groups"].dump(), R"([{"name":"Combat","path":"Combat","parent":null,)"
                                   R"("place":{"file":"body.yaml","line":11,"column":7}}])");
  EXPECT_EQ(column_of(base["states"], "type"), R"(["state","state","state","any","exit","entry"])");
  EXPECT_EQ(column_of(base["states"], "group"), "[null,0,0,0,0,0]");
  EXPECT_EQ(base["states"][0]["motion"], "blend by X of Idle, Bow");
  const auto arrow = [](const Json& each) {
    return fmt::format("{} {}>{} {}", each["id"].get<std::string>(), each["source"].dump(),
                       each["target"].dump(), each["label"].get<std::string>());
  };
  EXPECT_THAT(
      names_of(base["transitions"], arrow),
      ElementsAre("Base/#0 null>0 when X < 0", "Base/Combat/(any)#0 3>4 when Go",
                  "Base/Idle#0 0>5 when Go, fade 1s", "Base/Combat/(exit)#0 4>0 ",
                  "Base/Combat/(entry)#0 5>2 when X > 1", "Base/Combat/(entry)#1 5>1 otherwise"));
  EXPECT_EQ(layers[1]["sync"], 0);
  EXPECT_EQ(column_of(layers[1]["states"], "motion"), R"(["","Bow","","","",""])");

  sim.run(5);
  const Json present = admin::entity_json(sim.world(), sim.entity())["layers"];
  EXPECT_EQ(present[0]["clips"].dump(),
            R"([{"state":0,"name":"Idle","weight":1.0,"seconds":0.5,"reason":""},)"
            R"({"state":0,"name":"Bow","weight":0.0,"seconds":0.0,)"
            R"("reason":"X is 0, and it plays only above 0"}])");
  EXPECT_EQ(present[0]["readings"].dump(), R"([{"name":"X","value":"0"}])");
  EXPECT_EQ(present[0]["reasons"].size(), base["states"].size());
  EXPECT_EQ(column_of(present[1]["candidates"], "transition"), R"(["Echo/#0","Echo/Idle#0"])");

  EXPECT_TRUE(present[0].at("fading").is_null());
  sim.put("Go");
  EXPECT_EQ(column_of(admin::entity_json(sim.world(), sim.entity())["layers"], "fading"),
            R"(["Base/Idle#0","Echo/Idle#0"])");
}

TEST(WorldRoutesOfAGameOnDisk, PlacesStartFromTheGamesFolder) {
  const Content content = example("keep");
  const Json kind = ask_world(World{*content.game}, "/kinds/guard");
  EXPECT_EQ(kind["file"], "guard.yaml");
  EXPECT_EQ(kind["layers"][0]["states"][0]["place"]["file"], "humanoid.yaml");
}

// TestWorld fails if its hash ever differs from that of its twin, which nobody inspects.
TEST(WorldRoutesOfAYard, InspectingEveryoneOnEveryTickChangesNoHash) {
  Files files = edited(watched_yard(), "game.yaml", "count: 150", "count: 20");
  files["game.yaml"] += "\nplayers: { kind: thief }";
  files["thief.yaml"] += R"(
animator:
  parameters: { Speed: { type: float, follows: speed, damping: 0.2s } }
  clips: { Idle: { length: 1s }, Run: { length: 1s } }
  layers:
    Base:
      states:
        Idle: { transitions: { to: Run, when: Speed > 1, fade: 0.2s } }
        Run: { transitions: { to: Idle, exit_time: 0.5, fade: 0.2s } })";
  TestWorld sim{game_of(files)};
  while (sim.now() < 40) {
    const Json list = ask_world(sim.world(), "/entities");
    ASSERT_EQ(list["total"], sim.world().population().size());
    for (const Json& summary : list["entities"])
      admin::entity_json(sim.world(), sim.entity({summary["id"]}));
    if (sim.now() % 10 == 0) sim.command(Join{});
    ASSERT_NO_THROW(sim.run());
  }
}

}  // namespace
}  // namespace statecast::test
