// Finds other people's files, which the project does not distribute.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>

namespace statecast::test {

inline const std::filesystem::path shared_data = STATECAST_SOURCE_DIR "/../shared/data";

/// Call it from `SetUp`. It skips the test if the folder is absent, or fails it in CI.
inline void require_shared_data(const std::string& folder) {
  if (std::filesystem::exists(shared_data / folder)) return;
  ASSERT_EQ(std::getenv("CI"), nullptr) << shared_data / folder << " is missing";
  GTEST_SKIP() << shared_data / folder << " is missing";
}

}  // namespace statecast::test
