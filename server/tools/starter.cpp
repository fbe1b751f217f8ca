#include "tools/starter.h"

#include "tools/schema.h"

namespace statecast::tools {

Files starter_game(const Vocabulary& vocabulary) {
  Files files{
#include "embedded/starter.inc"
  };
  files["statecast.schema.json"] = write_schema(vocabulary);
  return files;
}

}  // namespace statecast::tools
