// Runs one behaviour inside your own program, with no server. Link statecast::machine.
#pragma once

#include <filesystem>
#include <stdexcept>

#include "statecast/chart.h"
#include "statecast/path_follower.h"

namespace statecast {

/// Thrown when a machine fails to load, or is given an unknown name or an invalid value.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct MachineOptions {
  Vocabulary vocabulary = Vocabulary::standard();
  std::vector<Override> overrides;  ///< As `--set` gives them: {"tick_rate", "60"}.
  std::uint64_t seed = 1;
};

/// Values are text, as a file would write them: "3.5", "2s", "true", "angry", "[1, 0, 2]". Any call
/// except `stop` and the getters that take no argument may throw MachineError.
class Machine {
 public:
  using Payload = std::vector<std::pair<std::string, std::string>>;

  /// Loads a behaviour, animator or SCXML file.
  explicit Machine(const std::filesystem::path& file, const MachineOptions& options = {});
  explicit Machine(const Chart& chart, MachineOptions options = {});
  Machine(Machine&&) noexcept;
  Machine& operator=(Machine&&) noexcept;
  ~Machine();

  /// Enters the initial states, on tick 0. A machine that is running is stopped first.
  void start();
  /// Leaves every active state, with its exit actions.
  void stop();
  /// False before `start`, after `stop`, and once a top-level final state has been reached.
  bool is_running() const;

  // These take effect on the next tick, in the order given.
  void send(std::string_view event, const Payload& payload = {});
  /// Sets any variable, including those that senses and inputs write.
  void set(std::string_view variable, std::string_view value);
  /// Enters a state whatever the transitions say, with the usual exit and entry actions.
  void force(std::string_view state);

  void tick(Ticks count = 1);
  Tick now() const;

  /// The names of the active leaf states, in the order of the file.
  std::vector<std::string> leaves() const;
  /// The first of `leaves`, or an empty string.
  std::string state() const;
  /// `state` is a name, or as much of a path as makes it unique.
  bool is_in(std::string_view state) const;
  std::string get(std::string_view variable) const;
  /// Describes each transition out of the active states and what blocks it, then each activity.
  std::string why() const;

 protected:
  struct Instance;
  explicit Machine(std::unique_ptr<Instance> instance);

  std::unique_ptr<Instance> instance_;
};

}  // namespace statecast
