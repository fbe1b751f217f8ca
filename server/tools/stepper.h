// Drives one machine by lines of text, as `statecast step` reads them.
#pragma once

#include "embedded/inspectable_machine.h"
#include "runtime/animator/explain_layers.h"

namespace statecast::tools {

/// The result of one line of input.
struct StepReply {
  struct LogEntry {
    Tick tick;
    std::string what;  ///< "enters Chase"
  };

  std::vector<LogEntry> log;
  std::vector<std::string> faults;
  std::optional<std::vector<TransitionReport>> why;
  std::vector<ActivityReport> activities;  ///< Filled by `why`.
  std::vector<SenseReport> senses;         ///< Filled by `why`.
  std::vector<LayerReport> layers;         ///< Filled by `why`.
  std::optional<std::string> hold;         ///< Filled by `why`, if the machine is held.
  std::optional<std::string> value;
  std::optional<std::string> note;   ///< Help, or a hint.
  std::optional<std::string> error;  ///< The line was not understood, and nothing was done.
};

class Stepper {
 public:
  explicit Stepper(InspectableMachine& machine) : machine_(machine) {}

  StepReply start();
  /// `event`, `set` and `force` take one tick. A blank line, or one that starts with "#", does
  /// nothing.
  StepReply run(std::string_view line);

 private:
  void send(std::string_view arguments);
  void set(std::string_view arguments);
  void get(std::string_view text);
  void why();
  void note_blocked_event(EventId event);
  void wait(std::string_view time);
  void advance(Ticks count);
  void note_changes();

  InspectableMachine& machine_;
  StepReply reply_;
};

}  // namespace statecast::tools
