#include "content/rename_log.h"

#include <nlohmann/json.hpp>

namespace statecast {
namespace {

/// JSON: `[{"id": "...", "changes": [{"kind": "guard", "from": "Chase", "to": "Hunt"}]}]`.
constexpr const char* rename_log_file = "(renames)";

Renaming read_renaming(const nlohmann::json& entry) {
  Renaming renaming{entry.at("id")};
  for (const nlohmann::json& change : entry.at("changes"))
    renaming.changes.push_back({change.at("kind"), change.at("from"), change.at("to")});
  return renaming;
}

}  // namespace

void write_rename_log(std::span<const Renaming> renamings, Files& files) {
  if (renamings.empty()) return;
  nlohmann::json log;
  for (const auto& [id, changes] : renamings) {
    nlohmann::json list = nlohmann::json::array();
    for (const auto& [kind, from, to] : changes)
      list.push_back({{"kind", kind}, {"from", from}, {"to", to}});
    log.push_back({{"id", id}, {"changes", std::move(list)}});
  }
  files[rename_log_file] = log.dump();
}

bool read_rename_log(const Files& files, std::vector<Renaming>& renamings,
                     Diagnostics& diagnostics) try {
  const auto text = files.find(rename_log_file);
  if (text == files.end()) return true;
  for (const nlohmann::json& entry : nlohmann::json::parse(text->second))
    renamings.push_back(read_renaming(entry));
  return true;
} catch (const nlohmann::json::exception&) {
  diagnostics.error(Place::in_file(rename_log_file), "the list of renamed states is damaged");
  return false;
}

}  // namespace statecast
