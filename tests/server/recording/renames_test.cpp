// Reloads that follow renamed and moved states.
#include "world/renames.h"

#include <gmock/gmock.h>

#include <fstream>
#include <regex>

#include "content/rename_log.h"
#include "recording/resume.h"
#include "recording/stored_game.h"
#include "server/world/random_machine.h"
#include "support/memory_recording.h"
#include "support/seeds.h"
#include "world/transition_log.h"
#include "world/translation.h"

namespace statecast::test {
namespace {

using PathChanges = std::vector<std::pair<std::string, std::string>>;

/// One entity, and the versions of its behaviour that a designer saves.
class Renames : public testing::Test {
 protected:
  void start(const std::string& yaml) {
    versions.push_back(game_of(alone("\n" + yaml)));
    world.emplace(*versions.back().game);
  }
  /// Saves a version, which the world does not take up yet.
  void save(const std::string& yaml, const PathChanges& changes = {}) {
    log.push_back({std::to_string(versions.size())});
    for (const auto& [from, to] : changes) log.back().changes.push_back({"it", from, to});
    if (changes.empty()) log.pop_back();
    Files files = alone("\n" + yaml);
    write_rename_log(log, files);
    versions.push_back(game_of(files));
  }
  void reload() { world->step(std::vector<Command>{reload_of(versions.back())}); }
  void edit(const std::string& yaml, const PathChanges& changes) {
    save(yaml, changes);
    reload();
  }

  void run(Ticks ticks) {
    for (; ticks > 0; --ticks) world->step();
  }
  void send(const std::string& event) {
    world->step(std::vector<Command>{Order{.entity = {1}, .name = event}});
  }
  EntityView self() const { return world->inspect(*world->population().find({1})); }
  std::string states() const { return leaves_of(self()); }
  std::string get(const std::string& name) const {
    return format_value(self().variable(name).type, self().value(self().variable(name)));
  }

  std::deque<Content> versions;
  std::vector<Renaming> log;
  std::optional<World> world;
};

std::string with_name(const std::string& yaml, const std::string& name) {
  return std::regex_replace(yaml, std::regex{"NAME"}, name);
}

TEST_F(Renames, AStateKeepsItsEntitiesAndItsTimerAndRunsNoAction) {
  const std::string yaml = R"(
variables: { actions: int }
states:
  Idle: { transitions: { event: go, to: NAME } }
  NAME:
    enter: { set: { actions: actions + 1 } }
    exit: { set: { actions: actions + 10 } }
    transitions: { after: 10 ticks, to: Idle })";
  start(with_name(yaml, "Chase"));
  send("go");
  run(5);
  edit(with_name(yaml, "Hunt"), {{"Chase", "Hunt"}});
  run(3);
  EXPECT_EQ(states(), "Hunt");
  EXPECT_EQ(get("actions"), "1");
  run(1);
  EXPECT_EQ(states(), "Idle");
}

TEST_F(Renames, WithNoRecordOfOneTheStateCountsAsRemoved) {
  start("states: { Idle: { transitions: { event: go, to: Chase } }, Chase: }");
  send("go");
  edit("states: { Idle: { transitions: { event: go, to: Hunt } }, Hunt: }", {});
  EXPECT_EQ(states(), "Idle");
}

TEST_F(Renames, AnActivityCarriesOnThoughItNamesTheState) {
  const std::string yaml = R"(
variables: { starts: int }
states:
  NAME:
    do:
      sequence: [{ set: { starts: starts + 1 } }, { wait: 10 ticks }, { wait_until: in(NAME) }]
    transitions: { when: done, to: Idle }
  Idle:)";
  start(with_name(yaml, "Chase"));
  run(5);
  edit(with_name(yaml, "Hunt"), {{"Chase", "Hunt"}});
  EXPECT_EQ(get("starts"), "1");
  run(6);
  EXPECT_EQ(states(), "Idle");
}

TEST_F(Renames, AnActivityCarriesOnHoweverItSpellsTheState) {
  const std::string yaml = R"yaml(
variables: { starts: int }
states:
  Idle:
    do: { sequence: [{ set: { starts: starts + 1 } }, { wait_until: "in (`NAME`)" }] }
  NAME:)yaml";
  start(with_name(yaml, "Chase (old)"));
  edit(with_name(yaml, "Hunt"), {{"Chase (old)", "Hunt"}});
  EXPECT_EQ(get("starts"), "1");
}

