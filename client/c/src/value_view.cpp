#include "value_view.h"

#include "constants.h"

namespace statecast::c {

statecast_value ValueView::view(const client::Value& value, const std::string& name) {
  statecast_value out{.name = name.empty() ? "" : name.c_str(), .text = ""};
  if (names_ != nullptr) out.name = (*names_)(name);
  if (const auto* number = std::get_if<double>(&value)) {
    out.type = STATECAST_TYPE_FLOAT;
    out.number = *number;
  } else if (const auto* flag = std::get_if<bool>(&value)) {
    out.type = STATECAST_TYPE_BOOL;
    out.integer = *flag ? 1 : 0;
    out.number = *flag ? 1 : 0;
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    out.type = STATECAST_TYPE_TEXT;
    out.text = text->c_str();
  } else if (const auto* vector = std::get_if<client::Vector>(&value)) {
    out.type = STATECAST_TYPE_VECTOR;
    out.vector = to_c(*vector);
  } else if (const auto* record = std::get_if<client::Record>(&value)) {
    out.type = STATECAST_TYPE_RECORD;
    out.items = view_fields(*record);
    out.item_count = record->size();
  } else if (const auto* items = std::get_if<client::List>(&value)) {
    out.type = STATECAST_TYPE_LIST;
    out.items = list(*items, [&](const client::Value& item) { return view(item); });
    out.item_count = items->size();
  } else if (const auto* map = std::get_if<client::Map>(&value)) {
    out.type = STATECAST_TYPE_MAP;
    out.keys = list(*map, [&](const auto& entry) { return view(entry.first); });
    out.items = list(*map, [&](const auto& entry) { return view(entry.second); });
    out.item_count = map->size();
  }
  return out;
}

}  // namespace statecast::c
