/* One place in a list of triggers or of `on` entries. */

#include "config.h"

#include "panels/triggers/card.h"

#include "document/json-edit.h"
#include "panels/triggers/card-body.h"
#include "panels/triggers/card-list.h"
#include "panels/triggers/parts.h"
#include "panels/triggers/trigger-words.h"
#include "widgets/scrolling.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

struct _MayflyCard
{
  GtkBox parent_instance;

  GtkWidget *header;
  GtkWidget *title;
  GtkImage *arrow;
  GtkLabel *words;
  GtkDrawingArea *swatch;
  GtkWidget *alert;
  GtkMenuButton *menu;
  GtkWidget *body; /* made when it first opens */

  MayflySubject *subject;
  const MfField *field;
  char *path;
  guint index;
  MfValue color; /* of the swatch */
};

G_DEFINE_FINAL_TYPE (MayflyCard, mayfly_card, GTK_TYPE_BOX)

static MayflyCardList *
list_of (GtkWidget *card)
{
  return MAYFLY_CARD_LIST (gtk_widget_get_ancestor (card, MAYFLY_TYPE_CARD_LIST));
}

static void
on_title_clicked (MayflyCard *self)
{
  mayfly_card_set_open (self, !mayfly_card_get_open (self));
}

static void
remove_card (GtkWidget *card, const char *action, GVariant *parameter)
{
  mayfly_card_list_remove (list_of (card), MAYFLY_CARD (card)->index);
}

static void
duplicate_card (GtkWidget *card, const char *action, GVariant *parameter)
{
  mayfly_card_list_duplicate (list_of (card), MAYFLY_CARD (card)->index);
}

static void
move_card (GtkWidget *card, const char *action, GVariant *places)
{
  int to = (int) MAYFLY_CARD (card)->index + g_variant_get_int32 (places);

  mayfly_card_list_move (list_of (card), MAYFLY_CARD (card)->index, list_of (card), MAX (to, 0));
}

static void
move_card_to (GtkWidget *card, const char *action, GVariant *path)
{
  MayflyCardList *other = mayfly_card_list_find_sibling (list_of (card), g_variant_get_string (path, NULL));

  if (other != NULL)
    mayfly_card_list_move (list_of (card), MAYFLY_CARD (card)->index, other, G_MAXUINT);
}

static void
offer_commands (GtkMenuButton *button, void *user_data)
{
  MayflyCard *self = user_data;
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/app/mayfly/Mayfly/triggers/card-menu.ui");
  GMenu *other_lists = G_MENU (gtk_builder_get_object (builder, "other_lists"));

  for (const MfField *list = mf_field_find (mf_node_field (), "use")->members; list->key != NULL; list++)
    {
      g_autofree char *path = g_strconcat ("use/", list->key, NULL);
      g_autofree char *action = g_strconcat ("card.move-to::", path, NULL);
      /* Translators: %s is a list of triggers: Start, Success, Failure or End. */
      g_autofree char *label = g_strdup_printf (_ ("Move to %s"), _ (list->label));

      if (list->item == self->field && !mayfly_path_is_within (self->path, path))
        g_menu_append (other_lists, label, action);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (gtk_builder_get_object (builder, "menu")));
}

static GdkContentProvider *
on_drag_prepare (MayflyCard *self, double x, double y, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) live = gtk_widget_paintable_new (self->header);
  g_autoptr (GdkPaintable) picture = gdk_paintable_get_current_image (live);

  gtk_drag_source_set_icon (source, picture, x, y);
  return gdk_content_provider_new_typed (MAYFLY_TYPE_CARD, self);
}

static void
draw_swatch (GtkDrawingArea *swatch, cairo_t *cairo, int width, int height, void *card)
{
  const double *bytes = MAYFLY_CARD (card)->color.numbers;

  cairo_set_source_rgb (cairo, bytes[0] / 255, bytes[1] / 255, bytes[2] / 255);
  cairo_paint (cairo);
}

