#include "host/admin/room_routes.h"

#include <fmt/format.h>

#include "host/admin/access.h"
#include "host/admin/request_bodies.h"
#include "host/admin/scenario_export.h"
#include "host/rooms/replay_instance.h"

namespace statecast::admin {
namespace {

using rooms::RoomInstance;

/// Each is a second copy of a world.
constexpr std::size_t most_rewinds = 4;

/// Calls `work` on the room's thread, and replies only if that throws.
void ask_room(rooms::RoomSlot& slot, const http::Reply& reply,
              std::function<void(RoomInstance&)> work) {
  if (slot.runner->waiting_requests() >= limits::waiting_requests)
    throw ApiError{Status::Unavailable, "the room is too busy to answer"};
  slot.runner->post([reply, work = std::move(work)](RoomInstance* instance) {
    try {
      if (instance == nullptr) throw ApiError{Status::Unavailable, "the room has stopped"};
      work(*instance);
    } catch (const ApiError& error) {
      reply(response_to(error));
    }
  });
}

using RecordingJob = std::function<rooms::BackgroundJobs::Completion(const std::filesystem::path&)>;

/// Runs `job` in the background, once the room's recording has the present tick.
void with_recording(RoomInstance& room, rooms::BackgroundJobs& jobs, const http::Reply& reply,
                    RecordingJob job) {
  if (!room.recorded_from()) throw ApiError{Status::Conflict, "this room is not being recorded"};
  room.find_recording([&jobs, reply, job = std::move(job)](const std::filesystem::path& file) {
    jobs.run([reply, job, file]() -> rooms::BackgroundJobs::Completion {
      try {
        return job(file);
      } catch (const std::exception& error) {
        return std::bind_front(reply, response_to({Status::Unavailable, error.what()}));
      }
    });
  });
}

}  // namespace

Json listing_json(const rooms::RoomListing& room) {
  return {{"name", room.name},
          {"players", room.players},
          {"max_players", room.max_players},
          {"parameters", json_of(room.parameters)}};
}

void RoomRoutes::answer(ApiCall call, const http::Reply& reply, access::ClockReadings now) {
  if (call.is("GET", "")) {
    Json all = Json::array();
    for (const rooms::RoomListing& room : matchmaker_.list()) {
      all.push_back(listing_json(room));
      all.back()["node"] = room.node.empty() ? Json() : Json(room.node);
    }
    return reply(http::json_response({{"rooms", std::move(all)}}));
  }
  rooms::RoomSlot& slot = open_room(call.take());
  if (call.is("POST", "close")) {
    call.body({});
    slot.close(rooms::StopReason::Closed);
    return reply(http::json_response(Json::object()));
  }
  if (call.is("POST", "spectators")) {
    call.body({});
    return reply(http::json_response(invite(slot, now)));
  }
  if (call.is("POST", "rewind")) return rewind(slot, call, reply);
  if (call.is("POST", "scenario")) return export_scenario(slot, call, reply);
  RequestContext context{{rooms_.jobs(), rooms_.variants().vocabulary()}, rooms_.errors()};
  ask_room(
      slot, reply,
      [call = std::move(call), context = std::move(context), reply](RoomInstance& room) mutable {
        reply(http::json_response(room.inspector().answer(call, context)));
      });
}

Json RoomRoutes::invite(const rooms::RoomSlot& slot, access::ClockReadings now) {
  const access::RoomLocation room{
      .room = slot.spec.name, .room_id = slot.spec.id, .parameters = slot.parameters};
  try {
    const std::uint32_t id = ++last_spectator_;
    return {{"id", id}, {"token", join_handler_.invite(room, id, now)}};
  } catch (const access::JoinError& error) {
    throw ApiError{Status::Unavailable, error.what()};
  }
}

/// It goes from the main thread to the live room's, the disk's and a job's, and back.
struct RoomRoutes::PendingRewind {
  rooms::RoomSpec spec;
  Tick tick;
  http::Reply reply;
  Content live_game;
  std::unique_ptr<rooms::ReplayInstance> replay;
};

void RoomRoutes::rewind(rooms::RoomSlot& slot, const ApiCall& call, const http::Reply& reply) {
  const Tick tick = Tick::from_word(integer_at(call.body({"tick"}), "tick", 0, UINT32_MAX));
  evict_idle_rewind();
  const auto rewind = std::make_shared<PendingRewind>(
      PendingRewind{rooms::RoomSpec::rewind_of(slot.spec), tick, reply});
  pending_rewinds_.emplace_back(rewind);

  const RecordingJob open = [this, rewind, &vocabulary = rooms_.variants().vocabulary()](
                                const std::filesystem::path& file) {
    rewind->replay = std::make_unique<rooms::ReplayInstance>(file, vocabulary, rewind->live_game);
    rewind->replay->pause_at(rewind->tick);
    return [this, rewind] { install(*rewind); };
  };
  ask_room(slot, reply, [rewind, open, &jobs = rooms_.jobs()](RoomInstance& room) {
    if (room.inspector().is_replay())
      throw ApiError{Status::Conflict, "this room is a replay, so seek in it"};
    rewind->live_game = room.content();
    with_recording(room, jobs, rewind->reply, open);
  });
}

void RoomRoutes::install(PendingRewind& rewind) {
  pending_rewinds_.remove_if([&](const auto& pending) { return pending.lock().get() == &rewind; });
  if (matchmaker_.is_closed())
    return rewind.reply(response_to({Status::Unavailable, "the server is stopping"}));
  rooms_.add(rewind.spec, std::move(rewind.replay));
  rewind.reply(http::json_response({{"room", rewind.spec.name}}));
}

void RoomRoutes::evict_idle_rewind() {
  pending_rewinds_.remove_if([](const auto& pending) { return pending.expired(); });
  std::size_t count = pending_rewinds_.size();
  std::vector<rooms::RoomSlot*> idle;
  for (const auto& [name, slot] : rooms_.slots()) {
    if (!slot.spec.is_rewind || !slot.is_open()) continue;
    ++count;
    if (slot.runner->status().spectators == 0) idle.push_back(rooms_.find(name));
  }
  if (count < most_rewinds) return;
  if (idle.empty()) {
    throw ApiError{Status::TooManyRequests,
                   fmt::format("at most {} rewinds may be open at once", most_rewinds)};
  }
  const auto idle_since = [](const rooms::RoomSlot* slot) {
    return slot->empty_since.value_or(rooms::Instant::max());
  };
  std::ranges::min(idle, {}, idle_since)->close(rooms::StopReason::Empty);
}

void RoomRoutes::export_scenario(rooms::RoomSlot& slot, const ApiCall& call,
                                 const http::Reply& reply) {
  const auto write =
      [reply, folder = writable_folder_, &vocabulary = rooms_.variants().vocabulary()](
          const Moment& moment, const Content& known, const std::filesystem::path& file) {
        const Json saved =
            folder
                ? Json{{"file", save_scenario(moment, file, *folder, vocabulary, known).string()},
                       {"text", ""}}
                : Json{{"file", ""},
                       {"text", scenario_text(moment, std::filesystem::absolute(file).string())}};
        return std::bind_front(reply, http::json_response(saved));
      };
  ask_room(slot, reply,
           [write, reply, body = call.body({"entity"}), &jobs = rooms_.jobs()](RoomInstance& room) {
             const World& world = room.world();
             const Moment moment{world,
                                 body.contains("entity") ? &entity_at(body, world) : nullptr};
             with_recording(room, jobs, reply, std::bind_front(write, moment, room.content()));
           });
}

rooms::RoomSlot& RoomRoutes::open_room(const std::string& name) const {
  rooms::RoomSlot* slot = rooms_.find(name);
  if (slot != nullptr && slot->is_open() && cluster_.may_serve()) return *slot;
  const std::optional<std::string> node = slot != nullptr ? "" : cluster_.node_of(name);
  if (!node || (slot != nullptr && slot->closing && ends_room(*slot->closing)))
    throw ApiError{Status::NotFound, fmt::format(R"(there is no room "{}")", name)};
  if (node->empty()) throw ApiError{Status::Unavailable, "the room is not ready"};
  throw ApiError{Status::Conflict, "the room is on another node: " + *node, *node};
}

}  // namespace statecast::admin
