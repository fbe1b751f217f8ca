#include "recording/blocks.h"

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <memory>
#include <utility>

#include "core/alignment.h"
#include "core/limits.h"

namespace statecast {
namespace {

namespace endian = boost::endian;

// As in PNG, the first byte is not ASCII, and the line ending reveals a transfer in text mode.
constexpr std::array<std::uint8_t, 8> magic{0x89, 'S', 'C', 'R', 'E', 'C', '\r', '\n'};

constexpr std::size_t file_header_bytes = magic.size() + sizeof recording_format_version;

// A block's header has the payload's length, a checksum of the length, and a checksum of the
// payload. The length has its own checksum so that damage to it is not mistaken for truncation.
constexpr std::size_t length_checksum_at = 4;
constexpr std::size_t checksum_at = 8;
constexpr std::size_t block_header_bytes = 16;

constexpr int fastest_compression = 1;

bool has_aligned_words(const stored::Block& block) {
  if (block.keyframe() != nullptr && !has_aligned_items(block.keyframe()->values())) return false;
  const stored::Ticks* ticks = block.ticks();
  if (ticks == nullptr) return true;
  for (const stored::Order* order : *ticks->orders()) {
    if (!has_aligned_items(order->words())) return false;
  }
  return has_aligned_items(ticks->hashes()) && has_aligned_items(ticks->parameters());
}

std::uint32_t length_checksum(const std::uint8_t* header) {
  return XXH32(header, length_checksum_at, 0);
}

bool has_sound_length(const std::uint8_t* header) {
  return endian::load_little_u32(header + length_checksum_at) == length_checksum(header);
}

}  // namespace

StoredBytes recording_header() {
  StoredBytes header(file_header_bytes);
  std::ranges::copy(magic, header.begin());
  endian::store_little_u32(&header[magic.size()], recording_format_version);
  return header;
}

StoredBytes pack_block(std::span<const std::uint8_t> block) {
  if (block.size() > limits::block_bytes) {
    throw RecordingError{fmt::format("a block would have {} bytes, and the limit is {}",
                                     block.size(), limits::block_bytes)};
  }
  // Creating a zstd context costs more than compressing a batch of ticks, so it is reused.
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx};
  StoredBytes stored(block_header_bytes + ZSTD_compressBound(block.size()));
  const std::span payload = std::span{stored}.subspan(block_header_bytes);
  const std::size_t length = ZSTD_compressCCtx(context.get(), payload.data(), payload.size(),
                                               block.data(), block.size(), fastest_compression);
  if (ZSTD_isError(length) != 0) throw RecordingError{ZSTD_getErrorName(length)};
  endian::store_little_u32(stored.data(), static_cast<std::uint32_t>(length));
  endian::store_little_u32(&stored[length_checksum_at], length_checksum(stored.data()));
  endian::store_little_u64(&stored[checksum_at], XXH3_64bits(payload.data(), length));
  stored.resize(block_header_bytes + length);
  return stored;
}

BlockReader::BlockReader(std::istream& input) : input_(input) {
  std::array<std::uint8_t, file_header_bytes> header{};
  if (!read(header) || !std::ranges::equal(magic, std::span{header}.first(magic.size()))) {
    throw RecordingError{
        offset_ == 0 ? "the file is empty"
                     : "this is not a Statecast recording, or its first 12 bytes are damaged"};
  }
  const auto version = endian::load_little_u32(&header[magic.size()]);
  if (version != recording_format_version) {
    throw RecordingError{
        fmt::format("byte {} gives format version {}, and this program reads version {}: the "
                    "file is from a later Statecast, or is damaged there",
                    magic.size(), version, recording_format_version)};
  }
}

const stored::Block* BlockReader::next() {
  place_ = {offset_, place_.number + 1};
  std::array<std::uint8_t, block_header_bytes> header{};
  if (!read(header)) return nullptr;
  const auto length = endian::load_little_u32(header.data());
  if (!has_sound_length(header.data())) damaged("its length does not match its checksum");
  if (length > ZSTD_compressBound(limits::block_bytes))
    damaged(fmt::format("it claims {} bytes, and the limit is {}", length, limits::block_bytes));

  if (!read_payload(length)) return nullptr;
  if (endian::load_little_u64(&header[checksum_at]) != XXH3_64bits(stored_.data(), length)) {
    damaged("its contents do not match their checksum");
  }
  const auto size = ZSTD_getFrameContentSize(stored_.data(), length);
  if (size == 0 || size >= ZSTD_CONTENTSIZE_ERROR) damaged("it does not decompress");
  if (size > limits::block_bytes)
    damaged(fmt::format("it claims {} bytes, and the limit is {}", size, limits::block_bytes));
  block_.resize(size);
  if (ZSTD_decompress(block_.data(), size, stored_.data(), length) != size)
    damaged("it does not decompress");
  flatbuffers::Verifier verifier{block_.data(), block_.size()};
  if (!stored::VerifyBlockBuffer(verifier) || !has_aligned_words(*stored::GetBlock(block_.data())))
    damaged("it is not laid out as a block");
  return stored::GetBlock(block_.data());
}

void BlockReader::seek(BlockPlace place) {
  input_.clear();
  if (!input_.seekg(static_cast<std::streamoff>(place.byte)))
    throw RecordingError{"this needs a file that can be read twice, which a pipe is not"};
  offset_ = place.byte;
  place_.number = place.number - 1;
}

std::vector<std::uint64_t> BlockReader::find_blocks() {
  seek({});
  const auto size = static_cast<std::uint64_t>(input_.seekg(0, std::ios::end).tellg());
  std::vector<std::uint64_t> starts;
  // Most blocks are small, so one read brings many headers.
  std::vector<std::uint8_t> window(1 << 16);
  for (std::uint64_t at = file_header_bytes; at + block_header_bytes <= size;) {
    const std::uint64_t window_start = at;
    seek({at});
    read(window);
    if (at + block_header_bytes > offset_) break;
    while (at + block_header_bytes <= offset_) {
      const std::uint8_t* header = &window[at - window_start];
      const std::uint64_t end = at + block_header_bytes + endian::load_little_u32(header);
      if (!has_sound_length(header) || end > size) return starts;
      starts.push_back(std::exchange(at, end));
    }
  }
  return starts;
}

bool BlockReader::read_payload(std::size_t length) {
  constexpr std::size_t piece = 1 << 20;
  for (stored_.clear(); stored_.size() < length;) {
    const std::size_t start = stored_.size();
    stored_.resize(std::min(start + piece, length));
    if (!read(std::span{stored_}.subspan(start))) return false;
  }
  return true;
}

void BlockReader::damaged(std::string_view cause) const {
  throw RecordingError{
      fmt::format("block {}, at byte {}, is damaged: {}", place_.number, place_.byte, cause)};
}

bool BlockReader::read(std::span<std::uint8_t> bytes) {
  input_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  offset_ += input_.gcount();
  if (input_.bad()) throw RecordingError{fmt::format("it cannot be read past byte {}", offset_)};
  return input_.gcount() == std::ssize(bytes);
}

}  // namespace statecast
