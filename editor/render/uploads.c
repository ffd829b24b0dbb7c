/* Sends meshes and images to the graphics driver. */

#include "render/uploads.h"

#include "render/meshes.h"

/* Each holds a reference, so that no other can come to have its address. */
typedef struct
{
  MayflyMesh *mesh;
  gboolean built_in;
  GLuint array, buffers[2];
} Geometry;

typedef struct
{
  MayflyImage *image;
  GLuint name;
} Texture;

struct MayflyUploads
{
  GHashTable *geometries; /* by mesh, or by built-in model */
  GHashTable *textures;   /* by image */
};

static void
free_geometry (gpointer data)
{
  Geometry *geometry = data;

  glDeleteVertexArrays (1, &geometry->array);
  glDeleteBuffers (2, geometry->buffers);
  mayfly_mesh_unref (geometry->mesh);
  g_free (geometry);
}

static void
free_texture (gpointer data)
{
  Texture *texture = data;

  glDeleteTextures (1, &texture->name);
  mayfly_image_unref (texture->image);
  g_free (texture);
}

MayflyUploads *
mayfly_uploads_new (void)
{
  MayflyUploads *self = g_new (MayflyUploads, 1);

  self->geometries = g_hash_table_new_full (NULL, NULL, NULL, free_geometry);
  self->textures = g_hash_table_new_full (NULL, NULL, NULL, free_texture);
  return self;
}

void
mayfly_uploads_free (MayflyUploads *self)
{
  g_hash_table_unref (self->geometries);
  g_hash_table_unref (self->textures);
  g_free (self);
}

static gboolean
is_spare_geometry (gpointer key, gpointer geometry, gpointer looks)
{
  return !((Geometry *) geometry)->built_in && !mayfly_looks_holds (looks, key);
}

static gboolean
is_spare_texture (gpointer key, gpointer texture, gpointer looks)
{
  return !mayfly_looks_holds (looks, key);
}

void
mayfly_uploads_keep (MayflyUploads *self, const MayflyLooks *looks)
{
  g_hash_table_foreach_remove (self->geometries, is_spare_geometry, (gpointer) looks);
  g_hash_table_foreach_remove (self->textures, is_spare_texture, (gpointer) looks);
}

static Geometry *
send_model (const MayflyModel *model)
{
  Geometry *geometry = g_new0 (Geometry, 1);
  const GLuint first = MAYFLY_INSTANCE_ATTRIBUTES;

  geometry->built_in = model->mesh == NULL;
  geometry->mesh = geometry->built_in ? mayfly_mesh_new_for_built_in (model) : mayfly_mesh_ref (model->mesh);
  glGenVertexArrays (1, &geometry->array);
  glGenBuffers (2, geometry->buffers);
  glBindVertexArray (geometry->array);
  mayfly_gl_upload (GL_ARRAY_BUFFER, geometry->buffers[0], geometry->mesh->vertices, GL_STATIC_DRAW);
  mayfly_gl_upload (GL_ELEMENT_ARRAY_BUFFER, geometry->buffers[1], geometry->mesh->indices, GL_STATIC_DRAW);
  mayfly_gl_point (first, 3, sizeof (MayflyVertex), offsetof (MayflyVertex, position));
  mayfly_gl_point (first + 1, 3, sizeof (MayflyVertex), offsetof (MayflyVertex, normal));
  mayfly_gl_point (first + 2, 2, sizeof (MayflyVertex), offsetof (MayflyVertex, uv));
  mayfly_gl_point (first + 3, 0, sizeof (MayflyVertex), offsetof (MayflyVertex, color));
  for (GLuint location = 0; location < first; location++)
    glVertexAttribDivisor (location, 1);
  return geometry;
}

const MayflyMesh *
mayfly_uploads_bind_model (MayflyUploads *self, const MayflyModel *model)
{
  gpointer key = model->mesh != NULL ? (gpointer) model->mesh : (gpointer) model;
  Geometry *geometry = g_hash_table_lookup (self->geometries, key);

  if (geometry == NULL)
    g_hash_table_insert (self->geometries, key, geometry = send_model (model));
  glBindVertexArray (geometry->array);
  return geometry->mesh;
}

/* Copies that are too large for the driver are left out. */
static Texture *
send_image (MayflyImage *image)
{
  Texture *texture = g_new0 (Texture, 1);
  const MfColor *pixels = image->pixels;
  GLint largest = 0;

  texture->image = mayfly_image_ref (image);
  glGetIntegerv (GL_MAX_TEXTURE_SIZE, &largest);
  glGenTextures (1, &texture->name);
  glBindTexture (GL_TEXTURE_2D, texture->name);
  for (int level = 0, width = image->width, height = image->height;;
       width = mayfly_image_halve (width), height = mayfly_image_halve (height))
    {
      if (MAX (width, height) <= largest)
        glTexImage2D (GL_TEXTURE_2D, level++, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
      if (width == 1 && height == 1)
        return texture;
      pixels += (gsize) width * height;
    }
}

void
mayfly_uploads_bind_image (MayflyUploads *self, const MayflyCoat *coat)
{
  Texture *texture = g_hash_table_lookup (self->textures, coat->image);

  if (texture == NULL)
    g_hash_table_insert (self->textures, coat->image, texture = send_image (coat->image));
  glBindTexture (GL_TEXTURE_2D, texture->name);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, coat->pixelated ? GL_NEAREST : GL_LINEAR);
  for (int axis = 0; axis < 2; axis++)
    glTexParameteri (GL_TEXTURE_2D, axis == 0 ? GL_TEXTURE_WRAP_S : GL_TEXTURE_WRAP_T,
                     coat->wrap[axis] == GL_CLAMP_TO_EDGE || coat->wrap[axis] == GL_MIRRORED_REPEAT ? coat->wrap[axis]
                                                                                                    : GL_REPEAT);
}
