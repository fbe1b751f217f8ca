// The admin's routes for one room: questions about its world, and orders to it.
#pragma once

#include "admin/call.h"
#include "admin/history.h"
#include "room/room.h"

namespace statecast::admin {

class Inspector {
 public:
  /// Both must outlive it.
  Inspector(World& world, Room& room) : world_(world), room_(room) {}
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector() { world_.explain_choices({}); }

  /// Call it after each step.
  void observe(std::span<const Command> commands);
  /// `call` has been read as far as the room's name. Throws Refusal or MachineError.
  Json answer(Call& call);

 private:
  Json answer_about(const Entity& entity, const Call& call);
  Json status() const;
  void step(const Call& call);
  Json give(Order order);

  const Entity* find_entity(std::string_view id) const;
  const Kind& find_kind(const std::string& name) const;
  bool is_watched(EntityId id) const { return id == last_asked_ || room_.is_seen(id); }

  World& world_;
  Room& room_;
  History history_;
  Tick attended_until_;  ///< Explaining a choice has a cost, so it ends when the admin has gone.
  EntityId last_asked_;
  std::size_t waiting_orders_ = 0;
};

}  // namespace statecast::admin
