#include "content/rename_log.h"
#include "server/host/admin/inspector_harness.h"

namespace statecast::test {
namespace {

class AdminBreakpoints : public InspectorHarness {
 protected:
  using InspectorHarness::InspectorHarness;

  Json add(const std::string& whose, const std::string& on, const std::string& what) {
    return post("/breakpoints",
                fmt::format(R"({{{}, "on": "{}", "what": "{}"}})", whose, on, what));
  }
  void alarm(std::uint32_t entity, Word noise = 5) {
    set(entity, "noise", Fixed::from_int(noise).raw());
  }
  /// "7: #2", or "running".
  std::string stop() {
    run(60);
    Json status = get("");
    if (status["paused"] == false) return "running";
    return fmt::format("{}: #{}", status["tick"].dump(), status["stopped_by"]["entity"].dump());
  }
  void reload(const std::string& from, const std::string& to) {
    reload(edited(watch_files, "guard.yaml", from, to));
  }
  void reload(const Files& files) {
    const Content next = game_of(files);
    ground.room().reload({next.game, std::make_shared<const Sources>(next.sources)});
    run();
  }

  const std::string near = R"("entity": 2)";
  const std::string guards = R"("kind": "night guard")";
};

TEST_F(AdminBreakpoints, StateStopsTheRoomOnTheTickOfEntryAndOnlyForItsEntity) {
  EXPECT_EQ(add(near, "state", "Look")["breakpoints"][0]["text"], "enters Alert/Look");
  alarm(3);
  EXPECT_EQ(stop(), "running");
  alarm(2);
  EXPECT_EQ(stop(), "61: #2");
  EXPECT_TRUE(post("/step")["stopped_by"].is_null());
  post("/resume");
  EXPECT_EQ(stop(), "running");
}

TEST_F(AdminBreakpoints, TransitionStopsItForAnyEntityOfTheKindEvenAmongSteps) {
  add(guards, "transition", "Alert#0");
  alarm(3);
  run();
  alarm(3, 0);
  post("/step", R"({"ticks": 50})");
  EXPECT_EQ(stop(), "32: #3");
}

TEST_F(AdminBreakpoints, EventStopsItAsItIsReceived) {
  add(guards, "event", "poke");
  run(4);
  post("/send", R"({"event": "poke", "entity": 3})");
  EXPECT_EQ(stop(), "5: #3");
}

TEST_F(AdminBreakpoints, ConditionStopsItWhenItBecomesTrueAndNotWhileItStaysSo) {
  set(3, "count", 50);
  run();
  add(guards, "condition", "count >= 10");
  set(2, "fidgets", 1);
  EXPECT_EQ(stop(), "11: #2");
  post("/resume");
  EXPECT_EQ(stop(), "running");
}

TEST_F(AdminBreakpoints, OneThatIsRemovedStopsNothing) {
  const Json id = add(near, "state", "Look")["breakpoints"][0]["id"];
  EXPECT_EQ(post("/breakpoints/" + id.dump() + "/remove")["breakpoints"].dump(), "[]");
  alarm(2);
  EXPECT_EQ(stop(), "running");
}

TEST_F(AdminBreakpoints, TransitionIsFollowedThroughAReloadThatMovesIt) {
  add(near, "transition", "Calm#0");
  reload("      - { to: Look", "      - { to: Look, when: count > 9 }\n      - { to: Look");
  EXPECT_EQ(get("")["breakpoints"][0]["what"], "Calm#1");
  alarm(2);
  EXPECT_EQ(stop(), "2: #2");
}

TEST_F(AdminBreakpoints, StateAndTransitionAreFollowedThroughARename) {
  add(near, "state", "Look");
  add(near, "transition", "Alert#0");
  Files files = edited(watch_files, "guard.yaml", "  Alert:", "  Wary:");
  write_rename_log(std::array{Renaming{"1", {{"night guard", "Alert", "Wary"}}}}, files);
  reload(files);
  const Json breakpoints = get("")["breakpoints"];
  EXPECT_EQ(breakpoints[0]["text"], "enters Wary/Look");
  EXPECT_EQ(breakpoints[1]["what"], "Wary#0");
  alarm(2);
  EXPECT_EQ(stop(), "2: #2");
}

TEST_F(AdminBreakpoints, OneWhoseStateHasGoneSaysSoUntilTheStateIsBack) {
  add(near, "state", "<img onerror=alert(1)>");
  reload(R"(, "<img onerror=alert(1)>": )", "");
  EXPECT_THAT(get("")["breakpoints"][0]["problem"].dump(), testing::HasSubstr("no state named"));
  reload("behaviour:", "behaviour: ");
  EXPECT_EQ(get("")["breakpoints"][0]["problem"], "");
}

TEST_F(AdminBreakpoints, RoomGoesOnOnceTheWorkbenchHasGoneThoughAMonitorAsksForItsStatus) {
  add(near, "state", "Look");
  alarm(2);
  run();
  post("/step");
  for (int i = 1; i < admin::Debugger::idle_timeout_seconds / 2; ++i) ASSERT_EQ(stop(), "2: #null");
  EXPECT_EQ(stop(), "running");
  EXPECT_EQ(get("")["breakpoints"].dump(), "[]");
}

TEST_F(AdminBreakpoints, PauseThatAnAdminAskedForOutlastsTheWorkbench) {
  add(near, "state", "Look");
  alarm(2);
  run();
  post("/pause");
  run(2 * admin::Debugger::idle_timeout_seconds * 30);
  EXPECT_EQ(ground.now(), 1);
}

TEST_F(AdminBreakpoints, BadOneSaysWhatIsWrong) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"({"on": "state", "what": "Look"})", R"(either \"entity\" or \"kind\")"},
      {R"({"entity": 9, "on": "state", "what": "Look"})", "no entity 9"},
      {R"({"kind": "ghost", "on": "state", "what": "Look"})", "no kind"},
      {R"({"entity": 2, "on": "line", "what": "3"})", "state, transition, event, condition"},
      {R"({"entity": 2, "on": "state", "what": "Lok"})", "did you mean"},
      {R"({"entity": 2, "on": "transition", "what": "Calm#7"})", "no transition"},
      {R"({"entity": 2, "on": "event", "what": "pok"})", "did you mean"},
      {R"({"entity": 2, "on": "condition", "what": "nois > 1"})", "did you mean"},
      {R"({"entity": 2, "on": "condition", "what": "noise"})", "true or false"},
      {R"({"entity": 2, "on": "condition", "what": "random(0, 1) > 0.5 "})", "random"}};
  for (const auto& [body, error] : cases)
    EXPECT_THAT(*ask("POST", "/breakpoints", body).body, testing::HasSubstr(error));
  for (std::size_t i = 0; i < admin::Breakpoints::most; ++i) add(near, "state", "Look");
  EXPECT_THROW(add(near, "state", "Look"), std::logic_error);
}

class AdminInTheKeep : public AdminBreakpoints {
 protected:
  AdminInTheKeep()
      : AdminBreakpoints(example("keep", {{"guard.sight", "100"}, {"view_radius", "200"}})) {}
};

TEST_F(AdminInTheKeep, BreakpointsAndInspectingChangeNoHash) {
  RoomSimulator unwatched{ground.content()};
  for (RoomSimulator* each : {&ground, &unwatched}) each->connect();
  const std::string kind = R"("kind": "guard")";
  add(kind, "state", "Chase");
  add(kind, "event", "hurt");
  add(kind, "condition", "target.distance < 20");
  int stops = 0;
  for (int tick = 0; tick < 200; ++tick) {
    get("/entities");
    for (const char* what : {"", "/history"})
      get(fmt::format("/entities/{}{}", 1 + tick % 3, what));
    for (RoomSimulator* each : {&ground, &unwatched}) each->run();
    ASSERT_EQ(ground.world().changes().hash, unwatched.world().changes().hash) << tick;
    stops += get("")["paused"] == true ? 1 : 0;
    post("/resume");
  }
  EXPECT_GT(stops, 0);
}

}  // namespace
}  // namespace statecast::test
