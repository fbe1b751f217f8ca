// A file of guest secrets, with a line for each of a command's clients.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace statecast::client {

class GuestFile {
 public:
  /// The file need not exist yet. With an empty path, nothing is kept.
  explicit GuestFile(std::string path);

  /// Empty for a client that is to be a new guest.
  std::string at(std::size_t client) const;
  /// Writes the file if the secret is new. Only its owner may read it.
  void keep(std::size_t client, std::string_view guest);

 private:
  std::string path_;
  std::vector<std::string> guests_;
};

}  // namespace statecast::client
