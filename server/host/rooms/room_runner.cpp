#include "host/rooms/room_runner.h"

#include <spdlog/spdlog.h>

#include "host/rooms/log_scope.h"

namespace statecast::rooms {

RoomRunner::RoomRunner(std::string name, std::unique_ptr<RoomInstance> instance,
                       Scheduler& scheduler, Instant tick_origin, std::string fault_file,
                       Hooks hooks)
    : name_(std::move(name)),
      scheduler_(scheduler),
      fault_file_(std::move(fault_file)),
      hooks_(std::move(hooks)),
      instance_(std::move(instance)),
      clock_({static_cast<int>(instance_->world().game().settings.tick_rate), tick_origin},
             scheduler.now()) {
  publish(scheduler.now());
}

void RoomRunner::post(Request request) {
  std::unique_lock lock{mutex_};
  if (has_stopped_) {
    lock.unlock();
    return request(nullptr);
  }
  requests_.push_back(std::move(request));
  lock.unlock();
  start();
}

std::size_t RoomRunner::waiting_requests() const {
  const std::scoped_lock lock{mutex_};
  return requests_.size();
}

void RoomRunner::stop(StopReason reason) {
  std::unique_lock lock{mutex_};
  if (!stop_reason_ || reason == StopReason::Lost) stop_reason_ = reason;
  lock.unlock();
  start();
}

RoomStatus RoomRunner::status() const {
  const std::scoped_lock lock{mutex_};
  return status_;
}

bool RoomRunner::can_resume(std::string_view resume_key) const {
  std::unique_lock lock{mutex_};
  const std::shared_ptr<const ResumeKeys> keys = resume_keys_;
  lock.unlock();
  return keys->contains(resume_key);
}

std::optional<RoomRunner::RunningTick> RoomRunner::running_tick(Instant now) const {
  const std::scoped_lock lock{mutex_};
  if (!running_) return std::nullopt;
  return RunningTick{running_->first, now - running_->second};
}

std::optional<Instant> RoomRunner::run(Instant now) {
  if (!instance_) return std::nullopt;
  const LogScope log_scope{name_};
  const Tick next = instance_->world().now() + 1;
  const FaultLog::Scope fault_scope{fault_file_, next};
  std::unique_lock lock{mutex_};
  std::optional<StopReason> stop_reason = stop_reason_;
  running_ = {next, now};
  lock.unlock();

  if (stop_reason != StopReason::Lost && !instance_->is_owned()) {
    stop_reason.reset();
    clock_.skip(now);
  } else if (stop_reason != StopReason::Lost) {
    if (!std::exchange(has_started_, true)) guard([this] { instance_->start(); });
    answer_requests();
    if (!stop_reason && now >= clock_.due()) tick(now);
    inbox_->wake_routers();
  }
  if (!stop_reason && !failure_) {
    publish(now);
    return clock_.due();
  }
  close(stop_reason.value_or(StopReason::Failed));
  return std::nullopt;
}

void RoomRunner::answer_requests() {
  std::unique_lock lock{mutex_};
  const std::vector<Request> requests = std::exchange(requests_, {});
  lock.unlock();
  for (const Request& request : requests) {
    guard([&] { request(instance_.get()); });
    if (failure_) request(nullptr);
  }
}

void RoomRunner::tick(Instant now) {
  guard([this] {
    inbox_->deliver(instance_->room());
    instance_->inspector().expire();
    instance_->tick();
  });
  const Instant ended = scheduler_.now();
  if (hooks_.on_tick) hooks_.on_tick(ended - now, clock_.period());
  if (const auto warning = clock_.advance(now, ended)) spdlog::warn("{}", *warning);
}

void RoomRunner::publish(Instant now) {
  Room& room = instance_->room();
  const RoomStatus status{
      .clients = room.players(),
      .seats_taken = room.seats_taken(),
      .spectators = room.spectators(),
      .max_players = static_cast<std::size_t>(room.world().game().settings.max_players),
      .hellos = inbox_->hellos(),
      .entities = room.world().population().size(),
      .is_recorded = instance_->is_recorded(),
      .is_slow = clock_.is_slow(now)};
  const std::shared_ptr<const ResumeKeys>& keys = room.resume_keys();
  const std::scoped_lock lock{mutex_};
  status_ = status;
  resume_keys_ = keys;
  running_.reset();
}

void RoomRunner::guard(FunctionRef<void()> work) {
  if (failure_) return;
  try {
    work();
  } catch (const std::exception& error) {
    failure_ = error.what();
  } catch (...) {
    failure_ = "something was thrown that is not a std::exception";
  }
}

void RoomRunner::close(StopReason reason) {
  guard([&] {
    inbox_->deliver(instance_->room());
    instance_->stop(reason);
  });
  if (failure_ && reason != StopReason::Lost) reason = StopReason::Failed;
  const Goodbye goodbye = goodbye_for(reason);
  inbox_->close(goodbye);

  const World& world = instance_->world();
  if (failure_) {
    spdlog::error("failed on tick {}: {}", world.now().number, printable(*failure_));
  } else {
    spdlog::info("stopped on tick {} with hash {:016x}: {}", world.now().number,
                 world.changes().hash, goodbye.text);
  }

  std::unique_lock lock{mutex_};
  has_stopped_ = true;
  running_.reset();
  const std::vector<Request> unanswered = std::exchange(requests_, {});
  lock.unlock();
  for (const Request& request : unanswered) request(nullptr);
  hooks_.on_stop(std::move(instance_), reason);
}

}  // namespace statecast::rooms
