// Parses an SCXML file, checks it against the supported subset, and gives the place of each element
// and attribute.
#pragma once

#include <optional>
#include <pugixml.hpp>

#include "content/source_text.h"
#include "document/diagnostics.h"

namespace statecast::scxml {

using Element = pugi::xml_node;

/// An element's name without its namespace prefix.
std::string_view tag(Element element);
std::vector<Element> children(Element parent);

class XmlFile {
 public:
  /// Reports unsupported elements and attributes, and removes those elements. Elements of other
  /// namespaces, where editors keep their layout, are removed silently.
  XmlFile(const std::string& text, const Place& file, Diagnostics& diagnostics);

  /// The <scxml> element, or a null element if the file could not be read.
  Element root() const { return root_; }
  Diagnostics& diagnostics() const { return diagnostics_; }

  Place place(Element element) const { return place(element.name() - 1); }
  /// An attribute's value as a scalar. Empty if it is absent or blank.
  std::optional<Node> attribute(Element element, const char* name) const;
  /// As `attribute`, but reports an error if the attribute is missing.
  std::optional<Node> required(Element element, const char* name) const;
  /// The words of an attribute such as `target`.
  std::vector<Node> words(Element element, const char* name) const;

 private:
  Place place(const char* position) const { return source_.place(position - buffer_.data()); }
  /// Counts an element towards the limits. Once a limit is passed, reports it and returns false.
  bool count_towards_limits(Element element, std::size_t depth);
  void check(Element element, std::size_t depth);
  void check_attributes(Element element, std::string_view allowed) const;
  bool check_child(Element child, std::string_view allowed) const;

  SourceText source_;
  std::string buffer_;  ///< Parsed in place, so that names and values point into it.
  Place file_;
  Diagnostics& diagnostics_;
  pugi::xml_document document_;
  Element root_;
  std::size_t size_ = 0;
};

}  // namespace statecast::scxml
