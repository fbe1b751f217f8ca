#include "host/storage/fault_log.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <fstream>
#include <map>
#include <mutex>

#include "recording/disk.h"

namespace statecast::rooms {
namespace {

constexpr std::array fatal_signals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
// A slow room is in a long tick whenever another room crashes, so it takes more stalls to tell.
constexpr int crashes_allowed = 1;
constexpr int faults_allowed = 2;

std::array<struct sigaction, NSIG> earlier_handlers;
thread_local std::atomic<const char*> blamed_file = nullptr;
thread_local std::atomic<std::uint32_t> blamed_tick = 0;

/// Safe in a signal handler. A failure is ignored, since there is nobody to tell.
void append_fault(const char* file, std::string_view word, std::uint32_t tick) {
  std::array<char, 32> line{};
  char* end = std::to_chars(std::ranges::copy(word, line.data()).out, &line.back(), tick).ptr;
  *end++ = '\n';
  const int descriptor = open(file, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) return;
  std::ignore = write(descriptor, line.data(), end - line.data());
  close(descriptor);
}

void on_fatal_signal(int signal, siginfo_t* cause, void* /*context*/) {
  if (const char* file = blamed_file.exchange(nullptr)) append_fault(file, "crash ", blamed_tick);
  sigaction(signal, &earlier_handlers[signal], nullptr);
  // A faulting instruction runs again on return, which gives the earlier handler its true context.
  if (cause->si_code <= 0) raise(signal);
}

/// Lets the handler run even if the thread's own stack has overflowed.
class SignalStack {
 public:
  SignalStack() {
    if (sigaltstack(nullptr, &earlier_) != 0 || (earlier_.ss_flags & SS_DISABLE) == 0) return;
    const stack_t own{.ss_sp = memory_.get(), .ss_size = bytes};
    sigaltstack(&own, nullptr);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() { sigaltstack(&earlier_, nullptr); }

 private:
  static constexpr std::size_t bytes = 64 << 10;
  stack_t earlier_{};
  std::unique_ptr<std::array<char, bytes>> memory_ =
      std::make_unique_for_overwrite<std::array<char, bytes>>();
};

}  // namespace

FaultLog::Scope::Scope(const std::string& file, Tick tick) {
  thread_local const SignalStack stack;
  blamed_tick.store(tick.number, std::memory_order_relaxed);
  blamed_file.store(file.empty() ? nullptr : file.c_str(), std::memory_order_release);
}

FaultLog::Scope::~Scope() { blamed_file.store(nullptr, std::memory_order_release); }

FaultLog::FaultLog(std::filesystem::path folder) : folder_(std::move(folder)) {
  repair();
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction handler{};
    handler.sa_sigaction = on_fatal_signal;
    handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : fatal_signals) sigaction(signal, &handler, &earlier_handlers[signal]);
  });
}

FaultLog::Resuming::Resuming(const FaultLog& log, const RoomSpec& room) : file_(log.file_of(room)) {
  log.require_progress(room, Tick::never() - 1);
  append_fault(file_.c_str(), "stall ", Tick::never().number);
}

FaultLog::Resuming::~Resuming() {
  // Every line about resuming is at the end, since the room has not ticked since the first.
  std::ifstream file{file_};
  const std::string mark = fmt::format(" {}", Tick::never().number);
  off_t kept = 0;
  for (std::string line; std::getline(file, line) && !line.ends_with(mark);)
    kept += std::ssize(line) + 1;
  std::ignore = kept == 0 ? unlink(file_.c_str()) : truncate(file_.c_str(), kept);
}

// If this fails, so do the recordings, and they report it.
void FaultLog::repair() const { std::ignore = create_private_folders(folder_); }

void FaultLog::note_stall(const RoomSpec& room, Tick tick) const {
  append_fault(file_of(room).c_str(), "stall ", tick.number);
}

void FaultLog::require_progress(const RoomSpec& room, Tick done) const {
  std::map<std::uint32_t, int> crashes;
  std::map<std::uint32_t, int> faults;
  std::ifstream file{file_of(room)};
  std::string word;
  for (std::uint32_t tick = 0; file >> word >> tick;) {
    if (tick <= done.number) continue;
    if (word == "crash") ++crashes[tick];
    if (++faults[tick] <= faults_allowed && crashes[tick] <= crashes_allowed) continue;
    const std::string when = Tick{tick} == Tick::never()
                                 ? "again and again while resuming it"
                                 : fmt::format("{} times in its tick {}", faults[tick], tick);
    throw std::runtime_error{fmt::format(
        "the server has gone down {}, so the room is closed; its recordings are kept", when)};
  }
}

void FaultLog::forget(const RoomSpec& room) const { unlink(file_of(room).c_str()); }

}  // namespace statecast::rooms
