// The admin routes under /admin/saves. docs/saves.md is the contract.
#pragma once

#include "host/admin/api_call.h"
#include "host/saves/save_service.h"

namespace statecast::admin {

/// Replies later, from the store's thread. Throws ApiError.
void answer_about_saves(ApiCall call, const Game& game, saves::SaveService& service,
                        const http::Reply& reply);

}  // namespace statecast::admin
