/* Writes glTF models for tests. In JSON, single quotes stand for double ones. */

#pragma once

#include "scratch.h"

/* One buffer, with a view and an accessor for each array that is added. Start with zeros. */
typedef struct
{
  GString *data, *views, *accessors;
  int count;
} ModelData;

enum
{
  UNSIGNED_BYTES = 5121,
  UNSIGNED_SHORTS = 5123,
  UNSIGNED_INTS = 5125,
  FLOATS = 5126,
};

/* Accessors and views are both numbered from 0, in the order of adding.
 *
 * @accessor, @view: their members, beyond those that say where they lie; @view may be NULL */
void model_add_raw (ModelData *model, const void *data, gsize size, const char *accessor, const char *view);

/* model_add (&model, "VEC3", FLOATS, float, 0, 0, 0, 1, 0, 0, …) */
#define model_add(model, type, component, c_type, ...)                                                                 \
  model_add_array (model, type, component, (c_type[]){ __VA_ARGS__ }, sizeof (c_type[]){ __VA_ARGS__ })
void model_add_array (ModelData *model, const char *type, int component, const void *data, gsize size);

/* Accessors 0, 1 and 2: the corners, indices and texture coordinates of a square of side 2 that faces +Z. */
void model_add_square (ModelData *model);
#define SQUARE "'attributes': { 'POSITION': 0, 'TEXCOORD_0': 2 }, 'indices': 1"

/* Accessors 0 and 1: a rippled ground of side 2 about the origin, of 2 × @cells × @cells triangles. */
void model_add_ground (ModelData *model, int cells);
#define GROUND "'attributes': { 'POSITION': 0 }, 'indices': 1"

/* The members of a model whose scene is one primitive. */
#define ONE_PRIMITIVE(primitive)                                                                                       \
  "'scenes': [{ 'nodes': [0] }], 'nodes': [{ 'mesh': 0 }], 'meshes': [{ 'primitives': [{ " primitive " }] }]"

/* Writes a .glb, or a .gltf with its buffer in "NAME data+.bin", and frees the data. Returns the path. */
const char *model_save (ModelData *model, Scratch *scratch, const char *name, const char *members);

/* A square, whose material has these members. @more are further members of the model, after a comma. */
const char *model_save_square (Scratch *scratch, const char *name, const char *material, const char *more);

/* Writes any bytes, and makes folders. Returns the path. */
const char *scratch_write_bytes (Scratch *scratch, const char *name, const void *data, gsize size);

/* Writes a level with these members. Returns the path. */
const char *scratch_write_level (Scratch *scratch, const char *name, const char *members);

/* A PNG of 8 × 8 pixels in quarters: red and green above, blue and a transparent white below. */
#define QUARTERS_BASE64                                                                                                \
  "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAYAAADED76LAAAAG0lEQVR42mP4z8DwHxljgT"                                             \
  "RXgCYPAgzImA4KAEeLj3EDJkNKAAAAAElFTkSuQmCC"
GBytes *picture_new_quarters (void);
const char *picture_save_quarters (Scratch *scratch, const char *name);
