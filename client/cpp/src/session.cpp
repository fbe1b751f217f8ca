#include "statecast/session.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/alignment.h"
#include "core/text.h"
#include "epoch.h"
#include "frame_error.h"
#include "message_queue.h"
#include "wire/codec.h"

namespace statecast::client {

namespace {

/// What a ticket and a resume key may add to a Hello.
constexpr std::size_t key_bytes = 128;

Closure to_closure(const wire::Goodbye& goodbye) {
  static_assert(static_cast<Reason>(wire::Reason::MAX) == Reason::RoomClosed);
  const auto reason = static_cast<Reason>(goodbye.reason());
  return {reason <= Reason::RoomClosed ? reason : Reason::Other,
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

template <typename Argument>
void call(const std::function<void(const Argument&)>& callback,
          const std::type_identity_t<Argument>& argument) {
  if (callback) callback(argument);
}

}  // namespace

struct Session::State {
  /// `message`, or an aligned copy if it cannot be read in place.
  std::span<const std::uint8_t> aligned(std::span<const std::uint8_t> message) {
    if (is_aligned(message.data(), wire::message_alignment)) return message;
    copy.assign(message.begin(), message.end());
    return copy;
  }

  std::span<const std::uint8_t> write_hello() {
    return wire::write_hello(
        builder, wire::protocol_version, to_arguments(options.parameters),
        {ticket, resume_key, options.predict, current ? newest().version.id : 0});
  }

  void apply_frame(const wire::Frame* frame, Seconds now) {
    require(frame != nullptr, "it is not a valid buffer");
    if (frame->goodbye() != nullptr) return lose(to_closure(*frame->goodbye()), now);

    const wire::Manifest* manifest = frame->manifest();
    const bool begins_epoch = !current || (frame->epoch() != 0 && frame->epoch() != newest().id);
    require(phase == Phase::Handshake ? manifest != nullptr : manifest == nullptr || begins_epoch,
            "the first frame must have the manifest, and a later one only if it starts an epoch");
    if (manifest != nullptr && manifest->protocol() != wire::protocol_version) {
      return close({Reason::VersionMismatch,
                    "the server speaks protocol " + std::to_string(manifest->protocol()) +
                        " and this client " + std::to_string(wire::protocol_version)});
    }
    if (manifest != nullptr && manifest->revision() < revision)
      return lose({Reason::Moved, "this node no longer has the room"}, now);
    if (manifest != nullptr) accept_manifest(*frame, now);
    if (begins_epoch) begin_epoch(*frame, now);
    newest().apply(*frame, now);
    if (frame->refusals() == nullptr) return;
    for (const wire::Refusal* refusal : *frame->refusals()) messages.add(*refusal);
  }

  void accept_manifest(const wire::Frame& frame, Seconds now) {
    const wire::Manifest& manifest = *frame.manifest();
    if (current) {
      require(manifest.player() == current->game().player && frame.gap() != nullptr,
              "it resumes another player");
      current->input.resend();
    }
    if (phase == Phase::Handshake) handshake_time = now - hello_sent_at.value_or(now);
    if (options.resume)
      resume_key = flatbuffers::GetStringView(manifest.resume_key()).substr(0, limits::name_bytes);
    resume_time = Seconds{manifest.resume_seconds() > 0 ? manifest.resume_seconds() : 0};
    revision = manifest.revision();
    phase = Phase::Playing;
    loss.reset();
  }

  void begin_epoch(const wire::Frame& frame, Seconds now) {
    require((frame.gap() != nullptr) == (current != nullptr),
            "each epoch but the first, and no other, must start with a gap");
    const GameVersion* version = current ? &newest().version : nullptr;
    if (const wire::Manifest* manifest = frame.manifest()) {
      version = &versions.try_emplace(manifest->edition(), *manifest, options).first->second;
      require(versions.size() <= limits::editions,
              "the game has been reloaded too often; join again");
    }
    (current ? next : current) =
        std::make_unique<Epoch>(*version, frame, options, handshake_time, now);
  }

  /// The epoch that incoming frames are applied to.
  Epoch& newest() const { return next ? *next : *current; }

  /// Fires the current epoch's remaining callbacks and starts the next epoch, if there is one.
  bool switch_epoch() {
    if (!next || close_reported) return false;
    const Tick end = current->replica.complete_tick() + 1;
    time = std::max<double>(time, end.number - 1);
    fire_due();
    while (!in_view.empty()) {
      const Entity entity = in_view.front();
      fire(ViewLeave{{entity, current->replica.latest(entity)->kind().name, end.number}});
    }
    const bool reloaded = &next->version != &current->version;
    next->input.take_over(current->input);
    current = std::move(next);
    time = current->start.number;
    fire(Gap{end.number, current->start.number, true, reloaded});
    return true;
  }

  /// Closes the session on a bad frame. Frames are validated, but a damaged player's record can
  /// still pass the checks and make the predicted behaviour throw.
  void guard(const auto& work) {
    try {
      work();
    } catch (const FrameError& error) {
      close({Reason::BadFrame, std::string{"the server sent a bad frame: "} + error.what()});
    } catch (const std::out_of_range&) {
      close({Reason::BadFrame, "the server sent a bad frame: its player's record is damaged"});
    }
  }

  void lose(Closure why, Seconds now) {
    // All clients reconnect at once after an outage, so a busy server is worth another try. So is a
    // cluster in which one node is shutting down.
    const bool is_busy = loss && (why.reason == Reason::Full || why.reason == Reason::TooFast ||
                                  why.reason == Reason::Shutdown);
    if (resume_key.empty() || !(is_transient(why.reason) || is_busy)) return close(std::move(why));
    if (!loss) loss = {std::move(why), now};
    phase = Phase::Lost;
    last_heard.reset();
  }

  void check_timeouts(Seconds now) {
    // A first frame may be large, and take longer.
    const Seconds lull =
        phase == Phase::Playing ? Seconds{limits::input_timeout_seconds} : options.connect_timeout;
    const Seconds timeout =
        resume_key.empty() ? options.silence_timeout : std::min(options.silence_timeout, lull);
    if (last_heard && now - *last_heard > timeout)
      lose({Reason::ServerSilent, "the server has gone silent"}, now);
    // Do not give up during a handshake, since its Hello may still arrive in time.
    if (loss && now - loss->since > resume_time && phase == Phase::Lost) close(loss->why);
  }

  Tick view_tick() const { return Tick::from_word(static_cast<Word>(time)); }

  /// Empty if none is due.
  std::span<const std::uint8_t> write_input(Seconds now) {
    std::optional<Predictor>& predictor = current->predictor;
    if (const auto move = predictor ? predictor->take_input() : std::nullopt)
      return wire::write_input(builder, move->sequence, move->view_tick, move->input, move->tick,
                               current->id);
    const auto input =
        predictor && predictor->is_running() ? std::nullopt : current->input.take(now);
    return input ? wire::write_input(builder, ++sequence, view_tick(), *input, {}, current->id)
                 : std::span<const std::uint8_t>{};
  }

  void close(Closure why) {
    if (!closure) closure = std::move(why);
  }

  void play_until(double target) {
    if (close_reported) return;
    if (current) {
      time = std::clamp<double>(std::max(time, target), 0, Tick::never().number);
      fire_due();
      for (const Refusal& refusal : messages.take_refusals()) call(callbacks.on_refusal, refusal);
      // Checked only now, since one of those callbacks may have closed the session.
      if (closure) time = std::max<double>(time, current->replica.complete_tick().number);
      fire_due();
      current->replica.follow(time);
    }
    if (!closure) return;
    close_reported = true;
    call(callbacks.on_close, *closure);
  }

  void fire_due() {
    while (const auto notification = current->notifications.take(time)) {
      std::visit([&](const auto& each) { fire(each); }, *notification);
    }
  }
  void fire(const ViewEnter& enter) {
    in_view.insert(std::ranges::lower_bound(in_view, enter.entity), enter.entity);
    call(callbacks.on_enter, enter);
  }
  void fire(const StateChange& change) const { call(callbacks.on_state, change); }
  void fire(const AnimatorChange& change) const { call(callbacks.on_animator, change); }
  void fire(const VariableChange& change) const { call(callbacks.on_change, change); }
  void fire(const Event& event) const { call(callbacks.on_event, event); }
  void fire(const PackedEvent& packed) const {
    if (callbacks.on_event) callbacks.on_event(packed.decode());
  }
  void fire(const ClipEvent& event) const { call(callbacks.on_clip_event, event); }
  void fire(const Gap& gap) const { call(callbacks.on_gap, gap); }
  void fire(const ViewLeave& leave) {
    std::erase(in_view, leave.entity);
    call(callbacks.on_leave, leave);
  }

  Callbacks callbacks;
  Options options;
  std::map<std::uint64_t, GameVersion> versions;
  std::unique_ptr<Epoch> current;  ///< The epoch that the game sees. Null until the first frame.
  std::unique_ptr<Epoch> next;     ///< A newer epoch, held until the next update.
  MessageQueue messages;
  std::vector<Entity> in_view;
  double time = 0;
  std::optional<Seconds> last_heard;
  std::optional<Closure> closure;
  bool close_reported = false;

  std::vector<std::uint8_t> copy;
  flatbuffers::FlatBufferBuilder builder{256};

  enum class Phase : std::uint8_t { Handshake, Playing, Lost };
  struct Loss {
    Closure why;
    Seconds since;
  };
  Phase phase = Phase::Handshake;
  std::optional<Seconds> hello_sent_at;  ///< Empty until this connection's Hello is sent.
  Seconds handshake_time{};
  std::string ticket;
  std::string resume_key;
  Seconds resume_time{};
  std::uint64_t revision = 0;
  std::optional<Loss> loss;  ///< From the first failure until a frame says that it has resumed.
  std::uint32_t sequence = 0;
};

Session::Session(Callbacks callbacks, const Options& options) : state_(std::make_unique<State>()) {
  state_->callbacks = std::move(callbacks);
  state_->options = options;
  if (state_->write_hello().size() + key_bytes > limits::client_message_bytes) {
    close({Reason::BadParameters, "the join parameters do not fit in a message of " +
                                      std::to_string(limits::client_message_bytes) + " bytes"});
  }
}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

void Session::connect(std::string_view ticket) {
  state_->ticket = ticket;
  state_->phase = State::Phase::Handshake;
  state_->hello_sent_at.reset();
  state_->last_heard.reset();
}

void Session::lose(Closure why, Seconds now) { state_->lose(std::move(why), now); }

bool Session::is_lost() const { return !state_->closure && state_->phase == State::Phase::Lost; }

std::string_view Session::resume_key() const { return state_->resume_key; }

void Session::receive(std::span<const std::uint8_t> message, Seconds now) {
  if (state_->closure || is_lost()) return;
  state_->last_heard = now;
  state_->guard([&] { state_->apply_frame(wire::read_frame(state_->aligned(message)), now); });
}

void Session::preview(std::span<const std::uint8_t> message, Seconds now) {
  State& state = *state_;
  if (state.closure || state.phase != State::Phase::Playing || state.next) return;
  state.last_heard = now;
  const wire::Frame* frame = wire::read_frame(state.aligned(message));
  // A frame after a gap belongs to new entity histories, and a frame far ahead may follow a gap.
  const Tick furthest =
      state.current->replica.complete_tick() + limits::backlog_seconds * game()->tick_rate;
  if (frame == nullptr || frame->gap() != nullptr || Tick{frame->tick()} > furthest) return;
  state.guard([&] { state.current->replica.preview(*frame); });
  state.current->clock.extend_to(Tick{frame->tick()});
}

std::span<const std::uint8_t> Session::poll_message(Seconds now) {
  State& state = *state_;
  const bool is_playing = state.phase == State::Phase::Playing;
  if (state.closure) {
    if (state.closure->reason != Reason::Left || !is_playing) return {};
    return state.messages.take_message();
  }
  if (is_lost()) return {};
  if (!state.hello_sent_at) {
    state.hello_sent_at = state.last_heard = now;
    return state.write_hello();
  }
  if (!is_playing) return {};
  // Input goes first, so that a message finds the controls as they were set before it.
  const auto input = state.write_input(now);
  return input.empty() ? state.messages.take_message() : input;
}

void Session::close(Closure closure) { state_->close(std::move(closure)); }

void Session::update(Seconds now) {
  State& state = *state_;
  state.check_timeouts(now);
  state.switch_epoch();
  state.play_until(state.current ? state.current->clock.follow(state.time, now) : 0);
  if (state.closure || state.phase != State::Phase::Playing || !state.current->predictor) return;
  state.guard([&] {
    state.current->predictor->advance(state.current->input, state.sequence, state.view_tick(), now);
  });
}

void Session::advance_to(double time) { state_->play_until(state_->switch_epoch() ? 0 : time); }

double Session::time() const { return state_->time; }

std::uint32_t Session::complete_tick() const {
  return state_->current ? state_->current->replica.complete_tick().number : 0;
}

bool Session::is_paused() const { return state_->current && state_->current->clock.is_paused(); }

double Session::speed() const { return state_->current ? state_->current->clock.speed() : 1; }

const GameInfo* Session::game() const {
  return state_->current ? &state_->current->game() : nullptr;
}

const Closure* Session::closure() const { return state_->closure ? &*state_->closure : nullptr; }

std::span<const Entity> Session::entities() const { return state_->in_view; }

std::optional<Sample> Session::sample(Entity entity, double time) const {
  Sample result;
  if (!sample(entity, time, result)) return std::nullopt;
  return result;
}

bool Session::sample(Entity entity, double time, Sample& into) const {
  return state_->current && state_->current->replica.sample(entity, time, into);
}

bool Session::sample_player(Sample& into) const {
  if (!state_->current) return false;
  const std::optional<Predictor>& predictor = state_->current->predictor;
  return (!state_->closure && predictor && predictor->sample(into)) ||
         sample(game()->player, time(), into);
}

Statistics Session::statistics() const {
  if (!state_->current) return {};
  Statistics statistics{.interpolation_delay = state_->current->clock.delay()};
  if (state_->current->predictor) state_->current->predictor->report(statistics);
  return statistics;
}

bool Session::set_button(std::string_view name, bool down) {
  return state_->current && state_->current->input.set_button(name, down);
}

bool Session::set_axis(std::string_view name, double value) {
  return state_->current && state_->current->input.set_axes(name, Control::Type::Axis, {&value, 1});
}

bool Session::set_stick(std::string_view name, double x, double z) {
  return state_->current &&
         state_->current->input.set_axes(name, Control::Type::Stick, std::array{x, z});
}

bool Session::set_angle(std::string_view name, double degrees) {
  return state_->current && state_->current->input.set_angle(name, degrees);
}

bool Session::set_point(std::string_view name, const Vector& point) {
  return state_->current && state_->current->input.set_point(name, point);
}

bool Session::set_entity(std::string_view name, Entity entity) {
  return state_->current && state_->current->input.set_entity(name, entity);
}

bool Session::send(std::string_view name, const Values& values) {
  if (!state_->current || state_->closure) return false;
  state_->messages.push(name, values);
  return true;
}

}  // namespace statecast::client
