/* One of a node's lists of triggers, or its `on`, as cards under a title. */

#include "config.h"

#include "panels/triggers/card-list.h"

#include "document/edits.h"
#include "document/json-edit.h"
#include "panels/triggers/card-body.h"
#include "panels/triggers/card.h"
#include "panels/triggers/parts.h"
#include "widgets/fold.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

/* A list may hold 100,000 triggers, so it has cards for one page of them. */
#define PAGE_LENGTH 50

struct _MayflyCardList
{
  AdwBin parent_instance;

  GtkMenuButton *add;
  GtkBox *cards;
  GtkWidget *pager;
  GtkLabel *page_label;
  MayflyFold *fold;

  MayflySubject *subject;
  MayflyKey key; /* whose cards are open */
  const MfField *field;
  char *path;
  guint first; /* the place of the first card */
  GPtrArray *made;
  GtkWidget *running; /* weak */
};

G_DEFINE_FINAL_TYPE (MayflyCardList, mayfly_card_list, ADW_TYPE_BIN)

static MayflyDocument *
document_of (MayflyCardList *self)
{
  return mayfly_subject_get_document (self->subject);
}

static JsonArray *
get_array (MayflyCardList *self)
{
  JsonNode *json = mayfly_document_get (document_of (self), mayfly_subject_get_first (self->subject), self->path);

  return json != NULL && JSON_NODE_HOLDS_ARRAY (json) ? json_node_get_array (json) : NULL;
}

static guint
get_length (MayflyCardList *self)
{
  JsonArray *array = get_array (self);

  return array != NULL ? json_array_get_length (array) : 0;
}

/* NULL if it is not on the page. */
static MayflyCard *
card_at (MayflyCardList *self, guint index)
{
  return index >= self->first && index - self->first < self->made->len ? self->made->pdata[index - self->first] : NULL;
}

static void
turn_to (MayflyCardList *self, guint index)
{
  guint first = index - index % PAGE_LENGTH;

  if (first == self->first)
    return;
  self->first = first;
  for (guint i = 0; i < self->made->len; i++)
    gtk_box_remove (self->cards, self->made->pdata[i]);
  g_ptr_array_set_size (self->made, 0);
}

void
mayfly_card_list_refresh (MayflyCardList *self)
{
  MayflyKey key = mayfly_subject_get_first (self->subject);
  guint length = get_length (self);

  if (key != self->key || self->first >= length)
    turn_to (self, key != self->key || length == 0 ? 0 : length - 1);

  guint shown = MIN (length - self->first, PAGE_LENGTH);
  while (self->made->len < shown)
    {
      GtkWidget *card = mayfly_card_new (self->subject, self->path, self->first + self->made->len);

      gtk_box_append (self->cards, card);
      g_ptr_array_add (self->made, card);
    }
  for (guint i = 0; i < self->made->len; i++)
    {
      if (key != self->key)
        mayfly_card_set_open (self->made->pdata[i], FALSE);
      gtk_widget_set_visible (self->made->pdata[i], i < shown);
      if (i < shown)
        mayfly_card_refresh (self->made->pdata[i]);
    }
  self->key = key;

  g_autofree char *page = g_strdup_printf (_ ("%u to %u of %u"), self->first + 1, self->first + shown, length);
  if (length > PAGE_LENGTH)
    mayfly_label_update (self->page_label, page);
  gtk_widget_set_visible (self->pager, length > PAGE_LENGTH);
  mayfly_widget_set_css_class (GTK_WIDGET (self), "empty", length == 0);
  mayfly_fold_set_alert (self->fold,
                         mayfly_problem_get_style (mayfly_subject_find_problem (self->subject, self->path)));
}

static MayflyCard *
show_card (MayflyCardList *self, guint index, gboolean open)
{
  mayfly_fold_set_expanded (self->fold, TRUE);
  turn_to (self, index);
  mayfly_card_list_refresh (self);

  MayflyCard *card = card_at (self, index);
  mayfly_card_set_open (card, open);
  mayfly_card_focus (card);
  return card;
}

static gboolean
is_open (MayflyCardList *self, guint index)
{
  return card_at (self, index) != NULL && mayfly_card_get_open (card_at (self, index));
}

/* Cards stay in their places, so being open has to follow the triggers that have moved up or down by one. */
static void
follow_removal (MayflyCardList *self, guint index)
{
  for (guint i = index; card_at (self, i) != NULL; i++)
    mayfly_card_set_open (card_at (self, i), is_open (self, i + 1));
}

static void
follow_insertion (MayflyCardList *self, guint index)
{
  for (guint i = self->first + self->made->len; i-- > MAX (index + 1, self->first);)
    mayfly_card_set_open (card_at (self, i), is_open (self, i - 1));
}

