// Reads and writes connect tokens, and the connection request that carries one to the server.
#pragma once

#include <optional>
#include <vector>

#include "udp/netcode/address.h"
#include "udp/netcode/crypto.h"

namespace statecast::netcode {

inline constexpr std::array<std::uint8_t, 13> version{"NETCODE 1.02"};
inline constexpr std::size_t token_bytes = 2048;
inline constexpr std::size_t request_bytes = 1078;
inline constexpr std::size_t most_addresses = 32;

using UserData = std::array<std::uint8_t, 256>;

/// What both ends learn from a token.
struct ConnectionInfo {
  std::int32_t timeout_seconds = 0;  ///< Negative means no timeout.
  std::vector<Address> addresses;    ///< From 1 to `most_addresses`.
  Key client_key{};                  ///< Seals what the client sends.
  Key server_key{};
};

/// What only the server can read.
struct PrivateToken {
  std::uint64_t client_id = 0;
  ConnectionInfo info;
  UserData user_data{};
};

/// The part of a token that travels to the server.
struct Request {
  std::uint64_t protocol_id = 0;
  std::uint64_t expires = 0;  ///< Unix time.
  LongNonce nonce{};
  std::array<std::uint8_t, 1024> sealed{};
};

struct ConnectToken {
  std::uint64_t created = 0;  ///< Unix time.
  Request request;
  ConnectionInfo info;
};

Request seal_request(const PrivateToken& token, std::uint64_t protocol_id, std::uint64_t expires,
                     const Key& key);
std::optional<PrivateToken> unseal_request(const Request& request, const Key& key);

// The readers return nothing for malformed bytes.

std::vector<std::uint8_t> write_token(const ConnectToken& token);
std::optional<ConnectToken> read_token(Bytes bytes);

std::array<std::uint8_t, request_bytes> write_request(const Request& request);
std::optional<Request> read_request(Bytes datagram);

}  // namespace statecast::netcode
