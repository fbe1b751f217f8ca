// Reads a frame's short forms, and expands each into the records that it stands for.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "entity_history.h"
#include "wire/patterns.h"
#include "wire/short_forms.h"

namespace statecast::client {

/// A short form whose handle, tick and pattern have been looked up.
struct ShortForm {
  Entity entity = 0;
  wire::Handle handle = 0;
  std::uint8_t pattern_number = 0;
  Tick tick;
  const wire::PatternBody* pattern = nullptr;
  // A Repeat has none of these, and each other form has one.
  const wire::Stride* stride = nullptr;
  const wire::Move* move = nullptr;
  const wire::Arrival* arrival = nullptr;
  const std::int32_t* times = nullptr;  ///< An Arrival's part of `Frame.times`.
  std::uint32_t read_order = 0;
};

class ShortFormReader {
 public:
  template <typename Record>
  using Visit = FunctionRef<void(const Record&)>;

  ShortFormReader(Ticks tick_rate, Validator& validator)
      : tick_rate_(tick_rate), validator_(validator) {}

  /// Learns the frame's patterns and handles, and returns its arrivals and then its other short
  /// forms by tick. They last until the next call.
  std::span<const ShortForm> read(const wire::Frame& frame, Tick previous_frame);
  /// The strides and moves of a frame that has overtaken others, if it knows what they name.
  std::span<const ShortForm> preview(const wire::Frame& frame, Tick last_frame);

  /// Of any form but a Repeat. `previous` is the entity's movement before it.
  wire::Movement movement_of(const ShortForm& form, const wire::Movement& previous) const;

  // Each visits a form's records of one type. `history` must have the entity's earlier records.
  void expand(const ShortForm& form, const EntityHistory& history,
              Visit<wire::Movement> visit) const;
  static void expand(const ShortForm& form, const EntityHistory& history,
                     Visit<wire::StateEntry> visit);
  static void expand(const ShortForm& form, const EntityHistory& history, Visit<wire::Value> visit);
  void expand(const ShortForm& form, const EntityHistory& history, Visit<wire::Track> visit) const;

 private:
  struct KnownPattern {
    std::optional<wire::PatternBody> body;
    Tick last_used;
  };

  void learn_patterns(const wire::Frame& frame);
  void bind(wire::Handle handle, Entity entity);
  /// Null if it has not been defined.
  const wire::PatternBody* find_pattern(std::uint8_t number) const;
  void read_arrivals(const wire::Frame& frame, Tick previous_frame);
  /// Adds the forms whose handles and patterns are known, and returns whether all are.
  template <typename Form>
  bool add_all(const flatbuffers::Vector<const Form*>* forms, Tick previous_frame);

  Ticks tick_rate_;
  Validator& validator_;
  std::vector<Entity> entities_;                                   ///< By handle, or 0.
  std::vector<KnownPattern> patterns_{{wire::PatternBody{}, {}}};  ///< By number.
  std::vector<ShortForm> forms_;
};

}  // namespace statecast::client
