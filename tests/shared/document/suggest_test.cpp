#include <gtest/gtest.h>

#include "document/diagnostics.h"

namespace statecast {
namespace {

TEST(Suggest, FindsSlipsOfTheFingerAndOfCase) {
  const std::vector<std::string> states{"Patrol", "Chase", "Attack"};
  for (const char* name : {"Chace", "Chas", "Chasse", "Cahse", "CHASE"}) {
    EXPECT_EQ(suggest(name, states), R"(; did you mean "Chase"?)") << name;
  }
}

TEST(Suggest, PrefersTheClosest) {
  const std::vector<std::string> states{"Attack12", "Attack", "Attack1"};
  EXPECT_EQ(suggest("Atack", states), R"(; did you mean "Attack"?)");
}

TEST(Suggest, ListsAFewChoicesWhenNoneIsClose) {
  const std::vector<std::string> axes{"x", "y"};
  EXPECT_EQ(suggest("z", axes), "; the choices are x, y");
  EXPECT_EQ(suggest("", axes), "; the choices are x, y");
  EXPECT_EQ(suggest(std::string(100'000, 'x'), axes), "; the choices are x, y");
}

TEST(Suggest, SaysNothingOfNoChoicesOrTooMany) {
  EXPECT_EQ(suggest("Flee", {}), "");
  EXPECT_EQ(suggest("Flee", std::vector<std::string>(13, "Patrol")), "");
}

}  // namespace
}  // namespace statecast
