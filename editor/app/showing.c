/* Makes a web page, a bake or a film on another thread, behind one dialog of progress. None of them touches its target
 * before it is whole, so cancelling has nothing to take back. */

#include "config.h"

#include "app/showing.h"

#include "app/dialogs.h"
#include "app/recent-list.h"
#include "document/files.h"
#include "viewport/canvas.h"

#include <glib/gi18n.h>

#define UPDATE_MILLISECONDS 150
#define STEPS 1000

typedef struct
{
  /* The thread reads these. */
  MayflyShowing showing;
  JsonNode *root;
  char *source, *target;
  MayflyCamera camera;
  gboolean dark;
  GCancellable *cancellable;

  /* It writes these. */
  int step; /* of STEPS, or -1 while there is no telling; atomic */
  char **losses;

  GtkWindow *window;        /* weak */
  AdwMessageDialog *dialog; /* weak */
  GtkProgressBar *bar;
  guint timer;
} Job;

MayflyShowing
mayfly_showing_default (MayflyShowingKind kind)
{
  return (MayflyShowing){ kind, .seconds = 10, .fps = MF_DEFAULT_FPS, .height = 720, .as_seen = TRUE };
}

const char *
mayfly_showing_get_suffix (const MayflyShowing *self)
{
  return self->kind == MAYFLY_SHOWING_PAGE   ? ".html"
         : self->kind == MAYFLY_SHOWING_BAKE ? ".glb"
                                             : mayfly_film_format_get_suffix (self->format);
}

/* On the thread */

static gboolean
note_progress (double fraction, void *data)
{
  Job *job = data;

  g_atomic_int_set (&job->step, (int) (fraction * STEPS));
  return !g_cancellable_is_cancelled (job->cancellable);
}

