/* The problem list. */

#include "config.h"

#include "panels/problems/problems.h"

#include "panels/problems/problem-row.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

struct _MayflyProblems
{
  GtkBox parent_instance;

  MayflySelection *selection;
  MayflyDocument *document;

  /* An empty item for each problem. Rows read the document, so a compile that finds the same problems costs nothing. */
  GListStore *lines;

  GtkToggleButton *toggle;
  GtkImage *icon, *arrow;
  GtkLabel *summary;
  GtkRevealer *revealer;
  GtkWidget *list;
};

G_DEFINE_FINAL_TYPE (MayflyProblems, mayfly_problems, GTK_TYPE_BOX)

static void
set_line_count (MayflyProblems *self, guint count)
{
  guint present = g_list_model_get_n_items (G_LIST_MODEL (self->lines));
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = present; i < count; i++)
    g_ptr_array_add (added, g_object_new (G_TYPE_OBJECT, NULL));
  if (count != present)
    g_list_store_splice (self->lines, MIN (count, present), present - MIN (count, present), added->pdata, added->len);
}

static void
update (MayflyProblems *self)
{
  guint count;
  const MayflyProblem *problems = mayfly_document_get_problems (self->document, &count);
  guint hints = mayfly_document_count_hints (self->document);
  g_autofree char *summary =
      count > 0   ? g_strdup_printf (ngettext ("%u problem", "%u problems", count), count)
      : hints > 0 ? g_strdup_printf (ngettext ("No problems, %u hint", "No problems, %u hints", hints), hints)
                  : g_strdup (_ ("No problems"));
  gboolean open = count + hints > 0 && gtk_toggle_button_get_active (self->toggle);

  set_line_count (self, count + hints);
  gtk_widget_set_sensitive (GTK_WIDGET (self->toggle), count + hints > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->arrow), count + hints > 0);
  gtk_revealer_set_reveal_child (self->revealer, open);
  mayfly_widget_set_css_class (GTK_WIDGET (self->arrow), "open", open);

  if (count > 0)
    mayfly_show_severity (self->icon, problems[0].severity);
  if (g_str_equal (gtk_label_get_text (self->summary), summary))
    return;
  gtk_label_set_text (self->summary, summary);
  if (count == 0)
    {
      gtk_image_set_from_icon_name (self->icon, "object-select-symbolic");
      gtk_widget_set_css_classes (GTK_WIDGET (self->icon), (const char *[]){ NULL });
      gtk_accessible_reset_property (GTK_ACCESSIBLE (self->icon), GTK_ACCESSIBLE_PROPERTY_LABEL);
    }
}

static void
on_line_activated (MayflyProblems *self, guint position)
{
  const MayflyProblem *problem = mayfly_document_get_advice (self->document, position);

  if (problem != NULL)
    mayfly_selection_reveal (self->selection, problem->key, problem->path);
}

static void
on_setup (MayflyProblems *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, mayfly_problem_row_new (self->document, item));
}

static void
on_bind (MayflyProblems *self, GtkListItem *item)
{
  mayfly_problem_row_update (MAYFLY_PROBLEM_ROW (gtk_list_item_get_child (item)));
}

static gboolean
mayfly_problems_grab_focus (GtkWidget *widget)
{
  MayflyProblems *self = MAYFLY_PROBLEMS (widget);

  if (!gtk_widget_get_sensitive (GTK_WIDGET (self->toggle)))
    return FALSE;
  gtk_toggle_button_set_active (self->toggle, TRUE);
  return gtk_widget_grab_focus (self->list) || gtk_widget_grab_focus (GTK_WIDGET (self->toggle));
}

GtkWidget *
mayfly_problems_new (MayflySelection *selection)
{
  MayflyProblems *self = g_object_new (MAYFLY_TYPE_PROBLEMS, NULL);
  guint count;

  self->selection = g_object_ref (selection);
  self->document = mayfly_selection_get_document (selection);
  g_signal_connect_object (self->document, "compiled", G_CALLBACK (update), self, G_CONNECT_SWAPPED);

  const MayflyProblem *problems = mayfly_document_get_problems (self->document, &count);
  gtk_toggle_button_set_active (self->toggle, count > 0 && problems[0].severity == MF_SEVERITY_ERROR);
  update (self);
  return GTK_WIDGET (self);
}

static void
mayfly_problems_finalize (GObject *object)
{
  g_clear_object (&MAYFLY_PROBLEMS (object)->selection);
  G_OBJECT_CLASS (mayfly_problems_parent_class)->finalize (object);
}

static void
mayfly_problems_class_init (MayflyProblemsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_problems_finalize;
  widget_class->grab_focus = mayfly_problems_grab_focus;

  gtk_widget_class_set_css_name (widget_class, "problems");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/problems/problems.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, lines);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, toggle);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, icon);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, arrow);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, summary);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, revealer);
  gtk_widget_class_bind_template_child (widget_class, MayflyProblems, list);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_line_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_setup);
  gtk_widget_class_bind_template_callback (widget_class, on_bind);
}

static void
mayfly_problems_init (MayflyProblems *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/problems/problems.css");
}
