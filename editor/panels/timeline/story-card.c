/* Tells where a shape comes from, how it is now, and when and why it goes. */

#include "config.h"

#include "panels/timeline/story-card.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "document/compiled.h"
#include "panels/timeline/time-text.h"
#include "render/palette.h"

struct _MayflyStoryCard
{
  GtkBox parent_instance;

  MayflyPreview *preview;
  MayflySelection *selection;
  GtkLabel *title, *durations, *present, *fate;
  GtkWidget *focal_button;
};

G_DEFINE_FINAL_TYPE (MayflyStoryCard, mayfly_story_card, GTK_TYPE_BOX)

static char *
format_duration (double seconds)
{
  return mayfly_time_format (round (seconds * 100) / 100);
}

/* Markup for a node's name, as a link that selects it. */
static char *
link_to_node (const MfLevel *level, int node)
{
  return g_markup_printf_escaped ("<a href='%d'>%s</a>", node, mf_level_get_node_name (level, node));
}

static gboolean
follow_link (MayflyStoryCard *self, const char *uri)
{
  const MfStory *story = mayfly_preview_get_story (self->preview);
  MayflyDocument *document = mayfly_selection_get_document (self->selection);

  if (story != NULL)
    mayfly_selection_select (
        self->selection, mayfly_document_get_node_key (document, story->level, (int) g_ascii_strtoll (uri, NULL, 10)));
  return TRUE;
}

static char *
tell_origin (const MfStory *story)
{
  g_autofree char *zone = link_to_node (story->level, story->shape.zone);

  return g_strdup_printf (story->shape.satellite > 0 ? _ ("Satellite from %s") : _ ("Shape from %s"), zone);
}

static char *
tell_durations (const MfShape *shape)
{
  const MayflyPalette *palette = mayfly_palette_get_current ();
  g_autofree char *growing = format_duration (shape->growing);
  g_autofree char *adult = format_duration (shape->adult);
  g_autofree char *dying = format_duration (shape->dying);
  gboolean ageless = shape->adult == 0 && shape->dying == 0;
  char *phases[] = {
    g_strdup_printf (_ ("Growing %s"), growing),
    ageless ? g_strdup (_ ("Adult for ever")) : g_strdup_printf (_ ("Adult %s"), adult),
    g_strdup_printf (_ ("Dying %s"), dying),
  };
  GString *markup = g_string_new (NULL);

  for (int phase = MF_PHASE_GROWING; phase <= MF_PHASE_DYING; phase++)
    {
      g_autofree char *text = g_markup_escape_text (phases[phase], -1);

      if (phase != MF_PHASE_DYING || !ageless)
        {
          mayfly_append_color_key (markup, palette->phases[phase]);
          g_string_append_printf (markup, "%s   ", text);
        }
      g_free (phases[phase]);
    }
  return g_string_free (markup, FALSE);
}

static char *
tell_present (const MfStory *story, const MayflyFrame *frame)
{
  const MfShape *shape = &frame->selected;
  g_autofree char *born = mayfly_tick_format (story->level, story->shape.birth_tick);

  if (shape->id == MF_NO_SHAPE)
    return g_strdup_printf (frame->tick < story->shape.birth_tick ? _ ("Not here yet: it is born at %s")
                                                                  : _ ("No longer here: it was born at %s"),
                            born);

  /* Always two decimals, so that the line holds still in play. */
  g_autofree char *age = g_strdup_printf (_ ("%.2f s"), shape->age);
  g_autofree char *state = g_strdup_printf (shape->phase == MF_PHASE_GROWING ? _ ("Age %s, growing")
                                            : shape->phase == MF_PHASE_ADULT ? _ ("Age %s, adult")
                                                                             : _ ("Age %s, dying"),
                                            age);
  if (shape->satellite == 0)
    return g_steal_pointer (&state);
  if (story->escape_tick < 0)
    return g_strdup_printf ("%s · %s", state, _ ("Orbiting"));

  g_autofree char *when = mayfly_tick_format (story->level, story->escape_tick);
  g_autofree char *orbit =
      g_strdup_printf (shape->focal != MF_NO_SHAPE ? _ ("Orbiting until %s") : _ ("Escaped at %s"), when);

  return g_strdup_printf ("%s · %s", state, orbit);
}

