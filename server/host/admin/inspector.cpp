#include "host/admin/inspector.h"

#include <fmt/format.h>

#include "content/text_file.h"
#include "embedded/lookup.h"
#include "host/admin/history_json.h"
#include "host/admin/request_bodies.h"
#include "host/admin/world_json.h"
#include "host/admin/world_routes.h"

namespace statecast::admin {
namespace {

Json tick_json(std::optional<Tick> tick) { return tick ? Json(tick->number) : Json(); }

Json breakpoint_json(const Breakpoint& breakpoint) {
  return {{"id", breakpoint.id},
          {"kind", breakpoint.kind},
          {"entity", breakpoint.entity.number},
          {"on", breakpoint_types.at(index_of(breakpoint.on))},
          {"what", breakpoint.what},
          {"text", breakpoint.text},
          {"problem", breakpoint.problem}};
}

EntityId parse_entity(std::string_view text) {
  if (const auto number = parse_number<std::uint32_t>(text)) return {*number};
  throw ApiError{Status::NotFound, fmt::format("there is no entity {}", text)};
}

}  // namespace

void Inspector::observe(std::span<const Command> commands) {
  waiting_orders_ = 0;
  if (world_.changes().reloaded) reloaded_on_ = world_.now();
  if (playback_ != nullptr && playback_->has_jumped()) return debugger_.restart();
  debugger_.observe(commands);
}

Json Inspector::answer(ApiCall& call, const RequestContext& context) {
  try {
    std::optional<Json> answer = route(call, context.services);
    return answer ? std::move(*answer) : status(context.errors);
  } catch (const MachineError& error) {
    throw ApiError{Status::BadRequest, error.what()};
  } catch (const ArgumentError& error) {
    throw ApiError{Status::BadRequest, error.what()};
  }
}

// Only routes that a workbench polls attach the debugger. A backend's orders and a monitor's
// requests for the status must not keep a breakpoint alive.
std::optional<Json> Inspector::route(ApiCall& call, const HistoryTracker::Services& services) {
  if (std::optional<Json> answer = answer_about_world(world_, call)) {
    debugger_.attach();
    return answer;
  }
  if (call.is("GET", "timeline")) return timeline(call, services);
  if (call.is("GET", "source")) return source(call);
  if (call.enter("entities")) {
    const std::string id = call.take();
    return answer_about(id, call, services);
  }

  if (call.enter("breakpoints")) {
    change_breakpoints(call);
  } else if (call.enter("spectators")) {
    move_view(call);
  } else if (call.is("POST", "send")) {
    queue_order(read_send(call, world_));
  } else if (call.is("POST", "pause")) {
    call.body({});
    clock_.pause();
    debugger_.release_pause();
  } else if (call.is("POST", "resume")) {
    call.body({});
    clock_.resume();
    debugger_.release_pause();
  } else if (call.is("POST", "step")) {
    step(call);
  } else if (!control_replay(call) && !call.is("GET", "")) {
    call.no_such_route();
  }
  return std::nullopt;
}

std::optional<Json> Inspector::answer_about(const std::string& id, const ApiCall& call,
                                            const HistoryTracker::Services& services) {
  if (call.is("GET", "history")) {
    debugger_.attach();
    return history_json(debugger_.histories().up_to_now(parse_entity(id), services));
  }
  const Entity* entity = world_.population().find(parse_entity(id));
  if (entity == nullptr) {
    // An entity may be removed between two polls, and a browser logs every 404 as an error.
    if (call.query("if_present") && call.is("GET", "")) return Json();
    throw ApiError{Status::NotFound, fmt::format("there is no entity {}", id)};
  }
  if (call.is("GET", "")) return entity_json(world_, *entity);
  if (call.is("POST", "force")) {
    queue_order(read_force(call, world_, *entity));
  } else if (call.is("POST", "set")) {
    queue_order(read_set(call, world_, *entity));
  } else {
    call.no_such_route();
  }
  return std::nullopt;
}

Json Inspector::status(std::span<const Diagnostic> errors) const {
  const auto error_json = [](const Diagnostic& error) {
    return Json{
        {"file", error.place.file_name()}, {"line", error.place.line}, {"message", error.message}};
  };
  Json replay;
  if (playback_ != nullptr) {
    replay = {{"first", playback_->first().number},
              {"last", playback_->last().number},
              {"speed", clock_.speed()},
              {"following", replay_->followed().number},
              {"problem", playback_->problem()}};
  }
  Json stopped_by;
  if (const auto hit = debugger_.stopped_by())
    stopped_by = {{"breakpoint", hit->breakpoint}, {"entity", hit->entity.number}};
  return {{"tick", world_.now().number},
          {"tick_rate", world_.game().settings.tick_rate},
          {"paused", clock_.is_paused()},
          {"steps_left", clock_.steps_left().value_or(0)},
          {"waiting_orders", waiting_orders_},
          {"epoch", room_.epoch()},
          {"reloaded_on", tick_json(live_ != nullptr ? reloaded_on_ : playback_->last_reload())},
          {"errors", json_list(errors, error_json)},
          {"replay", std::move(replay)},
          {"recorded_from", live_ != nullptr ? tick_json(session_.recorded_from()) : Json()},
          {"breakpoints", json_list(debugger_.breakpoints().list(), breakpoint_json)},
          {"reload_waiting", live_ != nullptr && live_->is_reload_waiting()},
          {"stopped_by", std::move(stopped_by)}};
}

Json Inspector::timeline(const ApiCall& call, const HistoryTracker::Services& services) {
  debugger_.attach();
  const EntityId id = parse_entity(call.query("entity").value_or("0"));
  HistoryTracker& histories = debugger_.histories();
  return timeline_json(playback_ != nullptr ? histories.recorded(id, playback_->last(), services)
                                            : histories.up_to_now(id, services));
}

Json Inspector::source(const ApiCall& call) const {
  const std::string path = call.queries({"path"})["path"];
  const Files& files = *session_.content().sources.files;
  const auto file = files.find(path);
  if (file == files.end())
    throw ApiError{Status::NotFound, fmt::format(R"(the game has no file "{}")", path)};
  Diagnostics diagnostics;
  const std::optional<std::string> text =
      decode_text(file->second, Place::in_file(path), diagnostics);
  if (!text) throw ApiError{Status::BadRequest, error_lines(diagnostics)};
  return {{"path", path}, {"text", *text}};
}

void Inspector::seek(Tick tick) {
  debugger_.seek(*playback_, tick);
  if (clock_.is_paused()) clock_.pause();
  replay_->restart_views();
}

bool Inspector::control_replay(const ApiCall& call) {
  if (!call.is("POST", "seek") && !call.is("POST", "speed") && !call.is("POST", "follow"))
    return false;
  if (playback_ == nullptr) throw ApiError{Status::Conflict, "this room is live, and not a replay"};
  if (call.is("POST", "seek")) {
    seek(Tick::from_word(integer_at(call.body({"tick"}), "tick", playback_->first().number,
                                    playback_->last().number)));
  } else if (call.is("POST", "follow")) {
    replay_->follow(
        EntityId::from_word(integer_at(call.body({"entity"}), "entity", 0, UINT32_MAX)));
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

void Inspector::queue_order(Order order) {
  if (live_ == nullptr) throw ApiError{Status::Conflict, "a replay cannot be changed"};
  if (waiting_orders_ == limits::waiting_orders) {
    throw ApiError{Status::TooManyRequests,
                   fmt::format("{} orders are waiting for the next tick; step or resume first",
                               waiting_orders_)};
  }
  ++waiting_orders_;
  live_->order(std::move(order));
}

void Inspector::change_breakpoints(ApiCall& call) {
  debugger_.attach();
  if (call.is("POST", "")) return debugger_.breakpoints().add(read_breakpoint(call, world_));
  const std::string id = call.take();
  if (!call.is("POST", "remove")) call.no_such_route();
  call.body({});
  if (!debugger_.breakpoints().remove(parse_number<int>(id).value_or(0)))
    throw ApiError{Status::NotFound, fmt::format("there is no breakpoint {}", id)};
}

void Inspector::move_view(ApiCall& call) {
  const std::string id = call.take();
  if (!call.is("POST", "view")) call.no_such_route();
  if (!room_.move_view(parse_number<std::uint32_t>(id).value_or(0), read_viewpoint(call)))
    throw ApiError{Status::NotFound, fmt::format("there is no spectator {}", id)};
}

}  // namespace statecast::admin
