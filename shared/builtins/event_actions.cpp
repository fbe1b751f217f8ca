// raise, send, cancel and emit.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_raise(Arguments& arguments) {
  return [event = arguments.payload("with", arguments.event("event"))](Self& self) {
    self.raise(event.evaluate(self));
  };
}

Action make_send(Arguments& arguments) {
  const Word tag = arguments.send_tag(arguments.has("id") ? "id" : "event");
  return [event = arguments.payload("with", arguments.event("event")),
          to = arguments.value("to", Type::Entity, "self"),
          delay = arguments.value("delay", Type::Float, "0"), tag](Self& self) {
    const EntityId receiver = self.entity(to);
    const Fixed seconds = self.number(delay);
    self.send(receiver, event.evaluate(self), seconds, tag);
  };
}

Action make_cancel(Arguments& arguments) {
  return [tag = arguments.cancel_tag("id")](Self& self) { self.cancel(tag); };
}

/// In the order of `Audience`.
constexpr std::array<std::string_view, 5> audiences{"viewers", "owner", "team", "everyone", "host"};

Action make_emit(Arguments& arguments) {
  if (arguments.has("to") && std::ranges::count(audiences, arguments.text("to")) == 0) {
    return [event = arguments.payload("with", arguments.emitted_event("event", Audience::Player)),
            to = arguments.value("to", Type::Entity)](Self& self) {
      const EntityId player = self.entity(to);
      self.emit(event.evaluate(self), player);
    };
  }
  const auto to = static_cast<Audience>(arguments.choice("to").value_or(0));
  if (to == Audience::Team) arguments.require_team("to");
  return [event = arguments.payload("with", arguments.emitted_event("event", to)), to](Self& self) {
    self.emit(event.evaluate(self), to);
  };
}

}  // namespace

void add_event_actions(Vocabulary& vocabulary) {
  const Key event{"event", "text", "the event's name", required};
  const Key with{"with", "{value}", "the values that it carries, as declared under \"events\""};
  vocabulary.add(predicted(ActionPart{"raise",
                                      "Gives this machine an event, ahead of any from outside.",
                                      {event, with},
                                      make_raise}));
  vocabulary.add(predicted(
      ActionPart{"send",
                 "Sends an event. Another entity gets it on the next tick at the earliest.",
                 {event,
                  {"to", "expression", "the entity; self unless given"},
                  with,
                  {"delay", "expression", "how long from now"},
                  {"id", "text", "a name to cancel it by; the event's name unless given"}},
                 make_send}));
  vocabulary.add(predicted(
      ActionPart{"cancel",
                 "Takes back the delayed events that this entity sent under an id.",
                 {{"id", "text", "the id, or the event's name if it was given none", required}},
                 make_cancel}));
  vocabulary.add(Choices{"audience", {audiences.begin(), audiences.end()}});
  vocabulary.add(ActionPart{"emit",
                            "Tells clients, or the host, of an event.",
                            {event,
                             {"to", "audience|expression",
                              "who is told, or one player; those who see this entity unless given"},
                             with},
                            make_emit});
}

}  // namespace statecast::builtins
