#include "replication/frame_draft.h"

#include "replication/tables.h"
#include "wire/short_forms.h"

namespace statecast {

Word FrameDraft::bytes() const {
  const auto size_of = [](const auto&... lists) { return (std::span{lists}.size_bytes() + ...); };
  return static_cast<Word>(std::apply(size_of, records_) + size_of(payloads_, refusals_));
}

void FrameDraft::write(Workspace& workspace, Tick tick, const Extras& extras) {
  flatbuffers::FlatBufferBuilder& builder = workspace.builder;
  wire::shorten(records<wire::Movement>(), records<wire::StateEntry>(), tick, workspace.strides);
  wire::shorten(records<wire::Track>(), records<wire::Value>(), records<wire::Enter>(), tick,
                workspace.paces);

  const auto take = [&]<typename Record>(std::vector<Record>& records) {
    using Offset = flatbuffers::Offset<flatbuffers::Vector<const Record*>>;
    const Offset offset = records.empty() ? Offset{} : builder.CreateVectorOfStructs(records);
    records.clear();
    return offset;
  };
  // Braces keep the vectors in one order whatever the compiler.
  const auto [movements, states, values, tracks, leaves, enters, events, clearances] =
      std::apply([&](auto&... records) { return std::tuple{take(records)...}; }, records_);
  const auto strides = take(workspace.strides);
  const auto paces = take(workspace.paces);
  const auto payloads = payloads_.empty() ? 0 : builder.CreateVector(payloads_);
  const auto write_refusal = [&](const auto& refusal) {
    return wire::CreateRefusalDirect(builder, refusal.first.c_str(), refusal.second.c_str());
  };
  const auto refusals =
      refusals_.empty() ? 0 : builder.CreateVector(tables_of(refusals_, write_refusal));
  builder.Finish(wire::CreateFrame(
      builder, {}, tick.number, strides, paces, movements, states, values, tracks, leaves, enters,
      events, extras.manifest, extras.paused, payloads, clearances, refusals,
      extras.receipt ? &*extras.receipt : nullptr, extras.own, extras.gap ? &*extras.gap : nullptr,
      extras.epoch, extras.speed));
  payloads_.clear();
  refusals_.clear();
  is_empty_ = true;
}

}  // namespace statecast
