#include "host/saves/save_service.h"

#include <spdlog/spdlog.h>

#include "host/rooms/log_scope.h"
#include "system/entropy.h"

namespace statecast::saves {
namespace {

constexpr std::chrono::milliseconds least_rest{5};
constexpr std::chrono::milliseconds takeover_poll{50};
constexpr std::chrono::milliseconds usual_rest{200};
constexpr std::chrono::milliseconds reconnection_rest{500};
/// After an outage, other nodes may reconnect later than this one, and have much to store.
constexpr std::chrono::seconds reconnection_grace{4};

}  // namespace

void SaveService::connect() {
  if (!store_) store_.emplace(connect_(if_absent_), game_, if_absent_);
  if_absent_ = IfAbsent::Fail;
}

void SaveService::start() { thread_ = std::jthread{std::bind_front(&SaveService::run, this)}; }

std::shared_ptr<RoomChannel> SaveService::add_room(std::string name, std::string id) {
  const std::scoped_lock lock{mutex_};
  return rooms_.emplace_back(
      std::make_shared<RoomChannel>(std::move(name), std::move(id), [this] { wake(); }));
}

bool SaveService::add_job(Job job) {
  {
    const std::scoped_lock lock{mutex_};
    if (new_jobs_.size() >= limits::waiting_requests) return false;
    new_jobs_.push_back(std::move(job));
  }
  wake();
  return true;
}

void SaveService::wake() {
  const std::scoped_lock lock{mutex_};
  is_woken_ = true;
  woken_.notify_one();
}

void SaveService::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    run_round(Instant::clock::now());
    std::unique_lock lock{mutex_};
    woken_.wait_for(lock, stop, metrics_.is_up ? least_rest : reconnection_rest,
                    [] { return false; });
    woken_.wait_for(lock, stop, has_unfinished_ ? takeover_poll : usual_rest,
                    [this] { return is_woken_ || !metrics_.is_up; });
    is_woken_ = false;
  }
}

void SaveService::run_round(Instant now) {
  std::unique_lock lock{mutex_};
  const Channels rooms = rooms_;
  started_jobs_.splice(started_jobs_.end(), new_jobs_);
  lock.unlock();
  if (rooms.empty() && started_jobs_.empty() && metrics_.is_up) return;

  const Claims claims = collect(rooms, now);
  count_waiting(rooms);
  try {
    if (!metrics_.is_up) patient_until_ = now + reconnection_grace;
    connect();
    open(rooms);
    write(rooms);
    claim(claims, now);
    run_jobs(now);
    report_wanted(rooms);
    if (!metrics_.is_up.exchange(true)) spdlog::info("the store is working again");
    problem_.clear();
  } catch (const std::exception& error) {
    note_failure(rooms, error.what());
  }
  count_waiting(rooms);
}

SaveService::Claims SaveService::collect(const Channels& rooms, Instant now) {
  Claims claims;
  for (const auto& room : rooms) {
    const std::scoped_lock lock{room->mutex_};
    if (room->submitted_) {
      if (!room->sending_) room->sending_.emplace();
      if (room->sending_->players.empty()) room->sending_since_ = now;
      room->sending_->merge(*std::exchange(room->submitted_, std::nullopt));
    }
    for (const auto& [number, takeover] : room->claims_) {
      claims.claims.push_back({room->fence_, takeover.request()});
      claims.sources.emplace_back(room.get(), number);
    }
    if (room->is_closed_ && !room->sending_) {
      room->state_ = RoomChannel::State::Fenced;  // Another node may have opened it since.
      const std::scoped_lock own_lock{mutex_};
      std::erase(rooms_, room);
    }
  }
  return claims;
}

void SaveService::open(const Channels& rooms) {
  std::vector<RoomChannel*> opening;
  std::vector<Fence> fences;
  for (const auto& room : rooms) {
    const std::scoped_lock lock{room->mutex_};
    if (room->state_ != RoomChannel::State::Opening) continue;
    room->fence_.token = access::random_key();
    opening.push_back(room.get());
    fences.push_back(room->fence_);
  }
  if (fences.empty()) return;
  const std::vector<Store::OpenedRoom> answers = store_->open(fences);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    StoreNews::Opened opened{answers[i].tick};
    for (const auto& [user, text] : answers[i].saves) opened.users[user] = Loading::of(text);
    const std::scoped_lock lock{opening[i]->mutex_};
    opening[i]->state_ = RoomChannel::State::Open;
    opening[i]->news().opened = std::move(opened);
  }
}

