/* A game for test-languages. `game LEVEL LOCALEDIR` prints why the level does not load, and `game` alone prints where
 * the library looks for its catalogues. */

#include <libintl.h>
#include <locale.h>
#include <mayfly/mayfly.h>
#include <stdio.h>

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  (void) setlocale (LC_ALL, "");
  if (argc < 3)
    return puts (bindtextdomain ("mayfly", NULL)) < 0;

  bindtextdomain ("mayfly", argv[2]);
  g_autoptr (MfLevel) level = mf_level_load (argv[1], NULL, &error);

  return level != NULL || puts (error->message) < 0;
}
