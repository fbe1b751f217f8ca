// When each client gets a frame, and what becomes of one that is not keeping up.
#include <spdlog/spdlog.h>

#include "room/room.h"

namespace statecast {
namespace {

constexpr std::string_view too_slow = "the client is not reading what the server sends";

Goodbye fell_silent() {
  return {CloseReason::Silent, fmt::format("no message for {} seconds", limits::silence_seconds)};
}

}  // namespace

void Room::reopen_views(bool is_stepping) {
  for (Client& client : clients_) {
    if (!client.seated || client.view != nullptr || client.link == nullptr ||
        !client.link->is_ready())
      continue;
    client.view = is_stepping ? &replicator_->open(client.player, client.vantage)
                              : &replicator_->open_early(client.player, client.vantage);
  }
}

void Room::close_view(Client& client) {
  if (client.view == nullptr) return;
  if (client.view->last_frame) client.gap_from = *client.view->last_frame + 1;
  client.vantage = {client.view->centre, client.view->team};
  replicator_->close(*std::exchange(client.view, nullptr));
  client.own.clear();
}

void Room::send_frames(bool stepped) {
  const bool new_second = beats_ % world_.game().settings.tick_rate == 0;
  for (auto next = clients_.begin(); next != clients_.end();) {
    const auto place = next++;  // Rejecting it may erase it.
    Client& client = *place;
    if (new_second) client.messages_this_second = 0;
    if (client.link == nullptr) {
      if (beats_ <= client.deadline) continue;
      spdlog::info("player {} left: its client did not come back", client.player.number);
      dismiss(place);
    } else if (beats_ > client.deadline) {
      reject(*client.link, fell_silent());
    } else if (client.held_since && in_seconds(-limits::silence_seconds) > client.held_since) {
      reject(*client.link, CloseReason::TooSlow, too_slow);
    } else if (mind_backlog(client) && is_owed_frame(client, stepped)) {
      const auto frame = take_frame(client);
      if (frame.size() > limits::server_message_bytes) {
        reject(*client.link, CloseReason::TooLarge,
               "what is in view does not fit in a frame; lower the game's view_radius");
      } else if (!client.link->send(frame)) {
        reject(*client.link, CloseReason::TooSlow, too_slow);
      }
    }
  }
}

bool Room::mind_backlog(Client& client) {
  if (client.link->is_ready()) {
    client.is_loading = false;
    return true;
  }
  // A full state that is slow to arrive would only be followed by another.
  const Ticks patience = client.is_loading ? limits::silence_seconds : limits::backlog_seconds;
  client.held_since = client.held_since.value_or(beats_);
  // A frame that ends a gap must be of the tick on which its view was opened.
  if (client.view != nullptr &&
      (!client.view->last_frame || in_seconds(-patience) > client.held_since ||
       std::cmp_greater(client.view->draft.bytes(), limits::queued_bytes)))
    close_view(client);
  return false;
}

bool Room::is_owed_frame(const Client& client, bool stepped) const {
  if (client.view == nullptr) return false;
  if (!client.view->last_frame || client.held_since ||
      client.knows_of_pause != steps_left_.has_value())
    return true;
  if (steps_left_ || reel_) return stepped || beats_ % replicator_->heartbeat_interval() == 0;
  // A client that keeps time by its receipts needs them promptly.
  return replicator_->is_due(*client.view, client.inputs.has_news());
}

MessageView Room::take_frame(Client& client) {
  client.is_loading = !client.view->last_frame;
  client.knows_of_pause = steps_left_.has_value();
  const Welcome welcome{.resume_key = client.resume_key,
                        .predicts = client.wants_to_predict && world_.game().script,
                        .knows_edition = std::exchange(client.edition, replicator_->edition()) ==
                                         replicator_->edition(),
                        .is_replay = reel_.has_value(),
                        .revision = revision_};
  const std::uint32_t known_epoch = std::exchange(client.epoch, epoch_);
  const Envelope envelope{
      .welcome = known_epoch == 0 || !welcome.knows_edition ? &welcome : nullptr,
      .own = welcome.predicts ? &client.own : nullptr,
      .receipt = client.inputs.take_receipt(),
      .gap_from = std::exchange(client.gap_from, std::nullopt),
      .epoch = known_epoch == epoch_ ? 0 : epoch_,
      .speed = static_cast<float>(speed_),
      .paused = client.knows_of_pause,
      .was_held = std::exchange(client.held_since, std::nullopt).has_value()};
  return replicator_->take_frame(*client.view, envelope);
}

}  // namespace statecast
