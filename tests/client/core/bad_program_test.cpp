// The verifier of prediction programs.
#include <fmt/format.h>

#include "client/core/frames.h"
#include "model/expression/expression.h"
#include "model/game.h"

namespace statecast::client {
namespace {

/// For the crate, which has one state. It counts in slot 0 for as long as that is not zero.
std::string crate_program() {
  return fmt::format(R"(program: {{
    simulation: {}, friction: 600000, event_parents: [0], solid_triangles: [],
    kinds: [{{
      kind: 1, persistent_words: 1, variables: [{{slot: 0, type: 1}}], animator: {{}},
      body: {{radius: 24000, height: 108000, step: 27000, gradient: 60000, gravity: 600000}},
      states: [{{type: Leaf, frame_words: 0, transitions: [{{
        events: [1],
        when: {{steps: [{{value: 0, a: 0, b: 0, c: 0, op: {}}}], result: [1]}},
        run: [{{name: "set", arguments: [
          {{role: Assignments, key: "", words: [0], formulas: [{{result: [0]}}]}}]}}]}}]}}]}}]}},)",
                     simulation_version, index_of(Op::Load));
}

/// Why a session ends on that program with one change; empty if it does not.
std::string complaint_with(std::string_view original, const std::string& replacement,
                           bool predict = true) {
  std::string program = crate_program();
  program.replace(program.find(original), original.size(), replacement);
  Session session{{}, {.predict = predict}};
  session.receive(first_frame(0, "protocol:", program + "protocol:"), {});
  if (session.closure() == nullptr) return "";
  EXPECT_EQ(session.closure()->reason, Reason::BadFrame);
  return session.closure()->message;
}

TEST(BadProgram, EachFaultEndsTheSessionAndIsNamed) {
  const auto op = [](Op each) { return fmt::format("op: {}", index_of(each)); };
  const std::string load = op(Op::Load);
  const std::vector<std::array<std::string, 3>> cases{
      {"friction: 600000", "friction: 0", "friction is out of range"},
      {"radius: 24000", "radius: 0", "out of range"},
      {"step: 27000", "step: 108000", "as high as the body"},
      {"event_parents: [0]", "event_parents: [1]", "before its parent"},
      {"solid_triangles: []", "solid_triangles: [true]", "not the level's"},
      {"kind: 1", "kind: 3", "no such kind"},
      {"kind: 1", "kind: 2", "visible variable is missing"},
      {"persistent_words: 1", "persistent_words: 4000000000", "too large"},
      {"slot: 0", "slot: 1", "outside the record"},
      {"{slot: 0, type: 1}", "{slot: 0}, {slot: 0}", "used twice"},
      {"type: 1}", "type: 99}", "unknown type"},
      {"animator: {}", "animator: {layers: [{}]}", "not the manifest's"},
      {"type: Leaf", "type: Compound", "does not fit its place"},
      {"frame_words: 0", "frame_words: 4000000000", "too large"},
      {"events: [1]", "events: [2]", "no such event"},
      {"events: [1]", "targets: [1]", "no such state"},
      {"events: [1]", "held_for: 1", "outside its frame"},
      {"value: 0", "value: 1", "bad step"},
      {"a: 0", "a: 1", "before its operand"},
      {load, op(Op::Random), "bad step"},
      {load, op(Op::Ask), "bad step"},
      {load, "op: 255", "bad step"},
      {"result: [1]", "result: [2]", "wrong result"},
      {load, op(Op::Cell), "bad step"},
      {load, op(Op::Collection), "bad step"},
      {load, op(Op::Pick), "bad step"},
      {load, op(Op::Format), "bad step"},
      {"result: [1]", "result: [1], use: 1", "wrong result"},
      {"result: [1]", "result: [1], columns: [{table: 0, column: 0}]", "no such table"},
      {"result: [1]", "result: [1], collections: [{from: 1}]", "a list that is not there"},
      {"result: [1]", "result: [1], collections: [{from: 2}]", "a list that is not there"},
      {"result: [1]", "result: [1], collections: [{from: 0}]", "malformed"},
      {"type: 1}", "type: 10}", "not visible"},
      {"events: [1]", "varying_times: [{seconds: {result: [0]}}]", "outside its frame"},
      {"events: [1]", "varying_times: [{timer: 9, seconds: {result: [0]}}]", "no such timer"},
      {R"("set")", R"("for")", "do not fit its part"},
      {R"("set")", R"("spawn")", "no part that a client runs"},
      {"words: [0]", "words: [5]", "no such variable"},
      {"result: [0]", "result: [0, 0, 0]", "wrong size"}};
  EXPECT_EQ(complaint_with("", ""), "");
  for (const auto& [original, replacement, expected] : cases)
    EXPECT_THAT(complaint_with(original, replacement), testing::HasSubstr(expected)) << replacement;
}

TEST(BadProgram, StepsThatShareOperandsCannotStandForAVastExpression) {
  std::string steps;
  for (int i = 0; i < 40; ++i)
    steps += fmt::format("{{value: 0, a: {0}, b: {0}, c: 0, op: {1}}}, ", i, index_of(Op::Add));
  EXPECT_THAT(complaint_with("steps: [", "steps: [" + steps), testing::HasSubstr("too many steps"));
}

TEST(BadProgram, OneThatWillNotBeRunIsNotRead) {
  EXPECT_EQ(complaint_with("kind: 1", "kind: 3", false), "");
  EXPECT_EQ(complaint_with(", friction: 600000", "00, friction: 0"), "")
      << "it is for another simulation";
}

}  // namespace
}  // namespace statecast::client
