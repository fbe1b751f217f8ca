#include "host/admin/inspector.h"

#include <fmt/format.h>

#include "embedded/lookup.h"
#include "host/admin/world_json.h"
#include "host/admin/world_routes.h"

namespace statecast::admin {
namespace {

/// A number or a bool is accepted as its text.
std::string text_at(const Json& body, const std::string& key) {
  const auto value = body.find(key);
  if (value == body.end() || value->is_structured() || value->is_null())
    throw ApiError{Status::BadRequest, fmt::format(R"(the body needs "{}", as text)", key)};
  return value->is_string() ? value->get<std::string>() : value->dump();
}

/// A list, a map or a record may be given as JSON too.
std::vector<Word> value_at(const Json& body, const Variable& variable, const Game& game,
                           EntityId self) {
  const auto given = arguments_of(body);
  if (variable.type.fields().empty() || !given || !body.value("value", Json{}).is_structured())
    return parse_value(text_at(body, "value"), variable.type, game, self);
  return from_argument({given->at("value"), variable.name.text, variable.type});
}

Word whole_at(const Json& body, const std::string& key, Word low, Word high) {
  const auto value = body.find(key);
  if (value != body.end() && value->is_number_integer() && *value >= low && *value <= high)
    return *value;
  throw ApiError{Status::BadRequest,
                 fmt::format(R"("{}" must be a whole number from {} to {})", key, low, high)};
}

}  // namespace

Inspector::Inspector(ReplayRoom& room, RecordingPlayback& playback)
    : room_(room), replay_(&room), playback_(&playback) {
  note_admin();
}

void Inspector::note_admin() {
  const Ticks attention = limits::attention_seconds * world_.game().settings.tick_rate;
  explain_until_ = playback_ != nullptr ? Tick::never() : world_.now() + attention;
  world_.explain_choices([this](EntityId id) { return is_watched(id); });
}

bool Inspector::is_watched(EntityId id) const {
  // A seek runs through ticks with no views, so a small replay tracks every entity.
  return id == last_asked_ || room_.is_seen(id) ||
         (playback_ != nullptr && world_.population().size() <= limits::remembered_entities);
}

void Inspector::observe(std::span<const Command> commands) {
  if (world_.changes().reloaded) {
    history_ = {};
    reloaded_on_ = world_.now();
  }
  // History costs a large world a few percent, so it keeps none until an admin first asks.
  const bool has_had_admin = explain_until_ != Tick{};
  if (!has_had_admin && world_.population().size() > limits::remembered_entities) return;
  history_.observe(world_, commands, [this](EntityId id) { return is_watched(id); });
  waiting_orders_ = 0;
  if (world_.now() == explain_until_) world_.explain_choices({});
}

Json Inspector::answer(ApiCall& call) {
  note_admin();
  try {
    return route(call);
  } catch (const MachineError& error) {
    throw ApiError{Status::BadRequest, error.what()};
  } catch (const ArgumentError& error) {
    throw ApiError{Status::BadRequest, error.what()};
  }
}

Json Inspector::route(ApiCall& call) {
  if (auto answer = answer_about_world(world_, call)) return std::move(*answer);
  if (call.enter("entities")) {
    const std::string id = call.take();
    if (const Entity* entity = find_entity(id)) return answer_about(*entity, call);
    // An entity may be removed between two polls, and a browser logs every 404 as an error.
    if (call.query("if_present") && call.is("GET", "")) return nullptr;
    throw ApiError{Status::NotFound, fmt::format("there is no entity {}", id)};
  }

  if (call.is("POST", "send")) return queue_order(event_to_send(call));
  if (call.is("POST", "pause")) {
    call.body({});
    clock_.pause();
  } else if (call.is("POST", "resume")) {
    call.body({});
    clock_.resume();
  } else if (call.is("POST", "step")) {
    step(call);
  } else if (!control_replay(call) && !call.is("GET", "")) {
    call.no_such_route();
  }
  return status();
}

Json Inspector::answer_about(const Entity& entity, const ApiCall& call) {
  last_asked_ = entity.id();
  const Kind& kind = world_.game()[entity.kind];
  if (call.is("GET", "")) return entity_json(world_, entity);
  if (call.is("POST", "force")) {
    const StateId state = find_state(kind, text_at(call.body({"state"}), "state"));
    return queue_order({Order::Type::ForceState, entity.id(), kind.behaviour[state].path.text});
  }
  if (!call.is("POST", "set")) call.no_such_route();
  const Json body = call.body({"variable", "value"});
  const Variable& variable = find_variable(kind, text_at(body, "variable"));
  return queue_order({Order::Type::SetVariable, entity.id(), variable.name.text,
                      value_at(body, variable, world_.game(), entity.id())});
}

Json Inspector::status() const {
  Json errors = Json::array();
  for (const auto& [place, message] : errors_)
    errors.push_back({{"file", place.file_name()}, {"line", place.line}, {"message", message}});
  Json replay;
  if (playback_ != nullptr) {
    replay = {{"first", playback_->first().number},
              {"last", playback_->last().number},
              {"speed", clock_.speed()},
              {"following", replay_->followed().number},
              {"problem", playback_->problem()}};
  }
  return {{"tick", world_.now().number},
          {"paused", clock_.is_paused()},
          {"steps_left", clock_.steps_left().value_or(0)},
          {"waiting_orders", waiting_orders_},
          {"epoch", room_.epoch()},
          {"reloaded_on", reloaded_on_ ? Json(reloaded_on_->number) : Json()},
          {"errors", std::move(errors)},
          {"replay", std::move(replay)}};
}

void Inspector::seek(Tick tick) {
  const auto forget = [this] {
    history_ = {};
    reloaded_on_.reset();
  };
  playback_->seek(tick, forget, [this](std::span<const Command> commands) { observe(commands); });
  if (clock_.is_paused()) clock_.pause();
  replay_->restart_views();
}

bool Inspector::control_replay(const ApiCall& call) {
  if (!call.is("POST", "seek") && !call.is("POST", "speed") && !call.is("POST", "follow"))
    return false;
  if (playback_ == nullptr) throw ApiError{Status::Conflict, "this room is live, and not a replay"};
  if (call.is("POST", "seek")) {
    seek(Tick::from_word(whole_at(call.body({"tick"}), "tick", playback_->first().number,
                                  playback_->last().number)));
  } else if (call.is("POST", "follow")) {
    replay_->follow(EntityId::from_word(whole_at(call.body({"entity"}), "entity", 0, UINT32_MAX)));
  } else {
    const Json speed = call.body({"speed"}).value("speed", Json());
    if (!speed.is_number() || speed < limits::slowest_replay || speed > limits::fastest_replay) {
      throw ApiError{Status::BadRequest,
                     fmt::format(R"("speed" must be a number from {} to {})",
                                 limits::slowest_replay, limits::fastest_replay)};
    }
    clock_.set_speed(speed);
  }
  return true;
}

void Inspector::step(const ApiCall& call) {
  const Json body = call.body({"ticks"});
  const auto given = body.find("ticks");
  Ticks ticks = 1;
  if (given != body.end()) ticks = given->is_number_integer() ? given->get<Ticks>() : 0;
  if (ticks < 0 && playback_ != nullptr) {
    clock_.pause();
    return seek(std::max(world_.now() + std::max(ticks, -max_word), playback_->first()));
  }
  const Ticks waiting = clock_.steps_left().value_or(0);
  if (ticks < 1 || ticks > limits::waiting_steps - waiting) {
    throw ApiError{
        Status::BadRequest,
        fmt::format(R"("ticks" must be a whole number from 1 up, and at most {} may wait)",
                    limits::waiting_steps)};
  }
  clock_.pause(waiting + ticks);
}

Order Inspector::event_to_send(const ApiCall& call) const {
  const Json body = call.body({"event", "values", "entity"});
  const auto values = arguments_of(body.value("values", Json::object()));
  if (!values) throw ApiError{Status::BadRequest, fmt::format(R"("values" is {})", argument_forms)};
  const bool is_for_room = world_.game().room && !body.contains("entity");
  const EntityId to =
      is_for_room ? room_entity : EntityId::from_word(whole_at(body, "entity", 1, UINT32_MAX));
  if (world_.population().find(to) == nullptr)
    throw ApiError{Status::NotFound, fmt::format("there is no entity {}", to.number)};
  return order_to_send(world_.game(), to, text_at(body, "event"), *values);
}

Json Inspector::queue_order(Order order) {
  if (live_ == nullptr) throw ApiError{Status::Conflict, "a replay cannot be changed"};
  if (waiting_orders_ == limits::waiting_orders) {
    throw ApiError{Status::TooManyRequests,
                   fmt::format("{} orders are waiting for the next tick; step or resume first",
                               waiting_orders_)};
  }
  ++waiting_orders_;
  live_->order(std::move(order));
  return status();
}

const Entity* Inspector::find_entity(std::string_view id) const {
  const auto number = parse_number<std::uint32_t>(id);
  return number ? world_.population().find(EntityId{*number}) : nullptr;
}

}  // namespace statecast::admin
