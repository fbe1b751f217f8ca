// The functions of Godot's C interface that the extension calls.
#pragma once

#include <gdextension_interface.h>

#include <array>

#include "variant.h"

namespace statecast::godot {

/// A StringName that is never destroyed.
using StaticName = void*;

struct Interface {
  GDExtensionClassLibraryPtr library;

  GDExtensionInterfaceVariantNewCopy copy;
  GDExtensionInterfaceVariantDestroy destroy;
  GDExtensionInterfaceVariantConstruct construct;
  GDExtensionInterfaceVariantGetType type_of;
  GDExtensionInterfaceVariantCall call;
  GDExtensionInterfaceVariantSet set;
  GDExtensionInterfaceVariantGet get;
  GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 new_string;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8;
  GDExtensionInterfacePackedByteArrayOperatorIndex byte_at;
  GDExtensionInterfacePackedByteArrayOperatorIndexConst const_byte_at;

  GDExtensionInterfaceClassdbRegisterExtensionClass4 register_class;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod register_method;
  GDExtensionInterfaceClassdbUnregisterExtensionClass unregister_class;
  GDExtensionInterfaceClassdbConstructObject2 construct_object;
  GDExtensionInterfaceObjectSetInstance set_instance;
  GDExtensionInterfaceClassdbGetMethodBind find_method;
  GDExtensionInterfaceObjectMethodBindPtrcall call_method;

  // The methods of arrays and dictionaries. To make a name costs more than to call it.
  StaticName size, resize, keys;

  // By type.
  std::array<GDExtensionVariantFromTypeConstructorFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> wrap;
  std::array<GDExtensionVariantGetInternalPtrFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> unwrap;
};

/// It is filled once, as Godot loads the library.
inline Interface engine{};

/// The String, StringName or other typed value that `variant` holds.
template <typename Type = void>
Type* contents(const Variant& variant) {
  auto* pointer = const_cast<Variant*>(&variant);
  return static_cast<Type*>(engine.unwrap[engine.type_of(pointer)](pointer));
}

}  // namespace statecast::godot
