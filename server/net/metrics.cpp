#include "net/metrics.h"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>
#include <fstream>

#include "wire/codec.h"

namespace statecast::net {
namespace {

constexpr std::string_view departure_label = "client_left";

prometheus::Histogram::BucketBoundaries tick_buckets() {
  return {0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1};
}

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double resident_bytes() {
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream{"/proc/self/statm"} >> mapped_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double open_descriptors() {
  std::error_code none_to_spare;
  return static_cast<double>(
      std::distance(std::filesystem::directory_iterator{"/proc/self/fd", none_to_spare}, {}));
}

}  // namespace

Metrics::Metrics()
    : ticks_(add_counter("statecast_ticks_total", "Ticks run, by all rooms.")),
      overruns_(add_counter("statecast_tick_overruns_total", "Ticks that outlasted their period.")),
      sent_(add_counter("statecast_ws_sent_bytes_total",
                        "Bytes of WebSocket messages sent, without framing.")),
      received_(add_counter("statecast_ws_received_bytes_total",
                            "Bytes of WebSocket messages received, without framing.")),
      refused_(add_counter("statecast_refused_connections_total",
                           "Connections dropped because their address had or made too many.")),
      closes_(prometheus::BuildCounter()
                  .Name("statecast_closes_total")
                  .Help("Clients' connections that have ended, by reason.")
                  .Register(registry_)),
      tick_seconds_(prometheus::BuildHistogram()
                        .Name("statecast_tick_duration_seconds")
                        .Help("Real time taken by a room's tick, with the making of its frames.")
                        .Register(registry_)
                        .Add({}, tick_buckets())) {
  // A series that starts at zero lets a rate see its first rise.
  for (const wire::Reason reason : wire::EnumValuesReason()) closes(wire::describe(reason));
  closes(departure_label);
  watch({"statecast_costliest_tick_cpu_seconds",
         "The most CPU time that one tick of one room took, in the last 10 to 20 seconds. "
         "Ticks of under a millisecond are left out.",
         [this] {
           const std::scoped_lock lock{mutex_};
           tick_costs_.add(0, Clock::now());
           return tick_costs_.value();
         }});
  watch({"process_cpu_seconds_total", "User and system CPU time.",
         [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }});
  watch({"process_resident_memory_bytes", "Memory in use.", resident_bytes});
  watch({"process_open_fds", "Open files and sockets.", open_descriptors});
}

prometheus::Counter& Metrics::add_counter(const std::string& name, const std::string& help,
                                          const prometheus::Labels& labels) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry_).Add(labels);
}

void Metrics::watch(const Gauge& gauge) {
  if (gauge.name.ends_with("_total")) {
    read_counters_.emplace_back(&add_counter(gauge.name, gauge.help, gauge.labels), gauge.read);
  } else {
    auto& family = prometheus::BuildGauge().Name(gauge.name).Help(gauge.help).Register(registry_);
    gauges_.emplace_back(&family.Add(gauge.labels), gauge.read);
  }
}

prometheus::Counter& Metrics::closes(std::string_view reason) {
  return closes_.Add({{"reason", std::string{reason}}});
}

void Metrics::count_tick(Clock::duration took, Clock::duration period) {
  ticks_.Increment();
  if (took > period) overruns_.Increment();
  const double seconds = std::chrono::duration<double>(took).count();
  tick_seconds_.Observe(seconds);

  if (took < std::chrono::milliseconds{1}) return;  // Reading the CPU clock is a system call.
  thread_local double cpu_before = 0;
  const double cpu = thread_cpu_seconds();
  // The thread may have done other work since its last tick.
  const double cost = std::min(cpu - std::exchange(cpu_before, cpu), seconds);
  const std::scoped_lock lock{mutex_};
  tick_costs_.add(cost, Clock::now());
}

void Metrics::count_close(CloseReason reason) { closes(wire::describe(reason)).Increment(); }

void Metrics::count_departure() { closes(departure_label).Increment(); }

void Metrics::watch_udp(const std::function<udp::Counters()>& read) {
  using udp::Counters;
  const auto add = [&](const std::string& name, std::uint64_t Counters::* field, const char* help) {
    watch({"statecast_udp_" + name + "_total", help,
           [read, field] { return static_cast<double>(read().*field); }});
  };
  add("received_bytes", &Counters::bytes_received, "Bytes of datagrams received.");
  add("sent_bytes", &Counters::bytes_sent, "Bytes of datagrams sent.");
  add("sent_packets", &Counters::packets_sent, "Packets sent with messages in them.");
  add("lost_packets", &Counters::packets_lost, "Those of them that were taken for lost.");
  add("refused_datagrams", &Counters::datagrams_refused,
      "Datagrams that were malformed, forged, expired or repeated.");
}

std::string Metrics::render() {
  for (const auto& [counter, read] : read_counters_) counter->Increment(read() - counter->Value());
  for (const auto& [gauge, read] : gauges_) gauge->Set(read());
  return prometheus::TextSerializer{}.Serialize(registry_.Collect());
}

}  // namespace statecast::net
