/* Shares, reads and watches the files of models and pictures. */

#include "assets/asset.h"

#include <glib/gstdio.h>

#include "assets/gltf.h"

/* A program that exports a model writes it in several steps. */
#define QUIET_MILLISECONDS 200

struct MayflyAsset
{
  char *key;
  MfAssetKind kind;
  char *path;

  /* Under the lock of all assets. */
  guint references;
  MayflyContent *content;
  gboolean watched;

  GMutex reading;
  GStrv files; /* its own, and those that it refers to */
  char *stamp; /* of those, when they were read */

  /* The main thread's. */
  GPtrArray *monitors;
  gboolean rereading;
};

G_LOCK_DEFINE_STATIC (assets);
static GHashTable *assets;

/* The news */

struct _MayflyAssetNews
{
  GObject parent_instance;
};

G_DEFINE_FINAL_TYPE (MayflyAssetNews, mayfly_asset_news, G_TYPE_OBJECT)

static void
mayfly_asset_news_class_init (MayflyAssetNewsClass *class)
{
  g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_asset_news_init (MayflyAssetNews *self)
{
}

MayflyAssetNews *
mayfly_asset_news_get (void)
{
  static MayflyAssetNews *news;

  if (g_once_init_enter (&news))
    g_once_init_leave (&news, g_object_new (MAYFLY_TYPE_ASSET_NEWS, NULL));
  return news;
}

/* Sharing */

static void
clear_content (gpointer data)
{
  MayflyContent *self = data;

  g_clear_pointer (&self->mesh, mayfly_mesh_unref);
  g_clear_pointer (&self->image, mayfly_image_unref);
  g_free (self->cause);
}

void
mayfly_content_unref (MayflyContent *self)
{
  g_atomic_rc_box_release_full (self, clear_content);
}

char *
mayfly_content_describe_problem (const MayflyContent *self, const char *name)
{
  return self->cause != NULL ? mf_asset_describe_problem (name, self->mesh != NULL, self->cause) : NULL;
}

/* With the lock held. */
static MayflyAsset *
ref_by_key (const char *key)
{
  MayflyAsset *self = assets != NULL ? g_hash_table_lookup (assets, key) : NULL;

  if (self != NULL)
    self->references++;
  return self;
}

MayflyAsset *
mayfly_asset_get (MfAssetKind kind, const char *folder, const char *file)
{
  g_autofree char *path = g_path_is_absolute (file) ? g_strdup (file) : g_build_filename (folder, file, NULL);
  g_autofree char *key = g_strdup_printf ("%d %s", kind, path);

  G_LOCK (assets);

  MayflyAsset *self = ref_by_key (key);

  if (self == NULL)
    {
      self = g_new (MayflyAsset, 1);
      *self = (MayflyAsset){ g_steal_pointer (&key), kind, g_steal_pointer (&path), .references = 1 };
      g_mutex_init (&self->reading);
      assets = assets ?: g_hash_table_new (g_str_hash, g_str_equal);
      g_hash_table_insert (assets, self->key, self);
    }
  G_UNLOCK (assets);
  return self;
}

void
mayfly_asset_unref (MayflyAsset *self)
{
  G_LOCK (assets);

  gboolean last = --self->references == 0 && g_hash_table_remove (assets, self->key);

  G_UNLOCK (assets);
  if (!last)
    return;

  g_clear_pointer (&self->monitors, g_ptr_array_unref);
  g_clear_pointer (&self->content, mayfly_content_unref);
  g_mutex_clear (&self->reading);
  g_strfreev (self->files);
  g_free (self->stamp);
  g_free (self->path);
  g_free (self->key);
  g_free (self);
}

static MayflyContent *
ref_content (MayflyAsset *self)
{
  G_LOCK (assets);

  MayflyContent *content = self->content != NULL ? g_atomic_rc_box_acquire (self->content) : NULL;

  G_UNLOCK (assets);
  return content;
}

/* Reading */

static void
append_stamp (GString *stamp, const char *path)
{
  GStatBuf status = { 0 };

  (void) g_stat (path, &status);
  g_string_append_printf (stamp, "%ju %jd %jd.%ld;", (uintmax_t) status.st_ino, (intmax_t) status.st_size,
                          (intmax_t) status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

static gboolean
is_up_to_date (MayflyAsset *self)
{
  g_autoptr (GString) stamp = g_string_new (NULL);

  for (int i = 0; self->files != NULL && self->files[i] != NULL; i++)
    append_stamp (stamp, self->files[i]);
  return g_strcmp0 (stamp->str, self->stamp) == 0;
}

static MayflyContent *
decode (MfAssetKind kind, const MfAsset *source)
{
  MayflyContent *content = g_atomic_rc_box_new0 (MayflyContent);
  g_autoptr (GError) error = NULL;

  if (source->bytes != NULL && kind == MF_ASSET_MODEL)
    content->mesh = mayfly_gltf_read (source, &content->cause);
  else if (source->bytes != NULL)
    content->image = mayfly_image_decode (source->bytes, &error);
  if (content->cause == NULL)
    content->cause = g_strdup (error != NULL ? error->message : source->cause);
  return content;
}

static void
read_files (MayflyAsset *self)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  g_autofree char *folder = g_path_get_dirname (self->path);
  GString *stamp = g_string_new (NULL);

  append_stamp (stamp, self->path);
  g_strv_builder_add (files, self->path);

  g_autoptr (MfAsset) source = mf_asset_read (self->kind, self->path);

  for (guint i = 0; i < source->parts->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, ((MfAssetPart *) source->parts->pdata[i])->name, NULL);

      append_stamp (stamp, path);
      g_strv_builder_add (files, path);
    }
  g_strfreev (self->files);
  g_free (self->stamp);
  self->files = g_strv_builder_end (files);
  self->stamp = g_string_free (stamp, FALSE);

  MayflyContent *content = decode (self->kind, source);

  G_LOCK (assets);

  G_GNUC_UNUSED g_autoptr (MayflyContent) old = self->content;

  self->content = content;
  G_UNLOCK (assets);
}

MayflyContent *
mayfly_asset_load (MayflyAsset *self)
{
  g_mutex_lock (&self->reading);
  if (!is_up_to_date (self))
    read_files (self);
  g_mutex_unlock (&self->reading);
  return ref_content (self);
}

/* Watching */

static void start_reading (gpointer self);

/* It is given a key, because the asset may be let go on another thread at any time. */
static void
on_file_changed (const char *key)
{
  G_LOCK (assets);

  g_autoptr (MayflyAsset) self = ref_by_key (key);

  G_UNLOCK (assets);
  if (self != NULL && !self->rereading)
    {
      self->rereading = TRUE;
      g_timeout_add_once (QUIET_MILLISECONDS, start_reading, g_steal_pointer (&self));
    }
}

static void
free_key (gpointer key, GClosure *closure)
{
  g_free (key);
}

static void
monitor_files (MayflyAsset *self, const char *const *files)
{
  GPtrArray *monitors = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; files[i] != NULL; i++)
    {
      g_autofree char *real = realpath (files[i], NULL);
      g_autoptr (GFile) file = g_file_new_for_path (real ?: files[i]);
      GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

      if (monitor == NULL)
        continue;
      g_signal_connect_data (monitor, "changed", G_CALLBACK (on_file_changed), g_strdup (self->key), free_key,
                             G_CONNECT_SWAPPED);
      g_ptr_array_add (monitors, monitor);
    }
  g_clear_pointer (&self->monitors, g_ptr_array_unref);
  self->monitors = monitors;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (MayflyAsset) self = data;
  g_auto (GStrv) files = g_task_propagate_pointer (G_TASK (result), NULL);
  gboolean settled = FALSE;

  self->rereading = FALSE;
  monitor_files (self, (const char *const *) files);

  /* A change while it was being read has been seen by no monitor. */
  if (g_mutex_trylock (&self->reading))
    {
      settled = is_up_to_date (self);
      g_mutex_unlock (&self->reading);
    }
  if (!settled)
    on_file_changed (self->key);
  g_signal_emit_by_name (mayfly_asset_news_get (), "changed");
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  MayflyAsset *self = data;

  mayfly_content_unref (mayfly_asset_load (self));
  g_mutex_lock (&self->reading);

  GStrv files = g_strdupv (self->files);

  g_mutex_unlock (&self->reading);
  g_task_return_pointer (task, files, (GDestroyNotify) g_strfreev);
}

/* Takes over a reference. */
static void
start_reading (gpointer self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, self);

  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, read_in_thread);
}

MayflyContent *
mayfly_asset_watch (MayflyAsset *self)
{
  G_LOCK (assets);

  gboolean first = !self->watched;

  self->watched = TRUE;
  self->references += first;
  G_UNLOCK (assets);
  if (first)
    start_reading (self);
  return ref_content (self);
}
