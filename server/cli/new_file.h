// Writing a file without ever replacing one.
#pragma once

#include <filesystem>
#include <string_view>

namespace statecast::cli {

/// Throws Failure, and leaves nothing behind, if the file exists or cannot be written.
void write_new_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace statecast::cli
