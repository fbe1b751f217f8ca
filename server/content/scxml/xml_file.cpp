#include "content/scxml/xml_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/limits.h"
#include "core/text.h"

namespace statecast::scxml {
namespace {

constexpr std::string_view scxml_namespace = "http://www.w3.org/2005/07/scxml";

/// The attributes and children that an element may have, as names separated by spaces.
struct Rule {
  std::string_view tag, attributes, children;
};

constexpr std::string_view executable = "raise send cancel assign if log";
constexpr auto rules = std::to_array<Rule>({
    // The standard has no <initial> or <transition> at the top, but other interpreters do.
    {"scxml", "version name datamodel initial binding",
     "state parallel final datamodel initial transition"},
    {"state", "id initial",
     "state parallel final initial history transition onentry onexit datamodel"},
    {"parallel", "id", "state parallel history transition onentry onexit datamodel"},
    {"final", "id", "onentry onexit"},
    {"initial", "id", "transition"},
    {"history", "id type", "transition"},
    {"transition", "event cond target type", executable},
    {"onentry", "", executable},
    {"onexit", "", executable},
    {"datamodel", "", "data"},
    {"data", "id expr", ""},
    {"assign", "location expr", ""},
    {"raise", "event", ""},
    {"send", "event eventexpr delay delayexpr id target type", ""},
    {"cancel", "sendid", ""},
    {"if", "cond", "raise send cancel assign if log elseif else"},
    {"elseif", "cond", ""},
    {"else", "", ""},
    {"log", "label expr", ""},
});

/// An element of the standard that Statecast does not support.
struct UnsupportedElement {
  std::string_view name, remedy;
};

constexpr std::string_view no_payloads = "events of a chart carry no data here";
constexpr auto unsupported_elements = std::to_array<UnsupportedElement>({
    {"script", "use <assign> and <if>, or an action written in C++"},
    {"invoke", R"(import both charts, and "include" one in the other)"},
    {"finalize", "it goes with <invoke>"},
    {"foreach", "there are no arrays"},
    {"donedata", no_payloads},
    {"param", no_payloads},
    {"content", no_payloads},
});
constexpr std::string_view unsupported_attributes =
    "src namelist idlocation targetexpr typeexpr sendidexpr";

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0;
       (start = text.find_first_not_of(' ', start)) != std::string_view::npos;) {
    words.push_back(text.substr(start, text.find(' ', start) - start));
    start += words.back().size();
  }
  return words;
}

bool has_word(std::string_view words, std::string_view word) {
  return std::ranges::count(split_words(words), word) > 0;
}

std::string suggest_word(std::string_view name, std::string_view words) {
  const auto known = split_words(words);
  return suggest(name, std::vector<std::string>(known.begin(), known.end()));
}

/// Whether `element` is in another namespace than SCXML's. With no declaration, SCXML's is assumed.
bool is_foreign(Element element) {
  const std::string_view name = element.name();
  const std::size_t colon = name.find(':');
  const std::string declaration =
      colon == std::string_view::npos ? "xmlns" : fmt::format("xmlns:{}", name.substr(0, colon));
  for (; !element.empty(); element = element.parent()) {
    const pugi::xml_attribute declared = element.attribute(declaration.c_str());
    if (!declared.empty()) return declared.value() != scxml_namespace && *declared.value() != 0;
  }
  return colon != std::string_view::npos;
}

}  // namespace

