#include "room/frame_sender.h"

#include "system/entropy.h"

namespace statecast {
namespace {

/// At random, so that clients do not take a restarted server for the previous one.
std::uint32_t first_epoch() {
  return static_cast<std::uint32_t>(1 + access::random_bits() % (UINT32_MAX / 2));
}

}  // namespace

FrameSender::FrameSender(const World& world, const RoomClock& clock, bool is_replay)
    : world_(world), clock_(clock), is_replay_(is_replay), epoch_(first_epoch()) {}

void FrameSender::begin_epoch() {
  replicator_.emplace(world_);
  ++epoch_;
}

void FrameSender::reopen_view(RoomClient& client, bool is_stepping) {
  if (!client.has_joined || client.view != nullptr || client.link == nullptr ||
      !client.link->is_ready())
    return;
  client.view = is_stepping ? &replicator_->open(client.player, client.viewpoint)
                            : &replicator_->open_early(client.player, client.viewpoint);
}

void FrameSender::close_view(RoomClient& client) {
  if (client.view == nullptr) return;
  if (client.view->last_frame) client.gap_from = *client.view->last_frame + 1;
  client.viewpoint = {client.view->centre, client.view->team, client.view->followed};
  replicator_->close(*std::exchange(client.view, nullptr));
  client.own.clear();
}

void FrameSender::move_view(RoomClient& client, const Viewpoint& viewpoint) {
  // Only a step refreshes an open view, so a paused world needs a new one.
  if (clock_.is_paused()) close_view(client);
  client.viewpoint = viewpoint;
  if (client.view == nullptr) return;
  client.view->centre = viewpoint.centre.value_or(client.view->centre);
  client.view->followed = viewpoint.followed;
  client.view->next_refresh = {};
}

std::optional<Goodbye> FrameSender::update(RoomClient& client, bool stepped) {
  if (client.held_since && clock_.in_seconds(-limits::silence_seconds) > client.held_since)
    return too_slow();
  if (!client.link->is_ready()) {
    hold_back(client);
    return std::nullopt;
  }
  client.is_loading = false;
  if (!is_frame_due(client, stepped)) return std::nullopt;
  const MessageView frame = take_frame(client);
  if (frame.size() > limits::server_message_bytes) {
    return Goodbye{CloseReason::TooLarge,
                   "what is in view does not fit in a frame; lower the game's view_radius"};
  }
  if (!client.link->send(frame)) return too_slow();
  return std::nullopt;
}

void FrameSender::hold_back(RoomClient& client) {
  // A client that is loading a full state gets longer, since a gap would only send it another.
  const Ticks patience = client.is_loading ? limits::silence_seconds : limits::backlog_seconds;
  client.held_since = client.held_since.value_or(clock_.now());
  // A view's first frame must be of the tick on which the view was opened, so it cannot wait.
  if (client.view != nullptr &&
      (!client.view->last_frame || clock_.in_seconds(-patience) > client.held_since ||
       std::cmp_greater(client.view->draft.bytes(), limits::queued_bytes)))
    close_view(client);
}

bool FrameSender::is_frame_due(const RoomClient& client, bool stepped) const {
  if (client.view == nullptr) return false;
  if (!client.view->last_frame || client.held_since || client.knows_of_pause != clock_.is_paused())
    return true;
  if (clock_.is_paused() || is_replay_)
    return stepped || clock_.now() % replicator_->heartbeat_interval() == 0;
  // A client that keeps time by its receipts needs them promptly.
  return replicator_->is_due(*client.view,
                             client.inputs.has_changes() || client.messages.has_news());
}

MessageView FrameSender::take_frame(RoomClient& client) {
  client.is_loading = !client.view->last_frame;
  client.knows_of_pause = clock_.is_paused();
  const std::uint64_t edition = replicator_->edition();
  const ManifestOptions manifest_options{
      .resume_key = client.resume_key,
      .predicts = client.wants_to_predict && !is_replay_ && world_.game().program,
      .knows_edition = std::exchange(client.edition, edition) == edition,
      .is_replay = is_replay_,
      .revision = revision_,
      .instance = instance_,
      .guest = client.guest_secret};
  const std::uint32_t known_epoch = std::exchange(client.epoch, epoch_);
  const bool has_other_nodes = client.nodes != nodes_;
  if (has_other_nodes) client.nodes = nodes_;
  const FrameHeader header{.manifest_options = known_epoch == 0 || !manifest_options.knows_edition
                                                   ? &manifest_options
                                                   : nullptr,
                           .own = manifest_options.predicts ? &client.own : nullptr,
                           .receipt = client.inputs.take_receipt(),
                           .messages = client.messages.take_report(),
                           .nodes = has_other_nodes ? nodes_.get() : nullptr,
                           .gap_from = std::exchange(client.gap_from, std::nullopt),
                           .epoch = known_epoch == epoch_ ? 0 : epoch_,
                           .speed = static_cast<float>(clock_.speed()),
                           .paused = client.knows_of_pause,
                           .was_held = std::exchange(client.held_since, std::nullopt).has_value()};
  return replicator_->take_frame(*client.view, header);
}

}  // namespace statecast
