/* `mayfly --render`: draws one moment of a level to a PNG file, or a stretch of it to a film. */

#include "config.h"

#include "film/command.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "film/film.h"

#define EXIT_WRONG_CALL 2

typedef struct
{
  gboolean render;
  char **levels;
  char *time, *until, *fps, *size, *output, *coloring;
  double seconds;
  MayflyPicture picture;
  MayflyFilm film; /* with --until */
  JsonNode *root;  /* likewise */
  int percent;     /* as last shown on a terminal */
} Call;

static volatile sig_atomic_t ending_signal;

static void
call_clear (Call *call)
{
  g_strfreev (call->levels);
  g_free (call->time);
  g_free (call->until);
  g_free (call->fps);
  g_clear_pointer (&call->root, json_node_unref);
  g_free (call->size);
  g_free (call->output);
  g_free (call->coloring);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Call, call_clear)

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
read_time (Call *call, GError **error)
{
  char *end = NULL;

  if (call->time == NULL)
    return refuse (error, _ ("--render needs --time, the moment to draw in seconds"));
  call->seconds = g_ascii_strtod (call->time, &end);
  if (end == call->time || *end != '\0' || !isfinite (call->seconds) || call->seconds < 0)
    return refuse (error, _ ("--time is “%s”; expected seconds, 0 or more, such as 2.5"), call->time);
  return TRUE;
}

static gboolean
read_size (Call *call, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (call->size != NULL ? call->size : "1280x720", "xX", -1);
  gint64 width, height;

  if (g_strv_length (sides) != 2 || !g_ascii_string_to_signed (sides[0], 10, 1, MAYFLY_PICTURE_MAX_SIDE, &width, NULL)
      || !g_ascii_string_to_signed (sides[1], 10, 1, MAYFLY_PICTURE_MAX_SIDE, &height, NULL))
    return refuse (error, _ ("--size is “%s”; expected a width and a height from 1 to %d, such as 1280x720"),
                   call->size, MAYFLY_PICTURE_MAX_SIDE);
  call->picture.width = width;
  call->picture.height = height;
  return TRUE;
}

static gboolean
read_coloring (Call *call, GError **error)
{
  if (g_strcmp0 (call->coloring, "phase") == 0)
    call->picture.coloring = MAYFLY_COLORING_PHASE;
  else if (g_strcmp0 (call->coloring, "zone") == 0)
    call->picture.coloring = MAYFLY_COLORING_ZONE;
  else if (call->coloring != NULL)
    return refuse (error, _ ("--color-by is “%s”; expected phase or zone"), call->coloring);
  return TRUE;
}

static gboolean
read_format (Call *call, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (call->output, -1);

  for (call->film.format = 0; call->film.format < MAYFLY_N_FILM_FORMATS; call->film.format++)
    if (g_str_has_suffix (lower, mayfly_film_format_get_suffix (call->film.format)))
      return TRUE;
  return refuse (error, _ ("-o is “%s”; the name of a film ends in .webm, .gif or .png"), call->output);
}

static gboolean
read_film (Call *call, GError **error)
{
  MayflyFilm *film = &call->film;
  gint64 fps = MF_DEFAULT_FPS;
  char *end = NULL;

  if (call->until == NULL)
    return call->fps == NULL || refuse (error, _ ("--fps needs --until, the end of the film in seconds"));
  if (!read_format (call, error))
    return FALSE;

  int most_fps = film->format == MAYFLY_FILM_GIF ? MAYFLY_GIF_MAX_FPS : MF_MAX_FPS;

  film->start = call->seconds;
  film->end = g_ascii_strtod (call->until, &end);
  if (*end != '\0' || !(film->end > film->start && film->end <= film->start + MF_MAX_SHOWN_SECONDS))
    return refuse (error, _ ("--until is “%s”; expected seconds after --time, by at most %d"), call->until,
                   MF_MAX_SHOWN_SECONDS);
  if (call->fps != NULL && !g_ascii_string_to_signed (call->fps, 10, 1, most_fps, &fps, NULL))
    return refuse (error, _ ("--fps is “%s”; expected a whole number from 1 to %d"), call->fps, most_fps);
  if (film->format == MAYFLY_FILM_WEBM && MIN (call->picture.width, call->picture.height) < MAYFLY_WEBM_MIN_SIDE)
    return refuse (error, _ ("--size is “%s”; a WebM needs at least %d pixels a side"), call->size,
                   MAYFLY_WEBM_MIN_SIDE);
  film->fps = (int) fps;
  film->picture = call->picture;
  return TRUE;
}

