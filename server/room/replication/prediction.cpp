#include "room/replication/prediction.h"

#include "compiler/prediction/script.h"
#include "room/replication/tables.h"
#include "runtime/own_record.h"

namespace statecast {
namespace {

void write_nodes(flatbuffers::FlatBufferBuilder& builder, const Node& node,
                 std::vector<flatbuffers::Offset<wire::ScriptNode>>& nodes) {
  const auto shared = [&](const std::string& text) {
    return text.empty() ? 0 : builder.CreateSharedString(text);
  };
  const auto key = shared(node.key);
  nodes.push_back(wire::CreateScriptNode(builder, static_cast<wire::NodeShape>(node.shape), key,
                                         shared(node.text),
                                         static_cast<std::uint32_t>(node.items.size())));
  for (const Node& item : node.items) write_nodes(builder, item, nodes);
}

}  // namespace

flatbuffers::Offset<wire::Script> write_wire_script(flatbuffers::FlatBufferBuilder& builder,
                                                    const Script& script) {
  const auto documents = tables_of(script.documents, [&](const Script::Document& document) {
    std::vector<flatbuffers::Offset<wire::ScriptNode>> nodes;
    write_nodes(builder, document.root, nodes);
    return wire::CreateScriptDocumentDirect(builder, static_cast<std::uint32_t>(document.parent),
                                            document.reference.c_str(), &nodes);
  });
  std::vector<std::int32_t> mesh;
  for (const Triangle& triangle : script.mesh) {
    for (const Vec3Packed& corner : triangle.corners)
      mesh.insert(mesh.end(), {corner.x.raw(), corner.y.raw(), corner.z.raw()});
  }
  const auto skipped = tables_of(
      script.skipped_actions, [&](const std::string& name) { return builder.CreateString(name); });
  return wire::CreateScriptDirect(builder, script.fingerprint, &documents, &mesh, &skipped);
}

flatbuffers::Offset<wire::Own> OwnWriter::write(flatbuffers::FlatBufferBuilder& builder,
                                                const World& world, EntityId player,
                                                std::vector<Word>& sent) {
  words_.clear();
  if (const Entity* entity = world.population().find(player)) {
    pack_own(world.inspect(*entity), world.population().layers(*entity, layers_),
             world.letters(*entity), words_);
  }
  if (words_ == sent) return {};
  sent.resize(words_.size());
  changed_.clear();
  for (std::uint32_t i = 0; i < words_.size(); ++i) {
    if (std::exchange(sent[i], words_[i]) != words_[i]) changed_.emplace_back(words_[i], i);
  }
  return wire::CreateOwnDirect(builder, static_cast<std::uint32_t>(sent.size()), &changed_);
}

}  // namespace statecast
