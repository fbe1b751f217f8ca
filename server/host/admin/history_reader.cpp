#include "host/admin/history_reader.h"

#include <fmt/format.h>

#include "recording/files.h"

namespace statecast::admin {
namespace {

constexpr std::size_t most_spans = 256;

std::vector<Tick> up_to(const std::vector<Tick>& ticks, Tick last) {
  return {ticks.begin(), std::ranges::upper_bound(ticks, last)};
}

}  // namespace

void HistoryReader::extend(PartialHistory& past, const std::filesystem::path& recording) {
  try {
    std::ifstream file = open_recording(recording);
    if (recording != indexed_ || index_.last < past.until) {
      index_ = read_index(file);
      indexed_ = recording;
    }
    extend(past, file);
  } catch (const std::exception& error) {
    past.gap = fmt::format("the recording cannot be read: {}", error.what());
    past.is_complete = true;
  }
}

void HistoryReader::extend(PartialHistory& past, std::istream& file) {
  if (past.reached == past.until) {
    past.joins = up_to(index_.joins, past.until);
    past.reloads = up_to(index_.reloads, past.until);
  }
  past.is_complete = !past.entity;
  if (past.is_complete) return;
  // A file that starts later than tick 0 starts with a keyframe, which has no changes.
  if (index_.first != Tick{} && past.reached <= index_.first) {
    past.gap = fmt::format("the recording's file starts on tick {}", index_.first.number);
    past.is_complete = true;
    return;
  }

  const auto from = index_.keyframe_before(past.reached);
  if (spans_.size() >= most_spans) spans_.clear();
  auto span = spans_.find({past.entity, past.reached});
  if (span == spans_.end()) {
    span = spans_
               .emplace(std::pair{past.entity, past.reached},
                        replay(file, from, past.reached, past.entity))
               .first;
  }
  History longer = span->second;
  longer.append(past.history);
  past.history = std::move(longer);
  past.reached = from ? from->tick : Tick{};
  past.is_complete = !from || past.history.has_start();
}

History HistoryReader::replay(std::istream& file,
                              const std::optional<RecordingIndex::KeyframeEntry>& from, Tick to,
                              EntityId entity) {
  const WorldOptions options{.is_explained = [entity](EntityId id) { return id == entity; }};
  Replayer replayer{file, vocabulary_, options, known_, from};
  History history;
  if (!from) history.observe(replayer.world(), {}, entity);
  while (replayer.world().now() < to && replayer.step())
    history.observe(replayer.world(), replayer.commands(), entity);
  replayer.require_in_sync();
  known_ = replayer.content();
  return history;
}

}  // namespace statecast::admin
