#include "host/editing/file_routes.h"

#include "host/admin/access.h"
#include "host/editing/file_json.h"
#include "tools/schema.h"

namespace statecast::editing {
namespace {

using admin::ApiCall;

std::string required_query(const ApiCall& call, const std::string& name) {
  const auto values = call.queries({name});
  if (values.empty()) {
    throw admin::ApiError{http::Status::BadRequest, fmt::format(R"(the query needs "{}")", name)};
  }
  return values.at(name);
}

Json answer_about_files(const ApiCall& call, GameFiles& files) {
  if (call.is("GET", "")) return listing_json(files.list(), files.read_only());
  if (call.is("GET", "text")) {
    const std::string path = required_query(call, "path");
    GameFile file = files.read(path);
    return {{"path", path}, {"version", file.version}, {"text", std::move(file.text)}};
  }
  if (call.is("POST", "check")) return check_json(files.check(read_drafts(call.body({"files"}))));
  if (call.is("POST", "write")) {
    const Json body = call.body({"files", "renames"});
    files.write(read_edits(body), read_renames(body));
    return listing_json(files.list(), files.read_only());
  }
  if (call.is("GET", "names")) return names_json(files.names(required_query(call, "kind")));
  if (call.is("GET", "schema")) return Json::parse(tools::write_schema(files.vocabulary()));
  call.no_such_route();
}

http::Response respond(const ApiCall& call, GameFiles& files) try {
  return http::json_response(answer_about_files(call, files));
} catch (const admin::ApiError& error) {
  return admin::response_to(error);
} catch (const std::exception& error) {
  return admin::response_to({http::Status::Unavailable, error.what()});
}

}  // namespace

void FileRoutes::answer(ApiCall call, http::Reply reply) {
  if (waiting_.size() >= limits::waiting_edits)
    throw admin::ApiError{http::Status::Unavailable, "too many requests about files are waiting"};
  waiting_.push_back({std::move(call), std::move(reply)});
  if (!is_busy_) start_next();
}

void FileRoutes::start_next() {
  is_busy_ = !waiting_.empty();
  if (!is_busy_) return;
  jobs_.run([this, next = std::move(waiting_.front())]() -> rooms::BackgroundJobs::Completion {
    next.reply(respond(next.call, files_));
    return [this] { start_next(); };
  });
  waiting_.pop_front();
}

}  // namespace statecast::editing
