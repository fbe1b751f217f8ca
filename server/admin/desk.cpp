#include "admin/desk.h"

#include <fmt/format.h>

#include "machine/machine.h"

namespace statecast::admin {
namespace {

Response respond(Status status, const Json& json) {
  return {status, json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n"};
}

}  // namespace

Response Desk::answer(const Request& request) {
  try {
    access_.check(request);
    return respond(Status::Ok, route(request));
  } catch (const Refusal& refusal) {
    return respond(refusal.status, {{"error", refusal.what()}});
  } catch (const MachineError& error) {
    return respond(Status::BadRequest, {{"error", error.what()}});
  }
}

Json Desk::route(const Request& request) {
  Call call{request};
  if (!call.enter("rooms")) call.no_such_route();
  const std::string name = call.take();
  const auto room = rooms_.find(name);
  if (room == rooms_.end())
    throw Refusal{Status::NotFound, fmt::format(R"(there is no room "{}")", name)};
  return room->second->answer(call);
}

}  // namespace statecast::admin
