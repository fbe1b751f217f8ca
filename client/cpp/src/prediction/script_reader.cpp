#include "prediction/script_reader.h"

#include "compiler/prediction/script.h"

namespace statecast::client {
namespace {

class NodeReader {
 public:
  /// `allowance` is how many more bytes the script may expand to.
  NodeReader(const wire::ScriptDocument& document, std::size_t& allowance)
      : nodes_(*document.nodes()), allowance_(allowance) {}

  /// Returns whether the nodes make a tree within the limits.
  bool read(Node& node, std::size_t depth = 0) {
    if (next_ == nodes_.size() || depth > limits::document_depth) return false;
    const wire::ScriptNode& source = *nodes_.Get(next_++);
    node.shape = static_cast<Node::Shape>(std::min(source.shape(), wire::NodeShape::MAX));
    node.key = flatbuffers::GetString(source.key());
    node.text = flatbuffers::GetString(source.text());
    const std::size_t size = sizeof node + node.key.size() + node.text.size();
    const bool may_have_items = node.is_list() || node.is_map();
    if (size > allowance_ || (source.items() > 0 && !may_have_items)) return false;
    allowance_ -= size;
    for (std::uint32_t i = 0; i < source.items(); ++i) {
      if (!read(node.items.emplace_back(), depth + 1)) return false;
    }
    return true;
  }

 private:
  const flatbuffers::Vector<flatbuffers::Offset<wire::ScriptNode>>& nodes_;
  std::size_t& allowance_;
  flatbuffers::uoffset_t next_ = 0;
};

std::vector<Triangle> read_mesh(const flatbuffers::Vector<std::int32_t>* numbers) {
  std::vector<Triangle> mesh(flatbuffers::VectorLength(numbers) / 9);
  flatbuffers::uoffset_t next = 0;
  const auto take = [&] { return Fixed::from_raw(numbers->Get(next++)); };
  for (Triangle& triangle : mesh) {
    for (Vec3Packed& corner : triangle.corners) corner = Vec3{take(), take(), take()};
  }
  return mesh;
}

}  // namespace

std::unique_ptr<const Game> read_script(const wire::Manifest& manifest) {
  const wire::Script* source = manifest.script();
  if (source == nullptr) return nullptr;
  Script script{.mesh = read_mesh(source->mesh())};
  std::size_t allowance = limits::server_message_bytes;
  for (const wire::ScriptDocument* document : *source->documents()) {
    script.documents.push_back({document->parent(), flatbuffers::GetString(document->reference())});
    if (!NodeReader{*document, allowance}.read(script.documents.back().root)) return nullptr;
  }
  if (const auto* names = source->skipped_actions()) {
    if (names->size() > limits::kinds) return nullptr;
    for (const flatbuffers::String* name : *names)
      script.skipped_actions.emplace_back(name->string_view().substr(0, limits::name_bytes));
  }

  std::vector<KindId> playable;
  for (std::uint16_t id = 0; const wire::Kind* kind : *manifest.kinds()) {
    if (kind->playable()) playable.push_back(KindId{id});
    ++id;
  }
  Diagnostics diagnostics;
  auto game = compile_script(std::move(script), diagnostics);
  return game && fingerprint_of(*game, playable) == source->fingerprint() ? std::move(game)
                                                                          : nullptr;
}

}  // namespace statecast::client
