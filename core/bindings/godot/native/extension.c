/* Registers MayflySimulation with Godot, and checks the arguments of each call before a method sees them. */

#include "simulation.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define CLASS "MayflySimulation"
#define PARENT_CLASS "RefCounted"
#define PROPERTY_USAGE_DEFAULT 6

static const GDExtensionVariantType types[] = {
  [KIND_BOOL] = TYPE (BOOL),
  [KIND_INT] = TYPE (INT),
  [KIND_NUMBER] = TYPE (FLOAT),
  [KIND_VECTOR] = TYPE (VECTOR3),
  [KIND_QUATERNION] = TYPE (QUATERNION),
  [KIND_REACH] = TYPE (FLOAT),
  [KIND_TEXT] = TYPE (STRING),
  [KIND_BYTES] = TYPE (PACKED_BYTE_ARRAY),
  [KIND_NODE] = TYPE (STRING),
  [KIND_ZONE] = TYPE (STRING),
};

void
report (const char *method, const char *format, ...)
{
  char message[1200];
  int length = snprintf (message, sizeof message, CLASS ".%s(): ", method);
  va_list values;

  va_start (values, format);
  (void) vsnprintf (message + length, sizeof message - length, format, values);
  va_end (values);
  godot.print_error (message, method, CLASS, 0, false);
}

static int
count_parameters (const Method *method, bool with_optional)
{
  int count = 0;

  for (int i = 0; i < MOST_PARAMETERS; i++)
    count += method->parameters[i].kind != KIND_NONE && (with_optional || !method->parameters[i].is_optional);
  return count;
}

static void
read_bytes (Variant *array, Argument *argument)
{
  Variant size = call_method (array, "size", NULL);

  argument->size = *(int64_t *) contents_of (&size);
  argument->bytes =
      argument->size > 0 ? (const char *) godot.packed_byte_array_operator_index_const (contents_of (array), 0) : "";
}

/* Replaces a String with its UTF-8, which the argument then points into. */
static bool
read_text (Variant *value, Argument *argument)
{
  GDExtensionInt size = godot.string_to_utf8_chars (contents_of (value), NULL, 0);
  char *text;
  Variant bytes = make_packed (TYPE (PACKED_BYTE_ARRAY), size + 1, &text);

  if (text != NULL)
    godot.string_to_utf8_chars (contents_of (value), text, size);
  drop (*value);
  *value = bytes;
  argument->bytes = text;
  return text != NULL;
}

static bool
read_node (const Simulation *self, const Method *method, const Parameter *parameter, Argument *argument)
{
  int node = mf_level_find_node (level_of (self), argument->bytes);

  argument->integer = node;
  if (node == MF_NO_NODE && (!parameter->is_optional || argument->bytes[0] != '\0'))
    report (method->name, "the level has no node \"%.200s\"", argument->bytes);
  else if (node != MF_NO_NODE && parameter->kind == KIND_ZONE && !is_spawn_zone (level_of (self), node))
    report (method->name, "\"%s\" is not a spawn zone", argument->bytes);
  else
    return true;
  return false;
}

static bool
read_argument (const Simulation *self, const Method *method, const Parameter *parameter, Variant *value,
               Argument *argument)
{
  const void *contents = contents_of (value);

  switch (parameter->kind)
    {
    case KIND_NONE:
    case KIND_BOOL:
      argument->integer = *(const GDExtensionBool *) contents;
      break;
    case KIND_INT:
      argument->integer = *(const int64_t *) contents;
      break;
    case KIND_NUMBER:
      argument->numbers[0] = *(const double *) contents;
      break;
    case KIND_REACH:
      argument->numbers[0] = *(const double *) contents;
      if (argument->numbers[0] >= 0)
        return true;
      report (method->name, "%s is from 0 to INF, not %g", parameter->name, argument->numbers[0]);
      return false;
    case KIND_VECTOR:
    case KIND_QUATERNION:
      for (int i = 0; i < (parameter->kind == KIND_VECTOR ? 3 : 4); i++)
        argument->numbers[i] = ((const float *) contents)[i];
      break;
    case KIND_BYTES:
      read_bytes (value, argument);
      break;
    case KIND_TEXT:
      return read_text (value, argument);
    case KIND_NODE:
    case KIND_ZONE:
      return read_text (value, argument) && read_node (self, method, parameter, argument);
    }
  for (int i = 0; i < 4; i++)
    if (!isfinite (argument->numbers[i]))
      {
        report (method->name, "%s is not finite", parameter->name);
        return false;
      }
  return true;
}

