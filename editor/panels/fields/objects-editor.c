/* Edits a list of objects: each is a fold, with a row for each of its members. */

#include "config.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "panels/fields/field-editor-private.h"
#include "widgets/fold.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

#define FOLDS_AT_ONCE 40

typedef struct
{
  MayflyFieldEditor base;
  GPtrArray *items; /* made as needed, and hidden when not */
  GtkWidget *more;
  GtkWidget *mixed;
  guint most_items;
} ObjectsEditor;

/* It stands for a place in the list, whichever object is there. */
typedef struct
{
  ObjectsEditor *owner;
  guint index;
  char *path;
  MayflyFold *fold;
} Item;

static void
item_free (Item *item)
{
  g_free (item->path);
  g_free (item);
}

static void
add_rows (Item *item, const MfField *object, const char *prefix)
{
  for (const MfField *field = object->members; field->key != NULL; field++)
    {
      g_autofree char *path = g_strconcat (prefix, "/", field->key, NULL);

      if (field->type == MF_FIELD_OBJECT)
        add_rows (item, field, path);
      else
        gtk_box_append (mayfly_fold_get_content (item->fold),
                        mayfly_field_row_new (item->owner->base.subject, field, path));
    }
}

/* Whether a member means anything beside the others of @object. */
static gboolean
has_meaning (const MfField *item, JsonNode *object, const char *key)
{
  const MfField *when_field = mf_field_find (item, "when");
  MfValue when;

  if (g_str_equal (key, "times") || g_str_equal (key, "more"))
    return mayfly_json_get (object, "every") != NULL;
  if (when_field == NULL)
    return TRUE;

  mf_field_read (when_field, mayfly_json_get (object, "when"), &when);
  if (g_str_equal (key, "causes"))
    return when.numbers[0] == MF_WHEN_DYING || when.numbers[0] == MF_WHEN_GONE;
  return !g_str_equal (key, when.numbers[0] == MF_WHEN_LIVING ? "count" : "rate");
}

/* A member that is given keeps its row, so that it can be reset. */
static void
show_rows (Item *item)
{
  MayflyFieldEditor *editor = &item->owner->base;
  JsonNode *object = mayfly_document_get (editor->document, mayfly_subject_get_first (editor->subject), item->path);

  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (mayfly_fold_get_content (item->fold))); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      const char *key = gtk_widget_get_name (row) + strlen (item->path) + 1;

      gtk_widget_set_visible (row, has_meaning (editor->field->item, object, key)
                                       || mayfly_json_get (object, key) != NULL
                                       || gtk_widget_get_focus_child (row) != NULL);
    }
}

static void
on_toggled (Item *item)
{
  if (mayfly_fold_get_expanded (item->fold)
      && gtk_widget_get_first_child (GTK_WIDGET (mayfly_fold_get_content (item->fold))) == NULL)
    add_rows (item, item->owner->base.field->item, item->path);
  show_rows (item);
}

static void
on_remove (Item *item)
{
  MayflyFieldEditor *editor = &item->owner->base;
  GPtrArray *items = item->owner->items;
  guint count;

  mayfly_document_flush (editor->document);
  gtk_widget_grab_focus (editor->beside);
  for (guint i = item->index; i < items->len; i++)
    mayfly_fold_set_expanded (((Item *) items->pdata[i])->fold,
                              i + 1 < items->len && mayfly_fold_get_expanded (((Item *) items->pdata[i + 1])->fold));

  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    mayfly_document_list_remove (editor->document, keys[i], editor->path, item->index);
  mayfly_field_editor_end (editor);
}

static char *
name_place (const MayflyFieldEditor *editor, guint index)
{
  /* Translators: a list's name and a place in it, such as "Shapes 2". */
  return g_strdup_printf (C_ ("list item", "%s %u"), _ (editor->field->item->label), index + 1);
}

static void
add_item (ObjectsEditor *self)
{
  Item *item = g_new (Item, 1);
  g_autofree char *name = name_place (&self->base, self->items->len);
  g_autofree char *tip = g_strdup_printf (_ ("Remove %s"), name);
  GtkWidget *remove = mayfly_tool_button_new ("window-close-symbolic", tip);

  *item = (Item){ self, self->items->len, g_strdup_printf ("%s/%u", self->base.path, self->items->len),
                  MAYFLY_FOLD (mayfly_fold_new (name, NULL)) };
  mayfly_fold_add_suffix (item->fold, remove);
  gtk_widget_set_name (GTK_WIDGET (item->fold), item->path);
  gtk_widget_insert_before (GTK_WIDGET (item->fold), self->base.below, self->more);
  g_signal_connect_swapped (item->fold, "notify::expanded", G_CALLBACK (on_toggled), item);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_remove), item);
  g_ptr_array_add (self->items, item);
}

static JsonArray *
get_list (MayflyFieldEditor *editor, gboolean *mixed)
{
  return mayfly_json_get_array (mayfly_subject_get (editor->subject, editor->path, mixed), "");
}

