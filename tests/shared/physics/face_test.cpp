#include "physics/face.h"

#include <gtest/gtest.h>

namespace statecast::test {
namespace {

TEST(Face, AWallThatLeansByAHairIsNoGround) {
  const Fixed metre = Fixed::one();
  for (Word lean = 1; lean < 400; ++lean) {
    const Face wall{{{Vec3{}, Vec3{{}, metre, Fixed::from_raw(lean)}, Vec3{metre, {}, {}}}}};
    ASSERT_TRUE(wall.faces_up());
    EXPECT_FALSE(wall.is_ground_for(metre)) << lean;
  }
}

}  // namespace
}  // namespace statecast::test