static char *
tell_cause (const MfStory *story)
{
  const MfLevelDefinition *level = mf_level_get_definition (story->level);
  g_autofree char *when = mayfly_tick_format (story->level, story->dying_tick);

  if (story->cause == MF_CAUSE_AGE)
    return g_strdup_printf (_ ("old age, at %s"), when);
  if (story->cause == MF_CAUSE_LIMIT)
    return g_strdup_printf (_ ("the limit, at %s"), when);
  if (story->by == MF_NO_NODE)
    return g_strdup_printf (_ ("destroyed at %s"), when);

  g_autofree char *zone = link_to_node (story->level, story->by);

  return g_strdup_printf (
      level->nodes[story->by].type == MF_NODE_KILL_ZONE ? _ ("entered %s at %s") : _ ("left %s at %s"), zone, when);
}

static char *
tell_fate (const MfStory *story)
{
  g_autofree char *last = mayfly_tick_format (story->level, story->last_tick);

  if (story->dying_tick < 0)
    return g_strdup_printf (_ ("Still alive at %s, as far as it was followed"), last);

  g_autofree char *cause = tell_cause (story);

  /* Translators: in these the last %s is a cause, such as "the limit, at 14.2 s". */
  if (story->gone_tick < 0)
    return g_strdup_printf (_ ("Still dying at %s: %s"), last, cause);
  if (story->removed_by == MF_NO_NODE)
    return g_strdup_printf (_ ("Gone at %s: %s"), last, cause);

  g_autofree char *zone = link_to_node (story->level, story->removed_by);

  return g_strdup_printf (_ ("Gone at %s, cut short by %s: %s"), last, zone, cause);
}

static void
show_present (MayflyStoryCard *self)
{
  const MfStory *story = mayfly_preview_get_story (self->preview);

  if (story == NULL)
    return;

  g_autofree char *present = tell_present (story, mayfly_preview_get_frame (self->preview));
  gtk_label_set_label (self->present, present);
}

static void
show_story (MayflyStoryCard *self)
{
  const MfStory *story = mayfly_preview_get_story (self->preview);
  g_autofree char *origin = story != NULL ? tell_origin (story) : g_strdup (_ ("Shape"));
  g_autofree char *durations = story != NULL ? tell_durations (&story->shape) : g_strdup ("");
  g_autofree char *fate = story != NULL ? tell_fate (story) : g_strdup ("");

  gtk_widget_set_visible (GTK_WIDGET (self), mayfly_selection_get_shape (self->selection, NULL));
  gtk_widget_set_visible (self->focal_button, story != NULL && story->shape.satellite > 0);
  gtk_label_set_label (self->title, origin);
  gtk_label_set_label (self->durations, durations);
  gtk_label_set_label (self->fate, fate);
  if (story != NULL)
    show_present (self);
  else
    gtk_label_set_label (self->present, mayfly_preview_is_story_coming (self->preview)
                                            ? _ ("Following it…")
                                            : _ ("The level no longer makes this shape"));
}

void
mayfly_story_card_set_preview (MayflyStoryCard *self, MayflyPreview *preview, MayflySelection *selection)
{
  g_return_if_fail (MAYFLY_IS_STORY_CARD (self) && self->preview == NULL);

  self->preview = g_object_ref (preview);
  self->selection = g_object_ref (selection);
  g_signal_connect_object (preview, "notify::story", G_CALLBACK (show_story), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::frame", G_CALLBACK (show_present), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (show_story), self,
                           G_CONNECT_SWAPPED);
  show_story (self);
}

static void
mayfly_story_card_dispose (GObject *object)
{
  MayflyStoryCard *self = MAYFLY_STORY_CARD (object);

  g_clear_object (&self->preview);
  g_clear_object (&self->selection);
  G_OBJECT_CLASS (mayfly_story_card_parent_class)->dispose (object);
}

static void
mayfly_story_card_class_init (MayflyStoryCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_story_card_dispose;
  gtk_widget_class_set_css_name (widget_class, "storycard");
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/timeline/story-card.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, durations);
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, present);
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, fate);
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, focal_button);
  gtk_widget_class_bind_template_callback (widget_class, follow_link);
}

static void
mayfly_story_card_init (MayflyStoryCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
