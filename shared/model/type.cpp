// The sizes and shapes of types. A client links this, so it does without fmt.
#include <algorithm>

#include "model/table.h"
#include "model/types.h"

namespace statecast {
namespace {

Type composite(Type::Base base, std::vector<Field> members, std::size_t capacity = 0) {
  Type type{base};
  type.capacity = static_cast<std::uint32_t>(capacity);
  type.members = std::make_shared<const std::vector<Field>>(std::move(members));
  return type;
}

bool has_all(std::span<const Name> names, std::span<const Name> wanted) {
  return std::ranges::all_of(wanted, [&](const Name& name) {
    return std::ranges::find(names, name.key, &Name::key) != names.end();
  });
}

}  // namespace

Type Type::enumeration(std::span<const std::string> names) {
  Type type{Enum};
  type.choices = std::make_shared<const std::vector<Name>>(names.begin(), names.end());
  return type;
}

Type Type::text(std::size_t bytes) {
  Type type{Text};
  type.capacity = static_cast<std::uint32_t>(std::max<std::size_t>(bytes, 1));
  return type;
}

Type Type::row(const Table& of) {
  Type type{Row};
  type.may_be_none = true;
  type.table = &of;
  return type;
}

Type Type::record(std::vector<Field> fields) { return composite(Record, std::move(fields)); }

Type Type::list(Type element, std::size_t most) {
  return composite(List, {{"", std::move(element)}}, most);
}

Type Type::map(Type key, Type element, std::size_t most) {
  return composite(Map, {{"", std::move(key)}, {"", std::move(element)}}, most);
}

std::size_t Type::words() const {
  switch (base) {
    case Vector: return 3;
    case Text: return text_words(capacity);
    case Record: return stride();
    default: return 1;
  }
}

std::span<const Field> Type::fields() const {
  return members ? *members : std::span<const Field>{};
}
const Type& Type::element() const { return members->back().type; }
const Type& Type::key() const { return members->front().type; }

std::size_t Type::stride() const {
  std::size_t sum = 0;
  for (const Field& field : fields()) sum += field.type.words();
  return sum;
}

bool Type::fits(std::size_t size) const {
  return is_collection() ? size % stride() == 0 && size / stride() <= capacity : size == words();
}

bool Type::includes(const Type& other) const {
  if (is_truth()) return other.is_truth();
  if (base == Row && other.base == Enum) {
    return std::ranges::all_of(*other.choices,
                               [&](const Name& key) { return table->find(key.key).has_value(); });
  }
  if (base != other.base) return false;
  switch (base) {
    case Enum: return has_all(*choices, *other.choices);
    case Entity: return !kinds || (other.kinds && has_all(*kinds, *other.kinds));
    case Text: return capacity >= other.capacity && words() == other.words();
    case Row: return table == other.table;
    default:
      return std::ranges::equal(fields(), other.fields(), [](const Field& a, const Field& b) {
        return a.name == b.name && a.type.includes(b.type);
      });
  }
}

Constant Constant::blank(const Type& type) {
  Constant constant{type, {}};
  if (type.base == Type::Record) {
    for (const Field& field : type.fields()) {
      for (const Word word : blank(field.type).words) constant.words.push_back(word);
    }
  } else if (!type.is_collection()) {
    constant.words.resize(type.words());
    if (type.has_choices() && !type.may_be_none) constant.words[0] = type.choices->front().key;
  }
  return constant;
}

}  // namespace statecast
