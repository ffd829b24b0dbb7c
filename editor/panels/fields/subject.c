/* What a panel's rows show and edit. */

#include "panels/fields/subject.h"

#include "document/json-edit.h"

struct _MayflySubject
{
  GObject parent_instance;

  MayflySelection *selection;
  MayflyDocument *document;
  GArray *keys;
  GHashTable *key_set;
  GHashTable *columns; /* by path; see get_column() */
  guint32 types;       /* 0 until asked for */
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
forget_values (MayflySubject *self)
{
  g_hash_table_remove_all (self->columns);
  self->types = 0;
  emit_changed (self);
}

static void
release_json (void *json)
{
  if (json != NULL)
    json_node_unref (json);
}

/* Each node's JSON at @path, or NULL for a node without any. It is made from the column of the path above and kept
 * until the next edit, so that thousands of selected nodes are not each searched from the top for every row. */
static JsonNode **
get_column (MayflySubject *self, const char *path)
{
  GPtrArray *column = g_hash_table_lookup (self->columns, path);

  if (column != NULL)
    return (JsonNode **) column->pdata;

  const char *slash = strrchr (path, '/');
  const char *name = slash != NULL ? slash + 1 : path;
  g_autofree char *outer_path = g_strndup (path, slash != NULL ? slash - path : 0);
  JsonNode **outer = *path != '\0' ? get_column (self, outer_path) : NULL;

  column = g_ptr_array_new_full (self->keys->len, *path == '\0' ? release_json : NULL);
  for (guint i = 0; i < self->keys->len; i++)
    {
      JsonNode *json = outer != NULL ? outer[i] : mayfly_document_get (self->document, key_at (self, i), "");

      if (json != NULL && outer == NULL)
        json_node_ref (json);
      else if (json != NULL && JSON_NODE_HOLDS_OBJECT (json))
        json = mf_field_get_member (&(MfField){ .key = name }, json);
      else if (json != NULL)
        json = mayfly_json_get (json, name);
      g_ptr_array_add (column, json);
    }
  g_hash_table_insert (self->columns, g_strdup (path), column);
  return (JsonNode **) column->pdata;
}

static void
mayfly_subject_finalize (GObject *object)
{
  MayflySubject *self = MAYFLY_SUBJECT (object);

  g_object_unref (self->selection);
  g_array_unref (self->keys);
  g_hash_table_unref (self->key_set);
  g_hash_table_unref (self->columns);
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
  self->columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
}

MayflySubject *
mayfly_subject_new (MayflySelection *selection)
{
  MayflyDocument *document = mayfly_selection_get_document (selection);
  MayflySubject *self = g_object_new (MAYFLY_TYPE_SUBJECT, NULL);

  self->selection = g_object_ref (selection);
  self->document = document;
  g_signal_connect_object (document, "changed", G_CALLBACK (forget_values), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "compiled", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  mayfly_subject_set_keys (self, NULL, 0);
  return self;
}

MayflySelection *
mayfly_subject_get_selection (MayflySubject *self)
{
  return self->selection;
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
  forget_values (self);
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
  if (self->types == 0 && key_at (self, 0) != MAYFLY_LEVEL_KEY)
    for (guint i = 0; i < self->keys->len; i++)
      self->types |= MF_TYPE_BIT (mayfly_document_get_node_type (self->document, key_at (self, i)));
  return self->types;
}

MayflyReading
mayfly_subject_read (MayflySubject *self, const char *path)
{
  const MfField *field = mayfly_key_get_field (key_at (self, 0), path);
  JsonNode **column = get_column (self, path);
  MayflyReading reading = { 0 };

  for (guint i = 0; field != NULL && i < self->keys->len; i++)
    {
      if (i > 0 && column[i] == column[i - 1])
        continue;

      MfValue value;
      gboolean unset = !mf_field_read (field, column[i], &value) && (field->flags & MF_FIELD_OPTIONAL);

      if (i == 0)
        reading = (MayflyReading){ .value = value, .unset = unset, .least = G_MAXDOUBLE, .most = -G_MAXDOUBLE };
      reading.least = MIN (reading.least, value.numbers[0]);
      reading.most = MAX (reading.most, value.numbers[1]);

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
  JsonNode **column = get_column (self, path);

  *mixed = FALSE;
  for (guint i = 1; i < self->keys->len && !*mixed; i++)
    *mixed = column[0] != NULL && column[i] != NULL ? !json_node_equal (column[0], column[i]) : column[0] != column[i];
  *mixed = *mixed && !mayfly_subject_is_default (self, path);
  return column[0];
}

gboolean
mayfly_subject_is_default (MayflySubject *self, const char *path)
{
  const MfField *field = mayfly_key_get_field (key_at (self, 0), path);
  JsonNode **column = get_column (self, path);

  for (guint i = 0; field != NULL && i < self->keys->len; i++)
    if (column[i] != NULL && !mf_field_is_default (field, column[i]))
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
