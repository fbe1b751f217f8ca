#include "system/memory_limit.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>

namespace statecast {
namespace {

/// The cgroup limit, as containers and systemd units set it. Parent groups' limits apply too.
std::uint64_t control_group_limit() {
  constexpr std::string_view unified = "0::";
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups{"/proc/self/cgroup"};
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with(unified)) continue;
    std::filesystem::path folder = "/sys/fs/cgroup";
    for (const auto& name : std::filesystem::path{line.substr(unified.size())}) {
      folder /= name.relative_path();
      // It holds "max" if there is no limit.
      if (std::uint64_t bytes = 0; std::ifstream{folder / "memory.max"} >> bytes)
        least = std::min(least, bytes);
    }
  }
  return least;
}

}  // namespace

std::uint64_t memory_limit() {
  const auto machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::uint64_t least = std::min(machine, control_group_limit());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

}  // namespace statecast
