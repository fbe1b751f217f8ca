// The functions of the C API: each checks its arguments, and lets no exception out.
#include "statecast.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "constants.h"
#include "event_queue.h"
#include "game_view.h"
#include "room_view.h"
#include "sample_view.h"
#include "statecast/session.h"

namespace client = statecast::client;

struct statecast_values {
  client::Values values;
};

struct statecast_session {
  explicit statecast_session(const client::Options& options) : core(events.callbacks(), options) {}

  statecast::c::Names names;
  statecast::c::EventQueue events{names};
  statecast::c::SampleView sample{names};
  /// The current version and the last, by the number of reloads before each.
  std::map<std::size_t, statecast::c::GameView> games;
  std::optional<statecast::c::RoomView> room;
  std::optional<client::Request> request;
  statecast_request request_view{};
  statecast_status status{};
  std::string resume_key;
  std::string guest;
  statecast::c::ValueView cells{&names};
  statecast_value row{};
  client::Session core;
};

namespace {

/// Only running out of memory should throw. The session may then be inconsistent, so it ends.
template <typename Action>
auto guarded(statecast_session* session, bool has_arguments, Action action) noexcept {
  using Result = decltype(action(session->core));
  if (session == nullptr || !has_arguments) return Result();
  try {
    return action(session->core);
  } catch (...) {
    // The message is short enough to need no memory.
    session->core.close({client::Reason::Other, "out of memory"});
    return Result();
  }
}

template <typename Plain>
bool set_value(statecast_values* values, const char* name, const Plain& value) noexcept {
  if (values == nullptr || name == nullptr) return false;
  try {
    values->values.insert_or_assign(name, client::Value{value});
    return true;
  } catch (...) {
    return false;
  }
}

const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

client::Closure closure_of(statecast_reason reason, const char* message) {
  return {statecast::c::reason_from_c(reason), or_empty(message)};
}

client::Options options_of(const statecast_options* given) {
  // A caller that was built with an older header has fewer fields, and the rest stay zero.
  statecast_options known{};
  if (given != nullptr) std::memcpy(&known, given, std::min(given->size, sizeof known));

  const auto is_set = [](double number) { return number > 0 && std::isfinite(number); };
  client::Options options;
  if (known.parameters != nullptr) options.parameters = known.parameters->values;
  if (is_set(known.interpolation_delay)) options.interpolation_delay = known.interpolation_delay;
  if (is_set(known.silence_timeout))
    options.silence_timeout = client::Seconds{known.silence_timeout};
  options.input_on_every_tick = known.input_on_every_tick;
  options.predict = !known.no_prediction;
  options.resume = !known.no_resuming;
  options.resume_key = or_empty(known.resume_key);
  options.guest = or_empty(known.guest);
  options.room = or_empty(known.room);
  if (known.room_parameters != nullptr) options.room_parameters = known.room_parameters->values;
  options.token = or_empty(known.token);
  if (is_set(known.connect_timeout))
    options.connect_timeout = client::Seconds{known.connect_timeout};
  return options;
}

template <typename Item>
const Item* to_pointer(std::span<const Item> items, size_t* count) {
  if (count != nullptr) *count = items.size();
  return items.empty() ? nullptr : items.data();
}

}  // namespace

uint32_t statecast_api_version(void) { return STATECAST_API_VERSION; }

statecast_values* statecast_values_create(void) { return new (std::nothrow) statecast_values; }

void statecast_values_destroy(statecast_values* values) { delete values; }

bool statecast_values_set_number(statecast_values* values, const char* name, double number) {
  return set_value(values, name, number);
}

bool statecast_values_set_bool(statecast_values* values, const char* name, bool flag) {
  return set_value(values, name, flag);
}

bool statecast_values_set_text(statecast_values* values, const char* name, const char* text) {
  return text != nullptr && set_value(values, name, text);
}

bool statecast_values_set_vector(statecast_values* values, const char* name, double x, double y,
                                 double z) {
  return set_value(values, name, client::Vector{x, y, z});
}

statecast_session* statecast_create(const statecast_options* options) {
  if (options != nullptr && options->size < sizeof options->size) return nullptr;
  try {
    return new statecast_session{options_of(options)};
  } catch (...) {
    return nullptr;
  }
}

