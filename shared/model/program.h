// The prediction program: the part of a game that a client gets in order to run its own player. It
// refers to the compiled game, and the server encodes it as protocol/schemas/program.fbs.
#pragma once

#include <map>

#include "model/behaviour.h"
#include "model/part_call.h"

namespace statecast {

/// A bit for each of the first words of an event's payload. A client gets no others.
using PayloadMask = std::uint32_t;

struct PredictedTransition {
  const Transition* transition = nullptr;
  PartCalls run;
  /// The server decides it. The client only keeps later transitions from leaving its target.
  bool only_holds = false;
};

struct PredictedState : StateCalls {
  std::vector<PredictedTransition> transitions;
  std::vector<const Rate*> rates;
  std::vector<Slot> sent_words;  ///< The words of its frame that the client gets.
};

/// Something that a client would have predicted, but for what it depends on.
struct LeftToServer {
  Place place;
  std::string what;
  std::string why;
};

/// The program for one kind of player.
struct KindProgram {
  KindId kind{};
  std::vector<const Variable*> variables;  ///< By rising slot.
  std::vector<const Latch*> latches;
  std::vector<PredictedState> states;
  /// The rates and the animator's expressions that the client does not get.
  std::set<const CompiledExpression*> withheld;

  std::vector<Slot> sent_words;  ///< The persistent words that the client gets.
  /// The events that the client gets while they wait in its player's mailbox.
  std::map<EventId, PayloadMask> sent_events;

  // For `statecast check`.
  std::set<std::string> constants;
  std::vector<LeftToServer> left_to_server;
};

struct Program {
  std::vector<KindProgram> kinds;

  /// Null unless clients may join as that kind.
  const KindProgram* find(KindId kind) const {
    const auto found = std::ranges::find(kinds, kind, &KindProgram::kind);
    return found == kinds.end() ? nullptr : &*found;
  }
};

}  // namespace statecast
