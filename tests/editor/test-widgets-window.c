/* The number field and the range slider, under a real pointer and keyboard. */

#include "harness-fields.h"
#include "harness-screen.h"

#include "widgets/number-field.h"
#include "widgets/range-slider.h"
#include "widgets/slider-handle.h"

typedef struct
{
  MayflyNumberField *field;
  MayflyRangeSlider *slider;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 20, "margin-start",
                                 40, "margin-top", 40, "width-request", 412, NULL);

  fixture->field =
      g_object_new (MAYFLY_TYPE_NUMBER_FIELD, "value", 1.0, "minimum", 0.0, "maximum", 100.0, "unit", "s", NULL);
  fixture->slider = MAYFLY_RANGE_SLIDER (mayfly_range_slider_new ("Speed", (MayflyRangeScale){ 0, 10 }, FALSE));
  mayfly_range_slider_set_range (fixture->slider, (MayflyRange){ { 2, 4 } });
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (fixture->slider));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (fixture->field));
  harness_present (g_object_new (GTK_TYPE_WINDOW, "child", box, NULL));
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  harness_close_all ();
}

static gboolean
range_is (Fixture *fixture, double low, double high)
{
  MayflyRange range = mayfly_range_slider_get_range (fixture->slider);

  return range.end[MAYFLY_RANGE_LOW] == low && range.end[MAYFLY_RANGE_HIGH] == high;
}

static gboolean
field_is (Fixture *fixture, double value, const char *text)
{
  return mayfly_number_field_get_value (fixture->field) == value
         && g_str_equal (gtk_editable_get_text (GTK_EDITABLE (fixture->field)), text);
}

static void
test_a_click_selects_the_number (Fixture *fixture, gconstpointer unused)
{
  harness_click (fixture->field);
  harness_type ("10/4 s");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (field_is (fixture, 2.5, "2.5"));
  harness_type ("250");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (field_is (fixture, 100, "100"));
}

static void
test_other_text_is_refused (Fixture *fixture, gconstpointer unused)
{
  harness_type_into (fixture->field, "many");
  harness_key ("Return");
  HARNESS_WAIT_UNTIL (gtk_widget_has_css_class (GTK_WIDGET (fixture->field), "error"));
  g_assert_true (field_is (fixture, 1, "many"));
  harness_key ("Escape");
  HARNESS_WAIT_UNTIL (field_is (fixture, 1, "1"));
  g_assert_false (gtk_widget_has_css_class (GTK_WIDGET (fixture->field), "error"));
}

static void
test_looking_loses_no_digits (Fixture *fixture, gconstpointer unused)
{
  mayfly_number_field_set_value (fixture->field, G_PI);
  harness_click (fixture->field);
  harness_key ("Return shift+Tab");
  HARNESS_WAIT_UNTIL (field_is (fixture, G_PI, "3.1416"));
}

static void
test_field_steps_and_scrubs (Fixture *fixture, gconstpointer unused)
{
  harness_drag (fixture->field, 100, 10, 142, 10);
  HARNESS_WAIT_UNTIL (field_is (fixture, 2, "2"));
  harness_key ("Up Up Up ctrl+Down");
  HARNESS_WAIT_UNTIL (field_is (fixture, 1.3, "1.3"));
}

static void
test_scrolling_changes_nothing (Fixture *fixture, gconstpointer unused)
{
  harness_click (fixture->field);
  harness_xdotool ("click 4 click 4 click 6");
  harness_click_at (fixture->slider, harness_slider_x (fixture->slider, 0.2), 9);
  harness_xdotool ("click 4 click 4 click 6");
  g_assert_true (field_is (fixture, 1, "1"));
  g_assert_true (range_is (fixture, 2, 4));
}

static void
test_drags_each_end_and_the_whole (Fixture *fixture, gconstpointer unused)
{
  harness_slide (fixture->slider, 0.4, 0.6);
  HARNESS_WAIT_UNTIL (range_is (fixture, 2, 6));
  harness_slide (fixture->slider, 0.4, 0.5);
  HARNESS_WAIT_UNTIL (range_is (fixture, 3, 7));
  harness_slide (fixture->slider, 0.3, 0.8);
  HARNESS_WAIT_UNTIL (range_is (fixture, 8, 8));
}

