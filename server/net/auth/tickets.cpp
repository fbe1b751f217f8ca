#include "net/auth/tickets.h"

#include "core/limits.h"
#include "net/auth/join_error.h"
#include "system/entropy.h"

namespace statecast::access {

std::string Tickets::issue(Identity identity, Instant now) {
  const std::scoped_lock lock{mutex_};
  if (by_age_.size() >= limits::tickets)
    throw JoinError{Outcome::Full, "too many clients are joining; try again in a moment"};
  if (identity.may_join) ++newcomers_[identity.room];
  const auto ticket = by_age_.insert(
      by_age_.end(),
      {random_key(), std::move(identity), now + std::chrono::seconds{limits::ticket_seconds}});
  by_text_[ticket->text] = ticket;
  return ticket->text;
}

void Tickets::forget_old(Instant now) {
  const std::scoped_lock lock{mutex_};
  while (!by_age_.empty() && by_age_.front().expiry <= now) take(by_age_.front().text);
}

std::optional<Identity> Tickets::redeem(std::string_view ticket) {
  const std::scoped_lock lock{mutex_};
  return take(ticket);
}

std::optional<Identity> Tickets::take(std::string_view ticket) {
  const auto found = by_text_.extract(ticket);
  if (found.empty()) return std::nullopt;
  Identity identity = std::move(found.mapped()->identity);
  by_age_.erase(found.mapped());
  if (identity.may_join && --newcomers_[identity.room] == 0) newcomers_.erase(identity.room);
  return identity;
}

std::size_t Tickets::newcomers_to(const std::string& room) const {
  const std::scoped_lock lock{mutex_};
  const auto found = newcomers_.find(room);
  return found == newcomers_.end() ? 0 : found->second;
}

}  // namespace statecast::access