/* Returns the node whose list is to be edited, until the group is ended. */
static MayflyKey
begin_edit (MayflyCardList *self, const char *label)
{
  mayfly_document_flush (document_of (self));
  mayfly_document_begin_group (document_of (self), label);
  return mayfly_subject_get_first (self->subject);
}

static void
add_card (GtkWidget *widget, const char *action, GVariant *part)
{
  MayflyCardList *self = MAYFLY_CARD_LIST (widget);
  guint index = get_length (self);
  g_autofree char *path = g_strdup_printf ("%s/%u", self->path, index);
  MayflyKey key = begin_edit (self, _ ("Add Trigger"));

  mayfly_document_list_insert (document_of (self), key, self->path, -1, mayfly_json_new_object ());
  mayfly_parts_add (document_of (self), key, path, g_variant_get_string (part, NULL));
  mayfly_document_end_group (document_of (self));
  if (index < get_length (self))
    show_card (self, index, TRUE);
}

void
mayfly_card_list_remove (MayflyCardList *self, guint index)
{
  MayflyKey key = begin_edit (self, _ ("Remove Trigger"));

  gtk_widget_grab_focus (GTK_WIDGET (self->add));
  mayfly_document_list_remove (document_of (self), key, self->path, index);
  follow_removal (self, index);
  mayfly_document_end_group (document_of (self));
  if (index < get_length (self))
    show_card (self, index, is_open (self, index));
}

void
mayfly_card_list_duplicate (MayflyCardList *self, guint index)
{
  g_return_if_fail (index < get_length (self));

  MayflyKey key = begin_edit (self, _ ("Duplicate Trigger"));
  JsonNode *json = json_node_ref (json_array_get_element (get_array (self), index));

  mayfly_document_list_insert (document_of (self), key, self->path, index + 1, json);
  mayfly_document_end_group (document_of (self));
  follow_insertion (self, index + 1);
  show_card (self, index + 1, is_open (self, index));
}

void
mayfly_card_list_move (MayflyCardList *self, guint from, MayflyCardList *other, guint to)
{
  if (from >= get_length (self))
    return;
  to = MIN (to, get_length (other) - (other == self));
  if (other == self && to == from)
    return;

  gboolean open = is_open (self, from);
  MayflyKey key = begin_edit (self, _ ("Move Trigger"));
  JsonNode *json = json_node_ref (json_array_get_element (get_array (self), from));

  mayfly_document_list_remove (document_of (self), key, self->path, from);
  mayfly_document_list_insert (document_of (self), key, other->path, to, json);
  follow_removal (self, from);
  mayfly_document_end_group (document_of (self));
  follow_insertion (other, to);
  show_card (other, to, open);
}

/* The place before which a card dropped at @y goes. */
static guint
gap_at (MayflyCardList *self, double y)
{
  guint gap = self->first;
  graphene_rect_t bounds;

  while (card_at (self, gap) != NULL && gtk_widget_get_mapped (GTK_WIDGET (card_at (self, gap)))
         && gtk_widget_compute_bounds (GTK_WIDGET (card_at (self, gap)), GTK_WIDGET (self), &bounds)
         && y > bounds.origin.y + bounds.size.height / 2)
    gap++;
  return gap;
}

static void
mark_gap (MayflyCardList *self, gboolean marked, guint gap)
{
  guint end = MIN (get_length (self), self->first + self->made->len);

  for (guint i = self->first; i < self->first + self->made->len; i++)
    {
      mayfly_widget_set_css_class (GTK_WIDGET (card_at (self, i)), "drop-before", marked && i == gap);
      mayfly_widget_set_css_class (GTK_WIDGET (card_at (self, i)), "drop-after", marked && gap == end && i + 1 == end);
    }
}

/* The list of the dragged card, or NULL if it does not belong here. */
static MayflyCardList *
source_list (MayflyCardList *self, const GValue *card)
{
  GtkWidget *widget = card != NULL ? g_value_get_object (card) : NULL;
  MayflyCardList *list =
      widget != NULL ? MAYFLY_CARD_LIST (gtk_widget_get_ancestor (widget, MAYFLY_TYPE_CARD_LIST)) : NULL;

  return list != NULL && list->subject == self->subject && list->field->item == self->field->item ? list : NULL;
}

static GdkDragAction
on_drag_motion (MayflyCardList *self, double x, double y, GtkDropTarget *target)
{
  gboolean fits = source_list (self, gtk_drop_target_get_value (target)) != NULL;

  mark_gap (self, fits, gap_at (self, y));
  return fits ? GDK_ACTION_MOVE : 0;
}

static void
on_drag_leave (MayflyCardList *self)
{
  mark_gap (self, FALSE, 0);
}

static gboolean
on_drop (MayflyCardList *self, const GValue *card, double x, double y)
{
  MayflyCardList *source = source_list (self, card);
  guint gap = gap_at (self, y);

  on_drag_leave (self);
  if (source == NULL)
    return FALSE;

  guint from = mayfly_card_get_index (g_value_get_object (card));
  mayfly_card_list_move (source, from, self, gap - (source == self && gap > from));
  return TRUE;
}

