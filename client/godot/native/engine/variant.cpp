#include "variant.h"

#include <algorithm>

#include "interface.h"

namespace statecast::godot {
namespace {

using Floats = std::array<float, 3>;

Variant construct(GDExtensionVariantType type, const auto&... arguments) {
  const std::array<GDExtensionConstVariantPtr, sizeof...(arguments)> pointers{&arguments...};
  Variant result;
  GDExtensionCallError error{};
  engine.construct(type, &result, pointers.data(), sizeof...(arguments), &error);
  return result;
}

Variant call(const Variant& self, const StaticName& method, const auto&... arguments) {
  const std::array<GDExtensionConstVariantPtr, sizeof...(arguments)> pointers{&arguments...};
  Variant result;
  GDExtensionCallError error{};
  engine.call(const_cast<Variant*>(&self), &method, pointers.data(), sizeof...(arguments), &result,
              &error);
  return result;
}

Variant get(const Variant& self, const Variant& key) {
  Variant result;
  GDExtensionBool is_valid = 0;
  engine.get(&self, &key, &result, &is_valid);
  return result;
}

std::size_t size_of(const Variant& self) {
  return *contents<std::int64_t>(call(self, engine.size));
}

}  // namespace

Variant::Variant(bool flag) { engine.wrap[GDEXTENSION_VARIANT_TYPE_BOOL](this, &flag); }

Variant::Variant(std::int64_t integer) {
  engine.wrap[GDEXTENSION_VARIANT_TYPE_INT](this, &integer);
}

Variant::Variant(double number) { engine.wrap[GDEXTENSION_VARIANT_TYPE_FLOAT](this, &number); }

Variant::Variant(std::string_view text) : Variant(construct(GDEXTENSION_VARIANT_TYPE_STRING)) {
  // An empty String owns nothing, so another can be made in its place.
  if (!text.empty())
    engine.new_string(contents(*this), text.data(), static_cast<GDExtensionInt>(text.size()));
}

Variant::Variant(const client::Vector& vector) {
  Floats parts{static_cast<float>(vector.x), static_cast<float>(vector.y),
               static_cast<float>(vector.z)};
  engine.wrap[GDEXTENSION_VARIANT_TYPE_VECTOR3](this, &parts);
}

Variant::Variant(const Colour& colour) {
  const auto channel = [&](int shift) {
    return static_cast<float>(colour.rgb >> shift & 255) / 255;
  };
  std::array parts{channel(16), channel(8), channel(0), static_cast<float>(colour.opacity)};
  engine.wrap[GDEXTENSION_VARIANT_TYPE_COLOR](this, &parts);
}

Variant::Variant(std::span<const std::byte> bytes)
    : Variant(construct(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)) {
  if (bytes.empty()) return;
  call(*this, engine.resize, Variant{bytes.size()});
  std::ranges::copy(bytes, reinterpret_cast<std::byte*>(engine.byte_at(contents(*this), 0)));
}

Variant Variant::string_name(std::string_view text) {
  return construct(GDEXTENSION_VARIANT_TYPE_STRING_NAME, Variant{text});
}

Variant Variant::array(std::size_t size) {
  Variant array = construct(GDEXTENSION_VARIANT_TYPE_ARRAY);
  if (size > 0) call(array, engine.resize, Variant{size});
  return array;
}

Variant Variant::dictionary() { return construct(GDEXTENSION_VARIANT_TYPE_DICTIONARY); }

Variant::Variant(const Variant& other) { engine.copy(this, &other); }

Variant::~Variant() { engine.destroy(this); }

void Variant::set(const Variant& key, const Variant& value) {
  GDExtensionBool is_valid = 0;
  engine.set(this, &key, &value, &is_valid);
}

std::optional<bool> Variant::to_bool() const {
  if (engine.type_of(this) != GDEXTENSION_VARIANT_TYPE_BOOL) return std::nullopt;
  return *contents<bool>(*this);
}

std::optional<double> Variant::to_number() const {
  switch (engine.type_of(this)) {
    case GDEXTENSION_VARIANT_TYPE_INT: return static_cast<double>(*contents<std::int64_t>(*this));
    case GDEXTENSION_VARIANT_TYPE_FLOAT: return *contents<double>(*this);
    default: return std::nullopt;
  }
}

std::optional<std::string> Variant::to_text() const {
  const GDExtensionVariantType type = engine.type_of(this);
  if (type == GDEXTENSION_VARIANT_TYPE_STRING_NAME)
    return construct(GDEXTENSION_VARIANT_TYPE_STRING, *this).to_text();
  if (type != GDEXTENSION_VARIANT_TYPE_STRING) return std::nullopt;
  std::string text(engine.string_to_utf8(contents(*this), nullptr, 0), '\0');
  engine.string_to_utf8(contents(*this), text.data(), std::ssize(text));
  return text;
}

std::optional<client::Vector> Variant::to_vector() const {
  if (engine.type_of(this) != GDEXTENSION_VARIANT_TYPE_VECTOR3) return std::nullopt;
  const auto [x, y, z] = *contents<Floats>(*this);
  return client::Vector{x, y, z};
}

std::optional<std::span<const std::uint8_t>> Variant::to_bytes() const {
  if (engine.type_of(this) != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY) return std::nullopt;
  const std::size_t size = size_of(*this);
  return std::span{size > 0 ? engine.const_byte_at(contents(*this), 0) : nullptr, size};
}

std::optional<std::vector<std::pair<Variant, Variant>>> Variant::to_entries() const {
  if (engine.type_of(this) != GDEXTENSION_VARIANT_TYPE_DICTIONARY) return std::nullopt;
  const Variant keys = call(*this, engine.keys);
  std::vector<std::pair<Variant, Variant>> entries(size_of(keys));
  for (std::size_t index = 0; auto& [key, value] : entries) {
    key = get(keys, index++);
    value = get(*this, key);
  }
  return entries;
}

}  // namespace statecast::godot
