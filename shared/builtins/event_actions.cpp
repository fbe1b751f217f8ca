// raise, send, cancel and emit.
#include "compiler/draft.h"
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

/// An event as a file describes it, to be filled in each time that it is sent.
class EventRecipe {
 public:
  EventRecipe(const Arguments& arguments, EventId id) : id_(id) {
    Context& context = arguments.context();
    // Copied, since compiling a value may add events to the table.
    const auto declared = arguments.game().events.payload(id_);
    const std::vector<PayloadField> payload(declared.begin(), declared.end());
    std::vector<std::string> names;
    for (const PayloadField& field : payload) names.push_back(field.name);
    blank_ = default_payload(payload);
    for (const Node& entry : arguments.fields().entries("with")) {
      const auto field = std::ranges::find(payload, entry.key, &PayloadField::name);
      if (field == payload.end()) {
        context.diagnostics().error(
            entry.key_place, R"(event "{}" carries no "{}"{})",
            arguments.game().events[id_].name.text, entry.key,
            names.empty() ? R"(; declare it under "events")" : suggest(entry.key, names));
      } else {
        values_.emplace_back(field->word, context.expression(entry, {field->type, true}));
      }
    }
  }

  Event operator()(const Self& self) const {
    Event event{id_, self.id(), blank_};
    for (const auto& [word, value] : values_) {
      value.evaluate(value.result, self, self.now(), std::span{event.payload}.subspan(word));
    }
    return event;
  }

 private:
  EventId id_;
  Payload blank_{};
  std::vector<std::pair<std::size_t, Expression>> values_;
};

Action make_raise(Arguments& arguments) {
  return [recipe = EventRecipe{arguments, arguments.event("event")}](Self& self) {
    self.raise(recipe(self));
  };
}

Action make_send(Arguments& arguments) {
  const std::string id{arguments.fields().text(arguments.has("id") ? "id" : "event")};
  arguments.context().kind->send_ids.insert(id);
  const Word tag = name_key(id);
  return [recipe = EventRecipe{arguments, arguments.event("event")},
          to = arguments.value("to", Type::Entity, "self"),
          delay = arguments.value("delay", Type::Float, "0"), tag](Self& self) {
    const EntityId receiver = self.entity(to);
    const Fixed ticks = std::max(self.number(delay), Fixed{}) * self.game().settings.tick_rate;
    self.host().send(self, receiver, recipe(self), ticks, tag);
  };
}

Action make_cancel(Arguments& arguments) {
  arguments.context().kind->cancel_ids.push_back(*arguments.fields().find("id"));
  return [tag = name_key(arguments.fields().text("id"))](Self& self) {
    self.host().cancel(self, tag);
  };
}

Action make_emit(Arguments& arguments) {
  const EventId event = arguments.context().event(*arguments.fields().find("event"));
  GameDraft& draft = arguments.context().draft;
  auto to = Audience::Viewers;
  if (const Node* node = arguments.fields().find("to")) {
    to = static_cast<Audience>(draft.choice(*node, grammar::audience).value_or(0));
    if (to == Audience::Team) require_team(draft, arguments.kind(), node->place);
  }
  draft.game.events[event].emitted |= to != Audience::Host;
  return [recipe = EventRecipe{arguments, event}, to](Self& self) {
    self.host().emitted(self, recipe(self), to);
  };
}

}  // namespace

void add_event_actions(Vocabulary& vocabulary) {
  const Key event{"event", "text", "the event's name", required};
  const Key with{"with", "{expression}",
                 "the values that it carries, as declared under \"events\""};
  vocabulary.add(ActionPart{"raise",
                            "Gives this machine an event, ahead of any from outside.",
                            {event, with},
                            make_raise});
  vocabulary.add(
      ActionPart{"send",
                 "Sends an event. Another entity gets it on the next tick at the earliest.",
                 {event,
                  {"to", "expression", "the entity; self unless given"},
                  with,
                  {"delay", "expression", "how long from now"},
                  {"id", "text", "a name to cancel it by; the event's name unless given"}},
                 make_send});
  vocabulary.add(
      ActionPart{"cancel",
                 "Takes back the delayed events that this entity sent under an id.",
                 {{"id", "text", "the id, or the event's name if it was given none", required}},
                 make_cancel});
  vocabulary.add(ActionPart{
      "emit",
      "Tells clients, or the host, of an event.",
      {event, {"to", "audience", "who is told; those who see this entity unless given"}, with},
      make_emit});
}

}  // namespace statecast::builtins
