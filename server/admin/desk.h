// A server's admin routes: it lets a request in, and hands it to its room's inspector. It has no
// socket or clock. docs/inspector.md is the contract.
#pragma once

#include <map>

#include "admin/access.h"
#include "admin/inspector.h"

namespace statecast::admin {

class Desk {
 public:
  explicit Desk(Access access) : access_(std::move(access)) {}

  /// The inspector must outlive every later call.
  void add(const std::string& room, Inspector& inspector) { rooms_[room] = &inspector; }

  /// Call it between ticks.
  Response answer(const Request& request);

 private:
  Json route(const Request& request);

  Access access_;
  std::map<std::string, Inspector*> rooms_;
};

}  // namespace statecast::admin
