// The records that wait for a client's next frame.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "room/message_log.h"
#include "room/replication/wire_layout.h"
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
  /// Makes the frame go out even if it gets no record.
  void force_frame() { is_empty_ = false; }

  bool is_empty() const { return is_empty_; }
  template <typename Record>
  std::vector<Record>& records() {
    return std::get<std::vector<Record>>(records_);
  }
  /// About what its frame will take, at most.
  Word bytes() const;

  /// The memory that all drafts share for writing their frames.
  struct Workspace {
    flatbuffers::FlatBufferBuilder builder;
    std::vector<wire::Stride> strides;
    std::vector<wire::Pace> paces;
    std::vector<wire::Value> values;
    std::vector<wire::Fractions> fractions;
  };

  /// Finishes a frame in the workspace's builder, and empties the draft. The tables may be null.
  void write(Workspace& workspace, Tick tick, const FrameHeader& header,
             flatbuffers::Offset<wire::Manifest> manifest, flatbuffers::Offset<wire::Own> own);

 private:
  template <typename... Records>
  using Vectors = std::tuple<std::vector<Records>...>;

  Vectors<wire::Movement, wire::StateEntry, wire::FullValue, wire::Track, wire::Leave, wire::Enter,
          wire::Event, wire::Clearance, wire::Splice, wire::Ownership>
      records_;
  std::vector<Word> payloads_;
  std::vector<Word> elements_;
  bool is_empty_ = true;
};

}  // namespace statecast
