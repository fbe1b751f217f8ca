#include "statecast/session.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/alignment.h"
#include "core/text.h"
#include "joiner.h"
#include "message_queue.h"
#include "timeline.h"
#include "wire/codec.h"

namespace statecast::client {
namespace {

/// What a ticket, a resume key and a guest secret may add to a Hello.
constexpr std::size_t key_bytes = 192;
constexpr std::size_t travel_pass_bytes = 8 << 10;
constexpr Seconds travel_time{20};

Closure to_closure(const wire::Goodbye& goodbye) {
  static_assert(static_cast<Reason>(wire::Reason::MAX) == Reason::Unavailable);
  const auto reason = static_cast<Reason>(goodbye.reason());
  return {reason <= Reason::Unavailable ? reason : Reason::Other,
          "the server ended the connection (" + std::string{wire::describe(goodbye.reason())} +
              "): " + printable(goodbye.message()->string_view())};
}

/// Whether reconnecting might help.
bool is_transient(Reason reason) {
  using enum Reason;
  return std::ranges::count(
             std::array{Unreachable, ConnectionLost, ServerSilent, Silent, TooSlow, Moved},
             reason) > 0;
}

/// All clients reconnect at once after an outage, so a busy server is worth another try. So is a
/// cluster in which one node is shutting down.
bool is_busy(Reason reason) {
  return reason == Reason::Full || reason == Reason::TooFast || reason == Reason::Shutdown;
}

}  // namespace

/// The connection's side of a session: the handshake, timeouts, resuming and travel.
struct Session::State {
  enum class Phase : std::uint8_t { Handshake, Playing, Lost };
  struct Loss {
    Closure why;
    Seconds since;
  };

  State(Callbacks callbacks, Options given)
      : options(std::move(given)), timeline(std::move(callbacks), options) {
    if (options.room != "*")
      credentials.resume_key = options.resume_key.substr(0, limits::name_bytes);
    credentials.guest = options.guest.substr(0, limits::name_bytes);
  }

  bool is_travelling() const { return !credentials.travel.empty(); }

  Epoch* current() const { return timeline.current(); }

  /// Null if the message is malformed. It is copied if it cannot be read in place.
  const wire::Frame* read(std::span<const std::uint8_t> message) {
    if (is_aligned(message.data(), wire::message_alignment)) return wire::read_frame(message);
    copy.assign(message.begin(), message.end());
    return wire::read_frame(copy);
  }

  std::span<const std::uint8_t> write_hello() {
    // A version of the game is of one player, so a traveller has no use for the one that it knows.
    const bool knows_game = current() != nullptr && !is_travelling();
    return wire::write_hello(builder, wire::protocol_version, to_arguments(options.parameters),
                             {ticket, credentials.resume_key, options.predict,
                              knows_game ? timeline.newest()->version->id : 0, credentials.guest});
  }

  void apply_frame(const wire::Frame* frame, Seconds now) {
    Validator& validator = timeline.validator();
    if (!validator.require(frame != nullptr, "it is not a valid buffer")) return;
    if (frame->goodbye() != nullptr) return take_goodbye(*frame, now);

    const wire::Manifest* manifest = frame->manifest();
    const bool is_first = phase == Phase::Handshake;
    if (!validator.require(
            is_first ? manifest != nullptr : manifest == nullptr || timeline.begins_epoch(*frame),
            "the first frame must have the manifest, and a later one only if it starts an epoch"))
      return;
    if (manifest != nullptr && !accept_manifest(*frame, now)) return;

    timeline.apply(*frame, handshake_time, now);
    if (validator.ok()) messages.observe(*frame, is_first, validator);
    if (joiner) joiner->learn_nodes(*frame);
  }

  void take_goodbye(const wire::Frame& frame, Seconds now) {
    Closure why = to_closure(*frame.goodbye());
    const std::string_view pass = flatbuffers::GetStringView(frame.travel());
    if (why.reason != Reason::Travel || !joiner || pass.empty() || pass.size() > travel_pass_bytes)
      return lose(std::move(why), now);
    credentials.travel = pass;
    credentials.resume_key.clear();
    revision = 0;
    messages.change_room();
    timeline.expect_another_room();
    // Rooms that pass a player on at once, with no frame, must not keep it travelling for ever.
    const bool was_playing = phase == Phase::Playing;
    if (was_playing) joiner->hurry();
    loss = {std::move(why), loss && !was_playing ? loss->since : now};
    disconnect();
  }

