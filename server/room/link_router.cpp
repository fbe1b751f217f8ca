#include "room/link_router.h"

namespace statecast::rooms {

/// What a room has in place of a link.
class Switchboard::Line final : public Link {
 public:
  Line(Switchboard& board, Link& link) : outer(link), since(board.beats_), board_(board) {}

  bool send(const MessageView& message) override { return outer.send(message); }
  bool is_ready() const override { return outer.is_ready(); }
  std::string_view ticket() const override { return outer.ticket(); }

  void close(std::span<const std::uint8_t> message, CloseReason reason,
             std::string_view text) override {
    last_message.assign(message.begin(), message.end());
    goodbye = {reason, std::string{text}};
    const std::scoped_lock lock{board_.mutex_};
    board_.closing_.push_back(this);
  }
  void close(const Goodbye& why) {
    if (!goodbye) say_goodbye(*this, why.reason, why.text);
  }

  Link& outer;
  Ticks since;
  Tenant* tenant = nullptr;  ///< Null until its Hello.
  std::optional<Goodbye> goodbye;
  std::vector<std::uint8_t> last_message;

 private:
  Switchboard& board_;
};

Switchboard::Switchboard(Directory directory, Ticks tick_rate)
    : directory_(std::move(directory)), tick_rate_(tick_rate) {}

Switchboard::~Switchboard() = default;

void Switchboard::connect(Link& link) { lines_[&link] = std::make_unique<Line>(*this, link); }

void Switchboard::receive(Link& link, std::span<const std::uint8_t> message) {
  Line& line = *lines_.at(&link);
  if (line.tenant == nullptr) put_through(line, message);
  pass(line, [&](Room& room) { room.receive(line, message); });
  close_lines();
}

void Switchboard::reject(Link& link, CloseReason reason, std::string_view text) {
  Line& line = *lines_.at(&link);
  pass(line, [&](Room& room) { room.reject(line, reason, text); });
  line.close({reason, std::string{text}});
  close_lines();
}

void Switchboard::disconnect(Link& link, Parting parting) {
  Line& line = *lines_.at(&link);
  pass(line, [&](Room& room) { room.disconnect(line, parting); });
  lines_.erase(&link);
}

void Switchboard::end_tick() {
  if (++beats_ % tick_rate_ == 0) {
    for (const auto& [link, line] : lines_) {
      if (line->tenant == nullptr && beats_ - line->since >= limits::handshake_seconds * tick_rate_)
        line->close(no_hello());
    }
  }
  close_lines();
}

void Switchboard::cut_off(const Tenant* tenant, const Goodbye& goodbye) {
  for (const auto& [link, line] : lines_) {
    if (line->tenant == tenant) line->close(goodbye);
  }
  close_lines();
}

void Switchboard::put_through(Line& line, std::span<const std::uint8_t> hello) {
  const wire::ClientMessage* read = wire::read_client_message(hello);
  if (const auto fault = fault_in(read, false)) return line.close(*fault);
  const auto found = directory_(ticket_of(line, *read->hello()));
  if (const auto* refusal = std::get_if<Goodbye>(&found)) return line.close(*refusal);
  line.tenant = std::get<Tenant*>(found);
  pass(line, [&](Room& room) { room.connect(line); });
}

void Switchboard::pass(const Line& line, FunctionRef<void(Room&)> call) {
  if (line.tenant != nullptr) line.tenant->guard([&](Venue& venue) { call(venue.room()); });
}

void Switchboard::close_lines() {
  for (Line* line : closing_) {
    Link* link = &line->outer;
    link->close(line->last_message, line->goodbye->reason, line->goodbye->text);
    lines_.erase(link);
  }
  closing_.clear();
}

}  // namespace statecast::rooms
