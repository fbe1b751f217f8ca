#include "recording/files.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cerrno>
#include <regex>

#include "core/text.h"

namespace statecast {

namespace fs = std::filesystem;

std::ifstream open_recording(const fs::path& path) {
  std::error_code ignored;
  std::ifstream file{path, std::ios::binary};
  if (file && !fs::is_directory(path, ignored)) return file;
  const int cause = file ? EISDIR : errno;
  const std::string message = "cannot read it: " + std::generic_category().message(cause);
  if (cause == ENOENT || cause == EISDIR) throw RecordingError{message};
  throw DiskError{message};
}

void SessionIndex::add(const fs::path& file) { names_[file.parent_path()].insert(file.filename()); }

void SessionIndex::add_folder(const fs::path& folder) {
  if (!names_.try_emplace(folder).second) return;
  for (const fs::path& file : list_folder(folder)) add(file);
}

std::vector<fs::path> SessionIndex::files_of(const fs::path& first) const {
  const auto folder = names_.find(first.parent_path());
  if (folder == names_.end()) return {};
  const std::set<std::string>& names = folder->second;
  std::vector<fs::path> files;
  if (names.contains(first.filename())) files.push_back(first);
  const std::string stem = first.stem().string() + ".";
  for (auto name = names.lower_bound(stem); name != names.end() && name->starts_with(stem);
       ++name) {
    const fs::path rest = name->substr(stem.size());
    if (rest.extension() == first.extension() && parse_number<std::size_t>(rest.stem().string()))
      files.push_back(folder->first / *name);
  }
  std::ranges::sort(files, std::greater{},
                    [](const fs::path& file) { return std::pair{file.native().size(), file}; });
  return files;
}

std::string recording_name(std::string_view game) {
  constexpr std::size_t longest_name = 100;
  std::string name{game.size() <= longest_name ? game : "game"};
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; }, '_');
  return name;
}

std::optional<std::string> name_of_dated_recording(const fs::path& file) {
  static const std::regex pattern{R"((.*)-\d{8}-\d{6}(-\d+)?(\.\d+)?\.screc)"};
  const std::string name = file.filename();
  std::smatch match;
  if (!std::regex_match(name, match, pattern)) return std::nullopt;
  return match[1];
}

RecordingFiles::RecordingFiles(fs::path first) : first_(std::move(first)) {
  if (create(first_)) return;
  throw RecordingError{fmt::format(
      "\"{}\" exists, and a recording never overwrites; choose another name", first_.string())};
}

RecordingFiles::RecordingFiles(const fs::path& folder, std::string_view game) {
  std::string stem = recording_name(game);
  stem += fmt::format("-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  first_ = folder / (stem + ".screc");
  for (int number = 2; !create(first_); ++number)
    first_ = folder / fmt::format("{}-{}.screc", stem, number);
}

void RecordingFiles::write(std::span<const std::uint8_t> bytes) {
  // A retry after a failure overwrites any partial block, since `size_` has not advanced.
  file_->write(size_, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (writes_through_) file_->start_sync();
  size_ += bytes.size();
}

void RecordingFiles::sync() {
  if (synced_size_ == size_) return;
  file_->sync();
  if (synced_size_ == 0) sync_folder_of(path());
  synced_size_ = size_;
}

void RecordingFiles::next_file() {
  const std::string extension = first_.extension().string();
  while (!create(fs::path{first_}.replace_extension(fmt::format(".{}{}", number_ + 1, extension))))
    ++number_;
  ++number_;
  spdlog::info("the recording goes on in {}", printable(path().string()));
  for (; kept_ && made_.size() > *kept_ + 1; made_.pop_front()) {
    std::error_code error;
    if (fs::remove(made_.front(), error))
      spdlog::info("deleted {}", printable(made_.front().string()));
  }
}

bool RecordingFiles::create(const fs::path& path) {
  std::optional<File> created = File::try_open(path, O_WRONLY | O_CREAT | O_EXCL);
  if (!created) return false;
  created->lock();
  file_ = std::make_shared<const File>(std::move(*created));
  size_ = synced_size_ = 0;
  made_.push_back(path);
  return true;
}

}  // namespace statecast
