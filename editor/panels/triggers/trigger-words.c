/* A trigger, or an entry of `on`, in a line of words. */

#include "config.h"

#include "panels/triggers/trigger-words.h"

#include "document/compiled.h"
#include "document/json-edit.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

typedef struct
{
  MayflyDocument *document;
  const MfField *field;
  JsonNode *json;
  GString *words;
  MfValue value; /* of the member last asked for */
} Card;

static Card
open_card (MayflyDocument *document, MayflyKey key, const char *path)
{
  return (Card){ document, mayfly_key_get_field (key, path), mayfly_document_get (document, key, path),
                 g_string_new (NULL) };
}

static JsonNode *
find (Card *card, const char *member)
{
  return card->json != NULL ? mayfly_json_get (card->json, member) : NULL;
}

static gboolean
has (Card *card, const char *member)
{
  return mf_field_read (mf_field_find (card->field, member), find (card, member), &card->value);
}

static const char *
node_label (Card *card)
{
  MayflyKey key = mayfly_document_look_up (card->document, card->value.text);

  return key != MAYFLY_NO_KEY ? mayfly_document_get_label (card->document, key) : card->value.text;
}

G_GNUC_PRINTF (2, 3)
static void
say (Card *card, const char *format, ...)
{
  va_list arguments;

  if (card->words->len > 0)
    g_string_append (card->words, " · ");
  va_start (arguments, format);
  g_string_append_vprintf (card->words, format, arguments);
  va_end (arguments);
}

/* @target is NULL for the node that runs the trigger, whose name would be on nearly every card. */
#define SAY_DEED(card, target, to_itself, to_another)                                                                  \
  ((target) == NULL ? say (card, "%s", to_itself) : say (card, to_another, target))

static void
say_timed_parts (Card *card, const char *target)
{
  gsize before;

  if (find (card, "movement") != NULL)
    SAY_DEED (card, target, C_ ("verb", "Move"), _ ("Move %s"));

  before = card->words->len;
  if (has (card, "animation/rotate_by"))
    SAY_DEED (card, target, C_ ("verb", "Turn"), _ ("Turn %s"));
  if (has (card, "animation/scale_to"))
    SAY_DEED (card, target, C_ ("verb", "Scale"), _ ("Scale %s"));
  if (has (card, "animation/color_to"))
    SAY_DEED (card, target, C_ ("verb", "Colour"), _ ("Colour %s"));
  if (card->words->len == before && find (card, "animation") != NULL)
    SAY_DEED (card, target, C_ ("verb", "Animate"), _ ("Animate %s"));

  if (has (card, "sound/file") && *card->value.text != '\0')
    {
      g_autofree char *name = g_path_get_basename (card->value.text);
      say (card, _ ("Play %s"), name);
    }
  else if (find (card, "sound") != NULL)
    say (card, "%s", _ ("Play a sound"));
  if (has (card, "wait"))
    say (card, "%s", _ ("Wait"));
}

static void
say_instant_parts (Card *card, const char *target)
{
  if (has (card, "enable"))
    say (card, card->value.numbers[0] != 0 ? _ ("Enable %s") : _ ("Disable %s"), target);
  if (has (card, "rate"))
    {
      g_autofree char *rate = mayfly_number_format (card->value.numbers[0], 4);
      say (card, _ ("Set the rate of %s to %s"), target, rate);
    }
  if (has (card, "spawn_count"))
    say (card, _ ("Spawn %.0f from %s"), card->value.numbers[0], target);
  const char *of = has (card, "destroy_of") ? node_label (card) : NULL;

  if (has (card, "destroy_count") && of != NULL)
    say (card, _ ("Destroy %.0f from %s"), card->value.numbers[0], of);
  else if (has (card, "destroy_count"))
    say (card, _ ("Destroy %.0f"), card->value.numbers[0]);
  if (has (card, "clear_flag"))
    say (card, _ ("Clear “%s”"), card->value.text);
  if (has (card, "set_flag"))
    say (card, _ ("Set “%s”"), card->value.text);
  if (has (card, "emit"))
    say (card, _ ("Emit “%s”"), card->value.text);
  if (has (card, "use_node"))
    say (card, _ ("Use %s"), node_label (card));
}

char *
mayfly_trigger_words_for_trigger (MayflyDocument *document, MayflyKey key, const char *path)
{
  Card card = open_card (document, key, path);
  const char *target = has (&card, "target") ? node_label (&card) : NULL;

  say_timed_parts (&card, target);
  say_instant_parts (&card, target ?: mayfly_document_get_label (document, key));
  if (card.words->len == 0)
    say (&card, "%s", _ ("Do nothing"));
  return g_string_free (card.words, FALSE);
}

char *
mayfly_trigger_words_for_duration (MayflyDocument *document, MayflyKey key, const char *path)
{
  Card card = { document, mayfly_key_get_field (key, path), mayfly_document_get (document, key, path) };
  MfTrigger trigger = { .parts = MF_PART_MOVEMENT | MF_PART_ANIMATION | MF_PART_SOUND };

  trigger.movement.duration = has (&card, "movement/duration") ? card.value.numbers[0] : 0;
  trigger.animation.duration = has (&card, "animation/duration") ? card.value.numbers[0] : 0;
  trigger.sound.duration = has (&card, "sound/duration") ? card.value.numbers[0] : 0;
  trigger.wait = has (&card, "wait") ? card.value.numbers[0] : 0;

  double longest = mf_trigger_get_duration (&trigger);
  g_autofree char *seconds = mayfly_number_format (longest, 3);
  return longest > 0 ? g_strdup_printf (_ ("%s s"), seconds) : g_strdup ("");
}

static void
say_counts (Card *card)
{
  const char *of = has (card, "of") ? node_label (card) : NULL;
  guint count = has (card, "count") ? (guint) card->value.numbers[0] : 1;

  if (has (card, "enter") && count > 1)
    say (card, ngettext ("Each time %u shape has entered %s", "Each time %u shapes have entered %s", count), count,
         node_label (card));
  else if (has (card, "enter"))
    say (card, _ ("When a shape enters %s"), node_label (card));

  if (has (card, "population_above") && of != NULL)
    say (card, _ ("When the population of %s rises above %.0f"), of, card->value.numbers[0]);
  else if (has (card, "population_above"))
    say (card, _ ("When the population rises above %.0f"), card->value.numbers[0]);

  if (has (card, "population_below") && of != NULL)
    say (card, _ ("When the population of %s falls below %.0f"), of, card->value.numbers[0]);
  else if (has (card, "population_below"))
    say (card, _ ("When the population falls below %.0f"), card->value.numbers[0]);

  if (has (card, "cleared"))
    say (card, _ ("When the last shape of %s is gone"), node_label (card));
}

char *
mayfly_trigger_words_for_source (MayflyDocument *document, MayflyKey key, const char *path)
{
  Card card = open_card (document, key, path);

  if (has (&card, "time"))
    {
      g_autofree char *time = mayfly_number_format (card.value.numbers[0], 4);
      g_autofree char *every = has (&card, "every") ? mayfly_number_format (card.value.numbers[0], 4) : NULL;

      if (every != NULL)
        say (&card, _ ("At %s s, then every %s s"), time, every);
      else
        say (&card, _ ("At %s s"), time);
    }
  say_counts (&card);
  if (has (&card, "event"))
    say (&card, _ ("On the event “%s”"), card.value.text);
  if (card.words->len == 0)
    say (&card, "%s", _ ("Never"));
  return g_string_free (card.words, FALSE);
}
