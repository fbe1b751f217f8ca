#include "host/storage/data_limit.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <set>

#include "core/text.h"
#include "host/storage/open_rooms.h"
#include "host/threads/polling_thread.h"
#include "net/auth/host_name.h"
#include "recording/files.h"

namespace statecast::rooms {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = path.empty() ? path : fs::weakly_canonical(fs::absolute(path), ignored);
  return whole.has_filename() ? whole : whole.parent_path();
}

/// As a cluster names its files: "12.screc", "12.2.screc".
bool is_numbered(const fs::path& file) {
  return access::is_made_of(file.stem().string(), "0123456789.");
}

struct Usage {
  struct Recording {
    fs::path path;
    std::uint64_t bytes;
    std::pair<std::int64_t, std::int64_t> written;
  };

  explicit Usage(const fs::path& root) {
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry{root, fs::directory_options::skip_permission_denied,
                                                ignored};
         entry != end(entry); entry.increment(ignored)) {
      struct stat status{};
      if (lstat(entry->path().c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
      bytes += status.st_size;
      if (entry->path().extension() != ".screc") continue;
      recordings.push_back({entry->path(),
                            static_cast<std::uint64_t>(status.st_size),
                            {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
    std::ranges::sort(recordings, {}, &Recording::written);
  }

  std::uint64_t bytes = 0;
  std::vector<Recording> recordings;  ///< Oldest first.
};

/// The last two files of each open room, since the last may not have a whole starting state yet.
std::set<fs::path> needed_files(const Usage& usage, const fs::path& root,
                                const ClusterRecordings& cluster) {
  SessionIndex sessions;
  for (const Usage::Recording& each : usage.recordings) sessions.add(each.path);

  std::set<fs::path> needed;
  const auto keep = [&](const fs::path& first, const fs::path& resumed_from) {
    std::vector<fs::path> files = sessions.files_of(resolved(first));
    files.push_back(resolved(resumed_from));
    files.resize(2);
    needed.insert(files.begin(), files.end());
  };
  for (const fs::path& folder : DataFolder::all_open_rooms(root)) {
    for (const OpenRoom& room : OpenRooms::list(root, folder)) {
      keep(room.recording, {});
      needed.insert(resolved(room.origin));
    }
  }
  for (const auto& [first, resumed_from] : cluster.open) keep(first, resumed_from);
  return needed;
}

}  // namespace

std::uint64_t prune_recordings(const DataFolder& data, const DataLimit& limit) {
  // The files are listed before the rooms, so a room that opens in between has no file in the list.
  const fs::path root = resolved(data.root());
  Usage usage{root};
  if (usage.bytes <= limit.bytes) return usage.bytes;
  const ClusterRecordings cluster = limit.cluster ? limit.cluster() : ClusterRecordings{};
  std::set<fs::path> needed = needed_files(usage, root, cluster);
  needed.insert(resolved(limit.spared));
  const fs::path cluster_folder = resolved(cluster.folder);
  const fs::path rooms_folder = resolved(data.other_recordings());

  for (const auto& [path, bytes, written] : usage.recordings) {
    if (usage.bytes <= limit.bytes) break;
    const fs::path folder = path.parent_path();
    const std::optional<std::string> name = name_of_dated_recording(path);
    const bool is_clustered = folder.parent_path() == cluster_folder && is_numbered(path);
    const bool is_local =
        name && (folder == root ? name == recording_name(data.game()) : folder == rooms_folder);
    if (!(is_clustered || is_local) || needed.contains(path)) continue;
    const std::optional<File> file = File::try_open(path, O_RDONLY);
    if (file && file->is_locked()) continue;

    std::error_code error;
    if (fs::remove(path, error))
      spdlog::info("deleted {}, for --data-limit", printable(path.string()));
    if (!error) usage.bytes -= bytes;
    if (is_clustered) fs::remove(path.parent_path(), error);  // Only if it is empty.
  }
  return usage.bytes;
}

std::jthread start_pruning(DataFolder data, DataLimit limit) {
  using Clock = std::chrono::steady_clock;
  return polling_thread([data = std::move(data), limit = std::move(limit),
                         next_warning = Clock::time_point{}](const std::stop_token&) mutable {
    const auto began = Clock::now();
    std::string problem;
    try {
      if (const std::uint64_t bytes = prune_recordings(data, limit); bytes > limit.bytes)
        problem = fmt::format(
            "it has {} bytes, and no more of them are old recordings of this game", bytes);
    } catch (const std::exception& error) {
      problem = error.what();
    }
    if (!problem.empty() && began >= next_warning) {
      next_warning = began + std::chrono::minutes{1};
      spdlog::warn("the data folder is over --data-limit: {}", printable(problem));
    }
    // However many files there are, this takes no more than a twentieth of a core.
    return std::max<Clock::duration>(std::chrono::seconds{1}, 20 * (Clock::now() - began));
  });
}

}  // namespace statecast::rooms