void SaveService::write(const Channels& rooms) {
  std::vector<RoomChannel*> writing;
  std::vector<Store::Write> writes;
  for (const auto& room : rooms) {
    if (!room->sending_) continue;
    const Batch& batch = *room->sending_;
    writing.push_back(room.get());
    writes.push_back({room->fence_, batch.tick, {}, batch.releases, batch.is_last});
    for (const auto& [user, player] : batch.players)
      writes.back().saves[user] = to_stored(player.save());
  }
  if (writes.empty()) return;
  const std::vector<bool> is_stored = store_->write(writes);
  for (std::size_t i = 0; i < writes.size(); ++i) {
    RoomChannel& room = *writing[i];
    if (!is_stored[i]) {
      note_fenced(room);
      continue;
    }
    metrics_.stored_saves += writes[i].saves.size();
    room.sending_.reset();
    const std::scoped_lock lock{room.mutex_};
    room.is_stored_ = !room.submitted_;
    room.stored_.notify_all();
  }
}

void SaveService::claim(const Claims& claims, Instant now) {
  has_unfinished_ = false;
  if (claims.claims.empty()) return;
  const std::vector<Store::Answer> answers = store_->claim(claims.claims);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Store::Answer& answer = answers[i];
    const auto [room, number] = claims.sources[i];
    Loading loading = Loading::of(answer.save);
    if (answer.outcome == Store::Answer::PassRefused) loading.outcome = Loading::PassRefused;
    std::unique_lock lock{room->mutex_};
    const auto takeover = room->claims_.find(number);
    if (takeover == room->claims_.end()) continue;
    if (answer.outcome == Store::Answer::Fenced) {
      lock.unlock();
      note_fenced(*room);
    } else if (answer.outcome == Store::Answer::Held) {
      if (now >= patient_until_) takeover->second.note(answer, now);
      has_unfinished_ = true;
    } else {
      room->claims_.erase(takeover);
      room->news().claims[number] = std::move(loading);
    }
  }
}

void SaveService::report_wanted(const Channels& rooms) {
  const std::multimap<std::string, std::string> wanted = store_->wanted();
  for (const auto& room : rooms) {
    for (auto [entry, end] = wanted.equal_range(room->fence_.room); entry != end; ++entry) {
      const std::scoped_lock lock{room->mutex_};
      room->news().wanted.insert(entry->second);
    }
  }
}

void SaveService::run_jobs(Instant now) {
  now = std::max(now, patient_until_);
  for (auto job = started_jobs_.begin(); job != started_jobs_.end();)
    job = job->attempt(*store_, now) ? started_jobs_.erase(job) : std::next(job);
  has_unfinished_ |= !started_jobs_.empty();
}

void SaveService::note_fenced(RoomChannel& room) {
  const rooms::LogScope scope{room.name_};
  spdlog::warn(
      "a player, or the room itself, was taken over while the room did not answer; its players go "
      "back to what is stored");
  ++metrics_.rollbacks;
  room.sending_.reset();
  const std::scoped_lock lock{room.mutex_};
  room.state_ = RoomChannel::State::Fenced;
  room.submitted_.reset();
  room.claims_.clear();
  room.news_ = StoreNews{.is_fenced = true};
  room.is_stored_ = true;
  room.stored_.notify_all();
}

void SaveService::note_failure(const Channels& rooms, const std::string& problem) {
  store_.reset();
  ++metrics_.failures;
  metrics_.is_up = false;
  if (std::exchange(problem_, problem) != problem)
    spdlog::error("the store is down, so saves and joins wait: {}", printable(problem));
  fail_jobs();
  for (const auto& room : rooms) {
    const std::scoped_lock lock{room->mutex_};
    for (auto& [number, takeover] : room->claims_) takeover.restart();
  }
}

void SaveService::fail_jobs() {
  for (const Job& job : std::exchange(started_jobs_, {})) job.on_failure();
}

void SaveService::count_waiting(const Channels& rooms) {
  std::size_t saves = 0;
  Instant since = Instant::max();
  for (const auto& room : rooms) {
    if (!room->sending_ || room->sending_->players.empty()) continue;
    saves += room->sending_->players.size();
    since = std::min(since, room->sending_since_);
  }
  metrics_.waiting_saves = saves;
  metrics_.waiting_since = since;
}

std::vector<std::string> SaveService::finish(Instant::duration at_most) {
  const Instant deadline = Instant::clock::now() + at_most;
  std::unique_lock lock{mutex_};
  const Channels rooms = rooms_;
  lock.unlock();
  for (const auto& room : rooms) room->wait_until_stored(deadline - Instant::clock::now());
  thread_ = {};

  lock.lock();
  started_jobs_.splice(started_jobs_.end(), new_jobs_);
  lock.unlock();
  fail_jobs();
  collect(rooms, deadline);
  std::vector<std::string> lines;
  for (const auto& room : rooms) {
    if (!room->sending_) continue;
    for (const auto& [user, player] : room->sending_->players)
      lines.push_back(text_of({{"room", room->name_}, {"user", user}, {"save", player.save()}}));
  }
  return lines;
}

}  // namespace statecast::saves