void statecast_destroy(statecast_session* session) { delete session; }

void statecast_join(statecast_session* session, const char* url) {
  guarded(session, url != nullptr, [&](client::Session& core) { core.join(url); });
}

const statecast_request* statecast_poll_request(statecast_session* session, double now) {
  static_assert(static_cast<int>(client::Request::Type::HangUp) == STATECAST_REQUEST_HANG_UP);
  return guarded(session, std::isfinite(now),
                 [&](client::Session& core) -> const statecast_request* {
                   const auto& request = session->request = core.poll_request(client::Seconds{now});
                   if (!request) return nullptr;
                   session->request_view = {static_cast<statecast_request_type>(request->type),
                                            request->url.c_str(), request->body.c_str(),
                                            request->timeout.count()};
                   return &session->request_view;
                 });
}

void statecast_answer(statecast_session* session, int32_t status, const uint8_t* body, size_t size,
                      double now) {
  guarded(session, (body != nullptr || size == 0) && std::isfinite(now),
          [&](client::Session& core) {
            core.answer(status, {reinterpret_cast<const char*>(body), size}, client::Seconds{now});
          });
}

void statecast_opened(statecast_session* session) {
  guarded(session, true, [](client::Session& core) { core.opened(); });
}

const statecast_room* statecast_get_room(statecast_session* session) {
  return guarded(session, true, [&](const client::Session& core) {
    const client::RoomInfo room{.name = std::string{core.room()},
                                .parameters = core.room_parameters()};
    return room.name.empty() ? nullptr : session->room.emplace(room).get();
  });
}

void statecast_connect(statecast_session* session, const char* ticket) {
  guarded(session, true, [&](client::Session& core) { core.connect(or_empty(ticket)); });
}

void statecast_receive(statecast_session* session, const uint8_t* bytes, size_t size, double now) {
  guarded(session, bytes != nullptr && std::isfinite(now),
          [&](client::Session& core) { core.receive({bytes, size}, client::Seconds{now}); });
}

void statecast_preview(statecast_session* session, const uint8_t* bytes, size_t size, double now) {
  guarded(session, bytes != nullptr && std::isfinite(now),
          [&](client::Session& core) { core.preview({bytes, size}, client::Seconds{now}); });
}

const uint8_t* statecast_poll_message(statecast_session* session, double now, size_t* size) {
  const auto poll = [&](client::Session& core) { return core.poll_message(client::Seconds{now}); };
  return to_pointer(guarded(session, size != nullptr && std::isfinite(now), poll), size);
}

void statecast_lose(statecast_session* session, statecast_reason reason, const char* message,
                    double now) {
  guarded(session, std::isfinite(now), [&](client::Session& core) {
    core.lose(closure_of(reason, message), client::Seconds{now});
  });
}

bool statecast_is_lost(const statecast_session* session) {
  return session != nullptr && session->core.is_lost();
}

const char* statecast_resume_key(statecast_session* session) {
  return or_empty(guarded(session, true, [&](const client::Session& core) {
    return session->resume_key.assign(core.resume_key()).c_str();
  }));
}

const char* statecast_guest(statecast_session* session) {
  return or_empty(guarded(session, true, [&](const client::Session& core) {
    return session->guest.assign(core.guest()).c_str();
  }));
}

void statecast_close(statecast_session* session, statecast_reason reason, const char* message) {
  guarded(session, true, [&](client::Session& core) { core.close(closure_of(reason, message)); });
}

void statecast_update(statecast_session* session, double now) {
  guarded(session, std::isfinite(now), [&](client::Session& core) {
    session->events.clear();
    core.update(client::Seconds{now});
  });
}

void statecast_advance_to(statecast_session* session, double time) {
  guarded(session, std::isfinite(time), [&](client::Session& core) {
    session->events.clear();
    core.advance_to(time);
  });
}

const statecast_event* statecast_poll_event(statecast_session* session) {
  return guarded(session, true, [&](const client::Session&) { return session->events.poll(); });
}

