// The WebAssembly module's functions, which ../src/core.ts calls. An instance of the module holds
// one session. Numbers are plain arguments; texts and values are pushed first, and taken in order.
#include "json.h"
#include "records.h"

#ifdef __wasm__
#define EXPORT(name) extern "C" [[clang::export_name(#name)]] auto statecast_##name
#define IMPORT(name) \
  extern "C" [[clang::import_module("host"), clang::import_name(#name)]] auto host_##name
#else
#define EXPORT(name) extern "C" auto statecast_##name
#define IMPORT(name) extern "C" auto host_##name
#endif

/// Calls the game back. The record starts with the callback's index in `Callbacks`.
IMPORT(notify)(const double* record)->void;
/// Each takes a record, of a text and of a value, and pushes its result as a value.
IMPORT(read_json)(const double* record)->void;
IMPORT(write_json)(const double* record)->void;

namespace statecast::client {
namespace {

struct Instance {
  std::optional<Session> session;
  List arguments;
  RecordWriter records;
  Sample sample;
};

Instance& instance() {
  static Instance one;
  return one;
}

Session& session() { return *instance().session; }
const double* record(const auto&... items) { return instance().records.write(items...); }

void push(Value value) { instance().arguments.push_back(std::move(value)); }

/// Removes the last `count` arguments, and gives them in order.
List pop(std::size_t count) {
  List& pushed = instance().arguments;
  const auto first = pushed.end() - static_cast<std::ptrdiff_t>(count);
  List popped{std::move_iterator{first}, std::move_iterator{pushed.end()}};
  pushed.erase(first, pushed.end());
  return popped;
}

/// Plain JavaScript may pass an argument of any type.
template <typename Type>
Type as(Value& value) {
  auto* held = std::get_if<Type>(&value);
  return held != nullptr ? std::move(*held) : Type{};
}

template <typename Type>
Type take() {
  List& pushed = instance().arguments;
  if (pushed.empty()) return {};
  Type first = as<Type>(pushed.front());
  pushed.erase(pushed.begin());
  return first;
}
std::string take_text() { return take<std::string>(); }

Values take_values() {
  Values values;
  for (auto& [name, value] : take<Record>()) values[name] = std::move(value);
  return values;
}

Closure take_closure(int reason) { return {static_cast<Reason>(reason), take_text()}; }

enum class Callback : std::uint8_t {
  Enter,
  State,
  Animator,
  Change,
  Event,
  ClipEvent,
  Leave,
  Refusal,
  Gap,
  Close
};

void notify(Callback callback, const auto& change, const auto&... more) {
  host_notify(record(callback, change.entity, change.kind, change.tick, more...));
}

Callbacks callbacks() {
  return {.on_enter = [](const ViewChange& c) { notify(Callback::Enter, c); },
          .on_state = [](const StateChange& c) { notify(Callback::State, c, c.state, c.leaf); },
          .on_animator =
              [](const AnimatorChange& c) { notify(Callback::Animator, c, c.layer, c.state); },
          .on_change = [](const VariableChange& c) { notify(Callback::Change, c, c.name); },
          .on_event = [](const Event& c) { notify(Callback::Event, c, c.name, c.values); },
          .on_clip_event =
              [](const ClipEvent& c) {
                notify(Callback::ClipEvent, c, c.name, c.layer, c.clip, c.weight);
              },
          .on_leave = [](const ViewChange& c) { notify(Callback::Leave, c); },
          .on_refusal =
              [](const Refusal& c) {
                host_notify(record(Callback::Refusal, c.name, c.reason, c.may_have_arrived));
              },
          .on_gap =
              [](const Gap& c) {
                host_notify(
                    record(Callback::Gap, c.from, c.tick, c.restarted, c.reloaded, c.travelled));
              },
          .on_close = [](const Closure& c) { host_notify(record(Callback::Close, c)); }};
}

}  // namespace

Value read_json(std::string_view text) {
  host_read_json(record(std::string{text}));
  return std::move(pop(1).front());
}

std::string write_json(const Value& value) {
  host_write_json(record(value));
  return as<std::string>(pop(1).front());
}

// Arguments.

EXPORT(clear_arguments)()->void { instance().arguments.clear(); }
/// Returns where to write the text's bytes.
EXPORT(push_text)(std::size_t size)->char* {
  push(std::string(size, '\0'));
  return std::get_if<std::string>(&instance().arguments.back())->data();
}
EXPORT(push_number)(double number)->void { push(number); }
EXPORT(push_bool)(bool flag)->void { push(flag); }
EXPORT(push_vector)(double x, double y, double z)->void { push(Vector{x, y, z}); }
/// Takes the place of the last `count` arguments.
EXPORT(push_list)(std::size_t count)->void { push(pop(count)); }
/// Takes the place of the last `count` pairs of a name and a value.
EXPORT(push_record)(std::size_t count)->void {
  List items = pop(2 * count);
  Record fields;
  for (std::size_t i = 0; i < items.size(); i += 2)
    fields.emplace_back(as<std::string>(items[i]), std::move(items[i + 1]));
  push(std::move(fields));
}

// The session. A negative `delay` is an adaptive one.

EXPORT(create)(double delay, bool input_on_every_tick, double silence_timeout,
               double connect_timeout, bool predict, bool resume)
    ->void {
  instance().session.emplace(
      callbacks(), Options{.parameters = take_values(),
                           .interpolation_delay = delay >= 0 ? std::optional{delay} : std::nullopt,
                           .input_on_every_tick = input_on_every_tick,
                           .silence_timeout = Seconds{silence_timeout},
                           .connect_timeout = Seconds{connect_timeout},
                           .predict = predict,
                           .resume = resume,
                           .guest = take_text(),
                           .room = take_text(),
                           .room_parameters = take_values(),
                           .token = take_text(),
                           .resume_key = take_text()});
}

EXPORT(join)()->void { session().join(take_text()); }
EXPORT(poll_request)(double now)->const double* {
  return record(session().poll_request(Seconds{now}));
}
EXPORT(answer)(unsigned status, double now)->void {
  session().answer(status, take_text(), Seconds{now});
}
EXPORT(opened)()->void { session().opened(); }
EXPORT(room)()->const double* { return record(std::string{session().room()}); }
EXPORT(room_parameters)()->const double* { return record(session().room_parameters()); }

EXPORT(connect)()->void { session().connect(take_text()); }
EXPORT(lose)(int reason, double now)->void { session().lose(take_closure(reason), Seconds{now}); }
EXPORT(close)(int reason)->void { session().close(take_closure(reason)); }
EXPORT(is_lost)()->bool { return session().is_lost(); }
EXPORT(is_reconnecting)()->bool { return session().is_reconnecting(); }
EXPORT(is_travelling)()->bool { return session().is_travelling(); }
EXPORT(guest)()->const double* { return record(std::string{session().guest()}); }
EXPORT(resume_key)()->const double* { return record(std::string{session().resume_key()}); }
EXPORT(receive)(double now)->void {
  const std::string message = take_text();
  session().receive({reinterpret_cast<const std::uint8_t*>(message.data()), message.size()},
                    Seconds{now});
}
EXPORT(poll_message)(double now)->const double* {
  const auto message = session().poll_message(Seconds{now});
  return record(reinterpret_cast<std::uintptr_t>(message.data()), message.size());
}

EXPORT(update)(double now)->void { session().update(Seconds{now}); }
EXPORT(advance_to)(double time)->void { session().advance_to(time); }
EXPORT(time)()->double { return session().time(); }
EXPORT(complete_tick)()->double { return session().complete_tick(); }
EXPORT(is_paused)()->bool { return session().is_paused(); }
EXPORT(speed)()->double { return session().speed(); }

EXPORT(game)()->const double* { return record(session().game()); }
EXPORT(closure)()->const double* { return record(session().closure()); }
EXPORT(entities)()->const double* { return record(session().entities()); }
EXPORT(statistics)()->const double* {
  const Statistics s = session().statistics();
  return record(s.round_trip, s.interpolation_delay, s.is_predicting, s.corrections,
                s.prediction_hash);
}
EXPORT(sample)(Entity entity, double time)->const double* {
  Sample& into = instance().sample;
  return record(session().sample(entity, time, into) ? &into : nullptr);
}
EXPORT(sample_player)()->const double* {
  Sample& into = instance().sample;
  return record(session().sample_player(into) ? &into : nullptr);
}
/// A variable of the last sample.
EXPORT(sampled_value)(std::size_t index)->const double* {
  return record(instance().sample.get(index));
}

EXPORT(set_button)(bool down)->bool { return session().set_button(take_text(), down); }
EXPORT(set_axis)(double value)->bool { return session().set_axis(take_text(), value); }
EXPORT(set_stick)(double x, double z)->bool { return session().set_stick(take_text(), x, z); }
EXPORT(set_angle)(double degrees)->bool { return session().set_angle(take_text(), degrees); }
EXPORT(set_point)(double x, double y, double z)->bool {
  return session().set_point(take_text(), {x, y, z});
}
EXPORT(set_entity)(Entity entity)->bool { return session().set_entity(take_text(), entity); }
EXPORT(send)()->bool {
  const std::string name = take_text();
  return session().send(name, take_values());
}

// The list of rooms, which needs no session.

EXPORT(rooms_url)()->const double* { return record(rooms_url(take_text())); }
EXPORT(read_rooms)(unsigned status)->const double* {
  return record(read_rooms(status, take_text()));
}

}  // namespace statecast::client
