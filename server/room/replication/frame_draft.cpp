#include "room/replication/frame_draft.h"

#include "wire/short_forms.h"

namespace statecast {

Word FrameDraft::bytes() const {
  const auto size_of = [](const auto&... lists) { return (std::span{lists}.size_bytes() + ...); };
  return static_cast<Word>(std::apply(size_of, records_) + size_of(payloads_, elements_));
}

void FrameDraft::write(Workspace& workspace, Tick tick, const FrameHeader& header,
                       flatbuffers::Offset<wire::Manifest> manifest,
                       flatbuffers::Offset<wire::Own> own) {
  flatbuffers::FlatBufferBuilder& builder = workspace.builder;
  for (const auto& [value, fractions] : records<wire::FullValue>()) {
    workspace.values.push_back(value);
    if (value.has_fractions()) workspace.fractions.push_back(fractions);
  }
  records<wire::FullValue>().clear();
  wire::shorten(records<wire::Movement>(), records<wire::StateEntry>(), tick, workspace.strides);
  wire::shorten(records<wire::Track>(), workspace.values, records<wire::Enter>(), tick,
                workspace.paces);

  const auto take = [&]<typename Record>(std::vector<Record>& records) {
    using Offset = flatbuffers::Offset<flatbuffers::Vector<const Record*>>;
    const Offset offset = records.empty() ? Offset{} : builder.CreateVectorOfStructs(records);
    records.clear();
    return offset;
  };
  const auto movements = take(records<wire::Movement>());
  const auto states = take(records<wire::StateEntry>());
  const auto values = take(workspace.values);
  const auto fractions = take(workspace.fractions);
  const auto tracks = take(records<wire::Track>());
  const auto leaves = take(records<wire::Leave>());
  const auto enters = take(records<wire::Enter>());
  const auto events = take(records<wire::Event>());
  const auto clearances = take(records<wire::Clearance>());
  const auto strides = take(workspace.strides);
  const auto paces = take(workspace.paces);
  const auto payloads = payloads_.empty() ? 0 : builder.CreateVector(payloads_);
  const auto splices = take(records<wire::Splice>());
  const auto elements = elements_.empty() ? 0 : builder.CreateVector(elements_);
  const auto ownerships = take(records<wire::Ownership>());
  std::vector<flatbuffers::Offset<wire::Refusal>> refused;
  for (const auto& [number, name, reason] : header.messages.refusals)
    refused.push_back(wire::CreateRefusalDirect(builder, name.c_str(), reason.c_str(), number));
  const auto refusals = refused.empty() ? 0 : builder.CreateVector(refused);
  const auto nodes = header.nodes == nullptr ? 0 : builder.CreateVectorOfStrings(*header.nodes);
  const wire::Gap gap{header.gap_from.value_or(Tick{}).number};
  builder.Finish(
      wire::CreateFrame(builder, {}, tick.number, strides, paces, movements, states, values, tracks,
                        leaves, enters, events, manifest, header.paused, payloads, clearances,
                        refusals, header.receipt ? &*header.receipt : nullptr, own,
                        header.gap_from ? &gap : nullptr, header.epoch, header.speed, fractions,
                        header.messages.messages_read, nodes, {}, splices, elements, ownerships));
  elements_.clear();
  payloads_.clear();
  is_empty_ = true;
}

}  // namespace statecast
