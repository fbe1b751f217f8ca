#include "core/text.h"

#include <gmock/gmock.h>

namespace statecast {
namespace {

TEST(Text, CharactersOfEveryLengthAreValid) {
  const std::string text = "aé巡😀\ud7ff\U0010ffff";
  EXPECT_EQ(valid_utf8_length(text), text.size());
}

TEST(Text, ValidityEndsAtStrayCutOverlongOrForbiddenBytes) {
  for (const char* bad : {"\x80", "\xff", "\xe5\xb7", "\xe5\xb7x", "\xc0\xaf", "\xe0\x9f\xbf",
                          "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_EQ(valid_utf8_length(std::string{"é"} + bad), 2) << printable(bad);
  }
}

TEST(Text, PrintingEscapesOnlyControlsAndStrayBytes) {
  EXPECT_EQ(printable("巡逻 é\u00a0"), "巡逻 é\u00a0");
  EXPECT_EQ(printable("a\n\x1b[0m\x7f\xc2\x9b\xe9"), R"(a\x0a\x1b[0m\x7f\xc2\x9b\xe9)");
}

TEST(Text, PacksIntoPositiveWordsAndBack) {
  for (const std::string& text : {std::string{}, std::string{"exactly"}, std::string{"巡逻😀 é"},
                                  std::string(limits::text_bytes, 'x')}) {
    EXPECT_EQ(unpack_text(pack_text(text)), text);
    EXPECT_THAT(pack_text(text), testing::Each(testing::Ge(0)));
  }
}

TEST(Text, LongTextIsCutBetweenCharacters) {
  const std::string start(limits::text_bytes - 2, 'x');
  EXPECT_EQ(unpack_text(pack_text(start + "éy")), start + "é");
  EXPECT_EQ(unpack_text(pack_text(start + "巡")), start);
}

}  // namespace
}  // namespace statecast