static void
show_swatch (MayflyCard *self, JsonNode *json)
{
  const MfField *field = mf_field_find (self->field, "animation/color_to");

  gtk_widget_set_visible (GTK_WIDGET (self->swatch),
                          field != NULL
                              && mf_field_read (field, mayfly_json_get (json, "animation/color_to"), &self->color));
  gtk_widget_queue_draw (GTK_WIDGET (self->swatch));
}

static void
mayfly_card_finalize (GObject *object)
{
  g_object_unref (MAYFLY_CARD (object)->subject);
  g_free (MAYFLY_CARD (object)->path);
  G_OBJECT_CLASS (mayfly_card_parent_class)->finalize (object);
}

static void
mayfly_card_class_init (MayflyCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_card_finalize;
  gtk_widget_class_install_action (widget_class, "card.remove", NULL, remove_card);
  gtk_widget_class_install_action (widget_class, "card.duplicate", NULL, duplicate_card);
  gtk_widget_class_install_action (widget_class, "card.move", "i", move_card);
  gtk_widget_class_install_action (widget_class, "card.move-to", "s", move_card_to);

  /* Delete and Ctrl+D would otherwise reach the window, and act on the whole node. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "card.move", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "card.move", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "card.remove", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "card.duplicate", NULL);

  gtk_widget_class_set_css_name (widget_class, "triggercard");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/triggers/card.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, header);
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, arrow);
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, words);
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, swatch);
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, alert);
  gtk_widget_class_bind_template_child (widget_class, MayflyCard, menu);
  gtk_widget_class_bind_template_callback (widget_class, on_title_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_prepare);
}

static void
mayfly_card_init (MayflyCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu, offer_commands, self, NULL);
  gtk_drawing_area_set_draw_func (self->swatch, draw_swatch, self, NULL);
}

GtkWidget *
mayfly_card_new (MayflySubject *subject, const char *list_path, guint index)
{
  MayflyCard *self = g_object_new (MAYFLY_TYPE_CARD, NULL);

  self->subject = g_object_ref (subject);
  self->path = g_strdup_printf ("%s/%u", list_path, index);
  self->field = mf_field_find (mf_node_field (), self->path);
  self->index = index;
  gtk_widget_set_name (GTK_WIDGET (self), self->path);
  return GTK_WIDGET (self);
}

guint
mayfly_card_get_index (MayflyCard *self)
{
  return self->index;
}

void
mayfly_card_refresh (MayflyCard *self)
{
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  MayflyKey key = mayfly_subject_get_first (self->subject);
  gboolean is_trigger = mayfly_card_field_is_trigger (self->field);
  const char *alert = mayfly_problem_get_style (mayfly_subject_find_problem (self->subject, self->path));
  g_autofree char *words = is_trigger ? mayfly_trigger_words_for_trigger (document, key, self->path)
                                      : mayfly_trigger_words_for_source (document, key, self->path);

  if (!g_str_equal (words, gtk_label_get_text (self->words)))
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->title), GTK_ACCESSIBLE_PROPERTY_LABEL, words, -1);
  mayfly_label_update (self->words, words);
  show_swatch (self, mayfly_document_get (document, key, self->path));
  gtk_widget_set_visible (self->alert, alert != NULL);
  mayfly_widget_set_alert (self->alert, alert);
  if (mayfly_card_get_open (self))
    mayfly_card_body_refresh (MAYFLY_CARD_BODY (self->body));
}

gboolean
mayfly_card_get_open (MayflyCard *self)
{
  return self->body != NULL && gtk_widget_get_visible (self->body);
}

void
mayfly_card_set_open (MayflyCard *self, gboolean open)
{
  if (open == mayfly_card_get_open (self))
    return;
  if (self->body == NULL)
    {
      self->body = mayfly_card_body_new (self->subject, self->field, self->path);
      gtk_box_append (GTK_BOX (self), self->body);
    }
  if (open)
    mayfly_card_body_refresh (MAYFLY_CARD_BODY (self->body));
  gtk_widget_set_visible (self->body, open);
  gtk_image_set_from_icon_name (self->arrow, open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->title), GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
}

void
mayfly_card_focus (MayflyCard *self)
{
  gtk_widget_grab_focus (self->title);
  mayfly_scroll_into_view (GTK_WIDGET (self));
}
