// Converts a chart's <data> to typed variables, and translates the expressions that use them.
#pragma once

#include "content/node_builders.h"
#include "content/scxml/ecmascript.h"
#include "content/scxml/xml_file.h"

namespace statecast::scxml {

class DataModel {
 public:
  /// Infers each variable's type from the values that the chart assigns to it.
  explicit DataModel(const XmlFile& file);

  /// Adds the variables to a behaviour, with entry actions for initial values that are not
  /// constants.
  void declare(Node& behaviour) const;

  // After reporting an error, these two return a harmless placeholder.
  Node condition(const Node& source) const;
  /// The action that an <assign> stands for.
  Node assignment(Element assign) const;

 private:
  void collect(Element parent);
  /// Rejects a `datamodel` or a `binding` only where it would change what the chart does.
  void check_settings() const;
  void infer_types();

  const XmlFile& file_;
  VariableTypes types_;
  std::vector<Element> declarations_;
  std::vector<Element> assignments_;  ///< Every <data> and <assign>.
};

}  // namespace statecast::scxml
