// The C API's list of rooms.
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "room_view.h"

namespace statecast::c {
namespace {

/// The struct that the caller gets, and the memory that it points to.
class RoomList : public statecast_rooms {
 public:
  explicit RoomList(const char* server) : statecast_rooms{.url = "", .problem = ""} {
    auto route = client::rooms_url(server);
    if (auto* failure = std::get_if<client::Closure>(&route)) {
      fail(std::move(*failure));
    } else {
      url = (url_ = std::get<std::string>(route)).c_str();
    }
  }

  void read(unsigned status, std::string_view body) {
    if (url_.empty()) return;  // The problem with the URL stands.
    room_count = 0;
    pointers_.clear();
    views_.clear();
    auto listed = client::read_rooms(status, body);
    if (auto* failure = std::get_if<client::Closure>(&listed)) return fail(std::move(*failure));
    for (client::RoomInfo& room : std::get<0>(listed))
      pointers_.push_back(views_.emplace_back(std::move(room)).get());
    rooms = pointers_.data();
    room_count = pointers_.size();
    problem = "";
  }

 private:
  void fail(client::Closure failure) {
    reason = to_c(failure.reason);
    problem_ = std::move(failure.message);
    problem = problem_.c_str();
  }

  std::string url_;
  std::string problem_;
  std::deque<RoomView> views_;
  std::vector<const statecast_room*> pointers_;
};

RoomList* list_of(const statecast_rooms* rooms) {
  return static_cast<RoomList*>(const_cast<statecast_rooms*>(rooms));
}

}  // namespace
}  // namespace statecast::c

const statecast_rooms* statecast_rooms_create(const char* url) {
  try {
    return url != nullptr ? new statecast::c::RoomList{url} : nullptr;
  } catch (...) {
    return nullptr;
  }
}

void statecast_rooms_read(const statecast_rooms* rooms, int32_t status, const uint8_t* body,
                          size_t size) {
  if (rooms == nullptr || (body == nullptr && size > 0)) return;
  try {
    statecast::c::list_of(rooms)->read(status, {reinterpret_cast<const char*>(body), size});
  } catch (...) {
    statecast::c::list_of(rooms)->reason = STATECAST_REASON_OTHER;
    statecast::c::list_of(rooms)->problem = "out of memory";
  }
}

void statecast_rooms_destroy(const statecast_rooms* rooms) { delete statecast::c::list_of(rooms); }
