/* A trigger, a condition or an entry of `on` in words: a sentence for each part, a line for each sentence. */

#include "config.h"

#include "panels/triggers/trigger-words.h"

#include "document/compiled.h"
#include "document/json-edit.h"
#include "document/targets.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define DIGITS 4

typedef struct
{
  MayflyDocument *document;
  MayflyKey key;
  const MfField *field;
  JsonNode *json;
  GString *words;
  GPtrArray *labels; /* of the nodes named so far */
  MfValue value;     /* of the member last asked for */
} Card;

static Card
open_card (MayflyDocument *document, MayflyKey key, const char *path)
{
  return (Card){ document,
                 key,
                 mayfly_key_get_field (key, path),
                 mayfly_document_get (document, key, path),
                 g_string_new (NULL),
                 g_ptr_array_new_with_free_func (g_free) };
}

static char *
close_card (Card *card)
{
  g_ptr_array_unref (card->labels);
  return g_string_free (card->words, FALSE);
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
  char *label = key != MAYFLY_NO_KEY ? mayfly_document_dup_target_label (card->document, card->key, key)
                                     : g_strdup (card->value.text);

  g_ptr_array_add (card->labels, label);
  return label;
}

G_GNUC_PRINTF (2, 3)
static void
say (Card *card, const char *format, ...)
{
  va_list arguments;

  if (card->words->len > 0)
    g_string_append_c (card->words, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (card->words, format, arguments);
  va_end (arguments);
}

/* NULL for a deed that takes no time. */
static char *
format_duration (Card *card, const char *member)
{
  return has (card, member) && card->value.numbers[0] > 0 ? mayfly_number_format (card->value.numbers[0], DIGITS)
                                                          : NULL;
}

static char *
format_vector (const double numbers[3])
{
  g_autofree char *x = mayfly_number_format (numbers[0], DIGITS), *y = mayfly_number_format (numbers[1], DIGITS),
                  *z = mayfly_number_format (numbers[2], DIGITS);

  /* Translators: X, Y and Z. Where decimals have a comma, set them apart in another way. */
  return g_strdup_printf (C_ ("vector", "(%s, %s, %s)"), x, y, z);
}

static const char *const axis_names[] = { "X", "Y", "Z" };

/* The one axis on which a vector is not 0, or -1. */
static int
find_only_axis (const double numbers[3])
{
  for (int axis = 0; axis < 3; axis++)
    if (numbers[axis] != 0 && numbers[(axis + 1) % 3] == 0 && numbers[(axis + 2) % 3] == 0)
      return axis;
  return -1;
}

/* A step is taken in the parent's frame, whose Y is up only if nothing above tilts or mirrors it. */
static gboolean
has_upright_parent (MayflyDocument *document, MayflyKey key)
{
  while (key > MAYFLY_LEVEL_KEY && (key = mayfly_document_get_parent (document, key)) > MAYFLY_LEVEL_KEY)
    {
      MfValue rotation = mayfly_document_read (document, key, "rotation");

      if (rotation.numbers[0] != 0 || rotation.numbers[2] != 0
          || mayfly_document_read (document, key, "scale").numbers[1] < 0)
        return FALSE;
    }
  return TRUE;
}

/* The sentence @timed takes @seconds after the other arguments. */
#define SAY_DEED(card, seconds, at_once, timed, ...)                                                                   \
  ((seconds) == NULL ? say (card, at_once, __VA_ARGS__) : say (card, timed, __VA_ARGS__, seconds))

static void
say_step (Card *card, const char *target, gboolean upright, const char *seconds)
{
  const double *step = card->value.numbers;
  int axis = find_only_axis (step);
  gboolean vertical = axis == 1 && upright;
  g_autofree char *amount =
      axis < 0 ? format_vector (step) : mayfly_number_format (vertical ? fabs (step[1]) : step[axis], DIGITS);

  if (vertical && step[1] > 0)
    /* Translators: in this and the next sentences the first %s is a node's name, and the others are numbers or axes. */
    SAY_DEED (card, seconds, _ ("Move %s up %s m"), _ ("Move %s up %s m in %s s"), target, amount);
  else if (vertical)
    SAY_DEED (card, seconds, _ ("Move %s down %s m"), _ ("Move %s down %s m in %s s"), target, amount);
  else if (axis >= 0)
    SAY_DEED (card, seconds, _ ("Move %s %s m along %s"), _ ("Move %s %s m along %s in %s s"), target, amount,
              axis_names[axis]);
  else
    SAY_DEED (card, seconds, _ ("Move %s by %s m"), _ ("Move %s by %s m in %s s"), target, amount);
}

static void
say_movement (Card *card, const char *target, gboolean upright)
{
  g_autofree char *seconds = format_duration (card, "movement/duration");

  if (has (card, "movement/by"))
    say_step (card, target, upright, seconds);
  else if (has (card, "movement/to"))
    {
      g_autofree char *place = format_vector (card->value.numbers);

      SAY_DEED (card, seconds, _ ("Move %s to %s"), _ ("Move %s to %s in %s s"), target, place);
    }
  else if (find (card, "movement") != NULL)
    SAY_DEED (card, seconds, _ ("Move %s nowhere"), _ ("Move %s nowhere for %s s"), target);
}

static void
say_turn (Card *card, const char *target, const char *seconds)
{
  int axis = find_only_axis (card->value.numbers);
  g_autofree char *amount =
      axis < 0 ? format_vector (card->value.numbers) : mayfly_number_format (card->value.numbers[axis], DIGITS);

  if (axis >= 0)
    SAY_DEED (card, seconds, _ ("Turn %s %s° about %s"), _ ("Turn %s %s° about %s in %s s"), target, amount,
              axis_names[axis]);
  else
    SAY_DEED (card, seconds, _ ("Turn %s by %s°"), _ ("Turn %s by %s° in %s s"), target, amount);
}

static void
say_animation (Card *card, const char *target)
{
  g_autofree char *seconds = format_duration (card, "animation/duration");
  const double *numbers = card->value.numbers;
  gsize before = card->words->len;

  if (has (card, "animation/rotate_by"))
    say_turn (card, target, seconds);
  if (has (card, "animation/scale_to"))
    {
      gboolean even = numbers[0] == numbers[1] && numbers[1] == numbers[2];
      g_autofree char *scale = even ? mayfly_number_format (numbers[0], DIGITS) : format_vector (numbers);

      SAY_DEED (card, seconds, _ ("Scale %s to %s"), _ ("Scale %s to %s in %s s"), target, scale);
    }
  if (has (card, "animation/color_to"))
    /* Translators: a node's name, and a colour such as #ff8800. */
    SAY_DEED (card, seconds, _ ("Colour %s %s"), _ ("Colour %s %s in %s s"), target, card->value.text);
  if (has (card, "animation/name") && *card->value.text != '\0')
    SAY_DEED (card, seconds, _ ("Play the clip “%s” on %s"), _ ("Play the clip “%s” on %s for %s s"), card->value.text,
              target);
  if (card->words->len == before && find (card, "animation") != NULL)
    SAY_DEED (card, seconds, _ ("Animate %s"), _ ("Animate %s for %s s"), target);
}

static void
say_sound (Card *card)
{
  g_autofree char *seconds = format_duration (card, "sound/duration");
  g_autofree char *loudness = has (card, "sound/volume") && card->value.numbers[0] != 1
                                  ? mayfly_number_format (100 * card->value.numbers[0], DIGITS)
                                  : NULL;
  g_autofree char *name =
      has (card, "sound/file") && *card->value.text != '\0' ? g_path_get_basename (card->value.text) : NULL;

  if (name != NULL && loudness != NULL)
    /* Translators: a sound's file, its loudness and how long it lasts. */
    SAY_DEED (card, seconds, _ ("Play %s at %s%%"), _ ("Play %s at %s%% (%s s)"), name, loudness);
  else if (name != NULL)
    SAY_DEED (card, seconds, _ ("Play %s"), _ ("Play %s (%s s)"), name);
  else if (find (card, "sound") != NULL)
    say (card, "%s", _ ("Play a sound"));
}

static void
say_wait (Card *card)
{
  g_autofree char *seconds = has (card, "wait") ? mayfly_number_format (card->value.numbers[0], DIGITS) : NULL;

  if (seconds != NULL)
    say (card, _ ("Wait %s s"), seconds);
}

static void
say_instant_parts (Card *card, const char *target)
{
  if (has (card, "enable"))
    say (card, card->value.numbers[0] != 0 ? _ ("Enable %s") : _ ("Disable %s"), target);
  if (has (card, "rate"))
    {
      g_autofree char *rate = mayfly_number_format (card->value.numbers[0], DIGITS);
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
  gboolean aimed = has (&card, "target");
  const char *target = aimed ? node_label (&card) : mayfly_document_get_label (document, key);
  MayflyKey target_key = aimed ? mayfly_document_look_up (document, card.value.text) : key;

  say_movement (&card, target, has_upright_parent (document, target_key));
  say_animation (&card, target);
  say_instant_parts (&card, target);
  say_sound (&card);
  say_wait (&card); /* last, since it delays only the next trigger */
  if (card.words->len == 0)
    say (&card, "%s", _ ("Do nothing"));
  return close_card (&card);
}

static void
say_population_tests (Card *card)
{
  const char *of = has (card, "of") ? node_label (card) : NULL;

  if (has (card, "min_population") && of != NULL)
    say (card, _ ("Only if the population of %s is at least %.0f"), of, card->value.numbers[0]);
  else if (has (card, "min_population"))
    say (card, _ ("Only if the population is at least %.0f"), card->value.numbers[0]);

  if (has (card, "max_population") && of != NULL)
    say (card, _ ("Only if the population of %s is at most %.0f"), of, card->value.numbers[0]);
  else if (has (card, "max_population"))
    say (card, _ ("Only if the population is at most %.0f"), card->value.numbers[0]);
}

char *
mayfly_trigger_words_for_condition (MayflyDocument *document, MayflyKey key, const char *path)
{
  Card card = open_card (document, key, path);

  if (has (&card, "chance") && card.value.numbers[0] < 1)
    {
      g_autofree char *percent = mayfly_number_format (100 * card.value.numbers[0], DIGITS);

      say (&card, _ ("Only %s%% of the time"), percent);
    }
  say_population_tests (&card);
  if (has (&card, "node_enabled"))
    say (&card, _ ("Only if %s is enabled"), node_label (&card));
  if (has (&card, "flag"))
    say (&card, _ ("Only if “%s” is set"), card.value.text);
  if (card.words->len == 0)
    say (&card, "%s", _ ("Always succeeds"));
  return close_card (&card);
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
      g_autofree char *time = mayfly_number_format (card.value.numbers[0], DIGITS);
      g_autofree char *every = has (&card, "every") ? mayfly_number_format (card.value.numbers[0], DIGITS) : NULL;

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
  return close_card (&card);
}
