// Parses Tiled's XML files: TMX, TSX and TX.
#include <pugixml.hpp>

#include "content/tiled/syntax.h"
#include "core/text.h"

namespace statecast::tiled {
namespace {

bool is_one_of(std::string_view tag, std::initializer_list<std::string_view> tags) {
  return std::ranges::find(tags, tag) != tags.end();
}

class XmlReader {
 public:
  XmlReader(std::string_view text, const Place& file) : text_(text), nodes_(text, file) {}

  Node read() && {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      fail(nodes_.place_at(result.offset), "the XML is damaged: {}",
           lower_case(result.description()));
    }
    Node root = convert(document.document_element(), 0);
    set(root, "type", document.document_element().name());
    return root;
  }

 private:
  void set(Node& map, std::string key, std::string text) {
    nodes_.add(map, std::move(key), Node::scalar(std::move(text), map.place));
  }
  Node& list_in(Node& map, const std::string& key) {
    Node* list = map.find(key);
    return list != nullptr ? *list : nodes_.add(map, key, Node::list(map.place));
  }
  Place place_of(pugi::xml_node element) { return nodes_.place_at(element.offset_debug() - 1); }

  Node convert(pugi::xml_node element, std::size_t depth) {
    Node map = Node::map(place_of(element));
    nodes_.check_depth(depth);
    for (const pugi::xml_attribute attribute : element.attributes())
      set(map, attribute.name(), attribute.value());
    const std::string_view tag = element.name();
    if (tag == "chunk") {
      add_tiles(map, element);
    } else if (tag == "property") {
      // Text of several lines is the element's content.
      if (!element.attribute("value")) set(map, "value", element.text().get());
    } else {
      for (const pugi::xml_node child : element.children()) add_child(map, tag, child, depth + 1);
    }
    return map;
  }

  /// Tiled's manual asks readers to ignore what they do not know.
  void add_child(Node& map, std::string_view parent, pugi::xml_node child, std::size_t depth) {
    const std::string tag = child.name();
    const auto append_to = [&](const std::string& key, pugi::xml_node item) -> Node& {
      return nodes_.add(list_in(map, key), "", convert(item, depth));
    };
    if (parent == "template" || tag == "tileoffset" || (parent == "tile" && tag == "objectgroup")) {
      nodes_.add(map, tag, convert(child, depth));
    } else if (is_one_of(tag, {"layer", "objectgroup", "imagelayer", "group"})) {
      set(append_to("layers", child), "type", tag == "layer" ? "tilelayer" : tag);
    } else if (is_one_of(tag, {"tileset", "tile", "object"})) {
      append_to(tag + 's', child);
    } else if (is_one_of(tag, {"properties", "animation"})) {
      for (const pugi::xml_node item : child.children()) append_to(tag, item);
    } else if (is_one_of(tag, {"point", "ellipse", "capsule", "text"})) {
      set(map, tag, "true");
    } else if (is_one_of(tag, {"polygon", "polyline"})) {
      add_points(nodes_.add(map, tag, Node::list(map.place)), child.attribute("points").value());
    } else if (tag == "image") {
      add_attributes(map, child,
                     {{"source", "image"},
                      {"width", "imagewidth"},
                      {"height", "imageheight"},
                      {"trans", "transparentcolor"}});
    } else if (tag == "data") {
      add_attributes(map, child, {{"encoding", "encoding"}, {"compression", "compression"}});
      for (const pugi::xml_node chunk : child.children("chunk")) append_to("chunks", chunk);
      if (!child.child("chunk")) add_tiles(map, child);
    }
  }

  /// Each pair is an attribute's name, and its key in JSON.
  void add_attributes(Node& map, pugi::xml_node element,
                      std::initializer_list<std::pair<const char*, const char*>> names) {
    for (const auto& [name, key] : names) {
      if (const pugi::xml_attribute attribute = element.attribute(name))
        set(map, key, attribute.value());
    }
  }

  void add_tiles(Node& map, pugi::xml_node element) {
    std::string tiles = element.text().get();
    for (const pugi::xml_node tile : element.children("tile"))
      (tiles += tile.attribute("gid").as_string("0")) += ',';
    nodes_.add(map, "data", Node::scalar(std::move(tiles), place_of(element)));
  }

  /// From "0,0 16,0 16,8".
  void add_points(Node& list, std::string_view text) {
    while (!(text = trimmed(text, " ")).empty()) {
      const std::string_view pair = text.substr(0, text.find(' '));
      text.remove_prefix(pair.size());
      const std::size_t comma = std::min(pair.find(','), pair.size());
      Node& point = nodes_.add(list, "", Node::map(list.place));
      set(point, "x", std::string{pair.substr(0, comma)});
      set(point, "y", std::string{pair.substr(std::min(comma + 1, pair.size()))});
    }
  }

  std::string_view text_;
  NodeFactory nodes_;
};

}  // namespace

Node parse_xml(const std::string& text, const Place& file) { return XmlReader{text, file}.read(); }

}  // namespace statecast::tiled
