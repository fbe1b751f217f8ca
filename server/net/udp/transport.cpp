#include "net/udp/transport.h"

#include <stdexcept>
#include <string>

#include "core/limits.h"
#include "udp/channel/channel.h"

namespace statecast::udp {
namespace {

/// Time for the queued messages, and the goodbye after them, to be acknowledged.
constexpr Seconds goodbye_time{5};
/// In one flush, every client may send a few packets. Clients with more share a further budget
/// round-robin, so that large joins do not much delay other clients' frames or the next tick.
constexpr int packets_for_each = 4;
constexpr std::size_t shared_packets = 1024;

void write_text(netcode::Writer& writer, std::string_view text) {
  writer.number(static_cast<std::uint8_t>(text.size()));
  std::ranges::copy(text, writer.claim(text.size()));
}

}  // namespace

class Transport::ChannelLink final : public Link {
 public:
  ChannelLink(Transport& transport, ClientIndex client, Bytes ticket)
      : transport_(transport), client_(client), ticket_(ticket.begin(), ticket.end()) {}

  bool send(const MessageView& message) override {
    if (message.size() > limits::server_message_bytes) return false;
    if (!channel.sender().has_room_for(message.size())) return false;
    channel.send(message);
    transport_.due_[client_] = {};
    return true;
  }

  bool is_ready() const override { return channel.sender().is_ready(transport_.now_); }
  std::string_view ticket() const override { return ticket_; }

  void close(Bytes last_message, CloseReason reason, std::string_view /*text*/) override {
    channel.send({last_message});
    end_within(goodbye_time);
    if (transport_.hooks_.on_close) transport_.hooks_.on_close(reason);
  }

  /// Whether the endpoint knows of it.
  bool is_joined() const { return !ends_by_; }
  bool has_ended() const {
    return ends_by_ && (channel.sender().is_idle() || transport_.now_ >= *ends_by_);
  }
  Seconds next_due() const { return ends_by_ ? Seconds{} : channel.next_due(); }
  void end_within(Seconds time) {
    ends_by_ = transport_.now_ + time;
    transport_.due_[client_] = {};
    --transport_.clients_;
  }

  channel::Channel channel{channel::Side::Server};

