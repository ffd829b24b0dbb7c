/* Names as people type them: folding case and spaces, and "did you mean". */

#include "level/spelling.h"

#include <stdlib.h>

/* Longer names get no suggestion. */
#define MAX_LENGTH 64

MfFoldedName
mf_fold_name (const char *name)
{
  MfFoldedName folded;
  MfText text = mf_text_in (folded.text);

  for (const char *at = name; *at != '\0' && !text.is_cut; at = mf_utf8_next (at))
    {
      uint32_t character = mf_utf8_get (at);

      if (!mf_is_space (character))
        mf_text_add_character (&text, character < 0x80 ? (uint32_t) mf_to_lower (*at) : character);
    }
  return folded;
}

static bool
same_letter (char a, char b)
{
  return mf_to_lower (a) == mf_to_lower (b);
}

bool
mf_names_match (const char *a, const char *b)
{
  for (; same_letter (*a, *b); a++, b++)
    if (*a == '\0')
      return true;
  return false;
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

  if (typed_length > MAX_LENGTH || length > MAX_LENGTH || abs (typed_length - length) > limit)
    return;

  int distance = edit_distance (guess->typed, typed_length, candidate, length, limit);

  if (distance <= limit)
    {
      guess->best = candidate;
      guess->distance = distance;
    }
}
