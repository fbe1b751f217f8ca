#include "host/rooms/errands.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace statecast::rooms {

namespace asio = boost::asio;

struct Errands::Queues {
  asio::io_context main_thread;
  asio::thread_pool workers;
};

Errands::Errands(std::size_t threads)
    : queues_(new Queues{asio::io_context{}, asio::thread_pool{threads}}) {}

Errands::~Errands() { queues_->workers.join(); }

void Errands::run(Errand errand) {
  // `settle` waits for as long as this guard lives, and the guard ends on the main thread.
  auto guard = asio::make_work_guard(queues_->main_thread);
  asio::post(queues_->workers,
             [this, errand = std::move(errand), guard = std::move(guard)]() mutable {
               // The job's captures, such as a closed room, are freed here and not on the main
               // thread.
               Sequel sequel = std::exchange(errand, nullptr)();
               asio::post(queues_->main_thread,
                          [sequel = std::move(sequel), guard = std::move(guard)] { sequel(); });
             });
}

void Errands::collect() {
  queues_->main_thread.restart();
  queues_->main_thread.poll();
}

void Errands::settle() {
  queues_->main_thread.restart();
  queues_->main_thread.run();
}

}  // namespace statecast::rooms