/* The file chooser has asked about its own name only, and not about those of numbered pictures. */
static gboolean
may_write (const char *path, void *data, GError **error)
{
  const Job *job = data;
  g_autofree char *name = g_filename_display_basename (path);

  if (g_str_equal (path, job->target) || !g_file_test (path, G_FILE_TEST_EXISTS))
    return mf_document_check_target (job->root, job->source, path, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” already exists. Choose another name or folder."), name);
  return FALSE;
}

/* @file: (transfer full) (nullable) */
static gboolean
write_unless_cancelled (Job *job, GBytes *file, GError **error)
{
  g_autoptr (GBytes) bytes = file;

  return *error == NULL && !g_cancellable_set_error_if_cancelled (job->cancellable, error)
         && mf_write_file (job->target, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error);
}

static gboolean
write_film (Job *job, MfLevel *level, GError **error)
{
  const MayflyShowing *showing = &job->showing;
  MayflyFilm film = {
    showing->format,
    showing->start,
    showing->start + showing->seconds,
    showing->fps,
    { showing->height * 16 / 9, showing->height, job->dark, !showing->annotated,
      .camera = showing->as_seen ? &job->camera : NULL },
    may_write,
    note_progress,
    job,
  };

  return mayfly_film_write (&film, level, job->target, error);
}

static gboolean
make (Job *job, GError **error)
{
  const MayflyShowing *showing = &job->showing;

  if (showing->kind != MAYFLY_SHOWING_FILM && !may_write (job->target, job, error))
    return FALSE;
  if (showing->kind == MAYFLY_SHOWING_PAGE)
    {
      char *page = mf_document_print_page (job->root, job->source, error);

      return page != NULL && write_unless_cancelled (job, g_bytes_new_take (page, strlen (page)), error);
    }

  g_autofree char *folder = g_path_get_dirname (job->source);
  g_autoptr (MfCompilation) compilation = mf_document_compile (job->root, folder);

  if (showing->kind == MAYFLY_SHOWING_FILM)
    return write_film (job, compilation->level, error);
  return write_unless_cancelled (
      job, mf_level_bake (compilation->level, showing->seconds, showing->fps, note_progress, job, &job->losses, error),
      error);
}

static void
run (GTask *task, gpointer source, gpointer job, GCancellable *unused)
{
  GError *error = NULL;

  if (make (job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* On the main thread */

static void
show_losses (const Job *job, const char *exported)
{
  g_autofree char *losses = g_strjoinv ("\n\n", job->losses);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", losses, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "xalign", 0.0, "max-width-chars", 60, NULL);

  mayfly_show_report (job->window, _ ("Baked, with Some Differences"), exported,
                      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                                    "propagate-natural-height", TRUE, "propagate-natural-width", TRUE,
                                    "max-content-height", 340, NULL));
}

static void
tell_outcome (const Job *job, const GError *error)
{
  gboolean numbered = job->showing.kind == MAYFLY_SHOWING_FILM && job->showing.format == MAYFLY_FILM_PICTURES;
  g_autofree char *folder = g_path_get_dirname (job->target);
  g_autofree char *place = mayfly_describe_path (numbered ? folder : job->target);
  g_autofree char *exported = g_strdup_printf (_ ("Exported to %s"), place);

  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    mayfly_show_failure (job->window, _ ("Could Not Export"), error->message);
  else if (error == NULL && job->losses != NULL && job->losses[0] != NULL)
    show_losses (job, exported);
  else
    gtk_widget_activate_action (GTK_WIDGET (job->window), "win.tell", "s",
                                error == NULL ? exported : _ ("Not exported: cancelled"));
}

static void
on_done (GObject *application, GAsyncResult *result, gpointer data)
{
  Job *job = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  g_source_remove (job->timer);
  if (job->dialog != NULL)
    gtk_window_destroy (GTK_WINDOW (job->dialog));
  if (job->window != NULL && gtk_widget_get_realized (GTK_WIDGET (job->window)))
    tell_outcome (job, error);

  g_clear_weak_pointer (&job->dialog);
  g_clear_weak_pointer (&job->window);
  g_object_unref (job->bar);
  g_object_unref (job->cancellable);
  json_node_unref (job->root);
  g_strfreev (job->losses);
  g_free (job->source);
  g_free (job->target);
  g_free (job);
  g_application_release (G_APPLICATION (application));
}

static void
show_dialog (Job *job)
{
  g_autofree char *name = g_filename_display_basename (job->target);

  g_set_weak_pointer (&job->dialog, mayfly_question_new (job->window, _ ("Exporting…"), name));
  adw_message_dialog_set_extra_child (job->dialog, GTK_WIDGET (job->bar));
  g_signal_connect_object (job->dialog, "response", G_CALLBACK (g_cancellable_cancel), job->cancellable,
                           G_CONNECT_SWAPPED);
  mayfly_dialog_present (job->dialog);
}

/* What is done before the first update needs no dialog. */
static gboolean
update (gpointer data)
{
  Job *job = data;
  int step = g_atomic_int_get (&job->step);

  if (job->dialog == NULL && !g_cancellable_is_cancelled (job->cancellable))
    show_dialog (job);
  gtk_progress_bar_set_show_text (job->bar, step >= 0);
  if (step >= 0)
    gtk_progress_bar_set_fraction (job->bar, (double) step / STEPS);
  else
    gtk_progress_bar_pulse (job->bar);
  return G_SOURCE_CONTINUE;
}

static MayflyCanvas *
find_canvas (GtkWidget *widget)
{
  MayflyCanvas *found = MAYFLY_IS_CANVAS (widget) ? MAYFLY_CANVAS (widget) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_canvas (child);
  return found;
}

void
mayfly_showing_export (const MayflyShowing *self, GtkWindow *window, MayflyDocument *document, const char *target)
{
  GtkApplication *application = gtk_window_get_application (window);
  Job *job = g_new (Job, 1);
  g_autoptr (GTask) task = g_task_new (application, NULL, on_done, job);

  *job = (Job){
    *self,
    mayfly_document_to_json (document),
    mayfly_document_dup_source (document),
    g_strdup (target),
    mayfly_canvas_get_view (find_canvas (GTK_WIDGET (window))).camera,
    adw_style_manager_get_dark (adw_style_manager_get_default ()),
    g_cancellable_new (),
    .step = -1,
    .bar = GTK_PROGRESS_BAR (g_object_ref_sink (gtk_progress_bar_new ())),
    .timer = g_timeout_add (UPDATE_MILLISECONDS, update, job),
  };
  g_set_weak_pointer (&job->window, window);
  gtk_accessible_update_property (GTK_ACCESSIBLE (job->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Exporting…"), -1);
  g_signal_connect_object (window, "unrealize", G_CALLBACK (g_cancellable_cancel), job->cancellable, G_CONNECT_SWAPPED);

  /* The program stays until the thread has cleared up. */
  g_application_hold (G_APPLICATION (application));
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run);
}
