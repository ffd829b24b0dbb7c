/* Godot's calls, and its values. A function that takes a Variant by value takes it over. */

#pragma once

#include <gdextension_interface.h>
#include <stdbool.h>
#include <stddef.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

/* As in a Godot of single precision. All zeros is null. */
typedef struct
{
  uint64_t words[3];
} Variant;

#define FOR_EACH_GODOT_CALL(apply)                                                                                     \
  apply (ClassdbConstructObject2, classdb_construct_object2);                                                          \
  apply (ClassdbRegisterExtensionClass5, classdb_register_extension_class5);                                           \
  apply (ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant);             \
  apply (ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method);                                \
  apply (ClassdbUnregisterExtensionClass, classdb_unregister_extension_class);                                         \
  apply (GetVariantFromTypeConstructor, get_variant_from_type_constructor);                                            \
  apply (GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter);                                               \
  apply (GetVariantToTypeConstructor, get_variant_to_type_constructor);                                                \
  apply (MemAlloc2, mem_alloc2);                                                                                       \
  apply (MemFree2, mem_free2);                                                                                         \
  apply (ObjectSetInstance, object_set_instance);                                                                      \
  apply (PackedByteArrayOperatorIndex, packed_byte_array_operator_index);                                              \
  apply (PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const);                                   \
  apply (PackedColorArrayOperatorIndex, packed_color_array_operator_index);                                            \
  apply (PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index);                                        \
  apply (PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index);                                            \
  apply (PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index);                                        \
  apply (PrintError, print_error);                                                                                     \
  apply (StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars);                                                 \
  apply (StringNewWithUtf8Chars, string_new_with_utf8_chars);                                                          \
  apply (StringToUtf8Chars, string_to_utf8_chars);                                                                     \
  apply (VariantCall, variant_call);                                                                                   \
  apply (VariantCanConvertStrict, variant_can_convert_strict);                                                         \
  apply (VariantConstruct, variant_construct);                                                                         \
  apply (VariantDestroy, variant_destroy);                                                                             \
  apply (VariantGetPtrDestructor, variant_get_ptr_destructor);                                                         \
  apply (VariantGetType, variant_get_type);                                                                            \
  apply (VariantSetKeyed, variant_set_keyed)

typedef struct
{
#define DECLARE(type, name) GDExtensionInterface##type name
  FOR_EACH_GODOT_CALL (DECLARE);
} Godot;

extern Godot godot;

/* Fills `godot`, unless this Godot lacks a call. */
bool find_godot_calls (GDExtensionInterfaceGetProcAddress find);

/* Copies a value that is laid out as Godot's own: three floats for a Vector3, and so on. */
Variant make_value (GDExtensionVariantType type, const void *value);
Variant make_empty (GDExtensionVariantType type);
Variant make_bool (bool value);
Variant make_int (int64_t value);
Variant make_float (double value);
Variant make_string (const char *text);
Variant make_name (const char *text);

/* A packed array of zeros, and where to write its items: NULL if there are none, or no memory for them. */
Variant make_packed (GDExtensionVariantType type, size_t count, void *items);

/* The value within, for as long as the variant stays where it is. */
void *contents_of (const Variant *variant);

/* Calls a method that takes one argument, or none if @argument is NULL. */
Variant call_method (Variant *variant, const char *method, const Variant *argument);

void put (Variant *dictionary, const char *key, Variant value);
void append (Variant *array, Variant value);
void drop (Variant variant);
