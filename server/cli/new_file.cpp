#include "cli/new_file.h"

#include <cerrno>
#include <cstdio>

#include "cli/command.h"

namespace statecast::cli {

void write_new_file(const std::filesystem::path& path, std::string_view bytes) {
  const auto failure = [&](int code) {
    return Failure{printable(
        fmt::format("cannot write \"{}\": {}", path.string(),
                    code == EEXIST ? "it already exists; remove it, or choose another name"
                                   : std::generic_category().message(code)))};
  };
  std::FILE* file = std::fopen(path.string().c_str(), "wbx");
  if (file == nullptr) throw failure(errno);
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) == 0 && written) return;
  const int code = errno;
  std::filesystem::remove(path);
  throw failure(code);
}

}  // namespace statecast::cli
