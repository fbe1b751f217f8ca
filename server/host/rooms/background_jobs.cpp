#include "host/rooms/background_jobs.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace statecast::rooms {

namespace asio = boost::asio;

struct BackgroundJobs::Queues {
  asio::io_context main_thread;
  asio::thread_pool workers;
};

BackgroundJobs::BackgroundJobs(std::size_t threads)
    : queues_(new Queues{asio::io_context{}, asio::thread_pool{threads}}) {}

BackgroundJobs::~BackgroundJobs() { queues_->workers.join(); }

void BackgroundJobs::run(Job job) {
  // `settle` waits for as long as this guard lives, and the guard ends on the main thread.
  auto guard = asio::make_work_guard(queues_->main_thread);
  asio::post(queues_->workers, [this, job = std::move(job), guard = std::move(guard)]() mutable {
    // The job's captures, such as a closed room, are freed here and not on the main thread.
    Completion completion = std::exchange(job, nullptr)();
    asio::post(queues_->main_thread,
               [completion = std::move(completion), guard = std::move(guard)] { completion(); });
  });
}

void BackgroundJobs::collect() {
  queues_->main_thread.restart();
  queues_->main_thread.poll();
}

void BackgroundJobs::settle() {
  queues_->main_thread.restart();
  queues_->main_thread.run();
}

}  // namespace statecast::rooms
