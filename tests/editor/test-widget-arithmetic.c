/* What the number field and the sliders compute, without a window. */

#include "widgets/color-range.h"
#include "widgets/number-text.h"

#include <math.h>

static void
test_takes_dots_commas_and_sums (void)
{
  static const struct
  {
    const char *text;
    double value;
  } cases[] = {
    { "2.5", 2.5 },
    { "2,5", 2.5 },
    { " -.5 ", -0.5 },
    { "10/4", 2.5 },
    { "1+2*3", 7 },
    { "(1+2)*1,5", 4.5 },
    { "8/4/2", 1 },
    { "5-3-1", 1 },
    { "2*-3", -6 },
    { "1e3", 1000 },
    { "1e-2+1", 1.01 },
    { "0.1+0.2", 0.3 },
    { "−3 × 2 ÷ 4", -1.5 },
    { "٢٫٥", 2.5 },
    { "4294967295", 4294967295.0 },
    { "0.30000000000000004", 0.1 + 0.2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double value = NAN;

      g_test_message ("%s", cases[i].text);
      g_assert_true (mayfly_number_parse (cases[i].text, &value));
      g_assert_cmpfloat (value, ==, cases[i].value);
    }
}

static void
test_refuses_what_is_no_number (void)
{
  g_autofree char *deep = g_strnfill (100000, '(');
  const char *cases[] = { "",    "abc", "1..2",    "1,000.5", "1 2", "1+",    "(1",   "1)",
                          "1/0", "0/0", "1/(1/0)", "nan",     "inf", "1e999", "0x10", deep };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double value = 7;

      g_assert_false (mayfly_number_parse (cases[i], &value));
      g_assert_cmpfloat (value, ==, 7);
    }
}

static void
test_snaps_to_plain_decimals (void)
{
  g_assert_cmpfloat (mayfly_number_snap (0.31, 0.1), ==, 0.3);
  g_assert_cmpfloat (mayfly_number_snap (1.149, 0.05), ==, 1.15);
  g_assert_false (signbit (mayfly_number_snap (-0.01, 0.1)));
  g_assert_cmpfloat (mayfly_number_round_step (0.007), ==, 0.005);
  g_assert_cmpfloat (mayfly_number_round_step (0.02), ==, 0.02);
  g_assert_cmpfloat (mayfly_number_round_step (19), ==, 10);
}

static void
test_shows_whole_numbers_in_full (void)
{
  g_autofree char *seed = mayfly_number_format (4294967295.0, 5);
  g_autofree char *third = mayfly_number_format (1 / 3.0, 5);

  g_assert_cmpstr (seed, ==, "4294967295");
  g_assert_cmpstr (third, ==, "0.33333");
}

#define assert_range(range, low, high)                                                                                 \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    MayflyRange found = (range);                                                                                       \
    g_assert_cmpfloat (found.end[MAYFLY_RANGE_LOW], ==, low);                                                          \
    g_assert_cmpfloat (found.end[MAYFLY_RANGE_HIGH], ==, high);                                                        \
  }                                                                                                                    \
  G_STMT_END

static void
test_an_end_takes_the_other_along (void)
{
  MayflyRange range = { { 1, 2 } };

  assert_range (mayfly_range_with_end (range, MAYFLY_RANGE_LOW, 3, FALSE), 3, 3);
  assert_range (mayfly_range_with_end (range, MAYFLY_RANGE_HIGH, 0.5, FALSE), 0.5, 0.5);
  assert_range (mayfly_range_with_end (range, MAYFLY_RANGE_LOW, 3, TRUE), 3, 2);
}

static void
test_a_whole_range_keeps_its_width (void)
{
  MayflyRangeScale line = { 0, 1 };
  MayflyRangeScale circle = { 0, 1, .wraps = TRUE };
  MayflyRange range = { { 0.1, 0.4 } };
  MayflyRange all = { { 0, 1 } };

  assert_range (mayfly_range_shifted (range, 0.2, &line), 0.3, 0.6);
  assert_range (mayfly_range_shifted (range, 5, &line), 0.7, 1);
  assert_range (mayfly_range_shifted (range, -0.2, &circle), 0.9, 0.2);
  assert_range (mayfly_range_shifted (all, 0.2, &circle), 0, 1);
}

static void
test_a_long_track_favours_small_values (void)
{
  MayflyRangeScale adult = { 0, 100 };
  MayflyRangeScale growing = { 0, 2 };

  g_assert_cmpfloat (mayfly_range_scale_place_of (&growing, 0.5), ==, 0.25);
  g_assert_cmpfloat (mayfly_range_scale_place_of (&adult, 25), ==, 0.5);
  for (int seconds = 0; seconds <= 100; seconds++)
    g_assert_cmpfloat_with_epsilon (mayfly_range_scale_value_at (&adult, mayfly_range_scale_place_of (&adult, seconds)),
                                    seconds, 1e-9);
}

static void
test_a_wrapped_hue_is_centred_on_red (void)
{
  MayflyRange channels[] = { { { 0.9, 0.1 } }, { { 1, 1 } }, { { 1, 1 } } };
  GdkRGBA color = mayfly_color_range_sample (channels, MAYFLY_CHANNEL_SATURATION, 1);

  g_assert_true (gdk_rgba_equal (&color, &(GdkRGBA){ 1, 0, 0, 1 }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/number-text/takes-dots-commas-and-sums", test_takes_dots_commas_and_sums);
  g_test_add_func ("/number-text/refuses-what-is-no-number", test_refuses_what_is_no_number);
  g_test_add_func ("/number-text/snaps-to-plain-decimals", test_snaps_to_plain_decimals);
  g_test_add_func ("/number-text/shows-whole-numbers-in-full", test_shows_whole_numbers_in_full);
  g_test_add_func ("/range/an-end-takes-the-other-along", test_an_end_takes_the_other_along);
  g_test_add_func ("/range/a-whole-range-keeps-its-width", test_a_whole_range_keeps_its_width);
  g_test_add_func ("/range/a-long-track-favours-small-values", test_a_long_track_favours_small_values);
  g_test_add_func ("/range/a-wrapped-hue-is-centred-on-red", test_a_wrapped_hue_is_centred_on_red);
  return g_test_run ();
}
