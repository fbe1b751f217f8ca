#include "host/rooms/webhook.h"

#include <spdlog/spdlog.h>

#include "room/host_bridge.h"

namespace statecast::rooms {
namespace {

constexpr std::chrono::seconds post_time{10};
constexpr int most_doublings = 7;

}  // namespace

Json host_event_json(const HostEvent& event, std::string_view room) {
  return {{"event", event.name},           {"room", room},       {"tick", event.tick.number},
          {"entity", event.entity.number}, {"kind", event.kind}, {"values", json_of(event.values)}};
}

std::vector<Json> keyed_events(const World& world, const RoomSpec& spec) {
  std::vector<Json> events;
  for (const HostEvent& event : host_events(world)) {
    Json json = host_event_json(event, spec.name);
    // With the hash, a tick that is played differently after a crash has other keys.
    json["key"] = fmt::format("{}-{}-{:016x}-{}", spec.id, event.tick.number, world.changes().hash,
                              events.size());
    events.push_back(std::move(json));
  }
  return events;
}

void Webhook::post(const Json& event) {
  ++posted_;
  const std::scoped_lock lock{mutex_};
  if (events_.size() >= options_.most_waiting) return drop(text_of(event), "too many are waiting");
  events_.push_back({text_of(event), Clock::now() + options_.give_up_after});
  changed_.notify_all();
}

void Webhook::finish(std::chrono::milliseconds patience) {
  std::unique_lock lock{mutex_};
  is_finishing_ = true;
  changed_.notify_all();
  changed_.wait_for(lock, patience, [this] { return events_.empty(); });
  lock.unlock();
  thread_ = {};
  for (const Event& event : std::exchange(events_, {})) drop(event.json, "the server is stopping");
}

void Webhook::run(const std::stop_token& stop) {
  int failures_in_a_row = 0;
  std::unique_lock lock{mutex_};
  while (changed_.wait(lock, stop, [this] { return !events_.empty(); }) && !stop.stop_requested()) {
    const std::size_t count = std::min(events_.size(), limits::host_events_per_post);
    std::string body = R"({"events":[)";
    for (std::size_t i = 0; i < count; ++i) body += events_[i].json + (i + 1 < count ? "," : "]}");
    lock.unlock();
    const Result result = send(body, stop);
    lock.lock();

    if (result == Result::Failed) {
      ++failures_;
      for (; !events_.empty() && events_.front().deadline <= Clock::now(); events_.pop_front())
        drop(events_.front().json, "it has waited too long");
      const int doublings = is_finishing_ ? 0 : std::min(failures_in_a_row++, most_doublings);
      changed_.wait_for(lock, stop, options_.retry_after * (1 << doublings),
                        [this, was = is_finishing_] { return is_finishing_ != was; });
    } else {
      failures_in_a_row = 0;
      for (std::size_t i = 0; i < count; ++i, events_.pop_front())
        result == Result::Refused ? drop(events_.front().json, "it was refused")
                                  : void(++delivered_);
    }
    changed_.notify_all();
  }
}

Webhook::Result Webhook::send(const std::string& body, const std::stop_token& stop) {
  http::PostRequest post{.url = options_.url,
                         .json = body,
                         .timeout = post_time,
                         .on_data = [](std::string_view /*unwanted*/) {},
                         .is_cancelled = [&] { return stop.stop_requested(); }};
  if (options_.secret) {
    const std::string signature = options_.secret->sign(body);
    post.headers.push_back(
        fmt::format("Statecast-Signature: sha256={:02x}",
                    fmt::join(std::vector<std::uint8_t>(signature.begin(), signature.end()), "")));
  }
  try {
    const long status = poster_.send(post).status;
    if (status / 100 == 2) return Result::Delivered;
    spdlog::warn("the webhook answered {}", status);
    // Any other status could come from a proxy or a deployment under way, so it is retried.
    return status == 400 || status == 413 || status == 422 ? Result::Refused : Result::Failed;
  } catch (const http::PostError& error) {
    spdlog::warn("cannot reach the webhook: {}", printable(error.what()));
    return Result::Failed;
  }
}

void Webhook::drop(const std::string& json, std::string_view why) {
  ++dropped_;
  spdlog::error("the webhook will not get this, as {}: {}", why, json);
}

}  // namespace statecast::rooms
