#include "host/saves/room_channel.h"

#include "host/saves/limits.h"

namespace statecast::saves {

void Batch::merge(Batch later) {
  if (later.tick) tick = later.tick;
  for (auto& [user, player] : later.players) players[user] = std::move(player);
  // A user that is released twice was not claimed in between, so its first pass stands.
  releases.merge(later.releases);
  is_last |= later.is_last;
}

Loading Loading::of(const std::optional<std::string>& text) {
  try {
    return text ? Loading{Loaded, parse_save(*text)} : Loading{};
  } catch (const SaveError& error) {
    return {.outcome = Unreadable, .problem = error.what()};
  }
}

void Takeover::note(const Store::Answer& answer, Instant now) {
  // While the store keeps this side waiting, it may keep the holder waiting too.
  constexpr Instant::duration longest_counted = std::chrono::milliseconds{500};
  waited_ += std::min(now - std::exchange(last_asked_, now), longest_counted);
  if (std::exchange(holder_, answer.holder) != answer.holder || answer.is_newly_asked) waited_ = {};
  request_.overruled = waited_ >= std::chrono::seconds{limits::takeover_seconds} ? holder_ : "";
}

void RoomChannel::open() {
  const std::scoped_lock lock{mutex_};
  state_ = State::Opening;
  wake_();
}

void RoomChannel::submit(Batch batch) {
  const std::scoped_lock lock{mutex_};
  if (state_ == State::Fenced) return;
  std::erase_if(claims_, [&](const auto& claim) {
    return batch.is_last || batch.releases.contains(claim.second.request().user);
  });
  // Other batches wait for the next round, so that many rooms share one transaction.
  if (batch.is_last || !batch.releases.empty()) wake_();
  (submitted_ ? *submitted_ : submitted_.emplace()).merge(std::move(batch));
  is_stored_ = false;
}

void RoomChannel::claim(std::uint64_t number, const std::string& user, const std::string& pass) {
  const std::scoped_lock lock{mutex_};
  if (state_ != State::Open) return;
  claims_.try_emplace(number, user, pass);
  wake_();
}

std::optional<StoreNews> RoomChannel::take_news() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(news_, std::nullopt);
}

void RoomChannel::close() {
  const std::scoped_lock lock{mutex_};
  is_closed_ = true;
  claims_.clear();
}

void RoomChannel::wait_until_stored(Instant::duration at_most) {
  std::unique_lock lock{mutex_};
  wake_();
  stored_.wait_for(lock, at_most, [this] { return is_stored_; });
}

}  // namespace statecast::saves