static void
turn_page (GtkWidget *widget, const char *action, GVariant *pages)
{
  MayflyCardList *self = MAYFLY_CARD_LIST (widget);
  gint64 index = self->first + (gint64) g_variant_get_int32 (pages) * PAGE_LENGTH;

  mayfly_document_flush (document_of (self));
  turn_to (self, CLAMP (index, 0, (gint64) MAX (get_length (self), 1) - 1));
  mayfly_card_list_refresh (self);
}

static void
offer_parts (GtkMenuButton *button, void *user_data)
{
  MayflyCardList *self = user_data;
  g_autoptr (GMenuModel) menu = mayfly_parts_new_menu (self->field->item, NULL, "list.add");

  gtk_menu_button_set_menu_model (button, menu);
}

static void
mayfly_card_list_finalize (GObject *object)
{
  MayflyCardList *self = MAYFLY_CARD_LIST (object);

  g_clear_weak_pointer (&self->running);
  g_object_unref (self->subject);
  g_ptr_array_unref (self->made);
  g_free (self->path);
  G_OBJECT_CLASS (mayfly_card_list_parent_class)->finalize (object);
}

static void
mayfly_card_list_class_init (MayflyCardListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_card_list_finalize;
  gtk_widget_class_install_action (widget_class, "list.add", "s", add_card);
  gtk_widget_class_install_action (widget_class, "list.turn-page", "i", turn_page);
  gtk_widget_class_set_css_name (widget_class, "cardlist");

  g_type_ensure (MAYFLY_TYPE_CARD);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/triggers/card-list.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyCardList, add);
  gtk_widget_class_bind_template_child (widget_class, MayflyCardList, cards);
  gtk_widget_class_bind_template_child (widget_class, MayflyCardList, pager);
  gtk_widget_class_bind_template_child (widget_class, MayflyCardList, page_label);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_leave);
  gtk_widget_class_bind_template_callback (widget_class, on_drop);
}

static void
mayfly_card_list_init (MayflyCardList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->made = g_ptr_array_new ();
  gtk_menu_button_set_create_popup_func (self->add, offer_parts, self, NULL);
}

GtkWidget *
mayfly_card_list_new (MayflySubject *subject, const char *path)
{
  MayflyCardList *self = g_object_new (MAYFLY_TYPE_CARD_LIST, "name", path, NULL);

  self->subject = g_object_ref (subject);
  self->path = g_strdup (path);
  self->field = mf_field_find (mf_node_field (), path);

  g_autofree char *add = g_strdup_printf (_ ("Add to %s"), _ (self->field->label));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->add), add);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->add), GTK_ACCESSIBLE_PROPERTY_LABEL, add, -1);

  self->fold = MAYFLY_FOLD (mayfly_fold_new (_ (self->field->label), _ (self->field->help)));
  mayfly_fold_set_expanded (self->fold, TRUE);
  mayfly_fold_add_suffix (self->fold, GTK_WIDGET (self->add));
  gtk_box_append (mayfly_fold_get_content (self->fold), GTK_WIDGET (self->cards));
  gtk_box_append (mayfly_fold_get_content (self->fold), self->pager);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->fold));
  return GTK_WIDGET (self);
}

void
mayfly_card_list_show_running (MayflyCardList *self, gboolean running, int trigger)
{
  GtkWidget *card = running && trigger >= 0 ? (GtkWidget *) card_at (self, trigger) : NULL;

  mayfly_widget_set_css_class (GTK_WIDGET (self), "running", running);
  if (self->running != NULL && self->running != card)
    gtk_widget_remove_css_class (self->running, "running");
  if (g_set_weak_pointer (&self->running, card) && card != NULL)
    gtk_widget_add_css_class (card, "running");
}

void
mayfly_card_list_reveal (MayflyCardList *self, const char *path)
{
  const char *rest = path + strlen (self->path);
  guint64 index = *rest == '/' && g_ascii_isdigit (rest[1]) ? g_ascii_strtoull (rest + 1, NULL, 10) : G_MAXUINT64;

  if (index < get_length (self))
    mayfly_reveal_row (GTK_WIDGET (show_card (self, index, TRUE)), path);
  else
    gtk_widget_grab_focus (GTK_WIDGET (self->add));
}

MayflyCardList *
mayfly_card_list_find_sibling (MayflyCardList *self, const char *path)
{
  for (GtkWidget *other = gtk_widget_get_first_child (gtk_widget_get_parent (GTK_WIDGET (self))); other != NULL;
       other = gtk_widget_get_next_sibling (other))
    if (MAYFLY_IS_CARD_LIST (other) && g_str_equal (MAYFLY_CARD_LIST (other)->path, path))
      return MAYFLY_CARD_LIST (other);
  return NULL;
}
