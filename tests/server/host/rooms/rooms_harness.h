// A process's rooms with their join handler and real clients, on virtual time and with no socket.
#pragma once

#include <spdlog/spdlog.h>
#include <statecast/session.h>

#include <future>

#include "host/admin/room_routes.h"
#include "host/rooms/live_instance.h"
#include "host/rooms/matchmaker.h"
#include "net/auth/join_handler.h"
#include "server/host/rooms/dice.h"
#include "support/virtual_scheduler.h"

namespace statecast::test {

struct DirectClient final : Link {
  bool send(const MessageView& message) override {
    if (message.tail.owner) manifest_tail = message.tail;
    largest_head = std::max(largest_head, message.head.size());
    session.receive(message.copy(), now);
    return true;
  }
  void close(std::span<const std::uint8_t> last_message, CloseReason /*reason*/,
             std::string_view /*text*/) override {
    travel_pass =
        flatbuffers::GetString(flatbuffers::GetRoot<wire::Frame>(last_message.data())->travel());
    send({last_message});
    is_open = false;
  }

  client::Sample sample(client::Entity entity) const {
    return session.sample(entity, session.time()).value();
  }
  client::Sample self() const { return sample(session.game()->player); }
  client::Sample table() const { return sample(session.game()->room); }

  client::Session session;
  client::Seconds now{};
  std::string room;
  bool is_open = true;
  std::string travel_pass;
  SharedBytes manifest_tail;
  std::size_t largest_head = 0;
};

class RoomsHarness {
 public:
  static constexpr Ticks second = 30;

  /// With a `folder`, rooms are recorded there, and it is taken for the game's.
  explicit RoomsHarness(const rooms::RoomsOptions& options = {}, const Files& files = dice(),
                        Vocabulary known = Vocabulary::standard(),
                        std::optional<access::Secret> secret = {},
                        saves::SaveService* saves = nullptr, std::filesystem::path folder = {})
      : vocabulary(std::move(known)),
        services{.saves = saves, .travel_key = access::Secret{std::string(32, 't')}},
        secret_(std::move(secret)),
        folder_(std::move(folder)),
        rooms(options, variants_of(files), tickets_, scheduler_) {
    spdlog::set_level(spdlog::level::off);
    single_node_.open(rooms::RoomSpec::draw("main"));
    rooms.jobs().settle();
    scheduler_.run_at(now().instant);
  }
  RoomsHarness(const RoomsHarness&) = delete;
  RoomsHarness& operator=(const RoomsHarness&) = delete;
  ~RoomsHarness() {
    rooms.close_all(rooms::StopReason::Shutdown);
    while (!rooms.slots().empty()) run();
  }

  std::shared_ptr<const rooms::GameVariants> variants_of(const Files& files) const {
    return std::make_shared<const rooms::GameVariants>(
        std::make_shared<const Content>(game_of(files, {}, vocabulary)), vocabulary);
  }

  /// The answers to several `POST /join` that arrive within one tick.
  std::vector<Json> ask_at_once(const std::vector<Json>& bodies) {
    std::vector<Json> answers(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      join_handler_.answer(
          {.method = "POST", .host = "localhost", .body = bodies[i].dump()},
          [&answers, i](const http::Response& reply) { answers[i] = Json::parse(*reply.body); },
          now());
    }
    while (std::ranges::any_of(answers, &Json::is_null)) run();
    return answers;
  }
  Json ask(const Json& body) { return ask_at_once({body}).front(); }

  /// The answer to an admin's request under /admin/rooms, by POST if it has a body. No time passes.
  Json ask_as_admin(const std::string& path, const Json& body = {}) {
    const std::string target = "/admin/rooms" + path;
    const std::string text = body.is_null() ? "" : body.dump();
    admin::ApiCall call{
        {.method = body.is_null() ? "GET" : "POST", .target = target, .body = text}};
    call.enter("rooms");
    const auto promise = std::make_shared<std::promise<Json>>();
    std::future<Json> answer = promise->get_future();
    try {
      admin_routes_.answer(
          call,
          [promise](const http::Response& reply) { promise->set_value(Json::parse(*reply.body)); },
          now());
    } catch (const admin::ApiError& error) {
      return {{"error", error.what()}};
    }
    do {
      scheduler_.run_at(now().instant);
      rooms.jobs().settle();
    } while (answer.wait_for(std::chrono::milliseconds{1}) != std::future_status::ready);
    return answer.get();
  }

