/* Builds the renderer's shader programs. */

#include "config.h"

#include "render/programs.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static void
append_source (GString *text, const char *name)
{
  g_autofree char *path = g_strdup_printf ("/app/mayfly/Mayfly/render/shaders/%s.glsl", name);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  g_string_append (text, g_bytes_get_data (bytes, NULL));
}

static void
attach_shader (GLuint program, GLenum stage, const char *name, const char *defines, gboolean shapes, GString *log)
{
  g_autoptr (GString) text =
      g_string_new (epoxy_is_desktop_gl () ? "#version 330 core\n" : "#version 300 es\nprecision highp float;\n");
  g_autofree char *file = g_strconcat (name, stage == GL_VERTEX_SHADER ? "-vertex" : "-fragment", NULL);
  GLuint shader = glCreateShader (stage);
  char message[1024] = "";

  g_string_append (text, defines);
  if (shapes)
    append_source (text, stage == GL_VERTEX_SHADER ? "instance" : "lighting");
  if (stage == GL_FRAGMENT_SHADER)
    append_source (text, "shadow");
  append_source (text, file);

  glShaderSource (shader, 1, (const char *const *) &text->str, NULL);
  glCompileShader (shader);
  glGetShaderInfoLog (shader, sizeof message, NULL, message);
  g_string_append (log, message);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

static GLuint
build (const char *name, const char *defines, gboolean shapes, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);
  GLuint program = glCreateProgram ();
  char message[1024] = "";
  GLint linked = GL_FALSE;

  attach_shader (program, GL_VERTEX_SHADER, name, defines, shapes, log);
  attach_shader (program, GL_FRAGMENT_SHADER, name, defines, shapes, log);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  if (linked)
    return program;

  glGetProgramInfoLog (program, sizeof message, NULL, message);
  g_string_append (log, message);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("The graphics driver refused a shader: %s"), log->str);
  glDeleteProgram (program);
  return 0;
}

static void
append_number (GString *text, float number, const char *after)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.5f", number));
  g_string_append (text, after);
}

/* Writes the model into the shader as constants, so that the compiler folds its turns away. */
static void
describe_model (GString *text, const MayflyModel *model)
{
  static const char *const solids[] = { "cube", "capsule", "diamond" };

  g_string_append (text, "#define RADIUS ");
  append_number (text, model->radius, "\n");
  g_string_append_printf (text, "#define PARTS %d\n#define TRACE_PARTS", model->part_count);
  for (int number = 0; number < model->part_count; number++)
    {
      const MayflyPart *part = &model->parts[number];
      MayflyAffine turn = mayfly_affine_from_angles (part->angles);

      g_string_append_printf (text, " trace_%s (mat3 (", solids[part->solid]);
      for (int i = 0; i < 9; i++)
        append_number (text, vec_get (turn.axes[i / 3], i % 3), i < 8 ? ", " : "), ");
      append_number (text, part->radius, ", ");
      append_number (text, part->half_length, ", ");
      g_string_append_printf (text, "colors[%d].rgb);", number);
    }
  g_string_append_c (text, '\n');
}

GLuint
mayfly_program_new_for_shapes (MayflyForm form, MayflyShaderFlags flags, const MayflyModel *traced, GError **error)
{
  static const char *const forms[] = { "mesh", "sprite", "dot", "ribbon" };
  static const char *const macros[] = { "UNLIT", "QUAD", "COATED", "SURFACE", "TEXTURED", "CUT", "CASTS", "RECEIVES" };
  g_autoptr (GString) defines = g_string_new (NULL);

  for (guint bit = 0; bit < G_N_ELEMENTS (macros); bit++)
    g_string_append_printf (defines, "#define %s %d\n", macros[bit], (flags & 1 << bit) != 0);
  if (form == MAYFLY_FORM_SPRITE)
    describe_model (defines, traced);
  return build (forms[form], defines->str, TRUE, error);
}

GLuint
mayfly_program_new (const char *name, GError **error)
{
  return build (name, "", FALSE, error);
}