  bool accept_manifest(const wire::Frame& frame, Seconds now) {
    const wire::Manifest& manifest = *frame.manifest();
    if (manifest.protocol() != wire::protocol_version) {
      close({Reason::VersionMismatch,
             "the server speaks protocol " + std::to_string(manifest.protocol()) +
                 " and this client " + std::to_string(wire::protocol_version)});
      return false;
    }
    if (manifest.revision() < revision) {
      lose({Reason::Moved, "this node no longer has the room"}, now);
      return false;
    }
    if (Epoch* epoch = current(); epoch != nullptr && !is_travelling()) {
      if (!timeline.validator().require(
              manifest.player() == timeline.newest()->game().player && frame.gap() != nullptr,
              "it resumes another player"))
        return false;
      epoch->input.resend();
    }
    if (phase == Phase::Handshake) handshake_time = now - hello_sent_at.value_or(now);
    credentials.resume_key = flatbuffers::GetStringView(manifest.resume_key())
                                 .substr(0, options.resume ? limits::name_bytes : 0);
    if (const auto guest = flatbuffers::GetStringView(manifest.guest()); !guest.empty())
      credentials.guest = guest.substr(0, limits::name_bytes);
    credentials.travel.clear();
    resume_time = Seconds{manifest.resume_seconds() > 0 ? manifest.resume_seconds() : 0};
    revision = manifest.revision();
    phase = Phase::Playing;
    loss.reset();
    return true;
  }

  void close_if_faulty() {
    if (timeline.validator().ok()) return;
    close({Reason::BadFrame, "the server sent a bad frame: " + timeline.validator().problem()});
  }

  void disconnect() {
    if (joiner) joiner->stop();
    last_heard.reset();
    phase = Phase::Lost;
  }

  void lose(Closure why, Seconds now) {
    if (closure) return;
    disconnect();
    if (is_travelling()) return fail_to_arrive(std::move(why), now);
    if (current() == nullptr) return fail_to_join(std::move(why));
    const bool may_pass = is_transient(why.reason) || (loss && is_busy(why.reason));
    if (credentials.resume_key.empty() || !may_pass) return close(std::move(why));
    if (!loss) loss = {std::move(why), now};
    check_grace(now);
  }

  /// If the player of a saved resume key has gone, the session joins as a new player.
  void fail_to_join(Closure why) {
    phase = Phase::Handshake;
    const bool has_gone = why.reason == Reason::Expired || why.reason == Reason::Moved;
    if (!joiner || !has_gone || std::exchange(credentials.resume_key, {}).empty())
      return close(std::move(why));
    joiner->hurry();
  }

  /// A traveller has no room to go back to, so it waits out whatever may pass.
  void fail_to_arrive(Closure why, Seconds now) {
    const bool may_pass = is_transient(why.reason) || is_busy(why.reason) ||
                          why.reason == Reason::Unavailable || why.reason == Reason::RoomClosed;
    if (!may_pass) return close(std::move(why));
    loss->why = {Reason::Travel, "the next room was not reached in time: " + why.message};
    check_grace(now);
  }

  void check_silence(Seconds now) {
    // A first frame may be large, and take longer.
    const Seconds lull =
        phase == Phase::Playing ? Seconds{limits::input_timeout_seconds} : options.connect_timeout;
    // The lull counts up to the previous update: if it is the game that has stalled, frames may be
    // waiting for it to receive them.
    const Seconds previous = std::exchange(last_update, now);
    if (last_heard && (now - *last_heard > options.silence_timeout ||
                       (!credentials.resume_key.empty() && previous - *last_heard > lull)))
      lose({Reason::ServerSilent, "the server has gone silent"}, now);
    check_grace(now);
  }

  /// It does not give up during a handshake, since its Hello may still arrive in time.
  void check_grace(Seconds now) {
    const Seconds grace = is_travelling() ? travel_time : resume_time;
    if (loss && now - loss->since > grace && phase == Phase::Lost) close(loss->why);
  }

  Tick view_tick() const { return Tick::from_word(static_cast<Word>(timeline.time())); }

  /// Empty if none is due.
  std::span<const std::uint8_t> write_input(Seconds now) {
    Epoch& epoch = *current();
    std::optional<Predictor>& predictor = epoch.predictor;
    if (const auto move = predictor ? predictor->take_input() : std::nullopt)
      return wire::write_input(builder, move->sequence, move->view_tick, move->input, move->tick,
                               epoch.id);
    const auto input = predictor && predictor->is_running() ? std::nullopt : epoch.input.take(now);
    if (!input) return {};
    ++sequence;
    const Tick tick =
        predictor || epoch.game().is_replay ? Tick{} : epoch.probe.tick_for(sequence, now);
    return wire::write_input(builder, sequence, view_tick(), *input, tick, epoch.id);
  }

  /// Whether the waiting messages go out, although the session has ended.
  bool is_leaving() const { return closure->reason == Reason::Left && phase == Phase::Playing; }

  void close(Closure why) {
    if (closure) return;
    closure = std::move(why);
    if (joiner) joiner->stop(closure->reason == Reason::Left);
    messages.refuse_unconfirmed("the session ended before the server confirmed the message");
    if (!is_leaving()) messages.refuse_unsent("not sent: the session has ended");
  }

