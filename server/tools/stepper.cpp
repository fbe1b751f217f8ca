#include "tools/stepper.h"

#include <fmt/format.h>

#include "compiler/query.h"
#include "core/text.h"
#include "embedded/lookup.h"
#include "runtime/behaviour/gates.h"

namespace statecast::tools {
namespace {

constexpr std::string_view blanks = " \t\r";
constexpr std::string_view step_help =
    R"(event NAME [FIELD=VALUE...]  send an event or fire a trigger, and run one tick
set NAME VALUE               set a variable, a sense or an input, and run one tick
wait TIME                    let time pass: 500ms, 2s, 10 ticks
force STATE                  enter a state whatever the transitions say, and run one tick
get EXPRESSION               show a variable, or anything that a condition can read
why                          list the transitions, activities and clips, and what holds each back
quit                         or the end of the input)";

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && (text.front() == '"' || text.front() == '\'') &&
                         text.back() == text.front();
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// Takes the first word off `text`. Blanks inside brackets or quotes do not end it.
std::string_view take_word(std::string_view& text) {
  std::size_t end = 0;
  for (; end < text.size() && blanks.find(text[end]) == std::string_view::npos; ++end) {
    const std::size_t opener = std::string_view{"\"'["}.find(text[end]);
    const std::size_t close =
        opener == std::string_view::npos ? opener : text.find("\"']"[opener], end + 1);
    if (close != std::string_view::npos) end = close;
  }
  const std::string_view word = text.substr(0, end);
  text = trimmed(text.substr(end), blanks);
  return word;
}

}  // namespace

StepReply Stepper::start() {
  machine_.start();
  note_changes();
  return std::exchange(reply_, {});
}

StepReply Stepper::run(std::string_view line) {
  std::string_view arguments = trimmed(line, blanks);
  if (arguments.empty() || arguments.starts_with('#')) return {};
  const std::string_view command = take_word(arguments);
  try {
    if (command == "event") {
      send(arguments);
    } else if (command == "set") {
      set(arguments);
    } else if (command == "wait") {
      wait(arguments);
    } else if (command == "force") {
      machine_.force(unquoted(arguments));
      advance(1);
    } else if (command == "get") {
      get(arguments);
    } else if (command == "why") {
      why();
    } else if (command == "help") {
      reply_.note = step_help;
    } else {
      const std::vector<std::string> commands{"event", "set", "wait", "force",
                                              "get",   "why", "help"};
      throw MachineError{
          fmt::format("no command named \"{}\"{}", command, suggest(command, commands))};
    }
  } catch (const MachineError& error) {
    reply_.error = printable(error.what());
  }
  return std::exchange(reply_, {});
}

void Stepper::send(std::string_view arguments) {
  const std::string_view name = unquoted(take_word(arguments));
  if (name.empty()) throw MachineError{"expected an event's name: event NAME [FIELD=VALUE...]"};
  Machine::Payload payload;
  while (!arguments.empty()) {
    const std::string_view field = take_word(arguments);
    const std::size_t equals = field.find('=');
    if (equals == std::string_view::npos) {
      throw MachineError{fmt::format("expected FIELD=VALUE, but found \"{}\"", field)};
    }
    payload.emplace_back(field.substr(0, equals), unquoted(field.substr(equals + 1)));
  }
  const EventTable& events = machine_.game().events;
  const bool is_unknown = events.closest(name) == EventId::Any;
  const Variable* variable = machine_.kind().behaviour.find_variable(name);
  if (is_unknown && payload.empty() && variable != nullptr && variable->type.is_trigger()) {
    machine_.set(name, "true");
    return advance(1);
  }
  machine_.send(name, payload);

  if (is_unknown && !events[EventId::Any].heard) {
    std::vector<std::string> heard;
    for (const EventTable::Entry& event : events.entries()) {
      if (event.heard) heard.push_back(event.name.text);
    }
    reply_.note =
        printable(fmt::format("no transition hears \"{}\"{}", name, suggest(name, heard)));
  }
  note_blocked_event(events.closest(name));
  advance(1);
}

void Stepper::note_blocked_event(EventId event) {
  if (machine_.entity() == nullptr) return;
  const EntityView self = machine_.view();
  for (const TransitionReport& candidate : explain(self)) {
    const Transition& transition = *candidate.transition;
    if (!is_listening(self, transition, {.id = event}) ||
        gate_of(self, transition, self.now() + 1).cause != Gate::Cause::MinTime) {
      continue;
    }
    reply_.note = printable(fmt::format(
        R"({} is blocked by a min_time, and the event is not kept for it; "force: true" overrides that)",
        cite(self.behaviour(), transition)));
    return;
  }
}

