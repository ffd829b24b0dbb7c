/* Chooses the program and the state for each batch, and draws it. All colours leave the shaders premultiplied, so that
 * what adds light and what covers can share a draw. */

#include "render/painter.h"

#include "render/ribbons.h"
#include "render/uploads.h"

typedef struct
{
  MayflyForm form;
  MayflyShaderFlags flags;
  const MayflyModel *traced;
  GLuint name;  /* 0 if the driver refused it */
  guint passes; /* how many there had been when it was last told of the view */
} Program;

struct MayflyPainter
{
  GArray *programs; /* of Program, each built when it is first needed */
  MayflyUploads *uploads;
  GLuint point_array, ribbon_array, instance_buffer, ribbon_buffer;
  guint passes;
};

static void
point_at_instances (MayflyPainter *self, guint first)
{
  const gsize stride = sizeof (MayflyInstance), start = first * stride;

  glBindBuffer (GL_ARRAY_BUFFER, self->instance_buffer);
  for (int i = 0; i < 3; i++)
    {
      mayfly_gl_point (i, 4, stride, start + offsetof (MayflyInstance, rows) + i * sizeof (float[4]));
      mayfly_gl_point (3 + i, 0, stride, start + offsetof (MayflyInstance, colors) + i * sizeof (MfColor));
    }
}

static void
set_up_arrays (MayflyPainter *self)
{
  const GLuint first = MAYFLY_INSTANCE_ATTRIBUTES;

  glGenBuffers (1, &self->instance_buffer);
  glGenVertexArrays (1, &self->point_array);
  glBindVertexArray (self->point_array);
  point_at_instances (self, 0);

  glGenBuffers (1, &self->ribbon_buffer);
  glGenVertexArrays (1, &self->ribbon_array);
  glBindVertexArray (self->ribbon_array);
  glBindBuffer (GL_ARRAY_BUFFER, self->ribbon_buffer);
  mayfly_gl_point (first, 3, sizeof (MayflyRibbonVertex), offsetof (MayflyRibbonVertex, position));
  mayfly_gl_point (first + 1, 0, sizeof (MayflyRibbonVertex), offsetof (MayflyRibbonVertex, color));
  mayfly_gl_point (first + 2, 0, sizeof (MayflyRibbonVertex), offsetof (MayflyRibbonVertex, look));
  glBindVertexArray (0);
}

MayflyPainter *
mayfly_painter_new (GError **error)
{
  Program plainest = { .name = mayfly_program_new_for_shapes (MAYFLY_FORM_MESH, 0, NULL, error) };

  if (plainest.name == 0)
    return NULL;

  MayflyPainter *self = g_new0 (MayflyPainter, 1);

  self->programs = g_array_new (FALSE, FALSE, sizeof (Program));
  g_array_append_val (self->programs, plainest);
  self->uploads = mayfly_uploads_new ();
  set_up_arrays (self);
  return self;
}

void
mayfly_painter_free (MayflyPainter *self)
{
  for (guint i = 0; i < self->programs->len; i++)
    glDeleteProgram (g_array_index (self->programs, Program, i).name);
  g_array_unref (self->programs);
  mayfly_uploads_free (self->uploads);
  glDeleteVertexArrays (2, (GLuint[]){ self->point_array, self->ribbon_array });
  glDeleteBuffers (2, (GLuint[]){ self->instance_buffer, self->ribbon_buffer });
  g_free (self);
}

void
mayfly_painter_begin (MayflyPainter *self, const MayflyPass *pass)
{
  self->passes++;
  mayfly_uploads_keep (self->uploads, pass->scene->looks);
  mayfly_gl_upload (GL_ARRAY_BUFFER, self->instance_buffer, pass->instances->instances, GL_STREAM_DRAW);
  mayfly_gl_upload (GL_ARRAY_BUFFER, self->ribbon_buffer, pass->instances->ribbons, GL_STREAM_DRAW);
}

void
mayfly_shadow_map_set_uniforms (const MayflyShadowMap *self, GLuint program)
{
  glUniform1i (glGetUniformLocation (program, "shadow_map"), 1);
  glUniform4f (glGetUniformLocation (program, "shadow_cube"), self->centre[0], self->centre[1], self->centre[2],
               self->side);
  mayfly_gl_set_number (program, "shadow_strength", self->strength);
}

