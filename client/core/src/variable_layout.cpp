#include "variable_layout.h"

#include "core/text.h"
#include "statecast/ids.h"

namespace statecast::client {
namespace {

Value decode_member(const VariableLayout& member, std::span<const Word> words) {
  return member.decode(words.subspan(member.first_word));
}

}  // namespace

std::optional<std::string_view> VariableLayout::choice_named_by(Word word) const {
  const Choices& among = rows && word != 0 ? *rows : choices;
  const auto choice = among.find(word);
  if (choice == among.end()) return std::nullopt;
  return choice->second;
}

Value VariableLayout::decode(std::span<const Word> own) const {
  switch (type) {
    case VariableType::Float: return to_float(own[0]);
    case VariableType::Int: return own[0];
    case VariableType::Bool:
    case VariableType::Trigger: return own[0] != 0;
    case VariableType::Enum:
    case VariableType::Row: return choice_named_by(own[0]).value_or("");
    case VariableType::Vector: return to_vector(own);
    case VariableType::Entity: return EntityId::from_word(own[0]).number;
    case VariableType::Record: {
      Record record;
      for (const VariableLayout& field : members)
        record.emplace_back(field.name, decode_member(field, own));
      return record;
    }
    case VariableType::List: {
      List list;
      for (; own.size() >= stride; own = own.subspan(stride))
        list.push_back(members.front().decode(own));
      return list;
    }
    case VariableType::Map: {
      Map map;
      for (; own.size() >= stride; own = own.subspan(stride))
        map.emplace_back(decode_member(members.front(), own), decode_member(members.back(), own));
      return map;
    }
    case VariableType::Text: break;
  }
  return unpack_text(own.first(words));
}

}  // namespace statecast::client
