#include "runtime/own_record.h"

#include "runtime/record_check.h"

namespace statecast {
namespace {

/// Visits a record's fields in one order, for both packing and unpacking.
template <typename Transfer>
struct RecordWalk {
  Transfer transfer;

  void operator()(Word& word) const { transfer(word); }
  template <std::integral Number>
  void operator()(Number& number) const {
    number = static_cast<Number>(pass(static_cast<Word>(number)));
  }
  void operator()(Fixed& value) const { value = Fixed::from_raw(saturate(pass(value.raw()))); }
  void operator()(Fixed32& value) const { value = Fixed::from_raw(pass(value.raw())); }
  void operator()(Tick& tick) const { (*this)(tick.number); }
  void operator()(Vec3Packed& v) const { all(v.x, v.y, v.z); }

  void operator()(Segment& segment) const {
    all(segment.origin, segment.velocity, segment.yaw, segment.yaw_rate, segment.since);
  }

  void operator()(Actor& actor) const {
    Body& body = actor.body;
    all(actor.id.number, actor.owner.number, actor.home, actor.stalled_until, body.segment);
    all(body.grounded, body.riding, body.rise, body.push_x, body.push_z, body.carry_x,
        body.carry_z);
  }

  void operator()(SolidBody& solid) const {
    all(solid.entity.number, solid.size, solid.segment);
    solid.type = static_cast<Obstacle::Type>(pass(static_cast<Word>(solid.type)) & 3);
  }

  void operator()(LayerState& layer) const {
    all(layer.since, layer.entered, layer.fade, layer.count, layer.rank, layer.progress[0],
        layer.progress[1]);
    layer.interruption = static_cast<Interruption>(pass(static_cast<Word>(layer.interruption)) & 7);
    layer.ordered = pass(layer.ordered ? 1 : 0) != 0;
    for (Track& track : layer.storage)
      all(track.time, track.length, track.speed, track.state, track.share);
  }

  Word pass(Word word) const {
    transfer(word);
    return word;
  }
  void all(auto&... values) const { ((*this)(values), ...); }
};

}  // namespace

void pack_own(const EntityView& self, const KindProgram& program, std::span<LayerState> layers,
              std::span<SolidBody> solids, std::span<const PendingEvent> pending_events,
              std::vector<Word>& packed) {
  const auto append = [&](Word& word) { packed.push_back(word); };
  const RecordWalk<decltype(append)> walk{append};
  Actor actor = self.actor();
  walk(actor);

  const std::size_t first = packed.size();
  packed.resize(first + self.behaviour().record_words);
  const auto send = [&](Slot slot) { packed[first + slot] = self.word(slot); };
  std::ranges::for_each(program.sent_words, send);
  self.states().each([&](StateId id, const State& state) {
    send(state.header);
    for (const Slot word : program.states[index_of(id)].sent_words) send(state.frame + word);
  });
  for (LayerState& layer : layers) walk(layer);
  packed.push_back(std::ssize(solids));
  for (SolidBody& solid : solids) walk(solid);

  for (const PendingEvent& pending : pending_events) {
    const auto sent = program.sent_events.find(pending.event.id);
    if (pending.to != self.id() || pending.event.sender != self.id() ||
        sent == program.sent_events.end())
      continue;
    std::array<Word, Payload::usual_words> payload{};
    for (std::size_t word = 0; word < payload.size(); ++word) {
      if ((sent->second >> word & 1) != 0) payload[word] = pending.event.payload[word];
    }
    const auto used = trimmed(payload);
    packed.insert(packed.end(), {static_cast<Word>(pending.event.id), pending.due.raw(),
                                 pending.tag, std::ssize(used)});
    packed.insert(packed.end(), used.begin(), used.end());
  }
}

std::optional<OwnRecord> unpack_own(std::span<const Word> packed, const Game& game,
                                    const Kind& kind) {
  bool is_whole = true;
  const auto take = [&](Word& word) {
    is_whole &= !packed.empty();
    word = is_whole ? saturate(packed.front()) : 0;
    if (is_whole) packed = packed.subspan(1);
  };
  OwnRecord record{.words = std::vector<Word>(kind.behaviour.record_words),
                   .layers = std::vector<LayerState>(kind.animator.layers.size())};
  const RecordWalk<decltype(take)> walk{take};
  walk(record.actor);
  std::ranges::for_each(record.words, take);
  for (LayerState& layer : record.layers) walk(layer);
  Word solids = 0;
  take(solids);
  record.solids.resize(index_of(std::clamp<Word>(solids, 0, limits::predicted_solids)));
  for (SolidBody& solid : record.solids) walk(solid);

  while (is_whole && !packed.empty() && record.pending_events.size() < limits::waiting_events) {
    std::array<Word, 4> head{};
    std::ranges::for_each(head, take);
    const auto [id, due, tag, size] = head;
    PendingEvent pending{
        Fixed::from_raw(saturate(due)), record.actor.id, tag, {.sender = record.actor.id}};
    std::for_each_n(pending.event.payload.begin(), std::clamp<Word>(size, 0, Payload::usual_words),
                    take);
    is_whole &= id >= 0 && id < std::ssize(game.events.entries());
    pending.event.id = static_cast<EventId>(id);
    record.pending_events.push_back(pending);
  }

  const auto is_sound = [&](const SolidBody& solid) {
    const Vec3 size = solid.size;
    return game.ground().contains(solid.segment.origin) &&
           std::min({size.x, size.y, size.z}) > Fixed{} &&
           std::max({size.x, size.y, size.z}) <= Fixed::from_int(2 * limits::body_metres);
  };
  const bool is_valid = is_whole && packed.empty() &&
                        std::ranges::all_of(record.solids, is_sound) &&
                        is_valid_record(game, kind, record.actor, record.words) &&
                        is_valid_record(kind, record.layers);
  return is_valid ? std::optional{std::move(record)} : std::nullopt;
}

}  // namespace statecast
