// Follows "Mode 0: attributes" in appendix A of KHR_meshopt_compression, and uses its terms.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "content/gltf/meshopt.h"

namespace statecast::gltf {
namespace {

constexpr std::size_t group_elements = 16;
constexpr std::size_t max_block_elements = 256;

/// The deltas of one byte of each element in a block.
using Deltas = std::array<std::uint8_t, max_block_elements>;

class DeltaReader {
 public:
  explicit DeltaReader(std::string_view blocks) : blocks_(blocks) {}

  /// Whether exactly the bytes of the blocks have been read.
  bool is_at_end() const { return offset_ == blocks_.size(); }

  /// Fills `bytes`, which has one `Deltas` for each byte of an element.
  void read_block(std::size_t elements, std::span<Deltas> bytes) {
    const std::size_t controls = skip(bytes.size() / 4);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      const unsigned control = two_bits(controls, i);
      if (control == 2) {
        bytes[i] = {};
      } else if (control == 3) {
        std::generate_n(bytes[i].begin(), elements, [&] { return byte_at(skip(1)); });
      } else {
        read_groups(control, (elements + group_elements - 1) / group_elements, bytes[i]);
      }
    }
  }

 private:
  void read_groups(unsigned control, std::size_t groups, Deltas& deltas) {
    constexpr std::array<unsigned, 5> bit_lengths{0, 1, 2, 4, 8};
    const std::size_t header = skip((groups + 3) / 4);
    for (std::size_t group = 0; group < groups; ++group) {
      const unsigned bits = bit_lengths.at(control + two_bits(header, group));
      const unsigned sentinel = (1U << bits) - 1;
      const std::size_t packed = skip(group_elements * bits / 8);
      for (unsigned i = 0; i < group_elements; ++i) {
        const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        const auto delta =
            static_cast<std::uint8_t>(byte_at(packed + i * bits / 8) >> shift & sentinel);
        const bool is_stored_raw = delta == sentinel && bits != 0 && bits != 8;
        deltas.at(group * group_elements + i) = is_stored_raw ? byte_at(skip(1)) : delta;
      }
    }
  }

  /// Returns the offset of the skipped bytes.
  std::size_t skip(std::size_t size) { return std::exchange(offset_, offset_ + size); }
  std::uint8_t byte_at(std::size_t offset) const {
    return offset < blocks_.size() ? static_cast<std::uint8_t>(blocks_[offset]) : 0;
  }
  unsigned two_bits(std::size_t start, std::size_t index) const {
    return byte_at(start + index / 4) >> (index % 4 * 2) & 3U;
  }

  std::string_view blocks_;
  std::size_t offset_ = 0;
};

/// Computes a channel's four bytes from the same channel of the previous element.
std::uint32_t apply_delta(std::uint8_t mode, std::uint32_t before, std::uint32_t delta) {
  if (mode % 16 == 2) return before ^ std::rotr(delta, mode / 16);
  const unsigned bits = mode == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << bits) - 1;
  std::uint32_t after = 0;
  for (unsigned shift = 0; shift < 32; shift += bits) {
    const std::uint32_t zigzag = delta >> shift & mask;
    const std::uint32_t step = zigzag % 2 != 0 ? ~(zigzag / 2) : zigzag / 2;
    after |= (((before >> shift) + step) & mask) << shift;
  }
  return after;
}

}  // namespace

bool decode_meshopt_attributes_v1(std::string_view source, std::size_t stride,
                                  std::span<char> target) {
  const std::size_t channels = stride / 4;
  const std::size_t padded_tail = std::max<std::size_t>(stride + channels, 24);
  if (source.size() <= padded_tail) return false;
  const std::string_view tail = source.substr(source.size() - stride - channels);
  const std::vector<std::uint8_t> modes(tail.begin() + stride, tail.end());
  if (!std::ranges::all_of(modes, [](int mode) { return mode < 2 || mode % 16 == 2; }))
    return false;
  std::vector<std::uint32_t> element(channels);
  tail.copy(reinterpret_cast<char*>(element.data()), stride);

  DeltaReader reader{source.substr(1, source.size() - 1 - padded_tail)};
  std::vector<Deltas> deltas(stride);
  const std::size_t block_elements =
      std::min(8192 / stride / group_elements * group_elements, max_block_elements);
  while (!target.empty()) {
    const std::size_t elements = std::min(target.size() / stride, block_elements);
    reader.read_block(elements, deltas);
    for (std::size_t i = 0; i < elements; ++i, target = target.subspan(stride)) {
      for (std::size_t channel = 0; channel < channels; ++channel) {
        std::uint32_t delta = 0;
        for (std::size_t byte = 4; byte-- > 0;) delta = delta << 8 | deltas[4 * channel + byte][i];
        element[channel] = apply_delta(modes[channel], element[channel], delta);
      }
      std::memcpy(target.data(), element.data(), stride);
    }
  }
  return reader.is_at_end();
}

}  // namespace statecast::gltf
