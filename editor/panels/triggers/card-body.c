/* The inside of an open card. */

#include "config.h"

#include "panels/triggers/card-body.h"

#include "document/edits.h"
#include "panels/fields/field-row.h"
#include "panels/triggers/parts.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

struct _MayflyCardBody
{
  GtkBox parent_instance;

  GtkLabel *message;
  GtkBox *parts;
  GtkMenuButton *add;

  MayflySubject *subject;
  const MfField *field;
  char *path;
  GHashTable *widgets; /* by member, made when first shown */
};

G_DEFINE_FINAL_TYPE (MayflyCardBody, mayfly_card_body, GTK_TYPE_BOX)

static JsonNode *
get_json (MayflyCardBody *self)
{
  return mayfly_document_get (mayfly_subject_get_document (self->subject), mayfly_subject_get_first (self->subject),
                              self->path);
}

static GtkWidget *
new_heading (const MfField *part)
{
  g_autofree char *name = g_strdup_printf (_ ("Remove %s"), _ (part->label));
  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *remove = mayfly_tool_button_new ("window-close-symbolic", name);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (remove), "s", part->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (remove), "part.remove");
  gtk_widget_add_css_class (heading, "part-heading");
  gtk_box_append (GTK_BOX (heading), g_object_new (GTK_TYPE_LABEL, "label", _ (part->label), "xalign", 0.0, "hexpand",
                                                   TRUE, "tooltip-text", _ (part->help), NULL));
  gtk_box_append (GTK_BOX (heading), remove);
  return heading;
}

static GtkWidget *
new_group (MayflyCardBody *self, const MfField *part, const char *path)
{
  GtkWidget *group = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append (GTK_BOX (group), new_heading (part));
  for (const MfField *member = part->members; member->key != NULL; member++)
    {
      const char *alternative = g_str_equal (member->key, "to") ? "by" : g_str_equal (member->key, "by") ? "to" : NULL;
      g_autofree char *member_path = g_strconcat (path, "/", member->key, NULL);
      g_autofree char *alternative_path = alternative != NULL ? g_strconcat (path, "/", alternative, NULL) : NULL;
      GtkWidget *row = mayfly_field_row_new (self->subject, member, member_path);

      mayfly_field_row_set_alternative (MAYFLY_FIELD_ROW (row), alternative_path);
      gtk_box_append (GTK_BOX (group), row);
    }
  return group;
}

static GtkWidget *
new_part (MayflyCardBody *self, const MfField *part)
{
  g_autofree char *path = g_strconcat (self->path, "/", part->key, NULL);
  gboolean is_group = part->type == MF_FIELD_OBJECT;
  GtkWidget *widget = is_group ? new_group (self, part, path) : mayfly_field_row_new (self->subject, part, path);

  if (!mayfly_card_field_is_trigger (self->field) || !mayfly_field_is_part (part))
    return widget;
  if (!is_group)
    mayfly_field_row_set_removable (MAYFLY_FIELD_ROW (widget));
  gtk_widget_add_css_class (widget, "part");
  return widget;
}

/* Rows show their own problems. This is for one of the card, of a whole part, or of a member that has no row. */
static void
show_problem (MayflyCardBody *self)
{
  const MayflyProblem *problem = mayfly_subject_find_problem (self->subject, self->path);
  const MfField *field = problem != NULL ? mayfly_key_get_field (problem->key, problem->path) : NULL;

  if (field != NULL && field->type != MF_FIELD_OBJECT)
    problem = NULL;
  gtk_widget_set_visible (GTK_WIDGET (self->message), problem != NULL);
  mayfly_label_update (self->message, problem != NULL ? problem->message : "");
  mayfly_widget_set_alert (GTK_WIDGET (self->message), mayfly_problem_get_style (problem));
}

