/* Draws a forecast in SVG: the band of all seeds, their median, the limit, the budget and the highest peak. */

#include "config.h"

#include "cli/forecast-plot.h"

#include <glib/gi18n.h>
#include <math.h>
#include <mayfly/tools/definitions.h>

#define WIDTH 800
#define HEIGHT 420
#define LEFT 72
#define RIGHT 772
#define TOP 76
#define BOTTOM 372

#define STYLE                                                                                                          \
  "text{font:12px sans-serif;fill:#5e5c64}.title{font:bold 17px sans-serif;fill:#241f31}.grid{stroke:#e6e5e3}"         \
  ".band{fill:#3584e4;fill-opacity:.25}.median{fill:none;stroke:#1c71d8;stroke-width:2;stroke-linejoin:round}"         \
  "line.limit{stroke:#77767b;stroke-dasharray:6 4}line.budget{stroke:#c01c28;stroke-dasharray:6 4}"                    \
  "text.budget{fill:#c01c28}.peak{fill:#241f31}"

typedef struct
{
  GString *svg;
  const MfForecast *forecast;
  double seconds;
  double top_population;
} Plot;

static double
x_of (const Plot *plot, double seconds)
{
  return LEFT + seconds / plot->seconds * (RIGHT - LEFT);
}

static double
x_of_tick (const Plot *plot, gint64 tick)
{
  return x_of (plot, (double) tick / plot->forecast->tick_rate);
}

static double
y_of (const Plot *plot, double population)
{
  return BOTTOM - population / plot->top_population * (BOTTOM - TOP);
}

/* 1, 2 or 5 times a power of ten, that divides @extent into at most eight. */
static double
grid_step (double extent)
{
  double power = pow (10, floor (log10 (extent / 8)));
  double leading = extent / 8 / power;

  return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

G_GNUC_PRINTF (6, 7)
static void
add_text (Plot *plot, const char *class, const char *anchor, double x, double y, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* XML has no way to write most control characters, nor U+FFFE and U+FFFF. */
  for (char *c = text; *c != '\0'; c++)
    if ((guchar) *c < ' ')
      *c = ' ';
    else if (g_str_has_prefix (c, "\xef\xbf\xbe") || g_str_has_prefix (c, "\xef\xbf\xbf"))
      c[2] = '\xbd';

  g_autofree char *element = g_markup_printf_escaped (
      "<text class=\"%s\" text-anchor=\"%s\" x=\"%.1f\" y=\"%.1f\">%s</text>\n", class, anchor, x, y, text);
  g_string_append (plot->svg, element);
}

static void
add_line (Plot *plot, const char *class, double x1, double y1, double x2, double y2)
{
  g_string_append_printf (plot->svg, "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>\n", class,
                          x1, y1, x2, y2);
}

static void
add_grid (Plot *plot, double population_step)
{
  double time_step = grid_step (plot->seconds);

  for (int i = 0; i * population_step <= plot->top_population; i++)
    {
      double y = y_of (plot, i * population_step);

      add_line (plot, "grid", LEFT, y, RIGHT, y);
      add_text (plot, "scale", "end", LEFT - 8, y + 4, "%.0f", i * population_step);
    }
  for (int i = 0; i * time_step <= plot->seconds * 1.0001; i++)
    {
      double x = x_of (plot, i * time_step);

      add_line (plot, "grid", x, TOP, x, BOTTOM + 4);
      add_text (plot, "scale", "middle", x, BOTTOM + 20, _ ("%.10g s"), i * time_step);
    }
}

static void
add_point (Plot *plot, gint64 tick, guint32 population)
{
  g_string_append_printf (plot->svg, "%.1f,%.1f ", x_of_tick (plot, tick), y_of (plot, population));
}

static void
add_series (Plot *plot)
{
  const MfForecastSample *series = plot->forecast->series;
  guint count = plot->forecast->series_count;

  g_string_append (plot->svg, "<polygon class=\"band\" points=\"");
  for (guint i = 0; i < count; i++)
    add_point (plot, series[i].tick, series[i].population.max);
  for (guint i = count; i-- > 0;)
    add_point (plot, series[i].tick, series[i].population.min);
  g_string_append (plot->svg, "\"/>\n<polyline class=\"median\" points=\"");
  for (guint i = 0; i < count; i++)
    add_point (plot, series[i].tick, series[i].population.median);
  g_string_append_printf (plot->svg, "\"/>\n<circle class=\"peak\" cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\"/>\n",
                          x_of_tick (plot, plot->forecast->worst_tick), y_of (plot, plot->forecast->peak.max));
}

/* A line too high to draw is still named. */
static void
add_threshold (Plot *plot, const char *class, const char *label, guint32 population, gboolean at_left)
{
  double y = y_of (plot, MIN (population, plot->top_population));

  if (population <= plot->top_population)
    add_line (plot, class, LEFT, y, RIGHT, y);
  add_text (plot, class, at_left ? "start" : "end", at_left ? LEFT + 6 : RIGHT - 6, y - 5, "%s %u%s", label, population,
            population <= plot->top_population ? "" : " ↑");
}

char *
mf_forecast_plot (const MfForecast *forecast, const MfLevel *level, guint32 budget)
{
  guint32 limit = mf_level_get_definition (level)->population_limit;
  const char *name = mf_level_get_name (level);
  double peak = MAX (forecast->peak.max, 8);
  double highest = MAX (peak, MAX (limit <= 3 * peak ? limit : 0, budget <= 3 * peak ? budget : 0));
  double step = grid_step (highest);
  Plot plot = {
    .svg = g_string_new (NULL),
    .forecast = forecast,
    .seconds = (double) MAX (forecast->series[forecast->series_count - 1].tick, 1) / forecast->tick_rate,
    .top_population = ceil (highest / step) * step,
  };

  g_string_append_printf (
      plot.svg,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n"
      "<style>" STYLE "</style>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
      WIDTH, HEIGHT, WIDTH, HEIGHT);
  add_text (&plot, "title", "start", LEFT, 30, "%s", *name != '\0' ? name : _ ("Population"));
  add_text (&plot, "caption", "start", LEFT, 50,
            _ ("Least, median and most shapes over seeds %u to %u. Peak: %u, with seed %u at %.10g s."),
            forecast->first_seed, forecast->first_seed + forecast->seed_count - 1, forecast->peak.max,
            forecast->worst_seed, (double) forecast->worst_tick / forecast->tick_rate);
  if (forecast->unbounded)
    add_text (&plot, "budget", "end", RIGHT, 30, "%s", _ ("Grows for ever"));
  add_grid (&plot, step);
  add_series (&plot);
  if (limit > 0)
    add_threshold (&plot, "limit", _ ("Limit"), limit, FALSE);
  if (budget != G_MAXUINT32)
    add_threshold (&plot, "budget", _ ("Budget"), budget, TRUE);
  g_string_append (plot.svg, "</svg>\n");
  return g_string_free (plot.svg, FALSE);
}