static void
set_pass_uniforms (GLuint program, const MayflyPass *pass)
{
  const MayflyView *view = pass->lens->view;
  const MayflyPalette *palette = pass->scene->palette;

  mayfly_gl_set_view (program, view);
  mayfly_gl_set_number (program, "focal_length", view->focal_length * pass->lens->scale);
  mayfly_gl_set_number (program, "fixed_depth", view->camera.orthographic ? view->camera.distance : 0);
  mayfly_gl_set_number (program, "rim", palette->rim);
  mayfly_gl_set_number (program, "least_coverage", pass->multisampled || pass->instances->softened ? 0.1f : 0.45f);
  glUniform3f (glGetUniformLocation (program, "canvas"), palette->background.red / 255.0f,
               palette->background.green / 255.0f, palette->background.blue / 255.0f);
  if (pass->shadows != NULL)
    mayfly_shadow_map_set_uniforms (pass->shadows, program);
}

static Program *
find_program (MayflyPainter *self, Program wanted)
{
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < self->programs->len; i++)
    {
      Program *program = &g_array_index (self->programs, Program, i);

      if (program->form == wanted.form && program->flags == wanted.flags && program->traced == wanted.traced)
        return program;
    }
  wanted.name = mayfly_program_new_for_shapes (wanted.form, wanted.flags, wanted.traced, &error);
  if (error != NULL)
    g_warning ("%s", error->message);
  g_array_append_val (self->programs, wanted);
  return &g_array_index (self->programs, Program, self->programs->len - 1);
}

/* The picture of a game's material takes the place of a model's own, and its way of blending does too. */
static MayflyCoat
cover_coat (MayflyCoat coat, const MayflyBatch *batch)
{
  const MayflySurface *surface = batch->group.surface;

  coat.unlit |= (batch->group.traits & MAYFLY_TRAIT_UNLIT) != 0;
  if (surface == NULL)
    return coat;

  coat.unlit = !surface->lit;
  coat.alpha = surface->blend == MF_BLEND_OPAQUE ? MAYFLY_ALPHA_IGNORED : MAYFLY_ALPHA_BLENDS;
  if (surface->image != NULL)
    {
      gboolean repeats = batch->group.model != NULL && batch->group.model->mesh != NULL;

      coat.image = surface->image;
      coat.wrap[0] = coat.wrap[1] = repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    }
  return coat;
}

static MayflyShaderFlags
choose_flags (const MayflyPass *pass, const MayflyBatch *batch, MayflyForm form, const MayflyCoat *coat)
{
  const MayflyGroup *group = &batch->group;
  MayflyShaderFlags flags = coat->unlit ? MAYFLY_SHADER_UNLIT : 0;

  if (pass->lens->for_shadows)
    return MAYFLY_SHADER_CASTS
           | (form == MAYFLY_FORM_MESH && mayfly_model_is_quad (group->model) ? MAYFLY_SHADER_QUAD : 0);
  if (form == MAYFLY_FORM_DOT)
    return group->surface != NULL ? MAYFLY_SHADER_UNLIT : flags;

  flags |= group->surface != NULL ? MAYFLY_SHADER_SURFACE : 0;
  flags |= coat->image != NULL ? MAYFLY_SHADER_TEXTURED : 0;
  if (form != MAYFLY_FORM_MESH)
    return flags;

  flags |= group->model->mesh != NULL ? MAYFLY_SHADER_COATED : 0;
  flags |= mayfly_model_is_quad (group->model) ? MAYFLY_SHADER_QUAD : 0;
  flags |= coat->alpha == MAYFLY_ALPHA_CUTS ? MAYFLY_SHADER_CUT : 0;
  if (group->traits & MAYFLY_TRAIT_PROP && pass->shadows != NULL && pass->scene->poses->count > 0)
    flags |= MAYFLY_SHADER_RECEIVES;
  return flags;
}

static void
set_coat_uniforms (GLuint program, const MayflyBatch *batch, const MayflyCoat *coat)
{
  const MayflySurface *surface = batch->group.surface;
  gboolean flips = surface != NULL && surface->image != NULL;

  mayfly_gl_set_number (program, "alpha_counts", coat->alpha == MAYFLY_ALPHA_BLENDS);
  mayfly_gl_set_number (program, "cutoff", coat->cutoff);
  mayfly_gl_set_number (program, "finish", coat->finish);
  mayfly_gl_set_number (program, "adds", surface != NULL && surface->blend == MF_BLEND_ADDITIVE);
  glUniform3fv (glGetUniformLocation (program, "emission"), 1, coat->emission);
  glUniform2f (glGetUniformLocation (program, "frames"), flips ? surface->frames[0] : 1,
               flips ? surface->frames[1] : 1);
}