TEST_F(Renames, AnActivityThatNamesAnotherStateAfterAPlainEditStartsAgain) {
  const std::string yaml = R"(
variables: { starts: int }
states:
  A: { do: { sequence: [{ set: { starts: starts + 1 } }, { wait_until: in(NAME) }] } }
  B:
  C:)";
  start(with_name(yaml, "B"));
  edit(with_name(yaml, "C"), {});
  EXPECT_EQ(get("starts"), "2");
}

TEST_F(Renames, ACooldownStaysWithItsTransitionWhenItsTargetOrItsEventIsRenamed) {
  const std::string yaml = R"(
variables: { finishes: int }
transitions: { event: done.state.NAME, cooldown: 9s, run: { set: { finishes: finishes + 1 } } }
states:
  Idle:
    transitions: [{ event: go, to: NAME, cooldown: 9s }, { event: rush, to: NAME }]
  NAME:
    transitions: { event: back, to: Idle }
    states: { End: { final: true } })";
  start(with_name(yaml, "Chase"));
  send("go");
  send("back");
  edit(with_name(yaml, "Hunt"), {{"Chase", "Hunt"}});
  send("go");
  EXPECT_EQ(states(), "Idle");
  send("rush");
  EXPECT_EQ(states(), "Hunt/End");
  EXPECT_EQ(get("finishes"), "1");
}

TEST_F(Renames, AHistoryRemembersARenamedStateUnderARenamedParent) {
  const auto yaml = [](const char* parent, const char* child, const char* history) {
    return fmt::format(R"(
states:
  {0}:
    transitions: {{ event: alarm, to: Hide }}
    states:
      Dig: {{ transitions: {{ event: go, to: {1} }} }}
      {1}:
      {2}: {{ history: deep }}
  Hide: {{ transitions: {{ event: calm, to: {2} }} }})",
                       parent, child, history);
  };
  start(yaml("Work", "Carry", "Resume"));
  send("go");
  send("alarm");
  edit(yaml("Job", "Haul", "Again"),
       {{"Work", "Job"}, {"Work/Carry", "Job/Haul"}, {"Work/Resume", "Job/Again"}});
  send("calm");
  EXPECT_EQ(states(), "Job/Haul");
}

TEST_F(Renames, TwoStatesCanSwapTheirNames) {
  start("states: { A: , B: }");
  edit("states: { B: , A: }", {{"A", "B"}, {"B", "A"}});
  EXPECT_EQ(states(), "B");
  reload();
  EXPECT_EQ(states(), "B") << "a rename is followed once";
}

TEST_F(Renames, ANewStateThatTakesTheOldNameGetsNoneOfItsCooldowns) {
  const std::string state = "{ transitions: { event: go, to: Idle, cooldown: 9s } }";
  start("states: { A: " + state + ", Idle: { transitions: { event: back, to: A } } }");
  send("go");
  edit("states: { B: " + state + ", A: " + state +
           ", Idle: { transitions: { event: back, to: A } } }",
       {{"A", "B"}});
  send("back");
  send("go");
  EXPECT_EQ(states(), "Idle");
}

TEST_F(Renames, AWorldThatSkipsVersionsFollowsEveryStep) {
  start("states: { Idle: , Chase: }\ninitial: Chase");
  save("states: { Idle: , Hunt: }", {{"Chase", "Hunt"}});
  save("states: { Idle: , Hunt: , Chase: }");
  save("states: { Idle: , Stalk: , Chase: }", {{"Hunt", "Stalk"}});
  EXPECT_EQ(path_after_reload(world->game(), *versions.back().game, "it", "Chase"), "Stalk");
  reload();
  EXPECT_EQ(states(), "Stalk");
}

TEST_F(Renames, AWorldThatSkipsVersionsFollowsTheRenameOfAParentThatItNeverHad) {
  start("states: { Idle: , Chase: }\ninitial: Chase");
  save("states: { Idle: , Chase: , Group: }");
  save("states: { Idle: , Group: { states: { Chase: } } }", {{"Chase", "Group/Chase"}});
  edit("states: { Idle: , Fight: { states: { Chase: } } }", {{"Group", "Fight"}});
  EXPECT_EQ(states(), "Fight/Chase");
}

