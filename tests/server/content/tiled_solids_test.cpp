// What is solid in a tile map, and how bodies move there.
#include "support/room_simulator.h"
#include "support/seeds.h"
#include "support/tile_maps.h"

namespace statecast::test {
namespace {

class TiledSolids : public TileGame {
 protected:
  static Files side_view(const Rows& rows, const std::string& rest, const std::string& npc = "") {
    return on_map(tmx(rows), "view: side, solid: walls", rest, npc);
  }

  /// "#" for each cell whose middle, or other given point, is inside a solid of a top view.
  Rows solid_cells(const std::string& map, const std::string& keys, double right = 0.5,
                   double down = 0.5) {
    const Content content = load(on_map(map, keys));
    const Game& game = *content.game;
    Rows rows(game.level.depth.round(), std::string(game.level.width.round(), '.'));
    for (int y = 0; y < std::ssize(rows) && game.terrain; ++y) {
      for (int x = 0; x < std::ssize(rows[y]); ++x)
        rows[y][x] = game.terrain->is_inside_solid(point(x + right, 1, y + down)) ? '#' : '.';
    }
    return rows;
  }

  static Rows random_rows(Random& random, std::string_view tiles) {
    Rows rows(8, std::string(12, '.'));
    for (std::string& row : rows) {
      for (char& cell : row) cell = tiles[random.between(0, std::ssize(tiles) - 1)];
    }
    return rows;
  }
};

TEST_F(TiledSolids, ComeFromLayersGroupsPropertiesOrShapes) {
  const std::string map = tmx(
      {"#.......", "........"},
      R"(<group name="upper">)" + tile_layer("walls", {".#......", "........"}) + "</group>" +
          tile_layer("decor", {"..#-_...", "........"}) +
          object_layer(
              "rocks",
              R"(<object x="80" y="0" width="16" height="16"><ellipse/></object><object gid="1" x="96" y="16"/>)"));
  const auto first_row = [&](const char* keys) { return solid_cells(map, keys, 0.5, 0.9).front(); };
  EXPECT_EQ(first_row("solid: walls"), "##......");
  EXPECT_EQ(first_row("solid: upper/walls"), ".#......");
  EXPECT_EQ(first_row("solid: [Upper, rocks]"), ".#...##.");
  EXPECT_EQ(first_row("solid_property: collides"), "...#....");
  EXPECT_EQ(first_row("view: top"), "....#...");
  EXPECT_EQ(first_row("solid: upper, solid_shapes: true"), ".#..#...");
  EXPECT_EQ(first_row("solid_property: colides"), "........");
  EXPECT_THAT(warnings(), testing::HasSubstr("nothing in the map has a property \"colides\""));
}

TEST_F(TiledSolids, ShapesFlipAsTheirTilesAreDrawn) {
  // The slab, with each of the eight sets of flags.
  std::vector<std::uint32_t> tiles;
  for (std::uint32_t flags = 0; flags < 8; ++flags) tiles.push_back(flags << 29 | 3);
  const std::string map =
      tmx(8, 3,
          fmt::format(R"(<layer name="walls" width="8" height="1"><data>{}</data></layer>)",
                      fmt::join(tiles, ",")));
  EXPECT_EQ(solid_cells(map, "solid: walls", 0.5, 0.9).front(), "#...#...");
  EXPECT_EQ(solid_cells(map, "solid: walls", 0.5, 0.1).front(), "..#...#.");
  EXPECT_EQ(solid_cells(map, "solid: walls", 0.9, 0.5).front(), ".#.#....");
  EXPECT_EQ(solid_cells(map, "solid: walls", 0.1, 0.5).front(), ".....#.#");
}

TEST_F(TiledSolids, ObjectsAreSolidWhereTheyAreDrawnEvenIfConcaveOrTurned) {
  const std::string shapes = R"(
    <object x="0" y="0"><polygon points="0,0 0,48 48,48 48,0 32,0 32,32 16,32 16,0"/></object>
    <object x="80" y="0" width="32" height="16" rotation="90"/>)";
  EXPECT_EQ(solid_cells(tmx(6, 4, object_layer("walls", shapes)), "solid: walls"),
            (Rows{"#.#.#.", "#.#.#.", "###...", "......"}));
  EXPECT_THAT(
      errors(on_map(tmx(
          6, 4,
          object_layer("walls", R"(<object><polygon points="0,0 64,40 64,0 0,10"/></object>)")))),
      testing::HasSubstr("map.tmx:9:28: this polygon crosses itself"));
}

TEST_F(TiledSolids, MergeIntoOneOutline) {
  Rows rows(30, std::string(300, '#'));
  rows[0] = std::string(100, '.') + '/' + std::string(199, '#');
  rows[1] = std::string(99, '.') + '/' + std::string(200, '#');
  // Six edges, and the floor below the map.
  EXPECT_EQ(load(side_view(rows, "")).game->terrain->triangles().size(), 2 * (6 + 1));
}

TEST_F(TiledSolids, RandomLayersAreSolidExactlyWhereTheirTilesAre) {
  for (std::uint64_t seed = 1; seed <= seed_count(10); ++seed) {
    Random random{seed};
    const std::array layers{random_rows(random, "...#/\\_"), random_rows(random, "......#/_")};
    const std::string map = tmx(layers[0], tile_layer("walls", layers[1]));
    const Content side = load(on_map(map, "view: side, solid: walls"));
    const Content top =
        load(edited(on_map(map), "game.yaml", "{ npc: npc.yaml, player: player.yaml }", "{}"));
    for (int tries = 0; tries < 300; ++tries) {
      const Word x = random.between(0, 119);
      const Word y = random.between(0, 79);
      const double right = static_cast<double>(x % 10) / 10 + 0.03;
      const double down = static_cast<double>(y % 10) / 10 + 0.06;
      const bool is_solid = std::ranges::any_of(layers, [&](const Rows& rows) {
        const char tile = rows[y / 10][x / 10];
        return tile == '#' || (tile == '/' && right + down > 1) || (tile == '\\' && down > right) ||
               (tile == '_' && down > 0.75);
      });
      const Fixed across = Fixed::ratio(x * 10 + 3, 100);
      const Fixed along = Fixed::ratio(y * 10 + 6, 100);
      ASSERT_EQ(side.game->terrain->is_inside_solid({across, -along, {}}), is_solid)
          << "seed " << seed;
      ASSERT_EQ(top.game->terrain->is_inside_solid({across, Fixed::one(), along}), is_solid)
          << "seed " << seed;
    }
  }
}

TEST_F(TiledSolids, AGuardFindsItsWayRoundWallsAndWater) {
  const std::string map =
      tmx({".......", "#####..", ".......", ".......", "......."},
          tile_layer("water", {".......", ".......", ".......", "..#####", "......."}));
  TestWorld sim{load(on_map(map, "solid: walls, see_through: water, tile_size: 2",
                            "spawn: { kind: npc, at: [1, 0, 1] }", errand_runner))};
  EXPECT_EQ(run_errand(sim, point(13, 0, 9)), "There");
  EXPECT_GT(sim.now(), 26 * 30 / 4);
  const Terrain& terrain = *sim.world().game().terrain;
  EXPECT_TRUE(terrain.is_clear(point(9, 1, 9), point(9, 1, 5)));
  EXPECT_FALSE(terrain.is_clear(point(9, 1, 5), point(9, 1, 1)));
}

TEST_F(TiledSolids, WhatIsPutAnywhereStandsInTheOpen) {
  const std::string map = tmx({"#########", "#..######", "#..###..#", "#########"});
  for (const std::string view : {"top", "side"}) {
    const TestWorld sim{
        load(on_map(map, "solid: walls, view: " + view, "spawn: { kind: npc, count: 20 }"))};
    for (EntityId id{1}; id.number <= 20; ++id.number) {
      const Vec3 feet = sim.position(id);
      EXPECT_FALSE(sim.world().game().terrain->is_inside_solid(feet + up(Fixed::ratio(1, 2))))
          << view;
      EXPECT_TRUE(feet.y == Fixed{} || (view == "side" && feet.y == Fixed::from_int(-3))) << view;
    }
  }
}

TEST_F(TiledSolids, APlayerKeepsItsSpeedOverSlopesAndStaysInThePlane) {
  TestWorld sim{load(side_view({"...../##\\......#", "..../####\\.....#", "################"},
                               "players: { kind: player, at: [1, -2, 0] }"))};
  const EntityId player = sim.join();
  EXPECT_EQ(sim.yaw(player), 90);
  push(sim, player, 0.7, 0.7);
  for (int tick = 1; tick <= 60; ++tick) {
    sim.run();
    ASSERT_EQ(flat(sim.position(player)), (Vec3{Fixed::ratio(5 + tick, 5), {}, {}})) << tick;
    ASSERT_TRUE(sim.entity(player).actor.body.grounded) << tick;
  }
  sim.run(30);
  EXPECT_NEAR(metres_between(sim.position(player), point(14.6, -2, 0)), 0, 0.001);
}

TEST_F(TiledSolids, TheEndsOfASideViewAreWallsToBodiesAndToProbes) {
  TestWorld sim{load(side_view({"....", "####"}, "spawn: { kind: npc, at: [2, -1, 0] }", R"(
senses: { ahead: { probe: {} } }
do: { move: { direction: [-1, 0, 0], speed: 3 } })"))};
  sim.run(30);
  EXPECT_NEAR(metres_between(sim.position(), point(0.4, -1, 0)), 0, 0.001);
  EXPECT_EQ(sim.get("ahead.wall") + sim.get("ahead.ledge"), "truefalse");
}

TEST_F(TiledSolids, AOneWayTileIsJumpedThroughWalkedThroughAndStoodOn) {
  TestWorld sim{load(side_view({"........", "...--...", "########"},
                               "players: { kind: player, at: [1, -2, 0] }"))};
  const EntityId player = sim.join();
  push(sim, player, 1, 0);
  sim.run(15);
  EXPECT_EQ(sim.position(player), point(4, -2, 0));
  push(sim, player, 0, 0, true);
  sim.run(30);
  EXPECT_EQ(sim.position(player), point(4, -1, 0));
}

TEST_F(TiledSolids, AFallOntoAOneWaySlopeLandsOnIt) {
  const std::string map =
      tmx(12, 8, object_layer("ramp", R"(<object><polyline points="0,128 192,32"/></object>)"));
  TestWorld sim{
      load(on_map(map, "view: side, one_way: ramp", "players: { kind: player, at: [1, -5, 0] }"))};
  const EntityId player = sim.join();
  push(sim, player, 1, 0);
  sim.run(45);
  EXPECT_NEAR(metres_between(sim.position(player), point(10, -3, 0)), 0, 0.001);
}

TEST_F(TiledSolids, AOneWaySlopeNeverLiftsABodyThroughACeiling) {
  const std::string slope =
      object_layer("slope", R"(<object><polyline points="32,16 48,32"/></object>)");
  const Files files =
      on_map(tmx({"..#...", "......", "######"}, slope), "view: side, solid: walls, one_way: slope",
             "spawn: { kind: npc, at: [2.56, -1.9, 0] }",
             "\ndo: { move: { direction: [-1, 0, 0], speed: 3.6 } }");
  TestWorld sim{load(with_body(files, "npc", "{ radius: 0.35, height: 0.9 }"))};
  for (int tick = 0; tick < 10; ++tick, sim.run())
    ASSERT_LE(sim.position().y, Fixed::ratio(-19, 10)) << tick;
}

TEST_F(TiledSolids, AFallOutOfTheMapEndsFarBelowIt) {
  TestWorld sim{load(side_view({"#...", "...."}, "spawn: { kind: npc, at: [2, 0, 0] }"))};
  sim.run(60);
  EXPECT_EQ(sim.position(), point(2, -22, 0));
}

TEST_F(TiledSolids, AWalkerThatProbesTurnsAtAWallAndAtALedgeButNotAtASlope) {
  const char* const walker = R"(
senses: { ahead: { probe: { distance: 0.2 } } }
variables: { way: { type: float, initial: 1 }, walls: int, ledges: int }
do: { move: { direction: "[way, 0, 0]", speed: 1.5 } }
transitions:
  - { when: ahead.wall and way > 0, run: { set: { way: -1, walls: walls + 1 } } }
  - { when: ahead.ledge and way < 0, run: { set: { way: 1, ledges: ledges + 1 } } })";
  TestWorld sim{load(side_view({".......#", "..../###", ".#######"},
                               "spawn: { kind: npc, at: [2, -2, 0] }", walker))};
  Fixed least = Fixed::max();
  Fixed most;
  for (int tick = 0; tick < 400; ++tick) {
    sim.run();
    least = std::min(least, sim.position().x);
    most = std::max(most, sim.position().x);
  }
  EXPECT_NEAR(least.to_double(), 1 + 0.4 + 0.2, 0.06);
  EXPECT_NEAR(most.to_double(), 7 - 0.4 - 0.2, 0.06);
  EXPECT_EQ(sim.get("walls") + sim.get("ledges"), "22");
}

TEST_F(TiledSolids, AWalkInASideViewGoesAlongTheFloorAndFailsAtAGap) {
  TestWorld sim{load(side_view({"../##\\.....", "########.##"},
                               "spawn: { kind: npc, at: [1, -1, 0] }", errand_runner))};
  EXPECT_EQ(run_errand(sim, point(7, -1, 0)), "There");
  const Ticks start = sim.now();
  EXPECT_EQ(run_errand(sim, point(10, -1, 0)), "Stuck");
  EXPECT_LT(sim.now() - start, 20);
  EXPECT_NEAR(metres_between(sim.position(), point(8.2, -1, 0)), 0, 0.1);
}

TEST_F(TiledSolids, AChaseInASideViewFailsAtAWall) {
  TestWorld sim{load(
      side_view({"....#...", "....#...", "########"}, "spawn: { kind: npc, at: [1, -2, 0] }", R"(
states:
  Chasing: { do: { follow: { target: [7, -2, 0], speed: 4 } }, transitions: { to: Lost, when: failed } }
  Lost:)"))};
  sim.run(30);
  EXPECT_EQ(sim.state(), "Lost");
  EXPECT_NEAR(sim.position().x.to_double(), 3.6, 0.1);
}

TEST_F(TiledSolids, ABodyIsNotPutOnAOneWayFloorWithNoHeadroom) {
  const std::string ledge =
      object_layer("ledge", R"(<object x="0" y="43" width="64" height="2"/>)");
  const TestWorld sim{load(on_map(
      tmx({"##..", "....", "....", "####"}, ledge), "view: side, solid: walls, one_way: ledge",
      "spawn: [{ kind: npc, at: [1, -3, 0] }, { kind: npc, at: [3, -3, 0] }]"))};
  EXPECT_EQ(sim.position().y, Fixed::from_int(-3));
  EXPECT_EQ(sim.position({2}).y, Fixed::ratio(-43, 16));
}

TEST_F(TiledSolids, RandomRunsAndJumpsArePredictedExactlyAndNeverEnterASolid) {
  for (std::uint64_t seed = 1; seed <= seed_count(4); ++seed) {
    Random random{seed};
    Rows rows = random_rows(random, "............#/\\_--");
    rows.back() = std::string(12, '#');
    RoomSimulator room{load(with_body(side_view(rows, "players: { kind: player, predict: true }"),
                                      "player", "{ radius: 0.3, height: 0.9 }"))};
    Player& player = room.connect({.delay = 2, .is_live = true});
    room.run(30);
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 12 == 0)
        player.session.set_stick("move", static_cast<double>(random.between(-1, 1)), 0);
      player.session.set_button("jump", tick % 9 == 0);
      room.run();
      const Vec3 feet = room.world()
                            .population()
                            .find(player.id())
                            ->actor.body.segment.position_after(room.world().now());
      ASSERT_EQ(feet.z, Fixed{}) << "seed " << seed;
      ASSERT_FALSE(room.world().game().terrain->is_inside_solid(feet + up(Fixed::ratio(1, 2))))
          << "seed " << seed;
    }
    EXPECT_TRUE(player.session.statistics().is_predicting) << "seed " << seed;
    EXPECT_EQ(player.session.statistics().corrections, 0) << "seed " << seed;
  }
}

}  // namespace
}  // namespace statecast::test
