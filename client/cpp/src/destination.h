// Where a socket is to connect, and how.
#pragma once

#include <memory>

#include "wire/url.h"

namespace statecast::stream {
struct TlsContext;
}

namespace statecast::client {

/// How to reach a server.
struct Destination {
  wire::Url url;
  std::shared_ptr<stream::TlsContext> tls;  ///< Null unless the URL is secure.
  std::string address;                      ///< If known, it saves a DNS lookup.
};

}  // namespace statecast::client
