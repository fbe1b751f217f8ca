#include "net/udp/impairment.h"

#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "core/limits.h"

namespace statecast::udp {
namespace {

constexpr std::size_t most_held_datagrams = 1 << 16;
constexpr std::size_t most_held_messages = 4096;  ///< From one client.

}  // namespace

void DelayLine::push(const netcode::Address& address, netcode::Bytes datagram,
                     netcode::Seconds now) {
  if (impairment_.is_lost() || held_.size() == most_held_datagrams) return;
  held_.insert({now + impairment_.delay(), {address, {datagram.begin(), datagram.end()}}});
}

void DelayLine::release(netcode::Seconds now,
                        FunctionRef<void(const netcode::Address&, netcode::Bytes)> deliver) {
  while (!held_.empty() && held_.begin()->first <= now) {
    const auto node = held_.extract(held_.begin());
    deliver(node.mapped().first, node.mapped().second);
  }
}

/// The link that the inner endpoint sees. It lasts until both sides have finished with it.
class DelayedEndpoint::DelayedLink final : public Link {
 public:
  DelayedLink(DelayedEndpoint& owner, Link& outer)
      : owner_(owner), impairment_(owner.conditions_, owner.connections_++), outer_(&outer) {}

  bool send(const MessageView& message) override {
    if (outer_ == nullptr) return true;
    if (!down_.empty() && down_bytes_ - down_.front().bytes.size() > limits::queued_bytes)
      return false;
    down_.push_back(hold(message));
    down_bytes_ += message.size();
    return true;
  }

  bool is_ready() const override {
    return outer_ == nullptr || (down_bytes_ <= limits::queued_bytes && outer_->is_ready());
  }

  void close(netcode::Bytes last_message, CloseReason reason, std::string_view text) override {
    is_joined_ = false;
    goodbye_ = {hold({last_message}), reason, std::string{text}};
  }

  bool is_over() const { return !is_joined_ && outer_ == nullptr; }

  void receive(netcode::Bytes message) {
    if (up_.size() == most_held_messages)
      return reject(CloseReason::TooFast, "it sent too many messages");
    up_.push_back(hold({message}));
  }

  /// The transport expects its link to be closed within the call.
  void reject(CloseReason reason, std::string_view text) {
    if (is_joined_) owner_.inner_.reject(*this, reason, text);
    release_down(netcode::Seconds::max());
  }

  void disconnect(DisconnectCause cause) {
    detach();
    departure_ = {next_due(), cause};
  }

  void release_up(netcode::Seconds now) {
    for (; !up_.empty() && up_.front().due <= now; up_.pop_front()) {
      if (is_joined_) owner_.inner_.receive(*this, up_.front().bytes.head);
    }
    if (up_.empty() && departure_ && departure_->first <= now && std::exchange(is_joined_, false))
      owner_.inner_.disconnect(*this, departure_->second);
  }

  void release_down(netcode::Seconds now) {
    if (outer_ == nullptr) return;
    while (!down_.empty() && down_.front().due <= now) {
      if (outer_->send(down_.front().bytes.view())) {
        down_bytes_ -= down_.front().bytes.size();
        down_.pop_front();
      } else {
        down_.clear();
        if (is_joined_) owner_.inner_.reject(*this, CloseReason::TooSlow, "it is too far behind");
      }
    }
    if (down_.empty() && goodbye_ && goodbye_->message.due <= now)
      detach().close(goodbye_->message.bytes.head, goodbye_->reason, goodbye_->text);
  }

 private:
  struct Held {
    netcode::Seconds due;
    QueuedMessage bytes;
  };
  struct Goodbye {
    Held message;
    CloseReason reason;
    std::string text;
  };

  netcode::Seconds next_due() {
    netcode::Seconds due = owner_.clock_() + impairment_.delay();
    if (impairment_.is_lost()) due += impairment_.delay() + impairment_.delay();
    return due;
  }

  Held hold(const MessageView& message) { return {next_due(), QueuedMessage{message}}; }

  Link& detach() {
    owner_.by_outer_.erase(outer_);
    return *std::exchange(outer_, nullptr);
  }

  DelayedEndpoint& owner_;
  ImpairmentModel impairment_;
  Link* outer_;            ///< Null once it has gone, or been closed.
  bool is_joined_ = true;  ///< Whether the inner endpoint knows of this.
  std::deque<Held> up_;
  std::deque<Held> down_;
  std::size_t down_bytes_ = 0;
  std::optional<std::pair<netcode::Seconds, DisconnectCause>> departure_;
  std::optional<Goodbye> goodbye_;
};

DelayedEndpoint::DelayedEndpoint(Endpoint& inner, const Conditions& conditions,
                                 std::function<netcode::Seconds()> clock)
    : inner_(inner), conditions_(conditions), clock_(std::move(clock)) {}

DelayedEndpoint::~DelayedEndpoint() = default;

void DelayedEndpoint::connect(Link& link) {
  DelayedLink& delayed = links_.emplace_back(*this, link);
  by_outer_[&link] = &delayed;
  inner_.connect(delayed);
}

void DelayedEndpoint::receive(Link& link, netcode::Bytes message) {
  by_outer_.at(&link)->receive(message);
}

void DelayedEndpoint::reject(Link& link, CloseReason reason, std::string_view text) {
  by_outer_.at(&link)->reject(reason, text);
}

void DelayedEndpoint::disconnect(Link& link, DisconnectCause cause) {
  by_outer_.at(&link)->disconnect(cause);
}

void DelayedEndpoint::tick() {
  release();
  inner_.tick();
}

void DelayedEndpoint::shut_down() {
  inner_.shut_down();
  for (DelayedLink& link : links_) link.release_down(netcode::Seconds::max());
}

void DelayedEndpoint::release() {
  const netcode::Seconds now = clock_();
  for (DelayedLink& link : links_) {
    link.release_up(now);
    link.release_down(now);
  }
  links_.remove_if([](const DelayedLink& link) { return link.is_over(); });
}

}  // namespace statecast::udp
