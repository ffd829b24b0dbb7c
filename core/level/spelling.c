/* Names as people type them: folding case and spaces, and "did you mean". */

#include "level/spelling.h"

#include <string.h>

/* Longer names get no suggestion. */
#define MAX_LENGTH 64

char *
mf_fold_name (const char *name)
{
  GString *folded = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (!g_unichar_isspace (character))
        g_string_append_unichar (folded, character < 0x80 ? (gunichar) g_ascii_tolower (*at) : character);
    }
  return g_string_free (folded, FALSE);
}

static gboolean
same_letter (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b);
}

/* Counts insertions, deletions, replacements and swaps of neighbours, and gives up past @limit. */
static int
edit_distance (const char *a, int a_length, const char *b, int b_length, int limit)
{
  int rows[3][MAX_LENGTH + 1] = { 0 };

  for (int j = 0; j <= b_length; j++)
    rows[0][j] = j;
  for (int i = 1; i <= a_length; i++)
    {
      int *row = rows[i % 3];
      const int *above = rows[(i + 2) % 3];
      const int *two_above = rows[(i + 1) % 3];
      int least = row[0] = i;

      for (int j = 1; j <= b_length; j++)
        {
          row[j] = MIN (above[j], row[j - 1]) + 1;
          row[j] = MIN (row[j], above[j - 1] + !same_letter (a[i - 1], b[j - 1]));
          if (i > 1 && j > 1 && same_letter (a[i - 1], b[j - 2]) && same_letter (a[i - 2], b[j - 1]))
            row[j] = MIN (row[j], two_above[j - 2] + 1);
          least = MIN (least, row[j]);
        }
      if (least > limit)
        return least;
    }
  return rows[a_length % 3][b_length];
}

void
mf_guess_consider (MfGuess *guess, const char *candidate)
{
  int typed_length = (int) strnlen (guess->typed, MAX_LENGTH + 1);
  int length = (int) strnlen (candidate, MAX_LENGTH + 1);
  int limit = guess->best != NULL ? guess->distance - 1 : MIN ((MAX (typed_length, length) + 1) / 3, 3);

  if (typed_length > MAX_LENGTH || length > MAX_LENGTH || ABS (typed_length - length) > limit)
    return;

  int distance = edit_distance (guess->typed, typed_length, candidate, length, limit);

  if (distance <= limit)
    {
      guess->best = candidate;
      guess->distance = distance;
    }
}
