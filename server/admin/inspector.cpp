#include "admin/inspector.h"

#include <fmt/format.h>

#include <charconv>

#include "admin/account.h"
#include "admin/definitions.h"
#include "machine/lookup.h"

namespace statecast::admin {
namespace {

/// A number or a bool will do in place of its text.
std::string text_at(const Json& body, const std::string& key) {
  const auto value = body.find(key);
  if (value == body.end() || value->is_structured() || value->is_null())
    throw Refusal{Status::BadRequest, fmt::format(R"(the body needs "{}", as text)", key)};
  return value->is_string() ? value->get<std::string>() : value->dump();
}

}  // namespace

void Inspector::observe(std::span<const Command> commands) {
  // Even plain entries cost a crowd a few percent, so it has none until an admin first comes.
  const bool was_ever_attended = attended_until_ != Tick{};
  if (!was_ever_attended && world_.population().size() > limits::remembered_entities) return;
  history_.observe(world_, commands, [this](EntityId id) { return is_watched(id); });
  waiting_orders_ = 0;
  if (world_.now() == attended_until_) world_.explain_choices({});
}

Json Inspector::answer(Call& call) {
  attended_until_ = world_.now() + limits::attention_seconds * world_.game().settings.tick_rate;
  world_.explain_choices([this](EntityId id) { return is_watched(id); });

  if (call.is("GET", "navmesh")) return navmesh_json(world_.game());
  if (call.is("GET", "entities")) {
    const auto near = call.query("near");
    return neighbours_json(world_, near ? find_entity(*near) : nullptr);
  }
  if (call.enter("entities")) {
    const std::string id = call.take();
    if (const Entity* entity = find_entity(id)) return answer_about(*entity, call);
    // An entity may go between the page's questions, and a browser logs every 404 as an error.
    if (call.query("if_present") && call.is("GET", "")) return nullptr;
    throw Refusal{Status::NotFound, fmt::format("there is no entity {}", id)};
  }
  if (call.enter("kinds")) {
    const Kind& kind = find_kind(call.take());
    if (!call.is("GET", "")) call.no_such_route();
    return kind_json(kind);
  }

  if (call.is("POST", "pause")) {
    call.body({});
    room_.pause();
  } else if (call.is("POST", "resume")) {
    call.body({});
    room_.resume();
  } else if (call.is("POST", "step")) {
    step(call);
  } else if (!call.is("GET", "")) {
    call.no_such_route();
  }
  return status();
}

Json Inspector::answer_about(const Entity& entity, const Call& call) {
  last_asked_ = entity.id();
  const Kind& kind = world_.game()[entity.kind];
  if (call.is("GET", "")) return account_json(world_, entity, history_.of(entity.id()));
  if (call.is("POST", "force")) {
    const StateId state = find_state(kind, text_at(call.body({"state"}), "state"));
    return give({Order::Type::ForceState, entity.id(), kind.behaviour[state].path.text});
  }
  if (!call.is("POST", "set")) call.no_such_route();
  const Json body = call.body({"variable", "value"});
  const Variable& variable = find_variable(kind, text_at(body, "variable"));
  return give({Order::Type::SetVariable, entity.id(), variable.name.text,
               parse_value(text_at(body, "value"), variable.type, world_.game(), entity.id())});
}

Json Inspector::status() const {
  return {{"tick", world_.now().number},
          {"paused", room_.steps_left().has_value()},
          {"steps_left", room_.steps_left().value_or(0)},
          {"waiting_orders", waiting_orders_}};
}

void Inspector::step(const Call& call) {
  const Json body = call.body({"ticks"});
  const auto given = body.find("ticks");
  Ticks ticks = 1;
  if (given != body.end()) ticks = given->is_number_integer() ? given->get<Ticks>() : 0;
  const Ticks waiting = room_.steps_left().value_or(0);
  if (ticks < 1 || ticks > limits::waiting_steps - waiting) {
    throw Refusal{
        Status::BadRequest,
        fmt::format(R"("ticks" must be a whole number from 1 up, and at most {} may wait)",
                    limits::waiting_steps)};
  }
  room_.pause(waiting + ticks);
}

Json Inspector::give(Order order) {
  if (waiting_orders_ == limits::waiting_orders) {
    throw Refusal{Status::TooManyRequests,
                  fmt::format("{} orders are waiting for the next tick; step or resume first",
                              waiting_orders_)};
  }
  ++waiting_orders_;
  room_.order(std::move(order));
  return status();
}

const Entity* Inspector::find_entity(std::string_view id) const {
  EntityId parsed;
  const auto [end, error] = std::from_chars(id.begin(), id.end(), parsed.number);
  return error == std::errc{} && end == id.end() ? world_.population().find(parsed) : nullptr;
}

const Kind& Inspector::find_kind(const std::string& name) const {
  if (const Kind* kind = world_.game().find_kind(name)) return *kind;
  throw Refusal{Status::NotFound, fmt::format(R"(there is no kind "{}")", name)};
}

}  // namespace statecast::admin