 private:
  Transport& transport_;
  ClientIndex client_;
  std::string ticket_;
  std::optional<Seconds> ends_by_;
};

Transport::Transport(Endpoint& endpoint, Hooks hooks,
                     std::shared_ptr<netcode::ConnectTokens> tokens)
    : endpoint_(endpoint),
      hooks_(std::move(hooks)),
      // A closing link still occupies a netcode slot.
      server_(*this, {.protocol_id = channel::protocol_id,
                      .clients = 2 * limits::connections,
                      .used_tokens = limits::used_connect_tokens,
                      .timeout_seconds = limits::udp_timeout_seconds,
                      .tokens = std::move(tokens)}) {}

Transport::~Transport() = default;

std::vector<std::uint8_t> Transport::issue_token(std::string_view ticket, std::string_view user,
                                                 std::vector<netcode::Address> addresses,
                                                 Seconds lifetime, Seconds now) const {
  netcode::UserData user_data{};
  if (2 + ticket.size() + user.size() > user_data.size())
    throw std::invalid_argument{"the ticket and the user do not fit in a connect token"};
  if (addresses.empty() || addresses.size() > netcode::most_addresses)
    throw std::invalid_argument{"a connect token takes from 1 to 32 addresses"};
  netcode::Writer writer{user_data};
  write_text(writer, ticket);
  write_text(writer, user);
  return server_.issue_token(user_data, std::move(addresses), lifetime, now);
}

void Transport::receive(const netcode::Address& from, Bytes datagram, Seconds now) {
  now_ = now;
  counters_.bytes_received += datagram.size();
  if (!server_.receive(from, datagram, now)) ++counters_.datagrams_refused;
}

void Transport::flush(Seconds now) {
  now_ = now;
  has_backlog_ = false;
  busy_.clear();
  for (ClientIndex client = 0; client < links_.size(); ++client) {
    if (now < due_[client] || !links_[client]) continue;
    if (links_[client]->has_ended()) {
      server_.disconnect(client, now);
      links_[client].reset();
      continue;
    }
    int sent = 0;
    while (sent < packets_for_each && send_packet(client)) ++sent;
    if (sent == packets_for_each) busy_.push_back(client);
  }
  for (std::size_t sent = 0; !busy_.empty() && sent < shared_packets; sent += busy_.size())
    std::erase_if(busy_, [this](ClientIndex client) { return !send_packet(client); });
  if (!busy_.empty()) has_backlog_ = true;
  server_.update(now);
}

bool Transport::send_packet(ClientIndex client) {
  channel::Channel& channel = links_[client]->channel;
  const std::uint64_t sent = channel.sender().packets_sent();
  const std::uint64_t lost = channel.sender().packets_lost();
  channel::PayloadBuffer buffer;
  const Bytes payload = channel.poll(buffer, now_);
  counters_.packets_sent += channel.sender().packets_sent() - sent;
  counters_.packets_lost += channel.sender().packets_lost() - lost;
  if (!payload.empty()) server_.send(client, payload, now_);
  due_[client] = links_[client]->next_due();
  const bool may_have_more = !payload.empty() && due_[client] <= now_;
  if (!may_have_more && channel.sender().waiting() > 0) has_backlog_ = true;
  return may_have_more;
}

bool Transport::is_idle() const {
  return std::ranges::all_of(links_, [](const auto& link) { return link == nullptr; });
}

void Transport::transmit(const netcode::Address& to, Bytes datagram) {
  counters_.bytes_sent += datagram.size();
  hooks_.transmit(to, datagram);
}

bool Transport::has_room() const {
  return !is_shut_down_ && clients_ < limits::connections &&
         (!hooks_.has_room || hooks_.has_room());
}

void Transport::on_connect(ClientIndex client, const netcode::UserData& user_data) {
  netcode::Reader reader{user_data};
  if (client >= links_.size()) {
    links_.resize(client + 1);
    due_.resize(client + 1);
  }
  links_[client] =
      std::make_unique<ChannelLink>(*this, client, reader.bytes(reader.number<std::uint8_t>()));
  ++clients_;
  if (hooks_.on_arrival) hooks_.on_arrival();
  endpoint_.connect(*links_[client]);
}

void Transport::on_payload(ClientIndex client, Bytes payload) {
  ChannelLink& link = *links_[client];
  const auto deliver = [&](Bytes message) {
    if (!link.is_joined()) return;
    if (message.empty()) return depart(link, DisconnectCause::Left);
    endpoint_.receive(link, message);
  };
  const channel::ReceiveError fault = link.channel.receive(payload, now_, deliver, [](Bytes) {});
  due_[client] = link.next_due();
  if (fault == channel::ReceiveError::None || !link.is_joined()) return;
  if (fault == channel::ReceiveError::TooLarge) {
    const std::string most = std::to_string(limits::client_message_bytes);
    endpoint_.reject(link, CloseReason::TooLarge, "a message may have at most " + most + " bytes");
  } else {
    endpoint_.reject(link, CloseReason::Malformed, "a packet breaks the rules of the channel");
  }
}

void Transport::on_disconnect(ClientIndex client, bool timed_out) {
  if (links_[client]->is_joined())
    depart(*links_[client], timed_out ? DisconnectCause::Dropped : DisconnectCause::Left);
  links_[client].reset();
}

void Transport::depart(ChannelLink& link, DisconnectCause cause) {
  link.end_within({});
  if (hooks_.on_departure) hooks_.on_departure();
  endpoint_.disconnect(link, cause);
}

}  // namespace statecast::udp
