#include "udp/netcode/crypto.h"

#include <sodium.h>

#include <stdexcept>

namespace statecast::netcode {
namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error{"libsodium could not start"};
}

std::array<std::uint8_t, 12> nonce_of(std::uint64_t sequence) {
  std::array<std::uint8_t, 12> nonce{};
  Writer{std::span{nonce}.subspan(4)}.number(sequence);
  return nonce;
}

}  // namespace

void randomize(std::span<std::uint8_t> bytes) {
  start_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

void seal(Bytes plain, Bytes associated, std::uint64_t sequence, const Key& key,
          std::uint8_t* sealed) {
  start_sodium();
  crypto_aead_chacha20poly1305_ietf_encrypt(sealed, nullptr, plain.data(), plain.size(),
                                            associated.data(), associated.size(), nullptr,
                                            nonce_of(sequence).data(), key.data());
}

void seal(Bytes plain, Bytes associated, const LongNonce& nonce, const Key& key,
          std::uint8_t* sealed) {
  start_sodium();
  crypto_aead_xchacha20poly1305_ietf_encrypt(sealed, nullptr, plain.data(), plain.size(),
                                             associated.data(), associated.size(), nullptr,
                                             nonce.data(), key.data());
}

bool unseal(Bytes sealed, Bytes associated, std::uint64_t sequence, const Key& key,
            std::uint8_t* plain) {
  start_sodium();
  return crypto_aead_chacha20poly1305_ietf_decrypt(
             plain, nullptr, nullptr, sealed.data(), sealed.size(), associated.data(),
             associated.size(), nonce_of(sequence).data(), key.data()) == 0;
}

bool unseal(Bytes sealed, Bytes associated, const LongNonce& nonce, const Key& key,
            std::uint8_t* plain) {
  start_sodium();
  return crypto_aead_xchacha20poly1305_ietf_decrypt(
             plain, nullptr, nullptr, sealed.data(), sealed.size(), associated.data(),
             associated.size(), nonce.data(), key.data()) == 0;
}

}  // namespace statecast::netcode