/* A solid that fades still hides its own far side. What is like smoke or glass hides nothing. */
static void
set_state (const MayflyPass *pass, const MayflyBatch *batch, MayflyForm form, const MayflyCoat *coat)
{
  gboolean sprites = form == MAYFLY_FORM_SPRITE, casts = pass->lens->for_shadows;
  gboolean airy = form == MAYFLY_FORM_RIBBON || coat->alpha == MAYFLY_ALPHA_BLENDS
                  || (batch->translucent && batch->group.traits & MAYFLY_TRAIT_UNLIT);

  mayfly_gl_switch (GL_BLEND, casts || batch->translucent || (sprites && pass->instances->softened));
  mayfly_gl_switch (GL_SAMPLE_ALPHA_TO_COVERAGE, sprites && pass->multisampled && !batch->translucent);
  mayfly_gl_switch (GL_CULL_FACE, form == MAYFLY_FORM_MESH && !coat->two_sided && !casts);
  glFrontFace (batch->group.traits & MAYFLY_TRAIT_MIRRORED ? GL_CW : GL_CCW);
  glDepthMask (!airy);
  /* A sprite's alpha is its coverage, which must not make a hole in the window. */
  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, !sprites);
}

/* Returns: whether it can be drawn */
static gboolean
prepare (MayflyPainter *self, const MayflyPass *pass, const MayflyBatch *batch, MayflyForm form, MayflyCoat coat)
{
  coat = cover_coat (coat, batch);

  Program *program = find_program (self, (Program){ form, choose_flags (pass, batch, form, &coat),
                                                    form == MAYFLY_FORM_SPRITE ? batch->group.model : NULL });

  if (program->name == 0)
    return FALSE;

  glUseProgram (program->name);
  if (program->passes != self->passes)
    set_pass_uniforms (program->name, pass);
  program->passes = self->passes;

  if (program->flags & (MAYFLY_SHADER_COATED | MAYFLY_SHADER_SURFACE))
    set_coat_uniforms (program->name, batch, &coat);
  if (program->flags & MAYFLY_SHADER_TEXTURED)
    mayfly_uploads_bind_image (self->uploads, &coat);
  if (program->flags & MAYFLY_SHADER_CASTS)
    mayfly_gl_set_number (program->name, "is_prop", (batch->group.traits & MAYFLY_TRAIT_PROP) != 0);
  if (form == MAYFLY_FORM_SPRITE)
    mayfly_gl_set_number (program->name, "blends", batch->translucent || pass->instances->softened);
  set_state (pass, batch, form, &coat);
  return TRUE;
}

static void
draw_meshes (MayflyPainter *self, const MayflyPass *pass, const MayflyBatch *batch)
{
  const MayflyMesh *mesh = mayfly_uploads_bind_model (self->uploads, batch->group.model);

  point_at_instances (self, batch->first);
  /* The pieces that blend go last. */
  for (int blending = batch->pieces == MAYFLY_PIECES_BLENDING; blending <= (batch->pieces != MAYFLY_PIECES_SOLID);
       blending++)
    for (guint i = 0; i < mesh->pieces->len; i++)
      {
        const MayflyPiece *piece = &g_array_index (mesh->pieces, MayflyPiece, i);
        MayflySpan span = piece->spans[batch->detail];

        if ((piece->coat.alpha == MAYFLY_ALPHA_BLENDS) == blending && span.count > 0
            && prepare (self, pass, batch, MAYFLY_FORM_MESH, piece->coat))
          glDrawElementsInstanced (GL_TRIANGLES, span.count, GL_UNSIGNED_INT,
                                   GSIZE_TO_POINTER (span.first * sizeof (guint32)), batch->count);
      }
}

void
mayfly_painter_draw (MayflyPainter *self, const MayflyPass *pass, gboolean translucent)
{
  mayfly_gl_switch (GL_DEPTH_TEST, !pass->lens->for_shadows);
  glDepthFunc (GL_LESS);
  glBlendFuncSeparate (GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);

  for (guint i = 0; i < pass->instances->batches->len; i++)
    {
      const MayflyBatch *batch = &g_array_index (pass->instances->batches, MayflyBatch, i);
      MayflyForm form = batch->group.model == NULL              ? MAYFLY_FORM_RIBBON
                        : batch->detail == MAYFLY_DETAIL_SPRITE ? MAYFLY_FORM_SPRITE
                        : batch->detail == MAYFLY_DETAIL_DOT    ? MAYFLY_FORM_DOT
                                                                : MAYFLY_FORM_MESH;

      if (batch->translucent != translucent)
        continue;
      if (form == MAYFLY_FORM_MESH)
        draw_meshes (self, pass, batch);
      else if (prepare (self, pass, batch, form, (MayflyCoat){ 0 }))
        {
          glBindVertexArray (form == MAYFLY_FORM_RIBBON ? self->ribbon_array : self->point_array);
          glDrawArrays (form == MAYFLY_FORM_RIBBON ? GL_TRIANGLE_STRIP : GL_POINTS, batch->first, batch->count);
        }
    }

  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask (GL_TRUE);
  glFrontFace (GL_CCW);
  glDisable (GL_SAMPLE_ALPHA_TO_COVERAGE);
  glDisable (GL_CULL_FACE);
}
