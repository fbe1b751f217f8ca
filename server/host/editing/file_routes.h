// The admin's routes under /admin/files. docs/admin.md is the contract.
#pragma once

#include <deque>

#include "host/admin/api_call.h"
#include "host/editing/game_files.h"
#include "host/threads/background_jobs.h"

namespace statecast::editing {

/// Requests are answered in order, by one background job at a time, so that editing takes at most
/// one core from the rooms. Only the main thread uses it, and it must outlive its jobs.
class FileRoutes {
 public:
  FileRoutes(GameFiles& files, rooms::BackgroundJobs& jobs) : files_(files), jobs_(jobs) {}

  /// Throws ApiError if too many requests are waiting.
  void answer(admin::ApiCall call, http::Reply reply);

 private:
  struct Waiting {
    admin::ApiCall call;
    http::Reply reply;
  };

  void start_next();

  GameFiles& files_;
  rooms::BackgroundJobs& jobs_;
  std::deque<Waiting> waiting_;
  bool is_busy_ = false;
};

}  // namespace statecast::editing
