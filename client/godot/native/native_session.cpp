#include "native_session.h"

#include <cmath>

#include "native_sample.h"

namespace statecast::godot {
namespace {

using client::Seconds;

// The enums of client.gd and transport.gd have the same values.
static_assert(static_cast<int>(client::Reason::Unavailable) == 15);
static_assert(static_cast<int>(client::Reason::BadFrame) == 106);
static_assert(static_cast<int>(client::Request::Type::HangUp) == 3);

template <typename Type>
Type option(const client::Values& options, std::string_view name) {
  const auto found = options.find(name);
  const Type* value = found != options.end() ? std::get_if<Type>(&found->second) : nullptr;
  return value != nullptr ? *value : Type{};
}

client::Options read_options(const client::Values& given) {
  client::Options options{.predict = option<bool>(given, "predict"),
                          .resume = option<bool>(given, "resume"),
                          .guest = option<std::string>(given, "guest"),
                          .room = option<std::string>(given, "room"),
                          .token = option<std::string>(given, "token"),
                          .resume_key = option<std::string>(given, "resume_key")};
  const auto read_positive = [&](std::string_view name, auto store) {
    const auto number = option<double>(given, name);
    if (number > 0 && std::isfinite(number)) store(number);
  };
  read_positive("interpolation_delay", [&](double ticks) { options.interpolation_delay = ticks; });
  read_positive("connect_timeout", [&](double time) { options.connect_timeout = Seconds{time}; });
  read_positive("silence_timeout", [&](double time) { options.silence_timeout = Seconds{time}; });
  return options;
}

std::string_view as_text(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

class NativeSession {
 public:
  void join(const std::string& url, const client::Values& settings,
            const client::Values& parameters, const client::Values& room_parameters) {
    client::Options options = read_options(settings);
    options.parameters = parameters;
    options.room_parameters = room_parameters;
    shared_ = std::make_shared<SharedSession>(client::Session{callbacks(), options});
    core().join(url);
  }

  // The transport's side.

  /// Null once there are no more.
  Variant poll_request(double now) {
    const std::optional<client::Request> request = core().poll_request(Seconds{now});
    if (!request) return {};
    return convert().dictionary({{"type", static_cast<int>(request->type)},
                                 {"url", request->url},
                                 {"body", request->body}});
  }

  /// Empty once there are no more.
  Variant poll_message(double now) { return std::as_bytes(core().poll_message(Seconds{now})); }

  void answer(std::uint32_t status, Bytes body, double now) {
    core().answer(status, as_text(body), Seconds{now});
  }

  void opened() { core().opened(); }
  void receive(Bytes message, double now) { core().receive(message, Seconds{now}); }

  void lose(bool was_open, const std::string& message, double now) {
    const auto reason = was_open ? client::Reason::ConnectionLost : client::Reason::Unreachable;
    core().lose({reason, message}, Seconds{now});
  }

  void leave() { core().close({client::Reason::Left, "the client left"}); }

  // The game's side.

  /// Moves the timeline, and gives the events that it passed. A script's handlers run only after
  /// this has returned, so they may do anything to the session.
  Variant update(double now) {
    core().update(Seconds{now});
    return to_array(std::exchange(events_, {}), std::identity{});
  }

  Variant game() { return core().game() != nullptr ? convert().game(*core().game()) : Variant{}; }
  Variant sample(client::Entity entity, double time) { return take_sample(shared_, entity, time); }
  double time() { return core().time(); }
  Variant room() { return core().room(); }
  Variant room_parameters() { return convert().values(core().room_parameters()); }
  Variant resume_key() { return core().resume_key(); }
  Variant guest() { return core().guest(); }

  Variant status() {
    const client::Statistics statistics = core().statistics();
    return convert().dictionary({{"round_trip", statistics.round_trip.count()},
                                 {"interpolation_delay", statistics.interpolation_delay},
                                 {"corrections", statistics.corrections},
                                 {"is_predicting", statistics.is_predicting},
                                 {"is_reconnecting", core().is_reconnecting()},
                                 {"is_travelling", core().is_travelling()},
                                 {"is_paused", core().is_paused()},
                                 {"speed", core().speed()}});
  }

  void set_button(const std::string& name, bool down) { core().set_button(name, down); }
  void set_axis(const std::string& name, double value) { core().set_axis(name, value); }
  void set_stick(const std::string& name, double x, double z) { core().set_stick(name, x, z); }
  void set_angle(const std::string& name, double degrees) { core().set_angle(name, degrees); }
  void set_point(const std::string& name, client::Vector at) { core().set_point(name, at); }
  void set_entity(const std::string& name, client::Entity id) { core().set_entity(name, id); }

  bool send(const std::string& name, const client::Values& values) {
    return core().send(name, values);
  }

  // The list of rooms, which needs no join. Each gives a dictionary with an `error`, or a result.

  Variant rooms_url(const std::string& server) {
    return outcome(client::rooms_url(server), "url", std::identity{});
  }

  Variant read_rooms(std::uint32_t status, Bytes body) {
    return outcome(client::read_rooms(status, as_text(body)), "rooms", [&](const auto& rooms) {
      return to_array(rooms, [&](const client::RoomInfo& room) { return convert().room(room); });
    });
  }

 private:
  client::Session& core() { return shared_->core; }
  Converter& convert() { return shared_->convert; }

  template <typename Result>
  Variant outcome(const std::variant<Result, client::Closure>& given, const char* key, auto read) {
    if (const auto* result = std::get_if<Result>(&given))
      return convert().dictionary({{key, read(*result)}});
    return convert().dictionary({{"error", std::get<client::Closure>(given).message}});
  }

  void report(std::string_view type,
              std::initializer_list<std::pair<std::string_view, Variant>> fields) {
    events_.push_back(convert().dictionary(fields));
    events_.back().set(convert().name("type"), convert().name(type));
  }

  /// Values are read here, on their own tick: a later gap in the same update may end the epoch.
  client::Callbacks callbacks() {
    const auto name = [this](std::string_view text) { return convert().name(text); };
    client::Callbacks on;
    on.on_enter = [this](const client::ViewChange& change) {
      report("enter", {{"entity", change.entity}, {"sample", sample(change.entity, change.tick)}});
    };
    on.on_leave = [this](const client::ViewChange& change) {
      report("leave", {{"entity", change.entity}});
    };
    on.on_state = [=, this](const client::StateChange& change) {
      report("state", {{"entity", change.entity}, {"state", name(change.state)}});
    };
    on.on_animator = [=, this](const client::AnimatorChange& change) {
      report("animator", {{"entity", change.entity},
                          {"layer", name(change.layer)},
                          {"state", name(change.state)}});
    };
    on.on_change = [=, this](const client::VariableChange& change) {
      if (!core().sample(change.entity, change.tick, shared_->scratch)) return;
      report("change", {{"entity", change.entity},
                        {"name", name(change.name)},
                        {"value", find_variable(*shared_, shared_->scratch, change.name)}});
    };
    on.on_event = [=, this](const client::Event& event) {
      report("event", {{"entity", event.entity},
                       {"name", name(event.name)},
                       {"values", convert().event_values(event, *core().game())}});
    };
    on.on_clip_event = [=, this](const client::ClipEvent& event) {
      report("clip", {{"entity", event.entity},
                      {"name", name(event.name)},
                      {"layer", name(event.layer)},
                      {"clip", name(event.clip)},
                      {"weight", event.weight}});
    };
    on.on_refusal = [this](const client::Refusal& refusal) {
      report("refusal", {{"name", refusal.name},
                         {"reason", refusal.reason},
                         {"may_have_arrived", refusal.may_have_arrived}});
    };
    on.on_gap = [this](const client::Gap& gap) {
      report("gap", {{"from", gap.from},
                     {"to", gap.tick},
                     {"restarted", gap.restarted},
                     {"travelled", gap.travelled},
                     {"game", gap.reloaded || gap.travelled ? game() : Variant{}}});
    };
    on.on_close = [this](const client::Closure& closure) {
      report("close", {{"reason", static_cast<int>(closure.reason)}, {"message", closure.message}});
    };
    return on;
  }

  std::shared_ptr<SharedSession> shared_ = std::make_shared<SharedSession>(client::Session{});
  std::vector<Variant> events_;
};

}  // namespace

const NativeClass& session_class() {
  static const NativeClass type{
      .name = "StatecastNativeSession",
      .create = []() -> void* { return new NativeSession; },
      .destroy = [](void* instance) { delete static_cast<NativeSession*>(instance); },
      .methods =
          {
              method<&NativeSession::join>("join"),
              method<&NativeSession::poll_request>("poll_request"),
              method<&NativeSession::poll_message>("poll_message"),
              method<&NativeSession::answer>("answer"),
              method<&NativeSession::opened>("opened"),
              method<&NativeSession::receive>("receive"),
              method<&NativeSession::lose>("lose"),
              method<&NativeSession::leave>("leave"),
              method<&NativeSession::update>("update"),
              method<&NativeSession::game>("game"),
              method<&NativeSession::sample>("sample"),
              method<&NativeSession::time>("time"),
              method<&NativeSession::room>("room"),
              method<&NativeSession::room_parameters>("room_parameters"),
              method<&NativeSession::resume_key>("resume_key"),
              method<&NativeSession::guest>("guest"),
              method<&NativeSession::status>("status"),
              method<&NativeSession::set_button>("set_button"),
              method<&NativeSession::set_axis>("set_axis"),
              method<&NativeSession::set_stick>("set_stick"),
              method<&NativeSession::set_angle>("set_angle"),
              method<&NativeSession::set_point>("set_point"),
              method<&NativeSession::set_entity>("set_entity"),
              method<&NativeSession::send>("send"),
              method<&NativeSession::rooms_url>("rooms_url"),
              method<&NativeSession::read_rooms>("read_rooms"),
          }};
  return type;
}

}  // namespace statecast::godot
