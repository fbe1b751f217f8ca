#include "room/replication/frame_draft.h"

namespace statecast {
namespace {

template <typename Record>
Word bytes_of(const std::vector<Record>& records) {
  return static_cast<Word>(std::span{records}.size_bytes());
}

Word bytes_of(const std::vector<DraftMovement>& movements) {
  Word bytes = 0;
  for (const DraftMovement& movement : movements) bytes += movement.bytes();
  return bytes;
}

Word bytes_of(const std::vector<DraftRepeat>& repeats) {
  return static_cast<Word>(repeats.size() * sizeof(wire::Repeat));
}

void split_movements(std::span<const DraftMovement> movements, FrameDraft::Workspace& into) {
  into.strides.clear();
  into.moves.clear();
  into.movements.clear();
  for (const auto& [movement, form, pattern, handle, has_records] : movements) {
    if (form == MovementForm::Stride) {
      into.strides.push_back(wire::stride_of(movement, handle, pattern));
    } else if (form == MovementForm::Move) {
      into.moves.push_back(wire::move_of(movement, handle, pattern));
    } else {
      into.movements.push_back(movement);
    }
  }
}

void split_values(std::span<const wire::FullValue> values, FrameDraft::Workspace& into) {
  into.values.clear();
  into.fractions.clear();
  for (const auto& [value, fractions] : values) {
    into.values.push_back(value);
    if (value.has_fractions()) into.fractions.push_back(fractions);
  }
}

}  // namespace

Word FrameDraft::bytes() const {
  const auto total = [](const auto&... lists) { return (bytes_of(lists) + ...); };
  return std::apply(total, records_) + total(times_, payloads_, elements_);
}

template <typename Visit>
void FrameDraft::each_vector(Workspace& workspace, const Visit& visit) {
  using wire::Frame;
  split_movements(records<DraftMovement>(), workspace);
  split_values(records<wire::FullValue>(), workspace);
  workspace.repeats.clear();
  for (const DraftRepeat& each : records<DraftRepeat>())
    workspace.repeats.push_back(wire::repeat_of(each.handle, each.pattern, each.tick));
  const auto offer = [&]<typename Item>(flatbuffers::voffset_t field,
                                        const std::vector<Item>& items) {
    if (!items.empty()) visit(field, std::span<const Item>{items});
  };
  offer(Frame::VT_VALUES, workspace.values);
  offer(Frame::VT_PAYLOADS, payloads_);
  offer(Frame::VT_ELEMENTS, elements_);
  offer(Frame::VT_FRACTIONS, workspace.fractions);
  offer(Frame::VT_ENTERS, records<wire::Enter>());
  offer(Frame::VT_LEAVES, records<wire::Leave>());
  offer(Frame::VT_MOVEMENTS, workspace.movements);
  offer(Frame::VT_STATES, records<wire::StateEntry>());
  offer(Frame::VT_TRACKS, records<wire::Track>());
  offer(Frame::VT_EVENTS, records<wire::Event>());
  offer(Frame::VT_CLEARANCES, records<wire::Clearance>());
  offer(Frame::VT_SPLICES, records<wire::Splice>());
  offer(Frame::VT_OWNERSHIPS, records<wire::Ownership>());
  offer(Frame::VT_ARRIVALS, records<wire::Arrival>());
  offer(Frame::VT_TIMES, times_);
  offer(Frame::VT_REPEATS, workspace.repeats);
  offer(Frame::VT_MOVES, workspace.moves);
  // Last, since only these may end at a place where another vector would need padding.
  offer(Frame::VT_STRIDES, workspace.strides);
}

void FrameDraft::clear() {
  const auto clear_all = [](auto&... lists) { (lists.clear(), ...); };
  std::apply(clear_all, records_);
  clear_all(times_, patterns_, payloads_, elements_);
  is_empty_ = true;
}

std::span<const std::uint8_t> FrameDraft::write_plain(Workspace& workspace, Tick tick) {
  each_vector(workspace, [&](flatbuffers::voffset_t field, auto items) {
    workspace.plain_writer.add(field, items);
  });
  const auto frame = workspace.plain_writer.finish(tick);
  clear();
  return frame;
}

std::span<const std::uint8_t> FrameDraft::write(Workspace& workspace, Tick tick,
                                                const FrameHeader& header,
                                                const PatternTable& patterns,
                                                flatbuffers::Offset<wire::Manifest> manifest,
                                                flatbuffers::Offset<wire::Own> own) {
  flatbuffers::FlatBufferBuilder& builder = workspace.builder;
  workspace.vectors.clear();
  each_vector(workspace,
              [&]<typename Item>(flatbuffers::voffset_t field, std::span<const Item> items) {
                if constexpr (std::is_scalar_v<Item>) {
                  workspace.vectors.emplace_back(
                      field, builder.CreateVector(items.data(), items.size()).Union());
                } else {
                  workspace.vectors.emplace_back(
                      field, builder.CreateVectorOfStructs(items.data(), items.size()).Union());
                }
              });
  workspace.patterns.clear();
  for (const std::uint8_t number : patterns_)
    workspace.patterns.push_back(wire::write_pattern(builder, number, patterns[number]));
  const auto defined = patterns_.empty() ? 0 : builder.CreateVector(workspace.patterns);
  std::vector<flatbuffers::Offset<wire::Refusal>> refused;
  for (const auto& [number, name, reason] : header.messages.refusals)
    refused.push_back(wire::CreateRefusalDirect(builder, name.c_str(), reason.c_str(), number));
  const auto refusals = refused.empty() ? 0 : builder.CreateVector(refused);
  const auto nodes = header.nodes == nullptr ? 0 : builder.CreateVectorOfStrings(*header.nodes);
  const wire::Gap gap{header.gap_from.value_or(Tick{}).number};

  wire::FrameBuilder frame{builder};
  for (const auto& [field, vector] : workspace.vectors) builder.AddOffset(field, vector);
  frame.add_tick(tick.number);
  frame.add_patterns(defined);
  frame.add_manifest(manifest);
  frame.add_own(own);
  frame.add_refusals(refusals);
  frame.add_nodes(nodes);
  if (header.receipt) frame.add_receipt(&*header.receipt);
  if (header.gap_from) frame.add_gap(&gap);
  frame.add_epoch(header.epoch);
  frame.add_speed(header.speed);
  frame.add_messages_read(header.messages.messages_read);
  frame.add_paused(header.paused);
  builder.Finish(frame.Finish());
  clear();
  return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace statecast
