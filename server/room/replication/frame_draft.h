// The records that wait for a client's next frame.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "room/message_log.h"
#include "room/replication/pattern_table.h"
#include "room/replication/wire_layout.h"
#include "wire/plain_frame.h"
#include "wire/short_forms.h"
#include "wire/values.h"

namespace statecast {

/// What a frame says about its connection rather than its view.
struct FrameHeader {
  const ManifestOptions* manifest_options =
      nullptr;                       ///< For the first frame, and for a new edition.
  std::vector<Word>* own = nullptr;  ///< What a client that predicts has of its player's record.
  std::optional<wire::Receipt> receipt;
  MessageLog::Report messages;
  const std::vector<std::string>* nodes = nullptr;  ///< Null unless they have changed.
  std::optional<Tick> gap_from;
  std::uint32_t epoch = 0;  ///< 0 except in an epoch's first frame.
  float speed = 1;
  bool paused = false;
  bool was_held = false;  ///< Backpressure has delayed this frame.

  /// Whether it adds nothing to a frame.
  bool is_empty() const {
    return manifest_options == nullptr && own == nullptr && !receipt &&
           messages.messages_read == 0 && messages.refusals.empty() && nodes == nullptr &&
           !gap_from && epoch == 0 && speed == 1 && !paused;
  }
};

enum class MovementForm : std::uint8_t { Long, Move, Stride };

/// A movement, and the form in which it will be sent. The bandwidth budget may yet lengthen it.
struct DraftMovement {
  wire::Movement movement;
  MovementForm form = MovementForm::Long;
  std::uint8_t pattern = 0;
  wire::Handle handle = 0;
  bool has_records = false;  ///< Its pattern has records, so it must not be delayed.

  std::uint32_t entity() const { return movement.entity(); }
  Word bytes() const {
    if (form == MovementForm::Stride) return sizeof(wire::Stride);
    return form == MovementForm::Move ? sizeof(wire::Move) : sizeof(wire::Movement);
  }
};

/// A Repeat, with what the bandwidth budget needs to know of it.
struct DraftRepeat {
  EntityId id;
  Tick tick;
  wire::Handle handle = 0;
  std::uint8_t pattern = 0;

  std::uint32_t entity() const { return id.number; }
};

class FrameDraft {
 public:
  template <typename Record>
  void add(const Record& record) {
    std::get<std::vector<Record>>(records_).push_back(record);
    is_empty_ = false;
  }

  void add(const wire::Event& event, std::span<const Word> payload) {
    add(event);
    payloads_.insert(payloads_.end(), payload.begin(), payload.end());
  }
  void add(const wire::Splice& splice, std::span<const Word> inserted) {
    add(splice);
    elements_.insert(elements_.end(), inserted.begin(), inserted.end());
  }
  /// For the last Arrival: a tick, or a track's time.
  void add_time(Word time) { times_.push_back(static_cast<std::int32_t>(time)); }
  void add_pattern(std::uint8_t number) { patterns_.push_back(number); }
  /// Makes the frame go out even if it gets no record.
  void force_frame() { is_empty_ = false; }

  bool is_empty() const { return is_empty_; }
  template <typename Record>
  std::vector<Record>& records() {
    return std::get<std::vector<Record>>(records_);
  }
  /// About what its records will take.
  Word bytes() const;

  /// The memory that all drafts share for writing their frames.
  struct Workspace {
    flatbuffers::FlatBufferBuilder builder;
    wire::PlainFrameWriter plain_writer;
    std::vector<wire::Stride> strides;
    std::vector<wire::Move> moves;
    std::vector<wire::Repeat> repeats;
    std::vector<wire::Movement> movements;
    std::vector<wire::Value> values;
    std::vector<wire::Fractions> fractions;
    std::vector<flatbuffers::Offset<wire::Pattern>> patterns;
    std::vector<std::pair<flatbuffers::voffset_t, flatbuffers::Offset<void>>> vectors;
  };

  // Each way of writing a frame empties the draft. The frame lasts until the workspace's next use.

  /// Finishes a frame in the workspace's builder. The tables may be null.
  std::span<const std::uint8_t> write(Workspace& workspace, Tick tick, const FrameHeader& header,
                                      const PatternTable& patterns,
                                      flatbuffers::Offset<wire::Manifest> manifest,
                                      flatbuffers::Offset<wire::Own> own);
  /// Writes a frame that has an empty header, and defines no pattern.
  std::span<const std::uint8_t> write_plain(Workspace& workspace, Tick tick);
  bool defines_patterns() const { return !patterns_.empty(); }

 private:
  /// Visits each vector that has items, with its field in Frame.
  template <typename Visit>
  void each_vector(Workspace& workspace, const Visit& visit);
  void clear();

  template <typename... Records>
  using Vectors = std::tuple<std::vector<Records>...>;

  bool is_empty_ = true;
  Vectors<DraftMovement, DraftRepeat, wire::Arrival, wire::StateEntry, wire::FullValue, wire::Track,
          wire::Leave, wire::Enter, wire::Event, wire::Clearance, wire::Splice, wire::Ownership>
      records_;
  std::vector<std::int32_t> times_;
  std::vector<std::uint8_t> patterns_;
  std::vector<Word> payloads_;
  std::vector<Word> elements_;
};

}  // namespace statecast
