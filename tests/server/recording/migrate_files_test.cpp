#include "recording/migrate_files.h"

#include <gmock/gmock.h>

#include <bit>

#include "support/games.h"
#include "support/memory_recording.h"

namespace statecast::test {
namespace {

std::string as_utf16(std::u16string_view text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit);
    bytes += order == std::endian::big ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST(MigrateFiles, ARecordingThatHoldsUnmarkedUtf16StillVerifies) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    Content content = game_of(alone("\nstates: { 巡逻: }"));
    Files files = content.sources.files;
    files.at("it.yaml") = as_utf16(u"behaviour: it\r\nstates: { 巡逻: }", order);
    content.sources.files = files;
    const ReplayResult result = replay_bytes(MemoryRecording::of_bots(content, 10, 0).bytes);
    EXPECT_TRUE(result.ok()) << result.failure();
    EXPECT_EQ(result.ticks.number, 10);
  }
}

TEST(MigrateFiles, ChineseTextKeepsItsByteOrder) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    Files files{{"a", as_utf16(u"一一一一: 一\n", order)},
                {"b", as_utf16(u"巡逻: é😀\r\n", order)}};
    add_missing_byte_order_marks(files);
    EXPECT_EQ(files["a"], as_utf16(u"\ufeff一一一一: 一\n", order));
    EXPECT_EQ(files["b"], as_utf16(u"\ufeff巡逻: é😀\r\n", order));
  }
}

TEST(MigrateFiles, OtherFilesAreUnchanged) {
  using namespace std::string_literals;
  const Files original{{"utf8.yaml", "a: é"},
                       {"utf16.yaml", as_utf16(u"\ufeffa: 1", std::endian::big)},
                       {"utf32.yaml", "\0\0\xfe\xff\0\0\0a"s},
                       {"(level mesh)", "a\0b\0"s},
                       {"(navmesh)", "a\0b\0"s}};
  Files files = original;
  add_missing_byte_order_marks(files);
  EXPECT_EQ(files, original);
}

}  // namespace
}  // namespace statecast::test