/* A title that tells a closed wave or offspring from the next; NULL for other objects. */
static char *
summarise (const Item *item, const char *place)
{
  const MayflyFieldEditor *editor = &item->owner->base;
  JsonNode *object = mayfly_document_get (editor->document, mayfly_subject_get_first (editor->subject), item->path);
  const char *zone = mayfly_json_get_text (object, "zone");
  MayflyKey key = zone != NULL ? mayfly_document_look_up (editor->document, zone) : MAYFLY_NO_KEY;
  MfValue at, count;

  if (key != MAYFLY_NO_KEY)
    return g_strdup (mayfly_document_get_label (editor->document, key));
  if (!g_str_equal (editor->field->key, "waves"))
    return NULL;

  mf_field_read (mf_field_find (editor->field->item, "at"), mayfly_json_get (object, "at"), &at);
  mf_field_read (mf_field_find (editor->field->item, "count"), mayfly_json_get (object, "count"), &count);

  g_autofree char *time = mayfly_number_format (at.numbers[0], 4);

  /* Translators: such as "Wave 2: 16 at 15 s". */
  return g_strdup_printf (_ ("%s: %.0f at %s s"), place, count.numbers[0], time);
}

static void
refresh (MayflyFieldEditor *editor)
{
  ObjectsEditor *self = (ObjectsEditor *) editor;
  gboolean mixed;
  JsonArray *list = get_list (editor, &mixed);
  guint count = list != NULL && !mixed ? json_array_get_length (list) : 0, shown = MIN (count, self->most_items);

  while (self->items->len < shown)
    add_item (self);
  for (guint i = 0; i < self->items->len; i++)
    {
      Item *item = self->items->pdata[i];
      const char *own = i < shown ? mayfly_json_get_text (json_array_get_element (list, i), "name") : NULL;
      g_autofree char *place = name_place (editor, i);

      g_autofree char *summary = i < shown ? summarise (item, place) : NULL;

      if (i >= shown && gtk_widget_get_focus_child (GTK_WIDGET (item->fold)) != NULL)
        gtk_widget_grab_focus (editor->beside);
      gtk_widget_set_visible (GTK_WIDGET (item->fold), i < shown);
      show_rows (item);
      mayfly_fold_set_title (item->fold, own != NULL && *own != '\0' ? own : summary ?: place);
      mayfly_fold_set_alert (item->fold,
                             mayfly_problem_get_style (mayfly_subject_find_problem (editor->subject, item->path)));
    }
  gtk_widget_set_visible (self->more, shown < count);
  gtk_widget_set_visible (self->mixed, mixed);
  gtk_widget_set_sensitive (editor->beside, editor->field->max == 0 || count < editor->field->max);
}

/* Opens the object that @path lies in, and focuses its row for that. */
static gboolean
reveal (MayflyFieldEditor *editor, const char *path)
{
  ObjectsEditor *self = (ObjectsEditor *) editor;
  guint index;

  if (!mayfly_field_editor_find_item (editor, path, &index))
    return FALSE;
  self->most_items = MAX (self->most_items, index + 1);
  refresh (editor);
  if (index >= self->items->len)
    return FALSE;

  Item *item = self->items->pdata[index];

  mayfly_fold_set_expanded (item->fold, TRUE);
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (mayfly_fold_get_content (item->fold))); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (mayfly_path_is_within (path, gtk_widget_get_name (row)) || g_str_equal (path, item->path))
      {
        mayfly_field_row_reveal (MAYFLY_FIELD_ROW (row), path);
        return TRUE;
      }
  return FALSE;
}

/* A reference starts as @own_id, so that the object is valid from the start. */
static JsonNode *
new_object (const MfField *object, const char *own_id)
{
  JsonNode *json = mayfly_json_new_object ();

  for (const MfField *field = object->members; field->key != NULL; field++)
    if (field->flags & MF_FIELD_REQUIRED && field->type == MF_FIELD_REFERENCE)
      mayfly_json_update (&json, field->key, mayfly_json_new_text (own_id ?: ""));
    else if (field->flags & MF_FIELD_REQUIRED)
      mayfly_json_update (&json, field->key, mf_field_new_json (field, NULL));
  return json;
}

static void
on_add (MayflyFieldEditor *editor)
{
  gboolean mixed;
  guint count;
  const MayflyKey *keys = mayfly_field_editor_begin (editor, &count);

  for (guint i = 0; i < count; i++)
    mayfly_document_list_insert (editor->document, keys[i], editor->path, -1,
                                 new_object (editor->field->item, mayfly_document_get_id (editor->document, keys[i])));
  mayfly_field_editor_end (editor);

  JsonArray *list = get_list (editor, &mixed);

  if (list != NULL && !mixed)
    {
      g_autofree char *path = g_strdup_printf ("%s/%u", editor->path, json_array_get_length (list) - 1);

      reveal (editor, path);
    }
}

static void
on_more (ObjectsEditor *self)
{
  self->most_items += FOLDS_AT_ONCE;
  refresh (&self->base);
}

static void
build (MayflyFieldEditor *editor)
{
  ObjectsEditor *self = (ObjectsEditor *) editor;

  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) item_free);
  self->most_items = FOLDS_AT_ONCE;
  self->more = mayfly_field_editor_build_list (editor, G_CALLBACK (on_add), G_CALLBACK (on_more));
  self->mixed = g_object_new (GTK_TYPE_LABEL, "label", _ ("Mixed"), "xalign", 0.0, NULL);
  gtk_widget_add_css_class (self->mixed, "dim-label");
  gtk_widget_add_css_class (editor->below, "objects");

  gtk_box_append (GTK_BOX (editor->below), self->mixed);
}

static void
clear (MayflyFieldEditor *editor)
{
  g_ptr_array_unref (((ObjectsEditor *) editor)->items);
}

const MayflyFieldEditorKind mayfly_objects_editor = { sizeof (ObjectsEditor), build, refresh, NULL, clear, reveal };
