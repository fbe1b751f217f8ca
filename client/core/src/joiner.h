// Gets a session its connections: each time a ticket, through any redirects, and then a socket. It
// only says what to do, and the session's transport does it.
#pragma once

#include <list>

#include "node_selector.h"
#include "routes.h"
#include "wire/frame_generated.h"

namespace statecast::client {

/// What the server has given a session, to be known by when it connects again. Any may be empty.
struct Credentials {
  std::string guest;
  std::string resume_key;
  std::string travel;  ///< The pass to the next room.
};

class Joiner {
 public:
  /// `options` must outlive it.
  Joiner(const wire::Url& url, const Options& options) : options_(options), nodes_(url) {}

  bool is_open() const { return phase_ == Phase::Open; }
  /// The last one. Over UDP the connect token carries it, and so the Hello does not.
  std::string_view hello_ticket() const;
  const std::string& room() const { return granted_.room; }
  const Values& room_parameters() const { return granted_.room_parameters; }

  /// Starts an attempt, unless one is under way or the last began too recently. With no
  /// resume key, it asks for a new player.
  void attempt(const Credentials& credentials, Seconds now);
  /// Each gives the failure, if the attempt has failed.
  std::optional<Closure> answer(unsigned status, std::string_view body, Seconds now);
  std::optional<Closure> check_deadline(Seconds now) const;
  /// Returns whether it was waiting for that.
  bool opened();
  void learn_nodes(const wire::Frame& frame);

  /// Ends the attempt or the connection. If the player `is_leaving`, the server is told so.
  void stop(bool is_leaving = false);
  /// Lets the next attempt start at once.
  void hurry() { next_attempt_ = Seconds::min(); }

  std::optional<Request> take_request();

 private:
  enum class Phase : std::uint8_t { Idle, Posting, Opening, Open };

  void post(Seconds now);
  void begin(Phase phase, Request request, Seconds now);

  const Options& options_;
  NodeSelector nodes_;
  JoinRequest asked_;
  JoinTicket granted_;
  Phase phase_ = Phase::Idle;
  std::list<Request> requests_;
  Seconds deadline_{};
  Seconds next_attempt_ = Seconds::min();
};

}  // namespace statecast::client
