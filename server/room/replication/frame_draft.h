// The records that wait for a client's next frame.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "statecast/ids.h"
#include "wire/values.h"

namespace statecast {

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
  void refuse(std::string name, std::string reason) {
    refusals_.emplace_back(std::move(name), std::move(reason));
    is_empty_ = false;
  }

  /// Makes the frame go out even if it gets no record.
  void insist() { is_empty_ = false; }

  bool is_empty() const { return is_empty_; }
  std::span<const wire::Leave> leaves() const {
    return std::get<std::vector<wire::Leave>>(records_);
  }

  template <typename Record>
  std::vector<Record>& records() {
    return std::get<std::vector<Record>>(records_);
  }
  /// About what its frame will take, at most.
  Word bytes() const;

  /// What a frame has besides its records. The tables are in its builder already.
  struct Extras {
    flatbuffers::Offset<wire::Manifest> manifest;
    flatbuffers::Offset<wire::Own> own;
    std::optional<wire::Receipt> receipt;
    std::optional<wire::Gap> gap;
    bool paused = false;
    std::uint32_t epoch = 0;
    float speed = 1;
  };
  /// The memory that all drafts share for writing their frames.
  struct Workspace {
    flatbuffers::FlatBufferBuilder builder;
    std::vector<wire::Stride> strides;
    std::vector<wire::Pace> paces;
    std::vector<wire::Value> values;
    std::vector<wire::Fractions> fractions;
  };

  /// Finishes a frame in the workspace's builder, and starts the draft again.
  void write(Workspace& workspace, Tick tick, const Extras& extras);

 private:
  template <typename... Records>
  using Vectors = std::tuple<std::vector<Records>...>;

  Vectors<wire::Movement, wire::StateEntry, wire::FullValue, wire::Track, wire::Leave, wire::Enter,
          wire::Event, wire::Clearance>
      records_;
  std::vector<Word> payloads_;
  std::vector<std::pair<std::string, std::string>> refusals_;
  bool is_empty_ = true;
};

}  // namespace statecast
