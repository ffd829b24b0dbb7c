/* MayflySimulation: what an object of it holds, and how its methods are described. */

#pragma once

#include "variants.h"

#include <mayfly.h>

#define MOST_PARAMETERS 4

typedef struct
{
  MfSim *sim; /* NULL until a level has loaded */
  MfProblems *problems, *losses;
  MfFailure failure;
  uint32_t events;
  float blend; /* the runtime's after advance(), and otherwise 1 */

  /* Found when the level is first drawn. */
  Variant props; /* a PackedInt64Array, or null until then */
  uint32_t prop_count;
  bool has_trails;
} Simulation;

/* What a parameter takes. A method is called only with arguments that have passed. */
typedef enum
{
  KIND_NONE,
  KIND_BOOL,
  KIND_INT,
  KIND_NUMBER, /* finite, as are the next two */
  KIND_VECTOR,
  KIND_QUATERNION,
  KIND_REACH, /* a number from 0 to infinity */
  KIND_TEXT,
  KIND_BYTES,
  KIND_NODE, /* the id of one of the level's nodes */
  KIND_ZONE, /* that of a spawn zone */
} Kind;

typedef struct
{
  const char *name;
  Kind kind;
  bool is_optional; /* left out, an id is empty and an integer has every bit */
} Parameter;

typedef struct
{
  int64_t integer; /* also a bool, or a node's number */
  double numbers[4];
  const char *bytes; /* also a text */
  size_t size;
} Argument;

typedef struct
{
  const char *name;
  Variant (*run) (Simulation *self, const Argument *arguments);
  GDExtensionVariantType result;
  Parameter parameters[MOST_PARAMETERS];
  bool needs_no_level;
} Method;

/* Each ends with a method that has no name. */
extern const Method running_methods[], looking_methods[], asking_methods[], acting_methods[], drawing_methods[];

#define NOTHING ((Variant){ 0 })

/* Defines a method that is one expression. */
#define ANSWER(name, ...)                                                                                              \
  static Variant name (Simulation *self, const Argument *arguments)                                                    \
  {                                                                                                                    \
    return __VA_ARGS__;                                                                                                \
  }

/* Shows an error in Godot's debugger, with the line of the script that made the call. */
__attribute__ ((format (printf, 2, 3))) void report (const char *method, const char *format, ...);

void close_simulation (Simulation *self);

static inline MfLevel *
level_of (const Simulation *self)
{
  return mf_sim_get_level (self->sim);
}

static inline bool
is_spawn_zone (const MfLevel *level, int node)
{
  MfNodeType type = mf_level_get_node_type (level, node);

  return type == MF_NODE_SPHERE_ZONE || type == MF_NODE_BOX_ZONE || type == MF_NODE_CYLINDER_ZONE
         || type == MF_NODE_COMPOSITE_ZONE;
}
