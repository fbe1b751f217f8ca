#include "udp/netcode/token.h"

namespace statecast::netcode {
namespace {

constexpr std::uint8_t ipv4_type = 1;
constexpr std::uint8_t ipv6_type = 2;

using PlainToken = std::array<std::uint8_t, sizeof(Request::sealed) - tag_bytes>;

/// An IPv6 address is written as eight little-endian groups, so its bytes change places in pairs.
std::size_t place_of_byte(const Address& address, std::size_t index) {
  return address.is_v6 ? index ^ 1 : index;
}

std::size_t host_bytes(const Address& address) { return address.is_v6 ? 16 : 4; }

void write_info(Writer& writer, const ConnectionInfo& info) {
  assert(!info.addresses.empty() && info.addresses.size() <= most_addresses);
  writer.number(static_cast<std::uint32_t>(info.timeout_seconds));
  writer.number(static_cast<std::uint32_t>(info.addresses.size()));
  for (const Address& address : info.addresses) {
    writer.number(address.is_v6 ? ipv6_type : ipv4_type);
    for (std::size_t i = 0; i < host_bytes(address); ++i)
      writer.number(address.host[place_of_byte(address, i)]);
    writer.number(address.port);
  }
  writer.bytes(info.client_key);
  writer.bytes(info.server_key);
}

bool read_info(Reader& reader, ConnectionInfo& info) {
  info.timeout_seconds = static_cast<std::int32_t>(reader.number<std::uint32_t>());
  const auto count = reader.number<std::uint32_t>();
  if (count < 1 || count > most_addresses) return false;
  info.addresses.resize(count);
  for (Address& address : info.addresses) {
    const auto type = reader.number<std::uint8_t>();
    if (type != ipv4_type && type != ipv6_type) return false;
    address.is_v6 = type == ipv6_type;
    for (std::size_t i = 0; i < host_bytes(address); ++i)
      address.host[place_of_byte(address, i)] = reader.number<std::uint8_t>();
    address.port = reader.number<std::uint16_t>();
  }
  reader.fill(info.client_key);
  reader.fill(info.server_key);
  return true;
}

bool read_version(Reader& reader) {
  return std::ranges::equal(reader.bytes(version.size()), version);
}

std::array<std::uint8_t, version.size() + 16> associated_with(const Request& request) {
  std::array<std::uint8_t, version.size() + 16> bytes{};
  Writer writer{bytes};
  writer.bytes(version);
  writer.number(request.protocol_id);
  writer.number(request.expires);
  return bytes;
}

}  // namespace

Request seal_request(const PrivateToken& token, std::uint64_t protocol_id, std::uint64_t expires,
                     const Key& key) {
  PlainToken plain{};
  Writer writer{plain};
  writer.number(token.client_id);
  write_info(writer, token.info);
  writer.bytes(token.user_data);

  Request request{.protocol_id = protocol_id, .expires = expires};
  randomize(request.nonce);
  seal(plain, associated_with(request), request.nonce, key, request.sealed.data());
  return request;
}

std::optional<PrivateToken> unseal_request(const Request& request, const Key& key) {
  PlainToken plain;
  if (!unseal(request.sealed, associated_with(request), request.nonce, key, plain.data()))
    return {};
  Reader reader{plain};
  PrivateToken token{.client_id = reader.number<std::uint64_t>()};
  if (!read_info(reader, token.info)) return {};
  reader.fill(token.user_data);
  return token;
}

std::vector<std::uint8_t> write_token(const ConnectToken& token) {
  std::vector<std::uint8_t> bytes(token_bytes);
  Writer writer{bytes};
  writer.bytes(version);
  writer.number(token.request.protocol_id);
  writer.number(token.created);
  writer.number(token.request.expires);
  writer.bytes(token.request.nonce);
  writer.bytes(token.request.sealed);
  write_info(writer, token.info);
  return bytes;
}

std::optional<ConnectToken> read_token(Bytes bytes) {
  Reader reader{bytes};
  if (bytes.size() != token_bytes || !read_version(reader)) return {};
  ConnectToken token;
  token.request.protocol_id = reader.number<std::uint64_t>();
  token.created = reader.number<std::uint64_t>();
  token.request.expires = reader.number<std::uint64_t>();
  reader.fill(token.request.nonce);
  reader.fill(token.request.sealed);
  if (token.created > token.request.expires || !read_info(reader, token.info)) return {};
  return token;
}

std::array<std::uint8_t, request_bytes> write_request(const Request& request) {
  std::array<std::uint8_t, request_bytes> datagram{};
  Writer writer{datagram};
  writer.number(std::uint8_t{0});
  writer.bytes(associated_with(request));
  writer.bytes(request.nonce);
  writer.bytes(request.sealed);
  return datagram;
}

std::optional<Request> read_request(Bytes datagram) {
  Reader reader{datagram};
  if (datagram.size() != request_bytes || reader.number<std::uint8_t>() != 0) return {};
  if (!read_version(reader)) return {};
  Request request;
  request.protocol_id = reader.number<std::uint64_t>();
  request.expires = reader.number<std::uint64_t>();
  reader.fill(request.nonce);
  reader.fill(request.sealed);
  return request;
}

}  // namespace statecast::netcode
