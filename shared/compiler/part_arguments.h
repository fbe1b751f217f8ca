// The compiler's side of `Arguments`.
#pragma once

#include "compiler/draft.h"

namespace statecast {

class PartArguments final : public Arguments {
 public:
  /// `what` names the map in messages. `sense` is what the file calls the sense, or empty.
  PartArguments(Context& context, Node written, std::string_view what, std::span<const Key> keys,
                std::string sense = "");
  PartArguments(const PartArguments&) = delete;
  PartArguments& operator=(const PartArguments&) = delete;

  const GameDescription& game() const override { return draft_.game; }
  KindId own_kind() const override { return kind_.kind.id; }
  bool is_inside(std::string_view part) const override;
  bool has(std::string_view key) const override { return fields_.find(key) != nullptr; }
  void error(std::string_view key, std::string_view message) const override;
  void warning(std::string_view key, std::string_view message) const override;

  std::string text(std::string_view key) const override { return fields_.text(key); }
  bool flag(std::string_view key, bool otherwise) const override;
  Fixed constant(std::string_view key, Fixed otherwise, Fixed low, Fixed high) const override;
  Word integer(std::string_view key, Word otherwise, Word low, Word high) const override;
  Vec3 box_size(std::string_view key) const override { return context_.size(node(key)); }
  std::optional<std::size_t> choice(std::string_view key) const override;
  std::vector<std::unique_ptr<const Arguments>> items(std::string_view key) const override;

  Expression value(std::string_view key, const Type& type,
                   std::string_view otherwise) const override;
  Expression watched(std::string_view key, const Type& type,
                     std::string_view otherwise) const override;
  Expression condition(std::string_view key) const override;
  Expression route(std::string_view key) const override {
    return value(key, draft_.route_type, "");
  }
  std::vector<Assignment> assignments(std::string_view key, KindId kind) const override;
  void with_other(FunctionRef<void()> read) const override;

  const Variable* variable(std::string_view key) const override;
  Slot remember(std::string_view what) const override;
  std::optional<KindId> kind(std::string_view key) const override;
  std::vector<KindId> kinds(std::string_view key) const override;
  KindSet all_kinds() const override;
  void allow_rewind(const KindSet& kinds) const override;
  void require_team(std::string_view key) const override;

  EventId event(std::string_view key) const override;
  EventId emitted_event(std::string_view key, Audience to) const override;
  EventTemplate payload(std::string_view key, EventId event) const override;
  Word send_tag(std::string_view key) const override;
  Word cancel_tag(std::string_view key) const override;

  Actions actions(std::string_view key) const override;
  std::unique_ptr<const Activity> activity(std::string_view key) const override;
  std::vector<std::unique_ptr<const Activity>> activities(std::string_view key) const override;

  std::optional<AnimatorStateId> animator_state(std::string_view key) const override;
  const Variable* animator_flag(std::string_view key, AnimatorFlag flag) const override;

  const Variable* output(std::string_view field, const Constant& initial) const override;
  EventId output_event(std::string_view field) const override;
  void show_view_cone(Fixed range, Fixed field_of_view) const override;

 private:
  /// The value under the key, or else `otherwise` at the place of the whole part.
  Node node(std::string_view key, std::string_view otherwise = "") const;
  /// `Key::holds`, without the brackets of a list.
  std::string_view holds(std::string_view key) const;

  Context& context_;
  GameDraft& draft_ = context_.draft;
  KindDraft& kind_ = *context_.kind;
  Node written_;
  std::vector<Key> keys_;
  Fields fields_;
  std::string sense_;
};

}  // namespace statecast
