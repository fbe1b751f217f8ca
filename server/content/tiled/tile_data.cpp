#include "content/tiled/tile_data.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <bit>

#include "content/base64.h"

namespace statecast::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "Tiles are copied as Tiled stores them.");

class TileDecoder {
 public:
  TileDecoder(const Node& data, const Cells& cells, const Element& layer)
      : data_(data), cells_(cells), layer_(layer) {}

  std::vector<Gid> decode() && {
    const std::string encoding = lower_case(layer_.text("encoding"));
    if (encoding == "base64") {
      read_base64();
    } else if (encoding.empty() || encoding == "csv") {
      read_csv();
    } else {
      refuse(fmt::format(R"(the encoding "{}" is neither csv nor base64)", encoding));
    }
    if (tiles_.size() > cells_.count()) {
      refuse(
          fmt::format("there are more tiles than its {} by {} cells", cells_.width, cells_.height));
    } else if (tiles_.size() < cells_.count()) {
      refuse(fmt::format("there are {} tiles for its {} by {} cells", tiles_.size(), cells_.width,
                         cells_.height));
    }
    return std::move(tiles_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    fail(data_.place, R"(the layer "{}" is damaged: {})", layer_.text("name"), cause);
  }

  void read_csv() {
    constexpr std::string_view separators = ", \t\n";
    const std::string_view text = data_.text;
    for (std::size_t start = text.find_first_not_of(separators);
         start != std::string_view::npos && tiles_.size() <= cells_.count();) {
      const std::size_t end = text.find_first_of(separators, start);
      const std::string_view word = text.substr(start, end - start);
      const auto gid = parse_number<std::uint32_t>(word);
      if (!gid) {
        const std::int64_t width = std::max<std::int64_t>(cells_.width, 1);
        refuse(fmt::format(R"("{}" in column {}, row {} is not a tile's number)",
                           abbreviated(std::string{word}, 40),
                           cells_.x + std::ssize(tiles_) % width,
                           cells_.y + std::ssize(tiles_) / width));
      }
      tiles_.push_back(Gid{*gid});
      start = text.find_first_not_of(separators, end);
    }
  }

  void read_base64() {
    const std::optional<std::string> bytes = decode_base64(data_.text);
    if (!bytes) refuse("its tiles are not in base64");
    // Room for one more shows whether there are too many.
    tiles_.resize(cells_.count() + 1);
    const std::span<char> out{reinterpret_cast<char*>(tiles_.data()), tiles_.size() * sizeof(Gid)};
    const std::string compression = lower_case(layer_.text("compression"));
    std::size_t size = 0;
    if (compression.empty()) {
      size = bytes->copy(out.data(), out.size());
    } else if (compression == "zlib" || compression == "gzip") {
      size = inflate_zlib(*bytes, out);
    } else if (compression == "zstd") {
      size = inflate_zstd(*bytes, out);
    } else {
      refuse(fmt::format(R"(the compression "{}" is not zlib, gzip or zstd)", compression));
    }
    if (size % sizeof(Gid) != 0) refuse("its last tile is cut short");
    tiles_.resize(size / sizeof(Gid));
  }

  // These stop once `out` is full.

  std::size_t inflate_zlib(std::string_view bytes, std::span<char> out) const {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                    .avail_in = static_cast<uInt>(bytes.size()),
                    .next_out = reinterpret_cast<Bytef*>(out.data()),
                    .avail_out = static_cast<uInt>(out.size())};
    constexpr int zlib_or_gzip = 32;
    if (inflateInit2(&stream, MAX_WBITS + zlib_or_gzip) != Z_OK) throw std::bad_alloc{};
    const bool has_ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
    const std::string cause = stream.msg != nullptr ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (!has_ended && stream.avail_out > 0) refuse("it cannot be decompressed: " + cause);
    return stream.total_out;
  }

  std::size_t inflate_zstd(std::string_view bytes, std::span<char> out) const {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
    if (ZSTD_isError(size) != 0)
      refuse("it cannot be decompressed: " + lower_case(ZSTD_getErrorName(size)));
    return size;
  }

  const Node& data_;
  const Cells& cells_;
  const Element& layer_;
  std::vector<Gid> tiles_;
};

}  // namespace

std::vector<Gid> decode_tiles(const Node& data, const Cells& cells, const Element& layer) {
  return TileDecoder{data, cells, layer}.decode();
}

}  // namespace statecast::tiled