static void
test_coinciding_handles_come_apart (Fixture *fixture, gconstpointer unused)
{
  static const double cases[][3] = { { 5, 5, 7 }, { 5, 3, 5 }, { 0, 0, 2 }, { 10, 8, 10 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double start = cases[i][0];

      mayfly_range_slider_set_range (fixture->slider, (MayflyRange){ { start, start } });
      harness_slide (fixture->slider, start / 10, (cases[i][1] + cases[i][2] - start) / 10);
      HARNESS_WAIT_UNTIL (range_is (fixture, cases[i][1], cases[i][2]));
    }
}

static void
test_slider_works_from_the_keyboard (Fixture *fixture, gconstpointer unused)
{
  gtk_widget_grab_focus (harness_find_type (fixture->slider, MAYFLY_TYPE_SLIDER_HANDLE));
  harness_key ("Left Tab Right Right");
  HARNESS_WAIT_UNTIL (range_is (fixture, 1.8, 4.4));
  harness_key ("shift+Right");
  HARNESS_WAIT_UNTIL (range_is (fixture, 2, 4.6));
  harness_key ("End");
  HARNESS_WAIT_UNTIL (range_is (fixture, 2, 10));
}

static void
test_slider_is_mirrored_from_right_to_left (Fixture *fixture, gconstpointer unused)
{
  gtk_widget_set_direction (GTK_WIDGET (fixture->slider), GTK_TEXT_DIR_RTL);
  harness_slide (fixture->slider, 1 - 0.4, 1 - 0.7);
  HARNESS_WAIT_UNTIL (range_is (fixture, 2, 7));
  harness_key ("Left");
  HARNESS_WAIT_UNTIL (range_is (fixture, 2, 7.2));
}

static void
test_a_minus_stays_in_front (Fixture *fixture, gconstpointer unused)
{
  gtk_widget_set_default_direction (GTK_TEXT_DIR_RTL);
  g_assert_cmpint (gtk_widget_get_direction (harness_find_type (fixture->field, GTK_TYPE_TEXT)), ==, GTK_TEXT_DIR_LTR);
  gtk_widget_set_default_direction (GTK_TEXT_DIR_LTR);
}

static void
test_handles_have_names_and_values (Fixture *fixture, gconstpointer unused)
{
  GtkWidget *low = harness_find (fixture->slider, "Speed, minimum");
  GtkWidget *high = harness_find (fixture->slider, "Speed, maximum");

  gtk_test_accessible_assert_role (low, GTK_ACCESSIBLE_ROLE_SLIDER);
  gtk_test_accessible_assert_property (low, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, 2.0);
  gtk_test_accessible_assert_property (high, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, 4.0);
  gtk_test_accessible_assert_property (high, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, 10.0);

  /* As assistive technology sets it. */
  gtk_range_set_value (GTK_RANGE (low), 6);
  g_assert_true (range_is (fixture, 6, 6));
}

static void
test_highlight_follows_the_handles (Fixture *fixture, gconstpointer unused)
{
  static const MayflyRange ranges[] = { { { 5.5, 8.5 } }, { { 5.5, 10 } }, { { 8.5, 10 } }, { { 1, 3 } } };
  static const GdkRGBA colors[] = { { 1, 0, 0, 1 }, { 0, 0, 1, 1 } };

  mayfly_range_slider_set_gradient (fixture->slider, colors, G_N_ELEMENTS (colors));
  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      mayfly_range_slider_set_range (fixture->slider, ranges[i]);
      harness_assert_painted (fixture->slider);
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (Fixture *fixture, gconstpointer unused);
  } tests[] = {
    { "/number-field/a-click-selects-the-number", test_a_click_selects_the_number },
    { "/number-field/other-text-is-refused", test_other_text_is_refused },
    { "/number-field/looking-loses-no-digits", test_looking_loses_no_digits },
    { "/number-field/steps-and-scrubs", test_field_steps_and_scrubs },
    { "/number-field/a-minus-stays-in-front", test_a_minus_stays_in_front },
    { "/widgets/scrolling-changes-nothing", test_scrolling_changes_nothing },
    { "/range-slider/drags-each-end-and-the-whole", test_drags_each_end_and_the_whole },
    { "/range-slider/coinciding-handles-come-apart", test_coinciding_handles_come_apart },
    { "/range-slider/works-from-the-keyboard", test_slider_works_from_the_keyboard },
    { "/range-slider/is-mirrored-from-right-to-left", test_slider_is_mirrored_from_right_to_left },
    { "/range-slider/highlight-follows-the-handles", test_highlight_follows_the_handles },
    { "/range-slider/handles-have-names-and-values", test_handles_have_names_and_values },
  };

  harness_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].name, Fixture, NULL, set_up, tests[i].run, tear_down);
  return harness_run ();
}