/* Takes over @values, which have the parameters' types. A call that is refused gives its type's empty value. */
static Variant
run_method (Simulation *self, const Method *method, Variant *values)
{
  Argument arguments[MOST_PARAMETERS] = { 0 };
  int count = count_parameters (method, true);
  bool is_sound = self->sim != NULL || method->needs_no_level;
  bool had_memory = self->sim == NULL || !mf_sim_is_out_of_memory (self->sim);

  if (!is_sound)
    report (method->name, "no level is loaded");
  for (int i = 0; i < count && is_sound; i++)
    is_sound = read_argument (self, method, &method->parameters[i], &values[i], &arguments[i]);

  Variant result = is_sound ? method->run (self, arguments) : NOTHING;

  if (had_memory && self->sim != NULL && mf_sim_is_out_of_memory (self->sim))
    report (method->name, "memory has run out, and the simulation has stopped");
  for (int i = 0; i < count; i++)
    drop (values[i]);
  return godot.variant_get_type (&result) == method->result ? result : make_empty (method->result);
}

static Variant
make_default (const Parameter *parameter)
{
  return parameter->kind == KIND_INT ? make_int (-1) : make_empty (types[parameter->kind]);
}

/* From a script that knows no types. */
static void
call_with_variants (void *data, void *self, const void *const *given, GDExtensionInt given_count, void *result,
                    GDExtensionCallError *error)
{
  const Method *method = data;
  int least = count_parameters (method, false), most = count_parameters (method, true);
  Variant values[MOST_PARAMETERS];

  *error = given_count < least  ? (GDExtensionCallError){ GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, least }
           : given_count > most ? (GDExtensionCallError){ GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most }
                                : (GDExtensionCallError){ GDEXTENSION_CALL_OK, 0, 0 };
  for (int i = 0; i < given_count && error->error == GDEXTENSION_CALL_OK; i++)
    {
      GDExtensionVariantType type = types[method->parameters[i].kind], found = godot.variant_get_type (given[i]);

      if (found == TYPE (NIL) || !godot.variant_can_convert_strict (found, type))
        *error = (GDExtensionCallError){ GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, (int32_t) type };
    }
  if (error->error != GDEXTENSION_CALL_OK)
    return;

  for (int i = 0; i < most; i++)
    {
      GDExtensionVariantType type = types[method->parameters[i].kind];
      GDExtensionCallError unconverted = { GDEXTENSION_CALL_OK, 0, 0 };

      if (i < given_count)
        godot.variant_construct (type, &values[i], &given[i], 1, &unconverted);
      if (i >= given_count || unconverted.error != GDEXTENSION_CALL_OK)
        values[i] = make_default (&method->parameters[i]);
    }
  *(Variant *) result = run_method (self, method, values);
}

/* From one that does. */
static void
call_with_pointers (void *data, void *self, const void *const *given, void *result)
{
  const Method *method = data;
  Variant values[MOST_PARAMETERS];

  for (int i = 0; i < count_parameters (method, true); i++)
    values[i] = make_value (types[method->parameters[i].kind], given[i]);

  Variant returned = run_method (self, method, values);

  if (method->result != TYPE (NIL))
    {
      GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor (method->result);

      if (destroy != NULL)
        destroy (result);
      godot.get_variant_to_type_constructor (method->result) (result, &returned);
    }
  drop (returned);
}

static void
register_method (void *library, void *class, const Method *method)
{
  Variant name = make_name (method->name), no_name = make_name (""), no_text = make_string ("");
  Variant names[MOST_PARAMETERS], values[MOST_PARAMETERS];
  GDExtensionPropertyInfo parameters[MOST_PARAMETERS], result = {
    method->result, contents_of (&no_name), contents_of (&no_name), 0, contents_of (&no_text), PROPERTY_USAGE_DEFAULT,
  };
  GDExtensionVariantPtr defaults[MOST_PARAMETERS];
  int count = count_parameters (method, true);

  for (int i = 0; i < count; i++)
    {
      names[i] = make_name (method->parameters[i].name);
      parameters[i] = result;
      parameters[i].type = types[method->parameters[i].kind];
      parameters[i].name = contents_of (&names[i]);
      values[i] = make_default (&method->parameters[i]);
      defaults[i] = &values[i];
    }

  GDExtensionClassMethodInfo info = {
    .name = contents_of (&name),
    .method_userdata = (void *) method,
    .call_func = call_with_variants,
    .ptrcall_func = call_with_pointers,
    .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
    .has_return_value = method->result != TYPE (NIL),
    .return_value_info = &result,
    .argument_count = count,
    .arguments_info = parameters,
    .arguments_metadata = (GDExtensionClassMethodArgumentMetadata[MOST_PARAMETERS]){ 0 },
    .default_argument_count = count - count_parameters (method, false),
    .default_arguments = &defaults[count_parameters (method, false)],
  };

  godot.classdb_register_extension_class_method (library, class, &info);
  for (int i = 0; i < count; i++)
    {
      drop (names[i]);
      drop (values[i]);
    }
  drop (name);
  drop (no_name);
  drop (no_text);
}