static gboolean
is_same_file (const char *first, const char *second)
{
  struct stat a, b;

  return stat (first, &a) == 0 && stat (second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static gboolean
read_call (Call *call, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "render", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &call->render },
    { "time", 0, 0, G_OPTION_ARG_STRING, &call->time, N_ ("The moment to draw"), N_ ("SECONDS") },
    { "until", 0, 0, G_OPTION_ARG_STRING, &call->until, N_ ("Make a film from --time to this moment"), N_ ("SECONDS") },
    { "fps", 0, 0, G_OPTION_ARG_STRING, &call->fps, N_ ("Frames a second (default: 30)"), "N" },
    { "size", 0, 0, G_OPTION_ARG_STRING, &call->size, N_ ("The size in pixels (default: 1280x720)"), N_ ("WxH") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &call->output, N_ ("The file to write, or - for standard output"),
      N_ ("OUT.png") },
    { "dark", 0, 0, G_OPTION_ARG_NONE, &call->picture.dark, N_ ("Draw on a dark background") },
    { "plain", 0, 0, G_OPTION_ARG_NONE, &call->picture.plain, N_ ("Leave out the grid and the zones") },
    { "color-by", 0, 0, G_OPTION_ARG_STRING, &call->coloring, N_ ("Colour the shapes by phase or by zone"),
      "phase|zone" },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &call->levels, NULL, N_ ("--render LEVEL") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);

  g_option_context_set_summary (
      context, _ ("Draws one moment of a level to a PNG file. It needs no display.\n"
                  "With --until it writes a film: OUT.webm, OUT.gif, or for OUT.png, OUT-0001.png and so on."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (call->levels == NULL || g_strv_length (call->levels) != 1)
    return refuse (error, _ ("--render needs one level"));
  if (call->output == NULL)
    return refuse (error, _ ("--render needs -o, the file to write"));
  if (is_same_file (call->levels[0], call->output))
    return refuse (error, _ ("-o names the level itself"));
  return read_time (call, error) && read_size (call, error) && read_coloring (call, error) && read_film (call, error);
}

static gboolean
has_message (gconstpointer problem, gconstpointer message)
{
  return g_str_equal (((const MfProblem *) problem)->message, message);
}

/* Prints every problem, and the cause of a failure that is none of them. The compiler sees only whether an asset is
 * there.
 *
 * @root: (out) (nullable): the level's tree
 * @looks: (out): to hold while the level is drawn, so that its assets are not read again */
static MfLevel *
load_level (const char *path, JsonNode **root, MayflyLooks **looks)
{
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (GError) error = NULL;
  const char *file = g_str_equal (path, "-") ? "/dev/stdin" : path;
  MfLevel *level =
      root != NULL ? mf_document_load (file, root, &problems, &error) : mf_level_load (file, &problems, &error);

  for (guint i = 0; problems != NULL && i < problems->len; i++)
    {
      g_autofree char *line = mf_problem_format (problems->pdata[i], path);

      if (((const MfProblem *) problems->pdata[i])->severity != MF_SEVERITY_HINT)
        g_printerr ("%s\n", line);
    }
  if (level == NULL && (problems == NULL || problems->len == 0))
    g_printerr ("mayfly: %s\n", error->message);
  if (level == NULL)
    return NULL;

  const GPtrArray *messages = mayfly_looks_get_problems (*looks = mayfly_looks_load (level));

  for (guint i = 0; i < messages->len; i++)
    if (!g_ptr_array_find_with_equal_func (problems, messages->pdata[i], has_message, NULL))
      {
        g_autofree char *line =
            mf_problem_format (&(MfProblem){ MF_SEVERITY_WARNING, "", .message = messages->pdata[i] }, path);

        g_printerr ("%s\n", line);
      }
  return level;
}

static gboolean
write_picture (Call *call, MfLevel *level, GError **error)
{
  g_autoptr (GdkTexture) texture = mayfly_render_level (level, call->seconds, &call->picture, error);
  const char *path = call->output;

  if (texture == NULL)
    return FALSE;

  g_autoptr (GBytes) png = gdk_texture_save_to_png_bytes (texture);
  gsize size = g_bytes_get_size (png);

  if (!g_str_equal (path, "-"))
    return mf_write_file (path, g_bytes_get_data (png, NULL), size, error);
  if (fwrite (g_bytes_get_data (png, NULL), 1, size, stdout) == size && fflush (stdout) == 0)
    return TRUE;
  return refuse (error, _ ("Could not write to standard output: %s"), g_strerror (errno));
}

static gboolean
may_write (const char *path, void *data, GError **error)
{
  const Call *call = data;

  return mf_document_check_target (call->root, g_str_equal (call->levels[0], "-") ? NULL : call->levels[0], path,
                                   error);
}

static gboolean
show_progress (double fraction, void *data)
{
  Call *call = data;
  int percent = (int) (100 * fraction);

  if (percent != call->percent && isatty (STDERR_FILENO))
    g_printerr (percent < 100 ? "%3d%%\r" : "    \r", percent);
  call->percent = percent;
  return ending_signal == 0;
}

/* A second signal ends the program at once. */
static void
note_signal (int number)
{
  ending_signal = number;
  (void) signal (number, SIG_DFL);
}

/* On Ctrl+C, the pictures that wait for their places are cleared away first. */
static gboolean
write_film (Call *call, MfLevel *level, GError **error)
{
  const int signals[] = { SIGINT, SIGTERM, SIGHUP };

  call->film.may_write = may_write;
  call->film.progress = show_progress;
  call->film.user_data = call;
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    if (signal (signals[i], note_signal) == SIG_IGN)
      (void) signal (signals[i], SIG_IGN);

  gboolean written = mayfly_film_write (&call->film, level, call->output, error);

  if (ending_signal != 0)
    (void) raise (ending_signal);
  return written;
}

int
mayfly_render_main (int argc, char **argv)
{
  g_auto (Call) call = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (MfLevel) level = NULL;
  g_autoptr (MayflyLooks) looks = NULL;

  if (read_call (&call, argc, argv, &error))
    {
      level = load_level (call.levels[0], call.until != NULL ? &call.root : NULL, &looks);
      if (level == NULL)
        return EXIT_FAILURE;
      if (mf_level_tick_at (level, call.seconds) > MF_TICK_MAX)
        refuse (&error, _ ("--time is “%s”, which is past the level's last tick"), call.time);
      else if (mf_level_tick_at (level, call.film.end) > MF_TICK_MAX)
        refuse (&error, _ ("--until is “%s”, which is past the level's last tick"), call.until);
    }
  if (error != NULL)
    {
      g_printerr ("mayfly: %s\n", error->message);
      return EXIT_WRONG_CALL;
    }

  if (!(call.until != NULL ? write_film : write_picture) (&call, level, &error))
    {
      g_printerr ("mayfly: %s\n", error->message);
      return EXIT_FAILURE;
    }
  return EXIT_SUCCESS;
}
