#include "host/webhook/event_poster.h"

#include <spdlog/spdlog.h>

#include "core/text.h"

namespace statecast::rooms {
namespace {

constexpr std::chrono::seconds post_time{10};

/// Any other failure could come from a proxy or a deployment under way, so it is retried.
bool is_refusal(long status) { return status == 400 || status == 413 || status == 422; }

}  // namespace

std::size_t EventPoster::post(std::span<const std::string> events, KeepRefused keep,
                              const std::stop_token& stop) {
  const long status = send(events, stop);
  if (status / 100 == 2) return events.size();
  if (!is_refusal(status)) {
    if (status != 0) spdlog::warn("the webhook answered {}", status);
    return 0;
  }
  if (events.size() == 1) return keep(events.front()) ? 1 : 0;
  const std::size_t half = events.size() / 2;
  const std::size_t done = post(events.first(half), keep, stop);
  return done < half ? done : half + post(events.subspan(half), keep, stop);
}

long EventPoster::send(std::span<const std::string> events, const std::stop_token& stop) {
  http::PostRequest post{.url = url_,
                         .json = fmt::format(R"({{"events":[{}]}})", fmt::join(events, ",")),
                         .timeout = post_time,
                         .on_data = [](std::string_view /*unwanted*/) {},
                         .is_cancelled = [&] { return stop.stop_requested(); }};
  if (secret_) {
    const std::string signature = secret_->sign(post.json);
    post.headers.push_back(
        fmt::format("Statecast-Signature: sha256={:02x}",
                    fmt::join(std::vector<std::uint8_t>(signature.begin(), signature.end()), "")));
  }
  try {
    return client_.send(post).status;
  } catch (const http::PostError& error) {
    if (!stop.stop_requested())
      spdlog::warn("cannot reach the webhook: {}", printable(error.what()));
    return 0;
  }
}

}  // namespace statecast::rooms
