// What /metrics reports.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "net/recent_peak.h"
#include "net/server.h"
#include "net/tick_clock.h"
#include "udp/counters.h"

namespace statecast::net {

class Metrics {
 public:
  explicit Metrics(const std::vector<Gauge>& gauges);

  /// Call it on the thread that ticks.
  void count_tick(Clock::duration took, Clock::duration period);
  void count_sent(std::size_t bytes) { sent_.Increment(static_cast<double>(bytes)); }
  void count_received(std::size_t bytes) { received_.Increment(static_cast<double>(bytes)); }
  void count_close(CloseReason reason);
  /// The client hung up, or its connection broke.
  void count_departure();

  void count_join(access::Status status) { joins(status).Increment(); }
  void count_refused_connection() { refused_.Increment(); }

  /// The counters that the UDP transport keeps for itself.
  void watch_udp(const std::function<udp::Counters()>& read);

  /// In Prometheus's text format.
  std::string render();

 private:
  prometheus::Counter& add_counter(const std::string& name, const std::string& help);
  prometheus::Gauge& add_gauge(const std::string& name, const std::string& help);
  prometheus::Counter& closes(std::string_view reason);
  prometheus::Counter& joins(access::Status status);

  prometheus::Registry registry_;
  prometheus::Counter& ticks_;
  prometheus::Counter& overruns_;
  prometheus::Counter& sent_;
  prometheus::Counter& received_;
  prometheus::Counter& cpu_seconds_;
  prometheus::Counter& refused_;
  prometheus::Family<prometheus::Counter>& joins_;
  prometheus::Family<prometheus::Counter>& closes_;
  prometheus::Histogram& tick_seconds_;
  prometheus::Gauge& costliest_tick_;
  RecentPeak tick_costs_{std::chrono::seconds{10}};
  std::optional<double> cpu_at_last_tick_;
  std::vector<std::pair<prometheus::Gauge*, std::function<double()>>> gauges_;
  std::vector<std::pair<prometheus::Counter*, std::function<double()>>> read_counters_;
};

}  // namespace statecast::net
