#include "guest_file.h"

#include <filesystem>
#include <fstream>

namespace statecast::client {

GuestFile::GuestFile(std::string path) : path_(std::move(path)) {
  std::ifstream file{path_};
  if (!file && std::filesystem::exists(path_)) throw std::runtime_error{"cannot read " + path_};
  for (std::string line; std::getline(file, line);) guests_.push_back(line);
}

std::string GuestFile::at(std::size_t client) const {
  return client < guests_.size() ? guests_[client] : "";
}

void GuestFile::keep(std::size_t client, std::string_view guest) {
  if (path_.empty() || guest.empty()) return;
  if (client >= guests_.size()) guests_.resize(client + 1);
  if (guests_[client] == guest) return;
  guests_[client] = guest;

  // A secret that is lost takes a saved player with it, so the file is replaced in one step.
  using std::filesystem::perms;
  const std::string draft = path_ + ".new";
  std::ofstream file{draft};
  if (file) std::filesystem::permissions(draft, perms::owner_read | perms::owner_write);
  for (const std::string& each : guests_) file << each << '\n';
  file.close();
  if (!file) throw std::runtime_error{"cannot write " + draft};
  std::filesystem::rename(draft, path_);
}

}  // namespace statecast::client