void Stepper::get(std::string_view text) {
  // Try a variable first: its name may have characters that an expression would need backticks for.
  if (machine_.entity() == nullptr ||
      machine_.kind().behaviour.find_variable(unquoted(text)) != nullptr) {
    reply_.value = machine_.get(unquoted(text));
    return;
  }
  Diagnostics diagnostics;
  const auto query = compile_query(machine_.game(), machine_.kind(), text, diagnostics);
  if (!query) throw MachineError{diagnostics.errors().front().message};
  const EntityView self = machine_.view();
  reply_.value = format_value(query->result.type, query->value(self, self.now()));
}

void Stepper::why() {
  reply_.why.emplace();
  if (machine_.entity() == nullptr) return;
  const EntityView self = machine_.view();
  reply_.why = explain(self);
  reply_.activities = explain_activities(self);
  reply_.hold = explain_hold(self);
  const World& world = machine_.world();
  reply_.senses = world.explain_senses(*machine_.entity());
  std::erase_if(reply_.senses, [](const SenseReport& sense) { return sense.verdicts.empty(); });
  reply_.layers = explain_layers(self, world.population().layers(*machine_.entity()));
}

void Stepper::set(std::string_view arguments) {
  const Behaviour& behaviour = machine_.kind().behaviour;
  std::string_view value = arguments;
  std::string_view name = unquoted(take_word(value));
  // A name may contain blanks, so take the longest variable name that the line starts with.
  for (const Variable& other : behaviour.variables) {
    const std::string_view whole = other.name.text;
    if (whole.size() <= name.size() || !arguments.starts_with(whole)) continue;
    const std::string_view rest = arguments.substr(whole.size());
    if (!rest.empty() && blanks.find(rest.front()) == std::string_view::npos) continue;
    name = whole;
    value = trimmed(rest, blanks);
  }
  const Variable* variable = behaviour.find_variable(name);
  if (variable != nullptr && variable->type.is_trigger() && value.empty()) value = "true";
  if (value.empty()) throw MachineError{"expected a name and a value: set NAME VALUE"};
  if (variable != nullptr && variable->type.is_truth() && (value == "0" || value == "1")) {
    value = value == "1" ? "true" : "false";
  }
  machine_.set(name, unquoted(value));
  advance(1);
}

void Stepper::wait(std::string_view time) {
  const Settings& settings = machine_.game().settings;
  ConstantScope scope{settings.tick_rate};
  Diagnostics diagnostics;
  const auto seconds =
      compile_expression(Node::scalar(std::string{time}), {Type::Float}, scope, diagnostics);
  if (!seconds) {
    throw MachineError{fmt::format("expected a time such as 500ms, 2s or 10 ticks: {}",
                                   diagnostics.errors().front().message)};
  }
  const Fixed amount = seconds->constant().value().number();
  if (amount < Fixed{} || settings.ticks(amount) > limits::wait_ticks) {
    throw MachineError{fmt::format("a wait is from 0 to {} ticks", limits::wait_ticks)};
  }
  advance(settings.ticks(amount));
}

void Stepper::advance(Ticks count) {
  for (; count > 0; --count) {
    machine_.tick();
    note_changes();
  }
}

void Stepper::note_changes() {
  constexpr std::size_t max_entries = 100;
  const Changes& changes = machine_.world().changes();
  const auto note = [&](EntityId entity, std::string_view verb, std::string_view name) {
    if (entity != machine_.id() || reply_.log.size() > max_entries) return;
    reply_.log.push_back({changes.tick, reply_.log.size() == max_entries
                                            ? "and more"
                                            : fmt::format("{} {}", verb, name)});
  };
  for (const auto& [entity, id] : changes.entries) {
    if (entity != machine_.id()) continue;
    const State& state = machine_.kind().behaviour[id];
    if (state.is_leaf()) note(entity, "enters", state.name);
  }
  for (const auto& [entity, trigger] : changes.fired) note(entity, "fires", trigger->name.text);
  for (const Changes::Emission& emission : changes.emitted) {
    note(emission.event.sender, "emits", machine_.game().events[emission.event.id].name.text);
  }
  for (const auto& [entity, id, to] : changes.sent) {
    const Word receiver = to.number;
    note(entity, "sends",
         fmt::format("{} to {}", machine_.game().events[id].name.text,
                     machine_.game().room && to == room_entity
                         ? "the room"
                         : format_value(Type::Entity, std::span{&receiver, 1})));
  }
  for (const EntityId id : changes.spawned) {
    const Entity* born = machine_.world().population().find(id);
    if (born == nullptr || id == machine_.id() || born->kind == machine_.game().room) continue;
    note(machine_.id(), machine_.game()[born->kind].name.text,
         fmt::format("#{} is spawned", id.number));
  }
  for (const EntityId entity : changes.removed) note(entity, "is", "removed");
  for (const Changes::Fault& fault : changes.faults) {
    if (reply_.faults.size() == max_entries) break;
    reply_.faults.push_back(
        fmt::format("{} {}", machine_.game()[fault.kind].name.text, fault.message));
  }
}

}  // namespace statecast::tools
