// Join parameters and messages, and their refusal.
#include "client/core/frames.h"

namespace statecast::client {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

class Messaging : public JoinedSession {
 protected:
  /// The name of each message that is waiting, and "input" for an input.
  std::vector<std::string> drain() {
    std::vector<std::string> names;
    for (auto bytes = session.poll_message({}); !bytes.empty(); bytes = session.poll_message({})) {
      const wire::Message* message = wire::read_client_message(bytes)->message();
      names.push_back(message != nullptr ? message->name()->str() : "input");
      if (message != nullptr) arguments = wire::to_arguments(message->arguments()).value();
    }
    return names;
  }

  NamedArguments arguments;  ///< Of the last one drained.
};

TEST(Parameters, GoInTheHelloWithTheTypesOfTheirLiterals) {
  Session session({}, {.parameters = {{"name", "Ada"},
                                      {"view", std::string_view{"far"}},
                                      {"count", 3},
                                      {"zero", 0},
                                      {"half", 0.5F},
                                      {"ok", true},
                                      {"who", guard},
                                      {"at", Vector{1, 2, 3}}}});
  const wire::Hello* hello = wire::read_client_message(session.poll_message({}))->hello();
  EXPECT_EQ(wire::to_arguments(hello->parameters()),
            (NamedArguments{{"name", "Ada"},
                            {"view", "far"},
                            {"count", 3.0},
                            {"zero", 0.0},
                            {"half", 0.5},
                            {"ok", true},
                            {"who", 7.0},
                            {"at", std::array{1.0, 2.0, 3.0}}}));
}

TEST(Parameters, ThatDoNotFitEndTheSessionUnsent) {
  std::optional<Reason> reason;
  Session session({.on_close = [&](const Closure& closure) { reason = closure.reason; }},
                  {.parameters = {{"name", std::string(limits::client_message_bytes, 'a')}}});
  EXPECT_TRUE(session.poll_message({}).empty());
  session.update({});
  EXPECT_EQ(reason, Reason::BadParameters);
}

TEST(Parameters, MayBeRefusedByTheServer) {
  Session session;
  flatbuffers::FlatBufferBuilder builder;
  session.receive(wire::write_goodbye(builder, wire::Reason::BadParameters, "no such class"), {});
  EXPECT_THAT(*session.closure(),
              FieldsAre(Reason::BadParameters, testing::HasSubstr("no such class")));
}

TEST(Handshake, NoMessageIsTakenBeforeTheFirstFrame) {
  Session session;
  session.poll_message({});
  EXPECT_FALSE(session.send("ready"));
  EXPECT_TRUE(session.poll_message({}).empty());
}

TEST_F(Messaging, GameListsItsMessagesWithTheirBounds) {
  const auto none = std::nullopt;
  const auto field = [&](const char* name, VariableType type, auto min, auto max, auto choices) {
    return FieldsAre(name, type, min, max, choices, client::Visibility::All, none,
                     type == VariableType::Text ? 64 : 0, "", IsEmpty());
  };
  EXPECT_THAT(
      session.game()->messages,
      ElementsAre(
          FieldsAre("ready", IsEmpty()),
          FieldsAre("say", ElementsAre(field("text", VariableType::Text, none, 40, IsEmpty()),
                                       field("title", VariableType::Text, none, 64, IsEmpty()),
                                       field("volume", VariableType::Float, 0.5, none, IsEmpty()),
                                       field("times", VariableType::Int, 1, 3, IsEmpty()),
                                       field("to", VariableType::Enum, none, none,
                                             ElementsAre("all", "team"))))));
}

TEST_F(Messaging, MessagesFollowTheInputInOrderAndUnjudged) {
  EXPECT_TRUE(session.send("undeclared"));
  EXPECT_TRUE(session.send("say", {{"text", "hello"}}));
  EXPECT_THAT(drain(), ElementsAre("input", "undeclared", "say"));
  EXPECT_EQ(arguments, (NamedArguments{{"text", "hello"}}));
}

TEST_F(Messaging, ServersRefusalIsHeardOnceInTheNextUpdate) {
  receive({.tick = 50, .refusals = {{"say", "too\nloud"}, {"fly", "unknown"}}});
  EXPECT_THAT(heard(), IsEmpty());
  session.advance_to(0);
  session.advance_to(50);
  EXPECT_THAT(heard(), ElementsAre("say: too\\x0aloud", "fly: unknown"));
  EXPECT_EQ(session.closure(), nullptr);
}

TEST_F(Messaging, OversizedMessageIsRefusedUnsent) {
  EXPECT_TRUE(session.send("say", {{"text", std::string(limits::client_message_bytes, 'a')}}));
  EXPECT_THAT(drain(), ElementsAre("input"));
  EXPECT_THAT(heard(), IsEmpty());
  session.update({});
  EXPECT_THAT(heard(), ElementsAre("say: not sent: at most 1024 bytes fit in a message"));
}

TEST_F(Messaging, MessageBehindSixtyFourOthersIsRefusedUnsent) {
  drain();
  for (int i = 0; i < 64; ++i) session.send("ready");
  session.send("say");
  EXPECT_EQ(drain(), std::vector<std::string>(64, "ready"));
  session.send("later");
  EXPECT_THAT(drain(), ElementsAre("later"));
  session.update({});
  EXPECT_THAT(heard(), ElementsAre("say: not sent: at most 64 messages may be waiting"));
}

TEST_F(Messaging, WhatWasQueuedBeforeLeavingStillGoes) {
  session.send("ready");
  session.close({Reason::Left, "bye"});
  EXPECT_FALSE(session.send("say"));
  EXPECT_THAT(drain(), ElementsAre("ready"));
}

TEST_F(Messaging, NothingGoesOnceTheConnectionIsLost) {
  session.send("ready");
  session.close({Reason::ConnectionLost, "gone"});
  EXPECT_THAT(drain(), IsEmpty());
}

TEST(Refusals, CallbackThatSendsAgainWaitsForTheNextUpdate) {
  const std::string too_long(limits::client_message_bytes, 'a');
  int refusals = 0;
  Session session({.on_refusal = [&](const Refusal& refusal) {
    ++refusals;
    session.send(refusal.name);
  }});
  session.receive(first_frame(), {});
  session.send(too_long);
  session.update({});
  EXPECT_EQ(refusals, 1);
  session.update({});
  EXPECT_EQ(refusals, 2);
}

}  // namespace
}  // namespace statecast::client
