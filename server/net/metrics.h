// Collects the Prometheus metrics that /metrics reports.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "net/recent_peak.h"
#include "net/server.h"
#include "net/tick_clock.h"
#include "net/udp/transport.h"

namespace statecast::net {

/// Any thread may count. The rest is for the main thread.
class Metrics {
 public:
  Metrics();

  /// Call it on the thread that ran the tick, as soon as the tick ends.
  void count_tick(Clock::duration took, Clock::duration period);
  void count_sent(std::size_t bytes) { sent_.Increment(static_cast<double>(bytes)); }
  void count_received(std::size_t bytes) { received_.Increment(static_cast<double>(bytes)); }
  void count_close(CloseReason reason);
  /// The client hung up, or its connection broke.
  void count_departure();

  void count_refused_connection() { refused_.Increment(); }

  void watch(const Gauge& gauge);
  /// The counters that the UDP transport keeps for itself.
  void watch_udp(const std::function<udp::Counters()>& read);

  /// In Prometheus's text format.
  std::string render();

 private:
  prometheus::Counter& add_counter(const std::string& name, const std::string& help,
                                   const prometheus::Labels& labels = {});
  prometheus::Counter& closes(std::string_view reason);

  prometheus::Registry registry_;
  prometheus::Counter& ticks_;
  prometheus::Counter& overruns_;
  prometheus::Counter& sent_;
  prometheus::Counter& received_;
  prometheus::Counter& refused_;
  prometheus::Family<prometheus::Counter>& closes_;
  prometheus::Histogram& tick_seconds_;
  std::mutex mutex_;  ///< Guards the next.
  RecentPeak tick_costs_{std::chrono::seconds{10}};
  std::vector<std::pair<prometheus::Gauge*, std::function<double()>>> gauges_;
  std::vector<std::pair<prometheus::Counter*, std::function<double()>>> read_counters_;
};

}  // namespace statecast::net