void
mayfly_card_body_refresh (MayflyCardBody *self)
{
  JsonNode *json = get_json (self);
  GtkWidget *previous = NULL;

  for (const MfField *member = self->field->members; member->key != NULL; member++)
    {
      GtkWidget *widget = g_hash_table_lookup (self->widgets, member);
      gboolean shown = mf_field_get_member (member, json) != NULL || mayfly_setting_applies (member, json);

      if (shown && widget == NULL)
        {
          widget = new_part (self, member);
          g_hash_table_insert (self->widgets, (void *) member, widget);
          gtk_box_insert_child_after (self->parts, widget, previous);
        }
      if (widget != NULL)
        gtk_widget_set_visible (previous = widget, shown);
    }
  show_problem (self);
}

gboolean
mayfly_reveal_row (GtkWidget *widget, const char *path)
{
  if (!gtk_widget_get_visible (widget))
    return FALSE;
  if (MAYFLY_IS_FIELD_ROW (widget))
    {
      const char *own = gtk_widget_get_name (widget);
      gboolean found = mayfly_path_is_within (path, own) || mayfly_path_is_within (own, path);

      if (found)
        mayfly_field_row_reveal (MAYFLY_FIELD_ROW (widget), path);
      return found;
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (mayfly_reveal_row (child, path))
      return TRUE;
  return FALSE;
}

static void
add_part (GtkWidget *widget, const char *action, GVariant *part)
{
  MayflyCardBody *self = MAYFLY_CARD_BODY (widget);
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  g_autofree char *path = g_strconcat (self->path, "/", g_variant_get_string (part, NULL), NULL);

  mayfly_document_flush (document);
  mayfly_parts_add (document, mayfly_subject_get_first (self->subject), self->path, g_variant_get_string (part, NULL));
  mayfly_reveal_row (widget, path);
}

static void
remove_part (GtkWidget *widget, const char *action, GVariant *part)
{
  MayflyCardBody *self = MAYFLY_CARD_BODY (widget);
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  g_autofree char *path = g_strconcat (self->path, "/", g_variant_get_string (part, NULL), NULL);

  mayfly_document_flush (document);
  gtk_widget_grab_focus (GTK_WIDGET (self->add));
  mayfly_document_reset (document, mayfly_subject_get_first (self->subject), path);
}

static void
offer_parts (GtkMenuButton *button, void *user_data)
{
  MayflyCardBody *self = user_data;
  g_autoptr (GMenuModel) menu = mayfly_parts_new_menu (self->field, get_json (self), "part.add");

  gtk_menu_button_set_menu_model (button, menu);
}

static void
mayfly_card_body_finalize (GObject *object)
{
  MayflyCardBody *self = MAYFLY_CARD_BODY (object);

  g_object_unref (self->subject);
  g_hash_table_unref (self->widgets);
  g_free (self->path);
  G_OBJECT_CLASS (mayfly_card_body_parent_class)->finalize (object);
}

static void
mayfly_card_body_class_init (MayflyCardBodyClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_card_body_finalize;
  gtk_widget_class_install_action (widget_class, "part.add", "s", add_part);
  gtk_widget_class_install_action (widget_class, "part.remove", "s", remove_part);
  gtk_widget_class_set_css_name (widget_class, "cardbody");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/triggers/card-body.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyCardBody, message);
  gtk_widget_class_bind_template_child (widget_class, MayflyCardBody, parts);
  gtk_widget_class_bind_template_child (widget_class, MayflyCardBody, add);
}

static void
mayfly_card_body_init (MayflyCardBody *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->widgets = g_hash_table_new (NULL, NULL);
  gtk_menu_button_set_create_popup_func (self->add, offer_parts, self, NULL);
}

GtkWidget *
mayfly_card_body_new (MayflySubject *subject, const MfField *field, const char *path)
{
  MayflyCardBody *self = g_object_new (MAYFLY_TYPE_CARD_BODY, NULL);

  self->subject = g_object_ref (subject);
  self->field = field;
  self->path = g_strdup (path);
  gtk_widget_set_visible (GTK_WIDGET (self->add), mayfly_card_field_is_trigger (field));
  return GTK_WIDGET (self);
}
