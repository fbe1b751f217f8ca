#include "support/room_simulator.h"

#include <spdlog/spdlog.h>

#include <cmath>

namespace statecast::test {

Player::Player(const LinkOptions& options, const client::Values& parameters, std::uint64_t seed)
    : session(storytellers(), {.parameters = parameters,
                               .predict = options.is_live,
                               .resume = options.is_live || options.resumes}),
      options_(options),
      random_(seed) {}

client::Callbacks Player::storytellers() {
  const auto tell = [this](const auto& change, std::string_view what) {
    std::string& story = stories_[{change.entity}];
    story += fmt::format("{}{}@{}", story.empty() ? "" : " ", what, change.tick);
  };
  return {.on_enter = [=](const client::ViewChange& change) { tell(change, "enter"); },
          .on_state =
              [=](const client::StateChange& change) {
                if (change.leaf) tell(change, change.state);
              },
          .on_animator =
              [=, this](const client::AnimatorChange& change) {
                if (animator_stories)
                  tell(change, fmt::format("{}:{}", change.layer, change.state));
              },
          .on_change =
              [this](const client::VariableChange& change) {
                changes.push_back(fmt::format("{}@{}", change.name, change.tick));
              },
          .on_event =
              [=, this](const client::Event& event) {
                tell(event, fmt::format("!{}", event.name));
                events.push_back(event);
              },
          .on_clip_event =
              [=, this](const client::ClipEvent& event) {
                if (animator_stories) tell(event, fmt::format("{}.{}", event.clip, event.name));
              },
          .on_leave = [=](const client::ViewChange& change) { tell(change, "leave"); },
          .on_refusal =
              [this](const client::Refusal& refusal) {
                refusals.push_back(fmt::format("{}: {}", refusal.name, refusal.reason));
              },
          .on_gap = [this](const client::Gap& gap) { gaps.push_back(gap); }};
}

bool Player::send(const MessageView& message) {
  if (queued_bytes_ > limits::queued_bytes) return false;
  queued_bytes_ += message.size();
  queue(down_, message.copy());
  return true;
}

void Player::close(std::span<const std::uint8_t> last_message, CloseReason /*reason*/,
                   std::string_view /*text*/) {
  queued_bytes_ += last_message.size();
  queue(down_, last_message);
  is_open_ = false;
}

void Player::queue(std::deque<Packet>& way, std::span<const std::uint8_t> message) {
  way.push_back({now_ + options_.delay + random_.between(0, options_.jitter),
                 {message.begin(), message.end()}});
}

RoomSimulator::RoomSimulator(Content content, std::uint64_t seed)
    : content_(std::move(content)),
      own_world_(World{*content_.game, {.seed = seed}}),
      world_(*own_world_),
      room_(make_room(nullptr)) {
  remember_truth();
}

RoomSimulator::RoomSimulator(World& world, Playback* playback)
    : world_(world), room_(make_room(playback)) {
  remember_truth();
}

std::unique_ptr<Room> RoomSimulator::make_room(Playback* playback) {
  spdlog::set_level(spdlog::level::warn);
  const auto observe = [this](std::span<const Command> commands) {
    commands_.insert(commands_.end(), commands.begin(), commands.end());
    remember_truth();
    if (observer) observer(commands);
  };
  if (playback != nullptr) return std::make_unique<ReplayRoom>(world_, *playback, observe);
  return std::make_unique<LiveRoom>(world_, observe);
}

Player& RoomSimulator::connect(const LinkOptions& options, const client::Values& parameters) {
  Player& player = players_.emplace_back(options, parameters, players_.size());
  player.now_ = clock_;
  endpoint_.connect(player);
  return player;
}

void RoomSimulator::hang_up(Player& player, DisconnectCause cause) {
  player.is_open_ = false;
  endpoint_.disconnect(player, cause);
}

Player& RoomSimulator::reconnect(Player& old) {
  Player& player = connect(old.options_);
  std::swap(player.session, old.session);
  old.muted = true;
  player.session.connect({});
  return player;
}

void RoomSimulator::run(Ticks ticks) {
  for (; ticks > 0; --ticks) {
    for (Player& player : players_) carry_up(player);
    ++clock_;
    for (Player& player : players_) {
      player.now_ = clock_;
      player.was_congested_ |= player.congested;
    }
    endpoint_.tick();
    remember_truth();  // A seek is no step.
    for (Player& player : players_) carry_down(player);
  }
}

void RoomSimulator::remember_truth() {
  ExpectedSamples& truths = history_[world_.now().number];
  if (!truths.empty()) return;
  for (const Entity& entity : world_.population().slots()) {
    if (entity.id()) truths.try_emplace(entity.id().number, world_, entity);
  }
}

void RoomSimulator::carry_up(Player& player) {
  const client::Seconds time{world_.game().settings.seconds(clock_).to_double()};
  if (player.options_.is_live) player.session.update(time);
  for (auto message = player.session.poll_message(time); !message.empty();
       message = player.session.poll_message(time)) {
    if (!player.muted) player.queue(player.up_, message);
  }
  for (; player.is_open_ && !player.up_.empty() && player.up_.front().due <= clock_;
       player.up_.pop_front()) {
    endpoint_.receive(player, player.up_.front().bytes);
  }
}

void RoomSimulator::carry_down(Player& player) {
  const client::Seconds time{world_.game().settings.seconds(clock_).to_double()};
  client::Session& session = player.session;
  for (; !player.stalled && !player.down_.empty() && player.down_.front().due <= clock_;
       player.down_.pop_front()) {
    const std::vector<std::uint8_t>& bytes = player.down_.front().bytes;
    player.queued_bytes_ -= bytes.size();
    player.bytes_received += bytes.size();
    player.all_bytes.append(bytes.begin(), bytes.end());
    if (player.frames_received++ == 0) player.first_frame_bytes = bytes.size();
    session.receive(bytes, time);
    if (session.closure() != nullptr) {
      if (session.closure()->reason == client::Reason::BadFrame)
        throw std::logic_error{session.closure()->message};
      continue;
    }
    const wire::Frame& frame = *wire::read_frame(bytes);
    player.splice_bytes += flatbuffers::VectorLength(frame.splices()) * sizeof(wire::Splice) +
                           flatbuffers::VectorLength(frame.elements()) * sizeof(Word);
    if (player.options_.is_live) continue;
    if (frame.epoch() != 0) session.advance_to(0);
    // Of the ticks for which it was held back, a frame has only the newest values.
    if (frame.gap() != nullptr || std::exchange(player.was_congested_, false))
      player.checked_.reset();
    for (auto tick = player.checked_ ? *player.checked_ + 1 : session.complete_tick();
         tick <= session.complete_tick(); ++tick) {
      session.advance_to(tick);
      check(player, tick);
      player.checked_ = tick;
    }
  }
}

void RoomSimulator::check(const Player& player, std::uint32_t tick) {
  const auto own = history_[tick].find(player.id().number);
  for (const client::Entity entity : player.session.entities()) {
    const auto truth = history_[tick].find(entity);
    const std::string difference =
        truth == history_[tick].end()
            ? "it does not exist"
            : truth->second.difference_from(player.session.sample(entity, tick).value(),
                                            *player.session.game(),
                                            own == history_[tick].end() ? nullptr : &own->second);
    if (!difference.empty()) {
      throw std::logic_error{fmt::format("player {} is wrong about entity {} on tick {}: {}",
                                         player.id().number, entity, tick, difference)};
    }
    ++samples_checked_;
  }
  check_view(player, tick);
}

/// Whatever has been clearly in range, or clearly out of it, since the view's last refresh.
void RoomSimulator::check_view(const Player& player, std::uint32_t tick) {
  const client::GameInfo& game = *player.session.game();
  const auto span = static_cast<std::uint32_t>(game.tick_rate / 5 + game.send_interval);
  for (const auto& [entity, truth] : history_[tick]) {
    bool always_in = true;
    bool always_out = !truth.always_in_view;
    for (std::uint32_t t = tick - std::min(tick, span); t <= tick; ++t) {
      const auto self = history_[t].find(game.player);
      const auto other = history_[t].find(entity);
      if (self == history_[t].end()) return;
      if (other == history_[t].end()) continue;
      const client::Vector& a = self->second.position;
      const client::Vector& b = other->second.position;
      const double distance = std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
      always_in &= truth.always_in_view || distance < game.view_radius;
      always_out &= distance > game.view_radius + 1;
    }
    if (std::ranges::binary_search(player.session.entities(), entity) ? always_out : always_in) {
      throw std::logic_error{fmt::format("player {} should {}see entity {} on tick {}", game.player,
                                         always_in ? "" : "not ", entity, tick)};
    }
  }
}

}  // namespace statecast::test
