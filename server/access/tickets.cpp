#include "access/tickets.h"

#include "access/encoding.h"
#include "access/refusal.h"
#include "core/limits.h"

namespace statecast::access {

std::string Tickets::issue(Identity identity, Instant now) {
  forget_old(now);
  if (by_age_.size() >= limits::tickets)
    throw Refusal{Status::Full, "too many clients are joining; try again in a moment"};
  const auto ticket = by_age_.insert(
      by_age_.end(),
      {random_text(), std::move(identity), now + std::chrono::seconds{limits::ticket_seconds}});
  by_text_[ticket->text] = ticket;
  return ticket->text;
}

std::optional<Identity> Tickets::redeem(std::string_view ticket, Instant now) {
  forget_old(now);
  const auto found = by_text_.extract(ticket);
  if (found.empty()) return std::nullopt;
  Identity identity = std::move(found.mapped()->identity);
  by_age_.erase(found.mapped());
  return identity;
}

void Tickets::forget_old(Instant now) {
  while (!by_age_.empty() && by_age_.front().expiry <= now) {
    by_text_.erase(by_age_.front().text);
    by_age_.pop_front();
  }
}

}  // namespace statecast::access
