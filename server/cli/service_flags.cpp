#include "cli/secret.h"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

namespace statecast::cli {
namespace {

access::Secret to_secret(std::string bytes) {
  if (bytes.size() > limits::secret_bytes)
    throw Failure{fmt::format("a secret may have at most {} bytes", limits::secret_bytes)};
  return access::Secret{bytes.erase(bytes.find_last_not_of("\r\n") + 1)};
}

std::string read_secret_file(const std::string& path) {
  std::ifstream file{path, std::ios::binary};
  std::string bytes(limits::secret_bytes + 1, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  // The path is left out, in case it is the secret itself that was given by mistake.
  if (!file.is_open() || file.bad())
    throw Failure{fmt::format("cannot read the --secret-file: {}", std::strerror(errno))};
  bytes.resize(file.gcount());
  return bytes;
}

}  // namespace

CLI::Option* add_secret_option(CLI::App& command, std::optional<std::string>& file) {
  return command
      .add_option_function<std::string>(
          "--secret-file", [&file](const std::string& path) { file = path; },
          "Holds the secret that signs players' tokens; or set STATECAST_SECRET")
      ->type_name("FILE");
}

std::optional<access::Secret> find_secret(const std::optional<std::string>& file) {
  if (file) return to_secret(read_secret_file(*file));
  if (const char* secret = std::getenv("STATECAST_SECRET")) return to_secret(secret);
  return std::nullopt;
}

}  // namespace statecast::cli
