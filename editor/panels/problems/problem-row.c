/* One line of the problem list. */

#include "config.h"

#include "panels/problems/problem-row.h"

#include "document/edits.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

struct _MayflyProblemRow
{
  GtkBox parent_instance;

  MayflyDocument *document;
  GtkListItem *item; /* weak */

  GtkImage *icon;
  GtkLabel *place, *message, *remedy;
  GtkWidget *fix_button;
};

G_DEFINE_FINAL_TYPE (MayflyProblemRow, mayfly_problem_row, GTK_TYPE_BOX)

void
mayfly_show_severity (GtkImage *image, MfSeverity severity)
{
  static const struct
  {
    const char *icon, *style, *label;
  } looks[] = {
    [MF_SEVERITY_WARNING] = { "dialog-warning-symbolic", "warning", N_ ("Warning") },
    [MF_SEVERITY_ERROR] = { "dialog-error-symbolic", "error", N_ ("Error") },
    [MF_SEVERITY_HINT] = { "dialog-information-symbolic", NULL, N_ ("Hint") },
  };

  if (g_strcmp0 (gtk_image_get_icon_name (image), looks[severity].icon) == 0)
    return;
  gtk_image_set_from_icon_name (image, looks[severity].icon);
  mayfly_widget_set_alert (GTK_WIDGET (image), looks[severity].style);
  gtk_accessible_update_property (GTK_ACCESSIBLE (image), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (looks[severity].label), -1);
}

static const MayflyProblem *
get_problem (MayflyProblemRow *self)
{
  return self->item != NULL ? mayfly_document_get_advice (self->document, gtk_list_item_get_position (self->item))
                            : NULL;
}

static char *
describe_place (MayflyDocument *document, const MayflyProblem *problem)
{
  const char *node = mayfly_document_get_label (document, problem->key);
  const MfField *field = *problem->path != '\0' ? mayfly_key_get_field (problem->key, problem->path) : NULL;

  if (problem->line > 0)
    return g_strdup_printf (_ ("%s, line %d"), node, problem->line);
  if (field != NULL && field->label != NULL && *field->label != '\0')
    return g_strdup_printf ("%s · %s", node, _ (field->label));
  return g_strdup (node);
}

void
mayfly_problem_row_update (MayflyProblemRow *self)
{
  const MayflyProblem *problem = get_problem (self);

  if (problem == NULL)
    return;

  g_autofree char *place = describe_place (self->document, problem);
  mayfly_show_severity (self->icon, problem->severity);
  mayfly_label_update (self->place, place);
  mayfly_label_update (self->message, problem->message);
  mayfly_label_update (self->remedy, problem->fix != NULL ? problem->fix->label : "");
  gtk_widget_set_visible (self->fix_button, problem->fix != NULL);
}

/* A remedy is an edit of the level as it was compiled, so it is looked up again once every edit is in. */
static void
on_fix_clicked (MayflyProblemRow *self)
{
  const MayflyProblem *shown = get_problem (self);

  if (shown == NULL)
    return;

  g_autoptr (MayflyDocument) document = g_object_ref (self->document);
  g_autofree char *path = g_strdup (shown->path), *message = g_strdup (shown->message);
  MayflyKey key = shown->key;
  const MayflyProblem *problem;

  mayfly_document_flush (document);
  mayfly_document_compile_now (document);

  for (guint i = 0; (problem = mayfly_document_get_advice (document, i)) != NULL; i++)
    if (problem->key == key && problem->fix != NULL && g_str_equal (problem->path, path)
        && g_str_equal (problem->message, message))
      {
        mayfly_document_apply_fix (document, key, problem->fix);
        return;
      }
}

GtkWidget *
mayfly_problem_row_new (MayflyDocument *document, GtkListItem *item)
{
  MayflyProblemRow *self = g_object_new (MAYFLY_TYPE_PROBLEM_ROW, NULL);

  self->document = g_object_ref (document);
  g_set_weak_pointer (&self->item, item);
  g_signal_connect_object (item, "notify::position", G_CALLBACK (mayfly_problem_row_update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "compiled", G_CALLBACK (mayfly_problem_row_update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
mayfly_problem_row_dispose (GObject *object)
{
  MayflyProblemRow *self = MAYFLY_PROBLEM_ROW (object);

  g_clear_weak_pointer (&self->item);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_problem_row_parent_class)->dispose (object);
}

static void
mayfly_problem_row_class_init (MayflyProblemRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_problem_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/problems/problem-row.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyProblemRow, icon);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblemRow, place);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblemRow, message);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblemRow, remedy);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblemRow, fix_button);
  gtk_widget_class_bind_template_callback (widget_class, on_fix_clicked);
}

static void
mayfly_problem_row_init (MayflyProblemRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
