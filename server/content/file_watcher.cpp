#include "content/file_watcher.h"

#include <utility>

namespace statecast {

std::optional<FileWatcher::PollResult> FileWatcher::poll() {
  std::vector<FileStamp> stamps{content_.paths.begin(), content_.paths.end()};
  // An editor may empty a file before it writes it, so wait for two polls that agree.
  const bool is_stable = std::exchange(seen_, stamps) == stamps;
  // The fix for an error may be in a new file, which is not being watched yet.
  constexpr int polls_between_retries = 10;
  const bool is_retry = !errors_.empty() && ++polls_since_load_ >= polls_between_retries;
  if (!is_stable || (stamps == loaded_ && !is_retry)) return std::nullopt;
  loaded_ = std::move(stamps);
  polls_since_load_ = 0;

  PollResult change;
  change.content = load_(change.diagnostics);
  std::string errors;
  for (const Diagnostic& error : change.diagnostics.errors()) errors += to_string(error);
  const bool has_other_errors = std::exchange(errors_, errors) != errors;
  if (change.content && change.content->sources == content_.sources &&
      change.content->published == content_.published) {
    content_.paths = change.content->paths;
    change.content.reset();
  }
  if (change.content) content_ = *change.content;
  return change.content || has_other_errors ? std::optional{std::move(change)} : std::nullopt;
}

}  // namespace statecast
