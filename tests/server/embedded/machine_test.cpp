// Machines that are embedded, and built in code.
#include "statecast/machine.h"

#include <gmock/gmock.h>

#include "embedded/inspectable_machine.h"
#include "support/games.h"
#include "support/process.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <typename Call>
std::string error_of(const Call& call) {
  try {
    call();
  } catch (const MachineError& error) {
    return error.what();
  }
  return "";
}

class Door : public testing::Test {
 protected:
  Door() {
    const auto note = [this](const char* text) {
      return [this, text](Self&) { log.emplace_back(text); };
    };
    chart.with("variables",
               "{ force: float, mood: { type: enum, choices: [calm, angry] }, sign: text }");
    chart.with("events", "{ kick: { force: float } }");
    chart.state("Closed").exit(note("unlatch")).on("open").to("Open").run(note("swing"));
    chart.state("Closed")
        .on("kick")
        .when("event.force > 5")
        .to("Broken")
        .with("run", "{ set: { force: event.force } }");
    chart.state("Open").enter(note("opened")).exit(note("closing")).after("1s").to("Closed");
    chart.state("Broken").with("final", "true");
  }

  Machine started() const {
    Machine machine{chart};
    machine.start();
    return machine;
  }

  Chart chart{"door"};
  std::vector<std::string> log;
};

TEST_F(Door, RunsItsCodeInOrderAndKeepsTime) {
  Machine door = started();
  EXPECT_EQ(door.state(), "Closed");
  door.send("open");
  door.tick(30);
  EXPECT_TRUE(door.is_in("Open"));
  door.tick();
  EXPECT_TRUE(door.is_in("Closed"));
  EXPECT_THAT(log, ElementsAre("unlatch", "swing", "opened", "closing"));
}

TEST_F(Door, ForcingAndStoppingRunExitAndEntryActions) {
  Machine door = started();
  door.force("Open");
  door.tick();
  door.stop();
  EXPECT_THAT(log, ElementsAre("unlatch", "opened", "closing"));
  EXPECT_FALSE(door.is_running());
  door.tick(60);
  EXPECT_EQ(door.state(), "");
  door.start();
  EXPECT_EQ(door.state(), "Closed");
  EXPECT_EQ(door.now(), Tick{0});
}

TEST_F(Door, TakesValuesAsAFileWritesThem) {
  Machine door = started();
  door.set("mood", "angry");
  door.set("sign", "请勿打扰");
  door.send("kick", {{"force", "7.5"}});
  door.tick();
  EXPECT_EQ(door.get("mood"), "angry");
  EXPECT_EQ(door.get("sign"), "请勿打扰");
  EXPECT_EQ(door.get("force"), "7.5");
  EXPECT_EQ(door.state(), "Broken");
  EXPECT_FALSE(door.is_running());
}

TEST_F(Door, NamesWhatItDoesNotKnow) {
  Machine door{chart};
  EXPECT_THAT(error_of([&] { door.tick(); }), HasSubstr("not been started"));
  door.start();
  EXPECT_THAT(error_of([&] { door.force("Opne"); }), HasSubstr("did you mean \"Open\"?"));
  EXPECT_THAT(error_of([&] { door.set("mod", "1"); }), HasSubstr("did you mean \"mood\"?"));
  EXPECT_THAT(error_of([&] { door.set("mood", "angy"); }), HasSubstr("did you mean \"angry\"?"));
  EXPECT_THAT(error_of([&] { door.send("kick", {{"forse", "1"}}); }),
              HasSubstr("carries no \"forse\""));
}

TEST_F(Door, SaysWhyItStays) {
  Machine door = started();
  door.send("open");
  door.tick(16);
  EXPECT_THAT(door.why(),
              testing::ContainsRegex(
                  "Open -> Closed, after 1s.*machine_test.cpp.*\n +too soon: 0.5s to go"));
}

TEST_F(Door, AMistakeInCodeIsReportedAtItsLine) {
  const int line = __LINE__ + 1;
  chart.state("Open").when("true").to("Ajar");
  EXPECT_THAT(error_of([&] { started(); }),
              HasSubstr(fmt::format("machine_test.cpp:{}:1: no state named \"Ajar\"", line)));
}

TEST_F(Door, AGameCanNameItAsAKind) {
  Vocabulary vocabulary = Vocabulary::standard();
  chart.add_to(vocabulary);
  const Content content = game_of(
      {{"game.yaml", "{ game: g, kinds: { gate: door }, spawn: { kind: gate } }"}}, {}, vocabulary);
  EXPECT_THAT(content.game->extensions, ElementsAre("behaviour door"));
  World world{*content.game};
  world.step(std::vector<Command>{Order{Order::Type::SendEvent, {1}, "open"}});
  EXPECT_THAT(log, ElementsAre("unlatch", "swing", "opened"));
}

TEST(Machine, ABehaviourOfAGameRunsAloneWithItsSensesSetByHand) {
  InspectableMachine guard{example_folder("keep") / "guard.yaml"};
  guard.start();
  guard.set("target.visible", "true");
  guard.tick(5);
  EXPECT_EQ(guard.state(), "Chase");
  EXPECT_EQ(guard.world().population().size(), 2) << "the room and the guard";
}

TEST(Machine, AFileOfItsOwnNeedsNoGame) {
  const Scratch folder;
  folder.write("lamp.yaml",
               "behaviour: lamp\nstates: { Off: { transitions: { to: On, after: 1s } }, On: }");
  Machine lamp{folder.path("lamp.yaml"), {.overrides = {{"tick_rate", "10"}}}};
  lamp.start();
  lamp.tick(10);
  EXPECT_EQ(lamp.state(), "On");
  EXPECT_THAT(error_of([] { Machine{example_folder("keep")}.start(); }),
              HasSubstr("is a whole game"));
}

}  // namespace
}  // namespace statecast::test
