/* Makes and reads Godot's values through its variant calls, which need none of the method hashes of a release. */

#include "variants.h"

Godot godot;

bool
find_godot_calls (GDExtensionInterfaceGetProcAddress find)
{
  bool has_all = true;

#define FIND(type, name) has_all &= (godot.name = (GDExtensionInterface##type) (void *) find (#name)) != NULL
  FOR_EACH_GODOT_CALL (FIND);
  return has_all;
}

Variant
make_value (GDExtensionVariantType type, const void *value)
{
  Variant variant;

  godot.get_variant_from_type_constructor (type) (&variant, (void *) value);
  return variant;
}

Variant
make_empty (GDExtensionVariantType type)
{
  Variant variant;
  GDExtensionCallError error;

  godot.variant_construct (type, &variant, NULL, 0, &error);
  return variant;
}

Variant
make_bool (bool value)
{
  return make_value (TYPE (BOOL), &(GDExtensionBool){ value });
}

Variant
make_int (int64_t value)
{
  return make_value (TYPE (INT), &value);
}

Variant
make_float (double value)
{
  return make_value (TYPE (FLOAT), &value);
}

/* A String and a StringName are each the size of a pointer. */
static Variant
make_text (GDExtensionVariantType type, void (*construct) (void *, const char *), const char *text)
{
  void *made;

  construct (&made, text != NULL ? text : "");

  Variant variant = make_value (type, &made);

  godot.variant_get_ptr_destructor (type) (&made);
  return variant;
}

Variant
make_string (const char *text)
{
  return make_text (TYPE (STRING), godot.string_new_with_utf8_chars, text);
}

Variant
make_name (const char *text)
{
  return make_text (TYPE (STRING_NAME), godot.string_name_new_with_utf8_chars, text);
}

static void *
first_item (GDExtensionVariantType type, void *array)
{
  switch (type)
    {
    case TYPE (PACKED_BYTE_ARRAY):
      return godot.packed_byte_array_operator_index (array, 0);
    case TYPE (PACKED_INT64_ARRAY):
      return godot.packed_int64_array_operator_index (array, 0);
    case TYPE (PACKED_FLOAT32_ARRAY):
      return godot.packed_float32_array_operator_index (array, 0);
    case TYPE (PACKED_VECTOR3_ARRAY):
      return godot.packed_vector3_array_operator_index (array, 0);
    default:
      return godot.packed_color_array_operator_index (array, 0);
    }
}

Variant
make_packed (GDExtensionVariantType type, size_t count, void *items)
{
  Variant array = make_empty (type), size = make_int ((int64_t) count), error = call_method (&array, "resize", &size);

  *(void **) items =
      count > 0 && *(int64_t *) contents_of (&error) == 0 ? first_item (type, contents_of (&array)) : NULL;
  return array;
}

void *
contents_of (const Variant *variant)
{
  return godot.variant_get_ptr_internal_getter (godot.variant_get_type (variant)) ((Variant *) variant);
}

Variant
call_method (Variant *variant, const char *method, const Variant *argument)
{
  Variant name = make_name (method), result;
  GDExtensionCallError error;

  godot.variant_call (variant, contents_of (&name), (const void *[]){ argument }, argument != NULL, &result, &error);
  drop (name);
  return result;
}

void
put (Variant *dictionary, const char *key, Variant value)
{
  Variant name = make_string (key);
  GDExtensionBool is_valid;

  godot.variant_set_keyed (dictionary, &name, &value, &is_valid);
  drop (name);
  drop (value);
}

void
append (Variant *array, Variant value)
{
  drop (call_method (array, "append", &value));
  drop (value);
}

void
drop (Variant variant)
{
  godot.variant_destroy (&variant);
}