static void
register_constant (void *library, void *class, const char *text, int64_t value)
{
  Variant name = make_name (text), no_name = make_name ("");

  godot.classdb_register_extension_class_integer_constant (library, class, contents_of (&no_name), contents_of (&name),
                                                           value, false);
  drop (name);
  drop (no_name);
}

static void
register_constants (void *library, void *class)
{
#define CONSTANT(name) register_constant (library, class, #name, MF_##name)
  CONSTANT (EVENT_BORN);
  CONSTANT (EVENT_DYING);
  CONSTANT (EVENT_GONE);
  CONSTANT (EVENT_STATE);
  CONSTANT (EVENT_SOUND);
  CONSTANT (EVENT_ANIMATION);
  CONSTANT (EVENT_MOVEMENT);
  CONSTANT (EVENT_EMIT);
  CONSTANT (EVENT_TRIGGER_STARTED);
  CONSTANT (EVENT_TRIGGER_FINISHED);
  CONSTANT (EVENT_CAPACITY);
  CONSTANT (EVENT_HIT);
  CONSTANT (PART_MOVEMENT);
  CONSTANT (PART_ANIMATION);
  CONSTANT (PART_SOUND);
}

static void *
create_instance (void *data, GDExtensionBool wants_notifying)
{
  Simulation *self = godot.mem_alloc2 (sizeof *self, false);

  if (self == NULL)
    return NULL;
  memset (self, 0, sizeof *self);

  Variant class = make_name (CLASS), parent = make_name (PARENT_CLASS);
  void *object = godot.classdb_construct_object2 (contents_of (&parent));

  godot.object_set_instance (object, contents_of (&class), self);
  drop (class);
  drop (parent);
  return object;
}

static void
free_instance (void *data, void *self)
{
  close_simulation (self);
  godot.mem_free2 (self, false);
}

static void
register_class (void *library, GDExtensionInitializationLevel level)
{
  if (level != GDEXTENSION_INITIALIZATION_SCENE)
    return;

  const Method *lists[] = { running_methods, looking_methods, asking_methods, acting_methods, drawing_methods };
  Variant class = make_name (CLASS), parent = make_name (PARENT_CLASS);
  GDExtensionClassCreationInfo5 info = {
    .is_exposed = true,
    .create_instance_func = create_instance,
    .free_instance_func = free_instance,
  };

  godot.classdb_register_extension_class5 (library, contents_of (&class), contents_of (&parent), &info);
  for (size_t list = 0; list < sizeof lists / sizeof lists[0]; list++)
    for (const Method *method = lists[list]; method->name != NULL; method++)
      register_method (library, contents_of (&class), method);
  register_constants (library, contents_of (&class));
  drop (class);
  drop (parent);
}

static void
unregister_class (void *library, GDExtensionInitializationLevel level)
{
  if (level != GDEXTENSION_INITIALIZATION_SCENE)
    return;

  Variant class = make_name (CLASS);

  godot.classdb_unregister_extension_class (library, contents_of (&class));
  drop (class);
}

/* The library's only export, which mayfly.gdextension names. */
__attribute__ ((visibility ("default"))) GDExtensionBool
mayfly_extension_start (GDExtensionInterfaceGetProcAddress find, void *library, GDExtensionInitialization *start);

GDExtensionBool
mayfly_extension_start (GDExtensionInterfaceGetProcAddress find, void *library, GDExtensionInitialization *start)
{
  *start = (GDExtensionInitialization){ GDEXTENSION_INITIALIZATION_SCENE, library, register_class, unregister_class };
  return find_godot_calls (find);
}
