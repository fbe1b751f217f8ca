// The WebAssembly module's functions, which ../src/core.ts calls. An instance of the module holds
// one session. Numbers are plain arguments; texts and values are pushed first, and taken in order.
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

namespace statecast::client {
namespace {

struct Instance {
  std::optional<Session> session;
  std::deque<std::string> texts;
  std::deque<Values> values;
  RecordWriter records;
  Sample sample;
};

Instance& instance() {
  static Instance one;
  return one;
}

Session& session() { return *instance().session; }
const double* record(const auto&... items) { return instance().records.write(items...); }

template <typename Item>
Item take(std::deque<Item>& pushed) {
  if (pushed.empty()) return {};  // Plain JavaScript may pass an argument of any type.
  Item item = std::move(pushed.front());
  pushed.pop_front();
  return item;
}
std::string take_text() { return take(instance().texts); }
Values take_values() { return take(instance().values); }

/// Adds a value, named by the last text pushed, to the last values pushed.
void add_value(Value value) {
  instance().values.back()[instance().texts.back()] = std::move(value);
  instance().texts.pop_back();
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
                host_notify(record(Callback::Gap, c.from, c.tick, c.restarted, c.reloaded));
              },
          .on_close = [](const Closure& c) { host_notify(record(Callback::Close, c)); }};
}

}  // namespace

// Arguments.

EXPORT(clear_arguments)()->void {
  instance().texts.clear();
  instance().values.clear();
}
/// Returns where to write the text's bytes.
EXPORT(push_text)(std::size_t size)->char* {
  return instance().texts.emplace_back(size, '\0').data();
}
EXPORT(push_values)()->void { instance().values.emplace_back(); }
EXPORT(add_number)(double number)->void { add_value(number); }
EXPORT(add_bool)(bool flag)->void { add_value(flag); }
EXPORT(add_vector)(double x, double y, double z)->void { add_value(Vector{x, y, z}); }
/// The text is pushed after its name.
EXPORT(add_text)()->void {
  std::string text = std::move(instance().texts.back());
  instance().texts.pop_back();
  add_value(std::move(text));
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

EXPORT(set_button)(bool down)->bool { return session().set_button(take_text(), down); }
EXPORT(set_axis)(double value)->bool { return session().set_axis(take_text(), value); }
EXPORT(set_stick)(double x, double z)->bool { return session().set_stick(take_text(), x, z); }
EXPORT(set_angle)(double degrees)->bool { return session().set_angle(take_text(), degrees); }
EXPORT(set_point)(double x, double y, double z)->bool {
  return session().set_point(take_text(), {x, y, z});
}
EXPORT(set_entity)(Entity entity)->bool { return session().set_entity(take_text(), entity); }
EXPORT(send)()->bool { return session().send(take_text(), take_values()); }

// The list of rooms, which needs no session.

EXPORT(rooms_url)()->const double* { return record(rooms_url(take_text())); }
EXPORT(read_rooms)(unsigned status)->const double* {
  return record(read_rooms(status, take_text()));
}

}  // namespace statecast::client
