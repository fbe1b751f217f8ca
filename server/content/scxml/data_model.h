// A chart's <data> as typed variables, and the expressions that read them.
#pragma once

#include "content/node_builders.h"
#include "content/scxml/ecmascript.h"
#include "content/scxml/xml_file.h"

namespace statecast::scxml {

class DataModel {
 public:
  /// Gives each variable the type of the values that the chart puts in it.
  explicit DataModel(const XmlFile& file);

  /// Adds the variables to a behaviour, with actions for first values that are not constants.
  void declare(Node& behaviour) const;

  // After reporting an error these give something harmless.
  Node condition(const Node& source) const;
  /// The action that an <assign> stands for.
  Node assignment(Element assign) const;

 private:
  void collect(Element parent);
  /// Refuses a `datamodel` or a `binding` only where it would change what the chart does.
  void check_settings() const;
  void infer_types();

  const XmlFile& file_;
  VariableTypes types_;
  std::vector<Element> declarations_;
  std::vector<Element> assignments_;  ///< Every <data> and <assign>.
};

}  // namespace statecast::scxml
