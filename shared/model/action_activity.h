// An action in the place of an activity: it runs, and succeeds.
#pragma once

#include "statecast/parts.h"

namespace statecast {

class ActionActivity final : public Activity {
 public:
  explicit ActionActivity(Action action) : action_(std::move(action)) {}

  Status update(Self& self, Memory /*memory*/) const override {
    action_(self);
    return Status::Succeeded;
  }
  Endings endings() const override { return {.failure = false, .at_once = true}; }

 private:
  Action action_;
};

}  // namespace statecast
