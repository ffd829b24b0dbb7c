/* Writing drafts, and finding those that were left behind. */

#include "document/drafts.h"

#include "document/document-private.h"
#include "document/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

/* Further edits do not put it off, so that even a long drag is drafted. */
#define DELAY_MILLISECONDS 2000

#define LEVEL_SUFFIX ".level.json"
#define ORIGIN_SUFFIX ".origin"
#define ORIGIN_GROUP "Origin"

struct _MayflyDraft
{
  GObject parent_instance;

  MayflyDocument *document;
  guint timer;
  gboolean writing, stale, failing, abandoned;

  /* Shared with the thread that writes. A write that was begun before the last removal or abandonment is void. */
  GMutex mutex;
  char *stem;
  int lock;
  guint generation;
};

static guint failed_signal;

G_DEFINE_FINAL_TYPE (MayflyDraft, mayfly_draft, G_TYPE_OBJECT)

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "mayfly", "drafts", NULL);
}

/* Returns -1, with errno set, if another editor has the lock or the file cannot be made. */
static int
take_lock (const char *stem)
{
  g_autofree char *path = g_strconcat (stem, ORIGIN_SUFFIX, NULL);
  int lock = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (lock >= 0 && flock (lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    {
      close (lock);
      return -1;
    }
  return lock;
}

static void
release_lock (int *lock)
{
  if (*lock >= 0)
    close (*lock);
  *lock = -1;
}

static void
remove_files (const char *stem)
{
  g_autofree char *level = g_strconcat (stem, LEVEL_SUFFIX, NULL);
  g_autofree char *origin = g_strconcat (stem, ORIGIN_SUFFIX, NULL);

  g_unlink (level);
  g_unlink (origin);
}

/* As a URI, because a key file holds only UTF-8. */
static void
set_origin_path (GKeyFile *origin, const char *key, const char *path)
{
  g_autofree char *uri = path != NULL ? g_filename_to_uri (path, NULL, NULL) : NULL;

  if (uri != NULL)
    g_key_file_set_string (origin, ORIGIN_GROUP, key, uri);
}

static char *
get_origin_path (GKeyFile *origin, const char *key)
{
  g_autofree char *uri = g_key_file_get_string (origin, ORIGIN_GROUP, key, NULL);
  return uri != NULL ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

typedef struct
{
  MayflyDraft *draft;
  MayflyTree *tree;
  char *origin;
  guint generation;
} Job;

static Job *
job_new (MayflyDraft *self)
{
  g_autoptr (GKeyFile) origin = g_key_file_new ();
  Job *job = g_new (Job, 1);

  set_origin_path (origin, "File", self->document->path);
  set_origin_path (origin, "Folder", self->document->folder);
  if (self->document->file_checksum != NULL)
    g_key_file_set_string (origin, ORIGIN_GROUP, "Checksum", self->document->file_checksum);
  *job = (Job){ g_object_ref (self), mayfly_tree_copy (self->document->tree), g_key_file_to_data (origin, NULL, NULL),
                self->generation };
  return job;
}

static void
job_free (Job *job)
{
  g_object_unref (job->draft);
  mayfly_tree_free (job->tree);
  g_free (job->origin);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

/* In place, because replacing the file would leave the lock behind. */
static gboolean
write_origin (MayflyDraft *self, const char *text, GError **error)
{
  g_autofree char *folder = get_folder ();
  gssize size = strlen (text);

  if (self->lock < 0 && g_mkdir_with_parents (folder, 0700) == 0)
    self->lock = take_lock (self->stem);
  if (self->lock >= 0 && pwrite (self->lock, text, size, 0) == size && ftruncate (self->lock, size) == 0)
    return TRUE;

  int code = errno;
  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
job_run (Job *job, GError **error)
{
  MayflyDraft *self = job->draft;
  g_autoptr (JsonNode) root = mayfly_tree_to_level (job->tree);
  g_autofree char *text = mf_document_print (root);
  g_autofree char *path = g_strconcat (self->stem, LEVEL_SUFFIX, NULL);

  g_mutex_lock (&self->mutex);
  gboolean written = job->generation != self->generation
                     || (write_origin (self, job->origin, error) && mf_write_file (path, text, strlen (text), error));
  g_mutex_unlock (&self->mutex);
  return written;
}

static void
run_in_thread (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;

  if (job_run (job, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void schedule (MayflyDraft *self);

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Job) job = user_data;
  g_autoptr (GError) error = NULL;
  MayflyDraft *self = job->draft;

  if (!g_task_propagate_boolean (G_TASK (result), &error) && !self->failing)
    g_signal_emit (self, failed_signal, 0, error->message);
  self->failing = error != NULL;
  self->writing = FALSE;
  schedule (self);
}

static gboolean
on_timer (gpointer user_data)
{
  MayflyDraft *self = user_data;
  Job *job = job_new (self);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_written, job);

  self->timer = 0;
  self->stale = FALSE;
  self->writing = TRUE;
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_in_thread);
  return G_SOURCE_REMOVE;
}

static void
schedule (MayflyDraft *self)
{
  if (self->stale && !self->writing && self->timer == 0)
    self->timer = g_timeout_add (DELAY_MILLISECONDS, on_timer, self);
}

static void
stop (MayflyDraft *self, gboolean remove)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->stale = FALSE;

  g_mutex_lock (&self->mutex);
  self->generation++;
  if (remove && self->lock >= 0)
    {
      remove_files (self->stem);
      release_lock (&self->lock);
    }
  g_mutex_unlock (&self->mutex);
}

static void
write_now (MayflyDraft *self)
{
  g_autoptr (Job) job = job_new (self);

  /* After a failure the timer tries again, and reports it. */
  self->stale = !job_run (job, NULL);
}

static void
on_state_changed (MayflyDraft *self)
{
  if (self->abandoned)
    return;
  if (mayfly_document_get_modified (self->document))
    {
      self->stale = TRUE;
      schedule (self);
    }
  else
    stop (self, TRUE);
}

MayflyDraft *
mayfly_draft_new (MayflyDocument *document)
{
  g_return_val_if_fail (MAYFLY_IS_DOCUMENT (document), NULL);

  MayflyDraft *self = g_object_new (MAYFLY_TYPE_DRAFT, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "notify::modified", G_CALLBACK (on_state_changed), self);

  /* Recovered work is about to lose the draft that it came from. */
  if (mayfly_document_get_modified (document))
    write_now (self);
  schedule (self);
  return self;
}

void
mayfly_draft_abandon (MayflyDraft *self)
{
  g_return_if_fail (MAYFLY_IS_DRAFT (self));

  mayfly_document_flush (self->document);
  stop (self, FALSE);
  if (mayfly_document_get_modified (self->document))
    write_now (self);
  self->abandoned = TRUE;
}

static void
mayfly_draft_dispose (GObject *object)
{
  MayflyDraft *self = MAYFLY_DRAFT (object);

  stop (self, !self->abandoned);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_draft_parent_class)->dispose (object);
}

static void
mayfly_draft_finalize (GObject *object)
{
  MayflyDraft *self = MAYFLY_DRAFT (object);

  release_lock (&self->lock);
  g_mutex_clear (&self->mutex);
  g_free (self->stem);
  G_OBJECT_CLASS (mayfly_draft_parent_class)->finalize (object);
}

static void
mayfly_draft_class_init (MayflyDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = mayfly_draft_dispose;
  G_OBJECT_CLASS (klass)->finalize = mayfly_draft_finalize;
  failed_signal = g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
mayfly_draft_init (MayflyDraft *self)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *name = g_uuid_string_random ();

  g_mutex_init (&self->mutex);
  self->stem = g_build_filename (folder, name, NULL);
  self->lock = -1;
}

static void
leftover_free (gpointer data)
{
  MayflyLeftover *leftover = data;

  release_lock (&leftover->lock);
  g_clear_object (&leftover->document);
  g_clear_pointer (&leftover->time, g_date_time_unref);
  g_free (leftover->stem);
  g_free (leftover);
}

void
mayfly_leftover_discard (MayflyLeftover *leftover)
{
  remove_files (leftover->stem);
}

/* Without a readable origin the work is still there, as an untitled level. */
static gboolean
read_leftover (MayflyLeftover *leftover, const char *level)
{
  g_autofree char *origin_path = g_strconcat (leftover->stem, ORIGIN_SUFFIX, NULL);
  g_autoptr (GKeyFile) origin = g_key_file_new ();
  GStatBuf status;

  g_key_file_load_from_file (origin, origin_path, G_KEY_FILE_NONE, NULL);
  g_autofree char *path = get_origin_path (origin, "File");
  g_autofree char *folder = get_origin_path (origin, "Folder");
  g_autofree char *checksum = g_key_file_get_string (origin, ORIGIN_GROUP, "Checksum", NULL);

  if (g_stat (level, &status) != 0 || !S_ISREG (status.st_mode))
    return FALSE;
  leftover->time = g_date_time_new_from_unix_local (status.st_mtime);
  leftover->document = mayfly_document_open_draft (level, path, folder != NULL ? folder : g_get_home_dir (), checksum);
  return leftover->document != NULL;
}

GPtrArray *
mayfly_leftovers_find (void)
{
  GPtrArray *leftovers = g_ptr_array_new_with_free_func (leftover_free);
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  const char *name;

  while (entries != NULL && (name = g_dir_read_name (entries)) != NULL)
    {
      if (!g_str_has_suffix (name, LEVEL_SUFFIX))
        continue;

      g_autofree char *level = g_build_filename (folder, name, NULL);
      MayflyLeftover *leftover = g_new0 (MayflyLeftover, 1);

      leftover->stem = g_strndup (level, strlen (level) - strlen (LEVEL_SUFFIX));
      leftover->lock = take_lock (leftover->stem);
      if (leftover->lock >= 0 && read_leftover (leftover, level))
        {
          g_ptr_array_add (leftovers, leftover);
          continue;
        }

      g_autofree char *damaged = g_strconcat (leftover->stem, ".damaged", NULL);
      if (leftover->lock >= 0 && g_rename (level, damaged) == 0)
        remove_files (leftover->stem);
      leftover_free (leftover);
    }
  return leftovers;
}
