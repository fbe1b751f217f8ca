#include "recording/files.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "core/text.h"

namespace statecast {
namespace {

namespace fs = std::filesystem;

DiskError cannot_write(const fs::path& path,
                       std::error_code cause = {errno, std::generic_category()}) {
  return DiskError{
      fmt::format("cannot write the recording \"{}\": {}", path.string(), cause.message())};
}

}  // namespace

std::ifstream open_recording(const fs::path& path) {
  std::error_code ignored;
  std::ifstream file{path, std::ios::binary};
  if (file && !fs::is_directory(path, ignored)) return file;
  const int cause = file ? EISDIR : errno;
  const std::string message = "cannot read it: " + std::generic_category().message(cause);
  if (cause == ENOENT || cause == EISDIR) throw RecordingError{message};
  throw DiskError{message};
}

std::error_code create_private_folders(const fs::path& folder) {
  fs::path made;
  for (const fs::path& part : folder) {
    made /= part;
    if (std::error_code ignored; fs::is_directory(made, ignored)) continue;
    // Another room may have just created it. If it is a file, creating anything inside fails later.
    if (mkdir(made.c_str(), S_IRWXU) != 0 && errno != EEXIST)
      return {errno, std::generic_category()};
  }
  return {};
}

std::vector<fs::path> files_of_session(const fs::path& first) {
  std::vector<fs::path> files;
  const std::string stem = first.stem().string() + ".";
  std::error_code error;
  for (fs::directory_iterator entry{first.parent_path(), error}; entry != end(entry);
       entry.increment(error)) {
    const fs::path& file = entry->path();
    if (file.filename().string().starts_with(stem) && file.extension() == first.extension())
      files.push_back(file);
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw DiskError{
        fmt::format("cannot list \"{}\": {}", first.parent_path().string(), error.message())};
  }
  std::ranges::sort(files, std::greater{},
                    [](const fs::path& file) { return std::pair{file.native().size(), file}; });
  return files;
}

RecordingFiles::RecordingFiles(fs::path first) : first_(std::move(first)) {
  if (create(first_)) return;
  throw RecordingError{fmt::format(
      "\"{}\" exists, and a recording never overwrites; choose another name", first_.string())};
}

RecordingFiles::RecordingFiles(const fs::path& folder, std::string_view game) {
  constexpr std::size_t longest_name = 100;
  std::string stem{game.size() <= longest_name ? game : "game"};
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; }, '_');
  stem += fmt::format("-{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  first_ = folder / (stem + ".screc");
  for (int number = 2; !create(first_); ++number)
    first_ = folder / fmt::format("{}-{}.screc", stem, number);
}

RecordingFiles::~RecordingFiles() { close(descriptor_); }

void RecordingFiles::write(std::span<const std::uint8_t> bytes) {
  // A retry after a failure overwrites any partial block, since `size_` has not advanced.
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t more =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(size_ + done));
    if (more < 0 && errno != EINTR) throw cannot_write(path());
    done += std::max<ssize_t>(more, 0);
  }
  if (writes_through_) sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
  size_ += bytes.size();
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
  if (const auto error = create_private_folders(path.parent_path()))
    throw cannot_write(path, error);
  const int opened = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (opened < 0 && errno == EEXIST) return false;
  if (opened < 0) throw cannot_write(path);
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = opened;
  size_ = 0;
  made_.push_back(path);
  return true;
}

}  // namespace statecast