const statecast_status* statecast_get_status(statecast_session* session) {
  return guarded(session, true, [&](const client::Session& core) {
    const client::Statistics statistics = core.statistics();
    session->status = {.time = core.time(),
                       .round_trip = statistics.round_trip.count(),
                       .interpolation_delay = statistics.interpolation_delay,
                       .corrections = statistics.corrections,
                       .complete_tick = core.complete_tick(),
                       .is_predicting = statistics.is_predicting,
                       .is_paused = core.is_paused(),
                       .is_closed = core.closure() != nullptr,
                       .speed = core.speed(),
                       .is_reconnecting = core.is_reconnecting(),
                       .is_travelling = core.is_travelling()};
    return &session->status;
  });
}

const statecast_game* statecast_get_game(statecast_session* session) {
  return guarded(session, true, [&](const client::Session& core) {
    const client::GameInfo* game = core.game();
    const std::size_t version = session->events.reloads();
    std::erase_if(session->games, [&](const auto& old) { return old.first + 1 < version; });
    return game != nullptr
               ? session->games.try_emplace(version, *game, session->names).first->second.get()
               : nullptr;
  });
}

const statecast_value* statecast_find_row(statecast_session* session, const char* table,
                                          const char* key) {
  const auto find = [&](const client::Session& core) -> const statecast_value* {
    const client::Values* row =
        core.game() != nullptr ? core.game()->find_row(table, key) : nullptr;
    if (row == nullptr) return nullptr;
    session->cells.clear();
    session->row = {.name = session->names(key),
                    .type = STATECAST_TYPE_RECORD,
                    .text = "",
                    .items = session->cells.view_fields(*row),
                    .item_count = row->size()};
    return &session->row;
  };
  return guarded(session, table != nullptr && key != nullptr, find);
}

bool statecast_set_button(statecast_session* session, const char* name, bool down) {
  return guarded(session, name != nullptr,
                 [&](client::Session& core) { return core.set_button(name, down); });
}

bool statecast_set_axis(statecast_session* session, const char* name, double value) {
  return guarded(session, name != nullptr,
                 [&](client::Session& core) { return core.set_axis(name, value); });
}

bool statecast_set_stick(statecast_session* session, const char* name, double x, double z) {
  return guarded(session, name != nullptr,
                 [&](client::Session& core) { return core.set_stick(name, x, z); });
}

bool statecast_set_angle(statecast_session* session, const char* name, double degrees) {
  return guarded(session, name != nullptr,
                 [&](client::Session& core) { return core.set_angle(name, degrees); });
}

bool statecast_set_point(statecast_session* session, const char* name, double x, double y,
                         double z) {
  return guarded(session, name != nullptr,
                 [&](client::Session& core) { return core.set_point(name, {x, y, z}); });
}

bool statecast_set_entity(statecast_session* session, const char* name, statecast_entity entity) {
  return guarded(session, name != nullptr,
                 [&](client::Session& core) { return core.set_entity(name, entity); });
}

bool statecast_send(statecast_session* session, const char* name, const statecast_values* values) {
  return guarded(session, name != nullptr, [&](client::Session& core) {
    return values != nullptr ? core.send(name, values->values) : core.send(name);
  });
}

const statecast_entity* statecast_entities(const statecast_session* session, size_t* count) {
  return to_pointer(
      session != nullptr ? session->core.entities() : std::span<const client::Entity>{}, count);
}

const statecast_sample* statecast_sample_entity(statecast_session* session, statecast_entity entity,
                                                double time) {
  return guarded(session, true, [&](const client::Session& core) {
    return session->sample.take([&](client::Sample& into) {
      return std::isfinite(time) && core.sample(entity, time, into);
    });
  });
}

const statecast_sample* statecast_sample_player(statecast_session* session) {
  return guarded(session, true, [&](const client::Session& core) {
    return session->sample.take([&](client::Sample& into) { return core.sample_player(into); });
  });
}

const statecast_state* statecast_find_state(statecast_session* session, const char* name) {
  return guarded(session, name != nullptr,
                 [&](const client::Session&) { return session->sample.find_state(name); });
}

const statecast_value* statecast_find_value(statecast_session* session, const char* name) {
  return guarded(session, name != nullptr,
                 [&](const client::Session&) { return session->sample.find_value(name); });
}
