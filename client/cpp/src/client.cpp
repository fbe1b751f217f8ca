#include "statecast/client.h"

#include <stdexcept>

#include "client_line.h"
#include "stream/tls.h"

namespace statecast::client {
namespace {

Seconds steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace

Client::Client(std::string_view url, Callbacks callbacks, const Options& options)
    : Session(std::move(callbacks), options) {
  if (closure() != nullptr) return;
  const auto parsed = parse_url(url);
  if (const auto* problem = std::get_if<std::string>(&parsed)) {
    Session::close({Reason::BadUrl, *problem});
    return;
  }
  try {
    line_ = std::make_unique<Line>(std::get<Url>(parsed), options);
  } catch (const stream::CertificateError& error) {
    Session::close({Reason::Unreachable, error.what()});
  } catch (const std::runtime_error& error) {  // The process is out of descriptors or threads.
    Session::close({Reason::Unreachable, std::string{"cannot open a socket: "} + error.what()});
  }
}

Client::Client(Client&&) noexcept = default;

Client& Client::operator=(Client&& other) noexcept {
  if (this == &other) return *this;
  hang_up();
  line_ = std::move(other.line_);
  Session::operator=(std::move(other));
  return *this;
}

Client::~Client() { hang_up(); }

void Client::update() {
  const Seconds now = steady_now();
  if (line_) line_->receive(*this, now);
  Session::update(now);
  if (line_) line_->send(*this, now);
}

void Client::close() { Session::close({Reason::Left, "left the game"}); }

std::uint64_t Client::bytes_received() const { return line_ ? line_->bytes_received() : 0; }

void Client::hang_up() {
  if (!line_) return;
  close();
  line_->send(*this, steady_now());
}

}  // namespace statecast::client
