#include "host/admin/desk.h"

namespace statecast::admin {
namespace {

http::Response refuse(const ApiError& refusal) {
  Json body{{"error", refusal.what()}};
  if (!refusal.node.empty()) body["node"] = refusal.node;
  http::Response response = http::json_response(body, refusal.status);
  if (refusal.status == Status::Unauthorized)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace

http::Response answer(const Request& request, const Access& access,
                      FunctionRef<Json(Call&)> routes) {
  try {
    access.check(request);
    Call call{request};
    if (!call.enter("rooms")) call.no_such_route();
    return http::json_response(routes(call));
  } catch (const ApiError& refusal) {
    return refuse(refusal);
  }
}

}  // namespace statecast::admin