  void report_refusals() {
    const auto& on_refusal = timeline.callbacks().on_refusal;
    for (const Refusal& refusal : messages.take_refusals()) {
      if (on_refusal) on_refusal(refusal);
    }
  }

  void play_until(double time) {
    if (close_reported) return;
    if (Epoch* epoch = current()) {
      timeline.play_until(time);
      report_refusals();
      // Checked only now, since one of those callbacks may have closed the session.
      if (closure) {
        timeline.play_until(epoch->replica.complete_tick().number);
        report_refusals();
      }
      epoch->replica.follow(timeline.time());
    }
    if (!closure) return;
    close_reported = true;
    if (const auto& on_close = timeline.callbacks().on_close) on_close(*closure);
  }

  Options options;
  Timeline timeline;
  MessageQueue messages;
  std::optional<Joiner> joiner;  ///< Empty if the transport gets its own tickets.
  std::optional<Closure> closure;
  bool close_reported = false;
  std::vector<std::uint8_t> copy;
  flatbuffers::FlatBufferBuilder builder{256};

  Phase phase = Phase::Handshake;
  std::optional<Seconds> last_heard;
  Seconds last_update = Seconds::min();
  std::optional<Seconds> hello_sent_at;  ///< Empty until this connection's Hello is sent.
  Seconds handshake_time{};
  std::string ticket;
  Credentials credentials;
  Seconds resume_time{};
  std::uint64_t revision = 0;
  std::optional<Loss> loss;  ///< From a failure or a travel until the next first frame.
  std::uint32_t sequence = 0;
};

Session::Session(Callbacks callbacks, const Options& options)
    : state_(std::make_unique<State>(std::move(callbacks), options)) {
  const auto bare_hello =
      wire::write_hello(state_->builder, wire::protocol_version, to_arguments(options.parameters));
  if (bare_hello.size() + key_bytes > limits::client_message_bytes) {
    close({Reason::BadParameters, "the join parameters do not fit in a message of " +
                                      std::to_string(limits::client_message_bytes) + " bytes"});
  }
}

Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

void Session::join(std::string_view url) {
  if (state_->closure || state_->joiner) return;
  const auto parsed = wire::parse_url(url);
  if (const auto* problem = std::get_if<std::string>(&parsed))
    return close({Reason::BadUrl, *problem});
  state_->joiner.emplace(*std::get_if<wire::Url>(&parsed), state_->options);
}

std::optional<Request> Session::poll_request(Seconds now) {
  State& state = *state_;
  if (!state.joiner) return std::nullopt;
  if (auto late = state.joiner->check_deadline(now)) state.lose(std::move(*late), now);
  if (!state.closure) state.joiner->attempt(state.credentials, now);
  return state.joiner->take_request();
}

void Session::answer(unsigned status, std::string_view body, Seconds now) {
  auto refusal = state_->joiner ? state_->joiner->answer(status, body, now) : std::nullopt;
  if (!refusal) return;
  // A server that refuses now may still resume the player on a later attempt.
  if (is_lost() && !is_travelling() && refusal->reason != Reason::Expired)
    refusal->reason = Reason::Unreachable;
  lose(std::move(*refusal), now);
}

void Session::opened() {
  if (state_->joiner && state_->joiner->opened()) connect(state_->joiner->hello_ticket());
}

std::string_view Session::room() const {
  return state_->joiner ? state_->joiner->room() : std::string_view{};
}

const Values& Session::room_parameters() const {
  static const Values none;
  return state_->joiner ? state_->joiner->room_parameters() : none;
}

void Session::connect(std::string_view ticket) {
  state_->ticket = ticket;
  state_->phase = State::Phase::Handshake;
  state_->hello_sent_at.reset();
  state_->last_heard.reset();
}

void Session::lose(Closure why, Seconds now) { state_->lose(std::move(why), now); }
bool Session::is_lost() const { return !state_->closure && state_->phase == State::Phase::Lost; }
bool Session::is_reconnecting() const {
  return !state_->closure && state_->loss && !is_travelling();
}
bool Session::is_travelling() const { return !state_->closure && state_->is_travelling(); }
std::string_view Session::resume_key() const { return state_->credentials.resume_key; }
std::string_view Session::guest() const { return state_->credentials.guest; }

void Session::receive(std::span<const std::uint8_t> message, Seconds now) {
  State& state = *state_;
  if (state.closure || is_lost() || (state.joiner && !state.joiner->is_open())) return;
  state.last_heard = now;
  state.apply_frame(state.read(message), now);
  state.close_if_faulty();
}

void Session::preview(std::span<const std::uint8_t> message, Seconds now) {
  State& state = *state_;
  Epoch* epoch = state.current();
  if (state.closure || state.phase != State::Phase::Playing || epoch != state.timeline.newest())
    return;
  state.last_heard = now;
  const wire::Frame* frame = state.read(message);
  // A frame after a gap belongs to new entity histories, and a frame far ahead may follow a gap.
  if (frame == nullptr || frame->gap() != nullptr) return;
  const Tick complete = epoch->replica.complete_tick();
  const Tick tick = wire::tick_of(*frame, complete);
  if (tick > complete + limits::backlog_seconds * game()->tick_rate) return;
  epoch->replica.preview(*frame);
  epoch->clock.extend_to(tick);
  state.close_if_faulty();
}

std::span<const std::uint8_t> Session::poll_message(Seconds now) {
  State& state = *state_;
  if (state.closure)
    return state.is_leaving() ? state.messages.take_message() : std::span<const std::uint8_t>{};
  if (is_lost() || (state.joiner && !state.joiner->is_open())) return {};
  if (!state.hello_sent_at) {
    state.hello_sent_at = state.last_heard = now;
    return state.write_hello();
  }
  if (state.phase != State::Phase::Playing) return {};
  // Input goes first, so that a message finds the controls as they were set before it.
  const auto input = state.write_input(now);
  return input.empty() ? state.messages.take_message() : input;
}

void Session::close(Closure closure) { state_->close(std::move(closure)); }

void Session::update(Seconds now) {
  State& state = *state_;
  if (state.close_reported) return;
  state.check_silence(now);
  state.timeline.switch_epoch();
  Epoch* epoch = state.current();
  state.play_until(epoch != nullptr ? epoch->clock.follow(time(), now) : 0);
  if (!state.closure && state.phase == State::Phase::Playing && epoch->predictor)
    epoch->predictor->advance(epoch->input, state.sequence, state.view_tick(), time(), now);
}

void Session::advance_to(double time) {
  if (!state_->close_reported) state_->play_until(state_->timeline.switch_epoch() ? 0 : time);
}

double Session::time() const { return state_->timeline.time(); }

std::uint32_t Session::complete_tick() const {
  return game() != nullptr ? state_->current()->replica.complete_tick().number : 0;
}

bool Session::is_paused() const {
  return game() != nullptr && state_->current()->clock.is_paused();
}
double Session::speed() const { return game() != nullptr ? state_->current()->clock.speed() : 1; }

const GameInfo* Session::game() const {
  return state_->current() != nullptr ? &state_->current()->game() : nullptr;
}

const Closure* Session::closure() const { return state_->closure ? &*state_->closure : nullptr; }
std::span<const Entity> Session::entities() const { return state_->timeline.in_view(); }

std::optional<Sample> Session::sample(Entity entity, double time) const {
  Sample result;
  if (!sample(entity, time, result)) return std::nullopt;
  return result;
}

bool Session::sample(Entity entity, double time, Sample& into) const {
  const Epoch* epoch = state_->current();
  if (epoch == nullptr || !epoch->replica.sample(entity, time, into)) return false;
  if (into.game_ != epoch->version) into.game_ = epoch->version;
  return true;
}

bool Session::sample_player(Sample& into) const {
  const Epoch* epoch = state_->current();
  if (epoch == nullptr) return false;
  if (state_->closure || !epoch->predictor || !epoch->predictor->sample(into))
    return sample(game()->player, time(), into);
  into.game_ = epoch->version;
  return true;
}

Statistics Session::statistics() const {
  const Epoch* epoch = state_->current();
  if (epoch == nullptr) return {};
  Statistics statistics{epoch->probe.round_trip(), epoch->clock.delay()};
  if (epoch->predictor) epoch->predictor->report(statistics);
  return statistics;
}

bool Session::set_button(std::string_view name, bool down) {
  return game() != nullptr && state_->current()->input.set_button(name, down);
}

bool Session::set_axis(std::string_view name, double value) {
  return game() != nullptr &&
         state_->current()->input.set_axes(name, Control::Type::Axis, {&value, 1});
}

bool Session::set_stick(std::string_view name, double x, double z) {
  return game() != nullptr &&
         state_->current()->input.set_axes(name, Control::Type::Stick, std::array{x, z});
}

bool Session::set_angle(std::string_view name, double degrees) {
  return game() != nullptr && state_->current()->input.set_angle(name, degrees);
}

bool Session::set_point(std::string_view name, const Vector& point) {
  return game() != nullptr && state_->current()->input.set_point(name, point);
}

bool Session::set_entity(std::string_view name, Entity entity) {
  return game() != nullptr && state_->current()->input.set_entity(name, entity);
}

bool Session::send(std::string_view name, const Values& values) {
  if (game() == nullptr || state_->closure) return false;
  state_->messages.push(name, values);
  return true;
}

}  // namespace statecast::client
