/* What a panel's rows show and edit. */

#include "panels/inspector/subject.h"

struct _MayflySubject
{
  GObject parent_instance;

  MayflyDocument *document;
  GArray *keys;
  GHashTable *key_set;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (MayflySubject, mayfly_subject, G_TYPE_OBJECT)

static MayflyKey
key_at (MayflySubject *self, guint index)
{
  return g_array_index (self->keys, MayflyKey, index);
}

static void
emit_changed (MayflySubject *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
mayfly_subject_finalize (GObject *object)
{
  MayflySubject *self = MAYFLY_SUBJECT (object);

  g_object_unref (self->document);
  g_array_unref (self->keys);
  g_hash_table_unref (self->key_set);
  G_OBJECT_CLASS (mayfly_subject_parent_class)->finalize (object);
}

static void
mayfly_subject_class_init (MayflySubjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = mayfly_subject_finalize;
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
mayfly_subject_init (MayflySubject *self)
{
  self->keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  self->key_set = g_hash_table_new (NULL, NULL);
}

MayflySubject *
mayfly_subject_new (MayflyDocument *document)
{
  MayflySubject *self = g_object_new (MAYFLY_TYPE_SUBJECT, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "compiled", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  mayfly_subject_set_keys (self, NULL, 0);
  return self;
}

MayflyDocument *
mayfly_subject_get_document (MayflySubject *self)
{
  return self->document;
}

void
mayfly_subject_set_keys (MayflySubject *self, const MayflyKey *keys, guint count)
{
  static const MayflyKey level = MAYFLY_LEVEL_KEY;

  g_array_set_size (self->keys, 0);
  g_array_append_vals (self->keys, count > 0 ? keys : &level, MAX (count, 1));
  g_hash_table_remove_all (self->key_set);
  for (guint i = 0; i < self->keys->len; i++)
    g_hash_table_add (self->key_set, GUINT_TO_POINTER (key_at (self, i)));
  emit_changed (self);
}

const MayflyKey *
mayfly_subject_get_keys (MayflySubject *self, guint *count)
{
  *count = self->keys->len;
  return (const MayflyKey *) self->keys->data;
}

MayflyKey
mayfly_subject_get_first (MayflySubject *self)
{
  return key_at (self, 0);
}

guint32
mayfly_subject_get_types (MayflySubject *self)
{
  guint32 types = 0;

  if (key_at (self, 0) == MAYFLY_LEVEL_KEY)
    return 0;
  for (guint i = 0; i < self->keys->len; i++)
    types |= MF_TYPE_BIT (mayfly_document_get_node_type (self->document, key_at (self, i)));
  return types;
}

MayflyReading
mayfly_subject_read (MayflySubject *self, const char *path)
{
  const MfField *field = mayfly_key_get_field (key_at (self, 0), path);
  MayflyReading reading = { 0 };

  for (guint i = 0; field != NULL && i < self->keys->len; i++)
    {
      MfValue value;
      gboolean given = mf_field_read (field, mayfly_document_get (self->document, key_at (self, i), path), &value);
      gboolean unset = !given && (field->flags & MF_FIELD_OPTIONAL);

      if (i == 0)
        reading = (MayflyReading){ .value = value, .unset = unset };

      gboolean differs = unset != reading.unset || g_strcmp0 (value.text, reading.value.text) != 0;
      for (int n = 0; n < 3; n++)
        reading.mixed[n] |= differs || value.numbers[n] != reading.value.numbers[n];
    }
  reading.unset &= !reading.mixed[0];
  return reading;
}

JsonNode *
mayfly_subject_get (MayflySubject *self, const char *path, gboolean *mixed)
{
  JsonNode *first = mayfly_document_get (self->document, key_at (self, 0), path);

  *mixed = FALSE;
  for (guint i = 1; i < self->keys->len && !*mixed; i++)
    {
      JsonNode *json = mayfly_document_get (self->document, key_at (self, i), path);

      *mixed = first != NULL && json != NULL ? !json_node_equal (first, json) : first != json;
    }
  *mixed = *mixed && !mayfly_subject_is_default (self, path);
  return first;
}

gboolean
mayfly_subject_is_default (MayflySubject *self, const char *path)
{
  const MfField *field = mayfly_key_get_field (key_at (self, 0), path);

  for (guint i = 0; field != NULL && i < self->keys->len; i++)
    if (!mf_field_is_default (field, mayfly_document_get (self->document, key_at (self, i), path)))
      return FALSE;
  return TRUE;
}

const MayflyProblem *
mayfly_subject_find_problem (MayflySubject *self, const char *path)
{
  guint count;
  const MayflyProblem *problems = mayfly_document_get_problems (self->document, &count);

  if (self->keys->len == 1)
    return mayfly_document_find_problem (self->document, key_at (self, 0), path);
  for (guint i = 0; i < count; i++)
    if (g_hash_table_contains (self->key_set, GUINT_TO_POINTER (problems[i].key))
        && mayfly_path_is_within (problems[i].path, path))
      return &problems[i];
  return NULL;
}

const char *
mayfly_problem_get_style (const MayflyProblem *problem)
{
  return problem == NULL ? NULL : problem->severity == MF_SEVERITY_ERROR ? "error" : "warning";
}

gboolean
mayfly_path_is_within (const char *path, const char *ancestor)
{
  size_t length = strlen (ancestor);

  return strncmp (path, ancestor, length) == 0 && (length == 0 || path[length] == '\0' || path[length] == '/');
}