  DirectClient& join(const std::string& room, const Json& parameters = Json::object()) {
    return enter(ask({{"room", room}, {"room_parameters", parameters}}));
  }
  DirectClient& enter(const Json& answer, const client::Options& options = {}) {
    if (!answer.contains("ticket")) throw std::runtime_error{answer.dump()};
    DirectClient& guest = guests_.emplace_back();
    guest.session = client::Session{{}, options};
    guest.room = answer["room"];
    guest.session.connect(answer["ticket"].get<std::string>());
    router_.connect(guest);
    run(10);
    return guest;
  }
  void hang_up(DirectClient& guest, DisconnectCause cause = DisconnectCause::Left) {
    guest.is_open = false;
    router_.disconnect(guest, cause);
  }

  void run(Ticks ticks = 1) {
    for (Ticks i = 0; i < ticks; ++i) {
      ++ticks_;
      for (DirectClient& guest : guests_) carry(guest);
      rooms.update();
      rooms.jobs().settle();
      join_handler_.poll(now());
      router_.tick();
      scheduler_.run_at(now().instant);
      router_.flush();
      if (services.saves != nullptr) services.saves->run_round(now().instant);
    }
  }

  /// Each open room, as "name:players".
  std::vector<std::string> census() const {
    std::vector<std::string> all;
    for (const rooms::RoomListing& room : matchmaker_.list())
      all.push_back(fmt::format("{}:{}", room.name, room.players));
    return all;
  }
  /// It may be read between ticks.
  const World& world(std::string_view room) {
    const World* found = nullptr;
    rooms.find(room)->runner->post(
        [&](rooms::RoomInstance* instance) { found = &instance->world(); });
    scheduler_.run_at(now().instant);
    return *found;
  }

  Vocabulary vocabulary;
  rooms::RoomServices services;

 private:
  access::ClockReadings now() const { return {net::TickGrid{second}.time_of(ticks_)}; }

  void carry(DirectClient& guest) {
    guest.now = now().instant.time_since_epoch();
    guest.session.update(guest.now);
    while (guest.is_open) {
      const auto message = guest.session.poll_message(guest.now);
      if (message.empty()) break;
      router_.receive(guest, message);
    }
  }

  std::optional<access::Secret> secret_;
  std::filesystem::path folder_;
  Ticks ticks_ = 0;
  std::list<DirectClient> guests_;
  access::Tickets tickets_;
  VirtualScheduler scheduler_{3};

 public:
  rooms::Rooms rooms;

 private:
  rooms::SingleNode single_node_{
      rooms, [this](const rooms::RoomSpec& spec, const rooms::GameVariants& variants) {
        rooms::RoomStorage storage;
        if (!folder_.empty()) storage.files = std::make_unique<RecordingFiles>(folder_, spec.name);
        return std::make_unique<rooms::LiveInstance>(
            spec, rooms::new_world(variants.with(spec.parameters), {.seed = spec.seed}),
            std::move(storage), services);
      }};
  LinkRouter router_{second, std::bind_front(&rooms::Rooms::redeem, &rooms), [] {}};
  rooms::Matchmaker matchmaker_{rooms, single_node_};
  access::JoinHandler join_handler_{
      {.game = "dice",
       .secret = secret_,
       .travel_key = services.travel_key,
       .find_room = [this](access::RoomRequest& request) { return matchmaker_.find(request); }},
      tickets_};
  admin::RoomRoutes admin_routes_{rooms, single_node_, matchmaker_, join_handler_, folder_};
};

}  // namespace statecast::test