TEST_F(Renames, AWorldThatSkipsVersionsFollowsAMoveThatEndsAtTheOldPath) {
  start("states: { Fight: { states: { Chase: , Strike: } } }");
  save("states: { Melee: { states: { Chase: , Strike: } } }", {{"Fight", "Melee"}});
  save("states: { Melee: { states: { Chase: , Strike: } }, Fight: }");
  edit("states: { Melee: { states: { Strike: } }, Fight: { states: { Chase: } } }",
       {{"Melee/Chase", "Fight/Chase"}});
  EXPECT_EQ(states(), "Fight/Chase");
}

TEST_F(Renames, ADeletedStatesEntitiesDoNotGoToTheStateThatTakesItsName) {
  start("states: { Idle: , Old: , Chase: }\ninitial: Old");
  save("states: { Idle: , Chase: }");
  save("states: { Idle: , Old: }", {{"Chase", "Old"}});
  EXPECT_EQ(path_after_reload(world->game(), *versions.back().game, "it", "Old"), std::nullopt);
  reload();
  EXPECT_EQ(states(), "Idle");
}

TEST_F(Renames, OneThatAnotherEditorTookBackIsIgnored) {
  start("states: { Idle: , Chase: }\ninitial: Chase");
  save("states: { Idle: , Hunt: }", {{"Chase", "Hunt"}});
  edit("states: { Idle: , Chase: }", {});
  EXPECT_EQ(states(), "Chase");
}

TEST_F(Renames, ARestartedServerBeginsALogOfItsOwn) {
  start("states: { Idle: , A: }\ninitial: A");
  edit("states: { Idle: , B: }", {{"A", "B"}});
  log.clear();
  edit("states: { Idle: , C: }", {{"B", "C"}});
  EXPECT_EQ(states(), "C");
}

TEST_F(Renames, AnOrderThatWaitsForTheReloadNamesTheNewPath) {
  start("states: { Idle: , Chase: }");
  save("states: { Idle: , Hunt: }", {{"Chase", "Hunt"}});
  const Command force = Order{Order::Type::ForceState, {1}, "Chase"};
  EXPECT_EQ(std::get<Order>(translate(force, world->game(), *versions.back().game)).name, "Hunt");
}

TEST_F(Renames, AMovedStateTakesItsEntitiesToItsNewParentWhoseRatesStart) {
  const auto yaml = [](const char* in_fight, const char* in_patrol) {
    return fmt::format(R"(
variables: {{ actions: int, rage: float, calm: float }}
states:
  Fight:
    rates: {{ rage: 30 }}
    exit: {{ set: {{ actions: actions + 1 }} }}
    states: {{ {} Strike: }}
  Patrol:
    rates: {{ calm: 30 }}
    enter: {{ set: {{ actions: actions + 1 }} }}
    states: {{ Walk: , {} }})",
                       in_fight, in_patrol);
  };
  const char* chase = "Chase: { transitions: { after: 10 ticks, to: Walk } },";
  start(yaml(chase, ""));
  run(5);
  edit(yaml("", chase), {{"Fight/Chase", "Patrol/Chase"}});
  const std::string rage = get("rage");
  run(3);
  EXPECT_EQ(states(), "Patrol/Chase");
  EXPECT_EQ(get("actions"), "0");
  EXPECT_EQ(get("rage"), rage);
  EXPECT_NE(get("calm"), "0");
  run(1);
  EXPECT_EQ(states(), "Patrol/Walk");
}

TEST_F(Renames, AStateThatIsMovedOutOfItsParentKeepsItsChildren) {
  start("states: { P: { states: { M: { initial: Y, states: { X: , Y: } }, N: } } }");
  edit("states: { P: { states: { N: } }, M: { states: { X: , Y: } } }", {{"P/M", "M"}});
  EXPECT_EQ(states(), "M/Y");
}

