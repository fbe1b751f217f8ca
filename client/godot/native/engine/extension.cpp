// The library's entry point: it finds Godot's functions, and registers the native classes.
#include "interface.h"
#include "native_sample.h"
#include "native_session.h"

namespace statecast::godot {
namespace {

constexpr const char* base_class = "RefCounted";
constexpr GDExtensionInitializationLevel registration_level = GDEXTENSION_INITIALIZATION_SCENE;

// From the file that `godot --dump-extension-api` writes.
constexpr std::uint32_t property_usage_nil_is_variant = 1 << 17;
constexpr GDExtensionInt notification_hash = 4023243586;
constexpr std::int64_t notification_postinitialize = 0;

std::array<const NativeClass*, 2> classes() { return {&session_class(), &sample_class()}; }

/// False if this Godot lacks one of them.
bool find_functions(GDExtensionInterfaceGetProcAddress address_of) {
  const auto find = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(address_of(name));
    return function != nullptr;
  };
  GDExtensionInterfaceGetVariantFromTypeConstructor wrapper_of = nullptr;
  GDExtensionInterfaceGetVariantGetInternalPtrFunc unwrapper_of = nullptr;
  GDExtensionInterfaceStringNameNewWithLatin1Chars new_name = nullptr;
  const bool has_all =
      find(engine.copy, "variant_new_copy") && find(engine.destroy, "variant_destroy") &&
      find(engine.construct, "variant_construct") && find(engine.type_of, "variant_get_type") &&
      find(engine.call, "variant_call") && find(engine.set, "variant_set") &&
      find(engine.get, "variant_get") &&
      find(engine.new_string, "string_new_with_utf8_chars_and_len2") &&
      find(engine.string_to_utf8, "string_to_utf8_chars") &&
      find(engine.byte_at, "packed_byte_array_operator_index") &&
      find(engine.const_byte_at, "packed_byte_array_operator_index_const") &&
      find(engine.register_class, "classdb_register_extension_class4") &&
      find(engine.register_method, "classdb_register_extension_class_method") &&
      find(engine.unregister_class, "classdb_unregister_extension_class") &&
      find(engine.construct_object, "classdb_construct_object2") &&
      find(engine.set_instance, "object_set_instance") &&
      find(engine.find_method, "classdb_get_method_bind") &&
      find(engine.call_method, "object_method_bind_ptrcall") &&
      find(new_name, "string_name_new_with_latin1_chars") &&
      find(wrapper_of, "get_variant_from_type_constructor") &&
      find(unwrapper_of, "variant_get_ptr_internal_getter");
  if (!has_all) return false;
  for (int type = GDEXTENSION_VARIANT_TYPE_BOOL; type < std::ssize(engine.wrap); ++type) {
    engine.wrap[type] = wrapper_of(static_cast<GDExtensionVariantType>(type));
    engine.unwrap[type] = unwrapper_of(static_cast<GDExtensionVariantType>(type));
  }
  new_name(&engine.size, "size", /*p_is_static=*/1);
  new_name(&engine.resize, "resize", /*p_is_static=*/1);
  new_name(&engine.keys, "keys", /*p_is_static=*/1);
  return true;
}

GDExtensionObjectPtr construct_object(const NativeClass& type, void* instance, bool notify) {
  GDExtensionObjectPtr object = engine.construct_object(contents(Variant::string_name(base_class)));
  engine.set_instance(object, contents(Variant::string_name(type.name)), instance);
  if (notify) {
    static const GDExtensionMethodBindPtr notification =
        engine.find_method(contents(Variant::string_name("Object")),
                           contents(Variant::string_name("notification")), notification_hash);
    const bool is_reversed = false;
    const std::array<GDExtensionConstTypePtr, 2> arguments{&notification_postinitialize,
                                                           &is_reversed};
    engine.call_method(notification, object, arguments.data(), nullptr);
  }
  return object;
}

void call_method(void* method, GDExtensionClassInstancePtr instance,
                 const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                 GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
  const std::span given{reinterpret_cast<const Variant* const*>(arguments),
                        static_cast<std::size_t>(count)};
  if (auto value = static_cast<const NativeMethod*>(method)->call(instance, given)) {
    *static_cast<Variant*>(result) = std::move(*value);
  } else {
    error->error = GDEXTENSION_CALL_ERROR_INVALID_METHOD;
  }
}

void register_class(const NativeClass& type) {
  const auto create = [](void* data, GDExtensionBool notify) {
    const auto& created = *static_cast<const NativeClass*>(data);
    return construct_object(created, created.create(), notify != 0);
  };
  const auto destroy = [](void* data, GDExtensionClassInstancePtr instance) {
    static_cast<const NativeClass*>(data)->destroy(instance);
  };
  const GDExtensionClassCreationInfo4 info{
      .is_abstract = type.create == nullptr,
      .is_exposed = true,
      .create_instance_func = type.create != nullptr ? +create : nullptr,
      .free_instance_func = destroy,
      .class_userdata = const_cast<NativeClass*>(&type)};
  const Variant name = Variant::string_name(type.name);
  engine.register_class(engine.library, contents(name), contents(Variant::string_name(base_class)),
                        &info);

  const Variant no_name = Variant::string_name("");
  const Variant no_text = "";
  GDExtensionPropertyInfo any_type{.name = contents(no_name),
                                   .class_name = contents(no_name),
                                   .hint_string = contents(no_text),
                                   .usage = property_usage_nil_is_variant};
  for (const NativeMethod& method : type.methods) {
    const Variant method_name = Variant::string_name(method.name);
    // Godot calls a variadic method only with Variants, so one calling convention serves.
    const GDExtensionClassMethodInfo method_info{
        .name = contents(method_name),
        .method_userdata = const_cast<NativeMethod*>(&method),
        .call_func = call_method,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
        .has_return_value = true,
        .return_value_info = &any_type};
    engine.register_method(engine.library, contents(name), &method_info);
  }
}

void initialise(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != registration_level) return;
  for (const NativeClass* type : classes()) register_class(*type);
}

void deinitialise(void* /*data*/, GDExtensionInitializationLevel level) {
  if (level != registration_level) return;
  for (const NativeClass* type : classes())
    engine.unregister_class(engine.library, contents(Variant::string_name(type->name)));
}

}  // namespace

Variant make_object(const NativeClass& type, void* instance) {
  GDExtensionObjectPtr object = construct_object(type, instance, true);
  Variant result;
  engine.wrap[GDEXTENSION_VARIANT_TYPE_OBJECT](&result, &object);
  return result;
}

}  // namespace statecast::godot

#ifdef _WIN32
#define STATECAST_EXPORT __declspec(dllexport)
#else
#define STATECAST_EXPORT
#endif

extern "C" STATECAST_EXPORT GDExtensionBool statecast_godot_init(
    GDExtensionInterfaceGetProcAddress address_of, GDExtensionClassLibraryPtr library,
    GDExtensionInitialization* initialisation) {
  using namespace statecast::godot;
  if (!find_functions(address_of)) return 0;
  engine.library = library;
  *initialisation = {.minimum_initialization_level = registration_level,
                     .initialize = initialise,
                     .deinitialize = deinitialise};
  return 1;
}