std::string_view tag(Element element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

std::vector<Element> children(Element parent) { return {parent.begin(), parent.end()}; }

XmlFile::XmlFile(const std::string& text, const Place& file, Diagnostics& diagnostics)
    : source_(text, file), buffer_(text), file_(file), diagnostics_(diagnostics) {
  // pugixml expands no entity that a file declares, and opens no other file.
  const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
      buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
  const Element top = document_.document_element();
  if (parsed.status != pugi::status_ok) {
    diagnostics_.error(source_.place(parsed.offset), "this is not well-formed XML: {}",
                       parsed.description());
  } else if (tag(top) != "scxml" || is_foreign(top)) {
    diagnostics_.error(place(top), R"(expected <scxml xmlns="{}">, but found <{}>)",
                       scxml_namespace, top.name());
  } else if (top.next_sibling().type() == pugi::node_element) {
    diagnostics_.error(place(top.next_sibling()), "nothing may follow </scxml>");
  } else {
    root_ = top;
    if (count_towards_limits(top, 1)) check(top, 1);
  }
}

bool XmlFile::count_towards_limits(Element element, std::size_t depth) {
  std::size_t attributes = 0;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    ++attributes;
    if (has_word("event target initial", attribute.name())) {
      size_ += split_words(attribute.value()).size();
    }
  }
  if (++size_ <= limits::xml_items && depth <= limits::xml_depth &&
      attributes <= limits::xml_attributes)
    return true;
  diagnostics_.error(element.type() == pugi::node_element ? place(element) : file_,
                     "a chart may have {} elements and listed names, nested {} deep, with {} "
                     "attributes to an element",
                     limits::xml_items, limits::xml_depth, limits::xml_attributes);
  root_ = {};
  return false;
}

void XmlFile::check(Element element, std::size_t depth) {
  const Rule& rule = *std::ranges::find(rules, tag(element), &Rule::tag);
  check_attributes(element, rule.attributes);
  for (Element child = element.first_child(); !child.empty() && !root_.empty();) {
    const Element current = std::exchange(child, child.next_sibling());
    if (!count_towards_limits(current, depth + 1)) return;
    if (check_child(current, rule.children)) {
      check(current, depth + 1);
    } else {
      element.remove_child(current);
    }
  }
}

void XmlFile::check_attributes(Element element, std::string_view allowed) const {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    const Place at = place(attribute.name());
    if (element.attribute(attribute.name()) != attribute) {
      diagnostics_.error(at, R"(<{}> has "{}" twice)", tag(element), name);
    } else if (has_word(unsupported_attributes, name)) {
      diagnostics_.error(at, R"("{}" of <{}> is not supported)", name, tag(element));
    } else if (!has_word(allowed, name) && name != "xmlns" &&
               name.find(':') == std::string_view::npos) {
      diagnostics_.error(at, R"(<{}> has no attribute "{}"{})", tag(element), name,
                         suggest_word(name, allowed));
    }
  }
}

bool XmlFile::check_child(Element child, std::string_view allowed) const {
  const std::string_view parent = tag(child.parent());
  const bool holds_value = parent == "data" || parent == "assign";
  if (holds_value) {
    diagnostics_.error(place(child.parent()),
                       R"(a value inside <{}> is not supported; put it in "expr")", parent);
  }
  if (holds_value || child.type() != pugi::node_element) return false;

  const auto unsupported =
      std::ranges::find(unsupported_elements, tag(child), &UnsupportedElement::name);
  if (is_foreign(child)) {
    if (allowed.starts_with(executable)) {
      diagnostics_.error(place(child), "the custom action <{}> is not supported", child.name());
    }
  } else if (unsupported != unsupported_elements.end()) {
    diagnostics_.error(place(child), "<{}> is not supported: {}", unsupported->name,
                       unsupported->remedy);
  } else if (!has_word(allowed, tag(child))) {
    diagnostics_.error(place(child), "<{}> cannot hold <{}>{}", parent, tag(child),
                       suggest_word(tag(child), allowed));
  } else {
    return true;
  }
  return false;
}

std::optional<Node> XmlFile::attribute(Element element, const char* name) const {
  const std::string_view value = trimmed(element.attribute(name).value(), " ");
  if (value.empty()) return std::nullopt;
  return Node::scalar(std::string{value}, place(&value.front()));
}

std::optional<Node> XmlFile::required(Element element, const char* name) const {
  auto value = attribute(element, name);
  if (!value) diagnostics_.error(place(element), R"(<{}> needs "{}")", tag(element), name);
  return value;
}

std::vector<Node> XmlFile::words(Element element, const char* name) const {
  const auto found = split_words(element.attribute(name).value());
  std::vector<Node> words;
  words.reserve(found.size());
  for (const std::string_view word : found) {
    words.push_back(Node::scalar(std::string{word}, place(&word.front())));
  }
  return words;
}

}  // namespace statecast::scxml
