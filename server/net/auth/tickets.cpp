#include "net/auth/tickets.h"

#include "core/limits.h"
#include "net/auth/join_error.h"
#include "net/auth/travel_pass.h"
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
  for (; !passes_to_forget_.empty() && passes_to_forget_.front().first <= now;
       passes_to_forget_.pop_front())
    spent_passes_.erase(passes_to_forget_.front().second);
}

std::optional<Identity> Tickets::redeem(std::string_view ticket) {
  const std::scoped_lock lock{mutex_};
  const auto found = by_text_.find(ticket);
  if (found == by_text_.end()) return std::nullopt;
  // A pass is spent only now, so that a client whose connection fails can ask again.
  const Instant forget_at = found->second->expiry +
                            std::chrono::seconds{limits::pass_seconds + limits::clock_skew_seconds};
  std::optional<Identity> identity = take(ticket);
  if (identity->pass.empty() || identity->is_pass_stored) return identity;
  if (!spent_passes_.insert(identity->pass).second) return std::nullopt;
  passes_to_forget_.emplace_back(forget_at, identity->pass);
  return identity;
}

bool Tickets::has_spent(const std::string& pass) const {
  const std::scoped_lock lock{mutex_};
  return spent_passes_.contains(pass);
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
