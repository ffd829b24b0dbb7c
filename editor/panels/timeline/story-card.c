/* Tells where a shape comes from, how it is now, and when and why it goes. */

#include "config.h"

#include "panels/timeline/story-card.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "document/compiled.h"
#include "panels/timeline/time-text.h"
#include "render/palette.h"

#define MOST_LINKS 8

struct _MayflyStoryCard
{
  GtkBox parent_instance;

  MayflyPreview *preview;
  MayflySelection *selection;
  GtkLabel *title, *durations, *present, *fate, *family, *hits;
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

static char *
link_to_field (const MfLevel *level, int node, const char *path)
{
  return g_markup_printf_escaped ("<a href='%d/%s'>%s</a>", node, path, mf_level_get_node_name (level, node));
}

static char *
link_to_setting (const char *path, const char *text)
{
  return g_markup_printf_escaped ("<a href='/%s'>%s</a>", path, text);
}

/* A link is a node's number, which may have a slash and the path of a field after it; a slash and a path in the level;
 * "parent"; or "offspring" or "hit" and a place in that list. */
static gboolean
follow_link (MayflyStoryCard *self, const char *uri)
{
  const MfStory *story = mayfly_preview_get_story (self->preview);
  MayflyDocument *document = mayfly_selection_get_document (self->selection);
  int number = (int) g_ascii_strtoll (uri + strcspn (uri, "0123456789"), NULL, 10);
  const char *slash = strchr (uri, '/');

  if (story == NULL)
    return TRUE;

  if (g_str_equal (uri, "parent") || g_str_has_prefix (uri, "offspring"))
    {
      MfRelative relative = g_str_equal (uri, "parent") ? story->parent : story->offspring[number];

      mayfly_selection_select (self->selection, mayfly_document_get_node_key (document, story->level, relative.zone));
      mayfly_preview_go_to_shape (self->preview, relative.key, relative.tick);
    }
  else if (g_str_has_prefix (uri, "hit"))
    mayfly_preview_go_to_shape (self->preview, story->shape.key, story->hits[number].tick);
  else
    mayfly_selection_reveal (self->selection,
                             slash == uri ? MAYFLY_LEVEL_KEY
                                          : mayfly_document_get_node_key (document, story->level, number),
                             slash != NULL ? slash + 1 : "");
  return TRUE;
}

/* Appends a link to the offspring, named by its zone wherever that changes, and else by its number. */
static void
append_offspring (GString *links, const MfStory *story, guint place)
{
  const MfRelative *child = &story->offspring[place];
  g_autofree char *when = mayfly_tick_format (story->level, child->tick);
  g_autofree char *zone = g_markup_escape_text (mf_level_get_node_name (story->level, child->zone), -1);
  g_autofree char *tip = g_markup_printf_escaped (_ ("Go to its birth at %s"), when);

  if (place == 0 || child->zone != child[-1].zone)
    g_string_append_printf (links, place == 0 ? "%s" : ", %s", zone);
  g_string_append_printf (links, " <a href='offspring%u' title=\"%s\">%u</a>", place, tip, place + 1);
}

static char *
tell_family (const MfStory *story)
{
  GString *markup = g_string_new (NULL);
  g_autoptr (GString) links = g_string_new (NULL);

  if (story->has_parent && story->parent.zone == MF_NO_NODE)
    g_string_append (markup, _ ("Its parent was gone at birth"));
  else if (story->has_parent)
    {
      g_autofree char *link = g_markup_printf_escaped ("<a href='parent'>%s</a>",
                                                       mf_level_get_node_name (story->level, story->parent.zone));

      g_string_printf (markup, _ ("Parent from %s"), link);
    }

  for (guint i = 0; i < MIN (story->offspring_count, MOST_LINKS); i++)
    append_offspring (links, story, i);
  if (story->offspring_total > MOST_LINKS)
    g_string_append (links, " …");
  if (story->offspring_total > 0)
    {
      g_autofree char *count = mayfly_count_format (story->offspring_total);

      g_string_append (markup, markup->len > 0 ? " · " : "");
      /* Translators: how many there are, and links to the first of them. */
      g_string_append_printf (markup, ngettext ("%s offspring: %s", "%s offspring: %s", story->offspring_total), count,
                              links->str);
    }
  return g_string_free (markup, FALSE);
}

static char *
tell_hits (const MfStory *story)
{
  g_autofree char *count = mayfly_count_format (story->hit_total);
  g_autoptr (GString) links = g_string_new (NULL);

  for (guint i = 0; i < MIN (story->hit_count, MOST_LINKS); i++)
    {
      const MfHit *hit = &story->hits[i];
      g_autofree char *when = mayfly_tick_format (story->level, hit->tick);
      g_autofree char *link = g_markup_printf_escaped ("<a href='hit%u'>%s</a>", i, when);
      g_autofree char *barrier = link_to_node (story->level, hit->barrier);

      g_string_append (links, i > 0 ? ", " : "");
      if (i > 0 && hit->barrier == hit[-1].barrier)
        g_string_append (links, link);
      else
        /* Translators: a barrier's name, and when a shape touches it. */
        g_string_append_printf (links, C_ ("hit", "%s at %s"), barrier, link);
    }
  if (story->hit_total > MOST_LINKS)
    g_string_append (links, " …");
  return story->hit_total == 0
             ? g_strdup ("")
             : g_strdup_printf (ngettext ("%s hit: %s", "%s hits: %s", story->hit_total), count, links->str);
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

/* Where the zone's limit and the level's can both destroy it, the simulation does not say which did. */
static char *
tell_limit (const MfStory *story, const char *when)
{
  const MfLevelDefinition *level = mf_level_get_definition (story->level);
  const MfNodeExtra *own = level->extras[story->shape.zone];
  g_autofree char *zone = link_to_field (story->level, story->shape.zone, "limit");
  /* Translators: it follows "the limit of". */
  g_autofree char *whole = link_to_setting ("population_limit", _ ("the level"));

  if (own->limit == 0 || own->limit_policy == MF_LIMIT_WAIT || story->shape.satellite > 0)
    return g_strdup_printf (_ ("the limit of %s, at %s"), whole, when);
  if (level->population_limit > 0 && level->limit_policy != MF_LIMIT_WAIT)
    return g_strdup_printf (_ ("the limit of %s or of %s, at %s"), zone, whole, when);
  return g_strdup_printf (_ ("the limit of %s, at %s"), zone, when);
}

static char *
tell_destruction (const MfStory *story, const char *when)
{
  if (story->destroyer == MF_DESTROYER_INPUT)
    return g_strdup_printf (_ ("you destroyed it at %s"), when);
  if (story->destroyer == MF_DESTROYER_NONE)
    return g_strdup_printf (_ ("destroyed at %s"), when);

  /* Translators: it follows "destroyed by". */
  g_autofree char *node = story->destroyer == MF_DESTROYER_RATE
                              ? link_to_setting ("destruction_rate", _ ("the destruction rate"))
                              : link_to_field (story->level, story->destroyed_by, "use");

  return g_strdup_printf (_ ("destroyed by %s at %s"), node, when);
}

static char *
tell_cause (const MfStory *story)
{
  const MfLevelDefinition *level = mf_level_get_definition (story->level);
  g_autofree char *when = mayfly_tick_format (story->level, story->dying_tick);

  if (story->cause == MF_CAUSE_AGE)
    return g_strdup_printf (_ ("old age, at %s"), when);
  if (story->cause == MF_CAUSE_LIMIT)
    return tell_limit (story, when);
  if (story->by == MF_NO_NODE)
    return tell_destruction (story, when);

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

/* Takes over @markup, and hides the line if that is empty. */
static void
show_line (GtkLabel *label, char *markup)
{
  gtk_label_set_label (label, markup);
  gtk_widget_set_visible (GTK_WIDGET (label), *markup != '\0');
  g_free (markup);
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
  show_line (self->family, story != NULL ? tell_family (story) : g_strdup (""));
  show_line (self->hits, story != NULL ? tell_hits (story) : g_strdup (""));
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
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, family);
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, hits);
  gtk_widget_class_bind_template_child (widget_class, MayflyStoryCard, focal_button);
  gtk_widget_class_bind_template_callback (widget_class, follow_link);
}

static void
mayfly_story_card_init (MayflyStoryCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
