#include "host/webhook/undelivered_file.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include <set>
#include <sstream>

#include "core/limits.h"
#include "core/text.h"
#include "net/http/json.h"
#include "recording/disk.h"

namespace statecast::rooms {
namespace {

/// With no line endings, and with blank lines left in, so that the numbers are right.
std::vector<std::string> lines_in(const File& file) {
  std::vector<std::string> lines;
  std::istringstream text{file.read_all()};
  for (std::string line; std::getline(text, line);)
    lines.push_back(line.erase(line.find_last_not_of(" \t\r") + 1));
  return lines;
}

}  // namespace

void add_undelivered(const std::filesystem::path& file, std::string_view event) {
  const File locked = open_locked(file);
  const std::uint64_t size = locked.size();
  // A crash or an editor may have left the last line unfinished.
  const bool is_mid_line = size > 0 && locked.read(size - 1, 1) != "\n";
  try {
    locked.write(size, fmt::format("{}{}\n", is_mid_line ? "\n" : "", event));
  } catch (const DiskError&) {
    locked.truncate(size);
    throw;
  }
  locked.sync();
  sync_folder_of(file);
}

Reposted repost_undelivered(const std::filesystem::path& file, EventPoster& poster) {
  std::vector<std::string> events;
  for (std::size_t number = 1; const std::string& line : lines_in(File{file, O_RDONLY})) {
    const Json event = Json::parse(line, nullptr, false);
    if (event.is_object()) {
      events.push_back(text_of(event));
    } else if (!line.empty()) {
      spdlog::error("{}:{}: each line must be one event, as a JSON object in UTF-8",
                    printable(file.string()), number);
    }
    ++number;
  }

  std::set<std::string> refused;
  const auto note_refused = [&](const std::string& event) { return refused.insert(event), true; };
  std::size_t done = 0;
  while (done < events.size()) {
    const auto batch = std::span{events}.subspan(
        done, std::min(events.size() - done, limits::host_events_per_post));
    const std::size_t more = poster.post(batch, note_refused);
    done += more;
    if (more < batch.size()) break;
  }
  events.resize(done);
  std::erase_if(events, [&](const std::string& event) { return refused.contains(event); });
  const std::set<std::string> delivered{events.begin(), events.end()};

  // A server may have added lines meanwhile.
  const File locked = open_locked(file);
  Reposted result{.delivered = events.size()};
  std::string rest;
  for (const std::string& line : lines_in(locked)) {
    const Json event = Json::parse(line, nullptr, false);
    if (line.empty() || (event.is_object() && delivered.contains(text_of(event)))) continue;
    rest.append(line) += '\n';
    ++result.left;
  }
  if (!delivered.empty()) replace_file(file, rest);
  return result;
}

}  // namespace statecast::rooms
