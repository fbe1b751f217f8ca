#include "host/editing/file_json.h"

#include "host/admin/api_call.h"
#include "host/admin/report_json.h"

namespace statecast::editing {
namespace {

using admin::place_json;

Json problem_json(const Problem& problem) {
  Json json = place_json(problem.place);
  json["severity"] = problem.is_error ? "error" : "warning";
  json["message"] = problem.message;
  json["within"] = json_list(
      problem.within, [](const Place& each) { return Json::array({each.line, each.column}); });
  return json;
}

Json reference_json(const Reference& reference) {
  Json json = place_json(reference.place);
  json["text"] = reference.text;
  json["end"] = place_json(reference.end);
  json["path"] = reference.path;
  json["target"] = place_json(reference.target);
  json["any_kind"] = reference.is_of_any_kind;
  return json;
}

/// The value under `key`, which must pass `is_right`. `what` names such a value in the error.
const Json& member(const Json& object, const char* key, bool (Json::*is_right)() const noexcept,
                   std::string_view what) {
  const auto found = object.find(key);
  if (found != object.end() && (*found.*is_right)()) return *found;
  throw admin::ApiError{http::Status::BadRequest, fmt::format(R"("{}" must be {})", key, what)};
}

std::string text_member(const Json& object, const char* key) {
  return member(object, key, &Json::is_string, "a string");
}

Place place_member(const Json& object, const char* key) {
  const Json& place = member(object, key, &Json::is_object, "a file, a line and a column");
  const auto number = [&](const char* part) {
    const std::uint64_t value = member(place, part, &Json::is_number_unsigned, "a whole number");
    return static_cast<int>(std::min<std::uint64_t>(value, INT32_MAX));
  };
  return {Place::in_file(text_member(place, "file")).file, number("line"), number("column")};
}

}  // namespace

Json listing_json(const GameFiles::Listing& listing, const std::string& read_only) {
  const auto file_json = [](const auto& entry) {
    const auto& [path, file] = entry;
    return Json{{"path", path}, {"version", file.version}, {"read_only", file.read_only}};
  };
  return {{"read_only", read_only},
          {"files", json_list(listing.files, file_json)},
          {"problems", json_list(listing.analysis.problems, problem_json)}};
}

Json check_json(const Analysis& analysis) {
  return {{"problems", json_list(analysis.problems, problem_json)},
          {"references", json_list(analysis.references, reference_json)}};
}

Json names_json(const GameFiles::Names& names) {
  const auto name_json = [](const Completion& each) {
    constexpr std::array roles{"variable", "constant", "function", "builtin"};
    return Json{{"name", each.name}, {"role", roles[index_of(each.role)]}, {"detail", each.detail}};
  };
  return {{"names", json_list(names.values, name_json)}, {"events", names.events}};
}

Files read_drafts(const Json& body) {
  Files drafts;
  for (const Json& file : member(body, "files", &Json::is_array, "a list")) {
    const std::string path = text_member(file, "path");
    const auto [draft, is_new] = drafts.emplace(path, text_member(file, "text"));
    if (!is_new)
      throw admin::ApiError{http::Status::BadRequest, fmt::format(R"("{}" is given twice)", path)};
    if (draft->second.size() > limits::file_bytes) {
      throw admin::ApiError{http::Status::PayloadTooLarge,
                            fmt::format(R"("{}" is larger than the limit of {} MiB)", path,
                                        limits::file_bytes >> 20)};
    }
  }
  return drafts;
}

std::map<std::string, GameFiles::Edit> read_edits(const Json& body) {
  Files drafts = read_drafts(body);
  std::map<std::string, GameFiles::Edit> edits;
  for (const Json& file : body.at("files")) {
    const std::string path = text_member(file, "path");
    edits[path] = {text_member(file, "version"), std::move(drafts.at(path))};
  }
  return edits;
}

std::vector<Rename> read_renames(const Json& body) {
  std::vector<Rename> renames;
  if (!body.contains("renames")) return renames;
  for (const Json& rename : member(body, "renames", &Json::is_array, "a list"))
    renames.push_back({place_member(rename, "place"), place_member(rename, "new_place")});
  return renames;
}

}  // namespace statecast::editing
