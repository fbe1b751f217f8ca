// Converts SCXML's executable content to actions.
#pragma once

#include <set>

#include "content/scxml/data_model.h"

namespace statecast::scxml {

class ActionReader {
 public:
  ActionReader(const XmlFile& file, const DataModel& data);

  /// Converts `elements` to actions, and sets them in `map` under `key` unless there are none.
  void read(std::span<const Element> elements, const std::string& key, Node& map,
            std::size_t depth = 0) const;

 private:
  void collect_cancelled(Element parent);
  std::optional<Node> action(Element element, std::size_t depth) const;
  /// `head` is an <if> or an <elseif>, and `body` is all that follows it within the <if>.
  std::optional<Node> branch(Element head, std::span<const Element> body, std::size_t depth) const;
  std::optional<Node> send(Element element) const;
  std::optional<Node> delay(Element send) const;
  /// The attribute `name`, or the string literal in its twin with "expr" appended, such as
  /// "delayexpr".
  std::optional<Node> constant(Element element, const std::string& name) const;

  const XmlFile& file_;
  const DataModel& data_;
  std::set<std::string> cancelled_;
};

}  // namespace statecast::scxml
