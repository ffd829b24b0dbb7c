/* A binary glTF file in the making: the text of each of its lists, and its one buffer. */

#pragma once

#include <glib.h>

typedef enum
{
  MF_GLB_NODES,
  MF_GLB_MESHES,
  MF_GLB_MATERIALS,
  MF_GLB_TEXTURES,
  MF_GLB_IMAGES,
  MF_GLB_SAMPLERS,
  MF_GLB_ACCESSORS,
  MF_GLB_VIEWS,
  MF_GLB_CHANNELS, /* of the one animation */
  MF_GLB_CURVES,   /* its samplers */
  MF_GLB_N_LISTS,
} MfGlbList;

/* What a buffer view holds, as glTF numbers it. */
typedef enum
{
  MF_GLB_OTHER = 0,
  MF_GLB_VERTICES = 34962,
  MF_GLB_INDICES = 34963,
} MfGlbTarget;

typedef struct MfGlb MfGlb;

MfGlb *mf_glb_new (void);
void mf_glb_free (MfGlb *glb);

const char *mf_glb_get_list_name (MfGlbList list);

/* These add an item, and return its index. */

/* @format gives the members of an object, without its braces. */
int mf_glb_add (MfGlb *glb, MfGlbList list, const char *format, ...) G_GNUC_PRINTF (3, 4);
int mf_glb_add_view (MfGlb *glb, const void *data, gsize size, MfGlbTarget target, int stride);

/* An accessor of @count items of @width floats. Times and vertex positions must be @bounded. */
int mf_glb_add_floats (MfGlb *glb, const float *numbers, guint count, int width, MfGlbTarget target, gboolean bounded);
int mf_glb_add_indices (MfGlb *glb, const guint16 *indices, guint count);

/* @picture: a PNG or a JPEG */
int mf_glb_add_image (MfGlb *glb, GBytes *picture);

void mf_glb_use_extension (MfGlb *glb, const char *name, gboolean required);

/* About how large the file is so far. */
gsize mf_glb_get_size (const MfGlb *glb);

/* @roots: of int: the nodes of the scene */
GBytes *mf_glb_finish (MfGlb *glb, const char *name, const GArray *roots);

/* These append to the text of an object's members, after a comma unless it has none yet. */
GString *mf_glb_append_name (GString *members, const char *name);
void mf_glb_append_floats (GString *members, const char *name, const float *numbers, int count);
void mf_glb_append_indices (GString *members, const char *name, const GArray *indices); /* nothing if it is empty */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfGlb, mf_glb_free)
