#include "content/text_file.h"

#include <gmock/gmock.h>

#include <bit>

#include "core/limits.h"
#include "server/content/documents.h"

namespace statecast {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

std::string decoded(std::string_view bytes) {
  Diagnostics diagnostics;
  const auto text = decode_text(bytes, Place::in_file("f"), diagnostics);
  EXPECT_EQ(text.has_value(), diagnostics.ok());
  return text.value_or(all_errors(diagnostics));
}

std::string utf16(std::u16string_view text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit);
    bytes += order == std::endian::big ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(TextFile, ByteOrderMarksAreDropped) {
  EXPECT_EQ(decoded("\ufeffa: é"), "a: é");
  EXPECT_EQ(decoded("\ufeff\ufeffa: é"), "a: é");
}

TEST(TextFile, EveryLineEndBecomesALineFeed) {
  EXPECT_EQ(decoded("a\r\nb\rc\n\r\r\nd"), "a\nb\nc\n\n\nd");
}

TEST(TextFile, Utf16WithAMarkReadsInEitherOrder) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    EXPECT_EQ(decoded(utf16(u"\ufeff巡逻: é😀\r\n", order)), "巡逻: é😀\n");
    EXPECT_EQ(decoded(utf16(u"\ufeff\ufeff一一一一: 一\n", order)), "一一一一: 一\n");
  }
}

TEST(TextFile, Utf16WithoutAMarkIsNamedAndPlaced) {
  EXPECT_EQ(decoded(utf16(u"a: 1\n", std::endian::little)),
            "f:1:2: the file is binary or in UTF-16 or UTF-32 without a byte order mark: it holds "
            "the control character 0x00; save it as UTF-8 text\n");
  EXPECT_THAT(decoded(utf16(u"巡逻: é\n", std::endian::big)), HasSubstr("without a byte order"));
}

TEST(TextFile, Utf32WithAMarkReadsInEitherOrder) {
  EXPECT_EQ(decoded("\xff\xfe\0\0a\0\0\0\0\xf6\x01\0"s), "a😀");
  EXPECT_EQ(decoded("\0\0\xfe\xff\0\0\0a\0\x01\xf6\0"s), "a😀");
  EXPECT_THAT(decoded("\xff\xfe\0\0a\0\0\0\0\0\x11\0"s), StartsWith("f:1:2: the file is UTF-32"));
}

TEST(TextFile, HalfAUtf16CharacterIsPlaced) {
  const std::u16string lone = u"\ufeffa\nb"s + char16_t{0xd83d} + u"c";
  EXPECT_THAT(decoded(utf16(lone, std::endian::little)), StartsWith("f:2:2: the file is UTF-16"));
  EXPECT_THAT(decoded(utf16(u"\ufeffab", std::endian::big) + 'c'),
              StartsWith("f:1:3: the file is UTF-16"));
}

TEST(TextFile, AnOlderEncodingIsNamedAndPlaced) {
  const std::string message = decoded("a: 1\r\né: caf\xe9\r\n");
  EXPECT_THAT(message, StartsWith("f:2:7: byte 0xe9 is not UTF-8"));
  EXPECT_THAT(message, HasSubstr("Windows-1252; save it as UTF-8"));
}

TEST(TextFile, EmptyFilesAreRefused) {
  for (const char* bytes : {"", " \r\n\t", "\ufeff", "\xff\xfe"}) {
    EXPECT_THAT(decoded(bytes), StartsWith("f: the file is empty"));
  }
}

TEST(TextFile, BinaryFilesAreRefused) {
  for (const std::string& bytes : {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, std::string(64, '\0'),
                                   "\xff\xfez\0\0\0"s, "name: guard\0\nspeed: 3.5\n"s}) {
    EXPECT_THAT(decoded(bytes), HasSubstr("the file is binary"));
  }
}

TEST(TextFile, TheSizeLimitIsExact) {
  EXPECT_EQ(decoded(std::string(limits::file_bytes, 'a')).size(), limits::file_bytes);
  EXPECT_THAT(decoded(std::string(limits::file_bytes + 1, 'a')), HasSubstr("limit of 2 MiB"));
}

}  // namespace
}  // namespace statecast