TEST_F(Renames, AMoveIntoAnotherRegionCountsAsARemoval) {
  start(
      "parallel: true\nstates: { Legs: { states: { Run: , Stand: } }, Arms: { states: { Aim: } } "
      "}");
  edit(
      "parallel: true\nstates: { Legs: { states: { Stand: } }, Arms: { states: { Run: , Aim: } } }",
      {{"Legs/Run", "Arms/Run"}});
  EXPECT_EQ(states(), "Legs/Stand, Arms/Aim");
}

TEST(RenameLog, ADamagedOneIsAnError) {
  for (const char* text : {"[", "[1]", R"([{"id": "a", "changes": [{"kind": 1}]}])"}) {
    Files files = alone("\nstates: { A: }");
    files["(renames)"] = text;
    EXPECT_THAT(errors_of(files), testing::HasSubstr("the list of renamed states is damaged"));
  }
}

/// Every state "Sn" becomes "Tn". The variables "in_Sn" keep their names.
Content with_every_state_renamed(const Content& content) {
  const std::regex state{R"(\bS(\d+))"};
  Files files = content.sources.files;
  for (auto& [path, text] : files) text = std::regex_replace(text, state, "T$1");
  Renaming renaming{"all"};
  for (const Kind& kind : content.game->kinds) {
    for (const State& each : std::span{kind.behaviour.states}.subspan(1)) {
      renaming.changes.push_back(
          {kind.name.text, each.path.text, std::regex_replace(each.path.text, state, "T$1")});
    }
  }
  write_rename_log({&renaming, 1}, files);
  return game_of(files);
}

/// An entity's words, with the number of each state that a history remembers in place of its key.
std::vector<Word> words_without_names(const EntityView& entity) {
  const Behaviour& behaviour = entity.behaviour();
  std::vector<Word> words;
  for (Slot slot = 0; slot < behaviour.first_header; ++slot) {
    const auto state = behaviour.states_by_key.find(entity.word(slot));
    words.push_back(state == behaviour.states_by_key.end() ? entity.word(slot)
                                                           : static_cast<Word>(state->second));
  }
  entity.states().each([&](StateId id, const State& state) {
    words.insert(words.end(), {static_cast<Word>(id), entity.word(state.header)});
    std::ranges::copy(entity.states().frame(state), std::back_inserter(words));
  });
  return words;
}

TEST(RandomMachines, RenamingEveryStateChangesNothingElse) {
  for (std::uint64_t seed = 1; seed <= seed_count(15); ++seed) {
    const Content before = game_of(random_game(seed));
    const Content after = with_every_state_renamed(before);
    World plain{*before.game, {.seed = seed}};
    World renamed{*before.game, {.seed = seed}};
    Random random{seed};
    for (int tick = 1; tick <= 60; ++tick) {
      std::vector<Command> commands{Order{.entity = EntityId::from_word(random.between(1, 4)),
                                          .name = fmt::format("e{}", random.between(0, 2))}};
      plain.step(commands);
      if (tick == 30) commands.emplace(commands.begin(), reload_of(after));
      renamed.step(commands);
      for (const Entity& entity : plain.population().slots()) {
        if (!entity.id()) continue;
        ASSERT_EQ(words_without_names(renamed.inspect(*renamed.population().find(entity.id()))),
                  words_without_names(plain.inspect(entity)))
            << "seed " << seed << ", tick " << tick;
      }
    }
  }
}

/// This file is never made again. It is of the keep, served with --watch. "Patrol" was renamed to
/// "Rounds" with guards in it, and then moved into a new state, "Duty".
TEST(Recording, OneWithRenamesStillVerifiesAndResumes) {
  const std::filesystem::path path =
      STATECAST_SOURCE_DIR "/tests/server/recording/golden/renames.screc";
  std::ifstream file = open_recording(path);
  const ReplayResult result = replay(file, Vocabulary::standard());
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_EQ(result.hash, 0x3d61534086fdc8f5);

  file = open_recording(path);
  const ResumedRecording resumed =
      resume_recording(file, Vocabulary::standard(), {}, {}, Tick::never(), [](const World&) {});
  EXPECT_EQ(resumed.world.changes().hash, result.hash);
  EXPECT_EQ(resumed.world.game().renamings.size(), 2);
}

}  // namespace
}  // namespace statecast::test
