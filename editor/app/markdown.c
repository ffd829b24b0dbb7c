/* Shows the manual's Markdown. */

#include "app/markdown.h"

#include <string.h>

typedef struct
{
  GtkBox *page;
  char **line; /* the next to read */
  const char *folder;
  GCallback on_link;
  gpointer user_data;
} Reader;

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);
  g_string_append (markup, escaped);
}

/* Returns whether group `number` matched, and appends it between the tags if so. */
static gboolean
append_span (GString *markup, const GMatchInfo *match, int number, const char *open, const char *close,
             gboolean verbatim)
{
  g_autofree char *text = g_match_info_fetch (match, number);

  if (text == NULL || *text == '\0')
    return FALSE;

  g_autofree char *inner = verbatim ? g_markup_escape_text (text, -1) : mayfly_markdown_to_markup (text);
  g_string_append_printf (markup, "%s%s%s", open, inner, close);
  return TRUE;
}

char *
mayfly_markdown_to_markup (const char *text)
{
  static GRegex *spans;
  g_autoptr (GMatchInfo) match = NULL;
  GString *markup = g_string_new (NULL);
  int done = 0, start, end;

  if (spans == NULL)
    spans = g_regex_new (
        "\\\\([[:punct:]])|`([^`]+)`|\\*\\*(.+?)\\*\\*|\\*([^*\\s][^*]*)\\*|\\[([^]]+)\\]\\(([^)\\s]+)\\)", 0, 0, NULL);

  for (g_regex_match (spans, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_match_info_fetch_pos (match, 0, &start, &end);
      append_escaped (markup, text + done, start - done);
      done = end;

      if (append_span (markup, match, 6, "<a href=\"", "\">", TRUE))
        append_span (markup, match, 5, "", "</a>", FALSE);
      append_span (markup, match, 1, "", "", TRUE);
      append_span (markup, match, 2, "<tt><span size='90%'>", "</span></tt>", TRUE);
      append_span (markup, match, 3, "<b>", "</b>", FALSE);
      append_span (markup, match, 4, "<i>", "</i>", FALSE);
    }
  append_escaped (markup, text + done, -1);
  return g_string_free (markup, FALSE);
}

static GtkWidget *
new_label (const Reader *reader, const char *text, const char *style)
{
  g_autofree char *markup = mayfly_markdown_to_markup (text);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup, "wrap", TRUE, "xalign", 0.0f,
                                   "yalign", 0.0f, NULL);

  gtk_widget_add_css_class (label, style);
  g_signal_connect (label, "activate-link", reader->on_link, reader->user_data);
  return label;
}

static void
read_heading (Reader *reader)
{
  gsize level = strspn (*reader->line, "#");
  const char *text = g_strstrip (*reader->line++ + level);
  GtkWidget *label = new_label (reader, text, level == 1 ? "title-1" : level == 2 ? "title-3" : "heading");
  g_autoptr (GString) anchor = g_string_new (NULL);

  for (; *text != '\0'; text++)
    if (g_ascii_isalnum (*text) || strchr (" -_", *text) != NULL)
      g_string_append_c (anchor, *text == ' ' ? '-' : g_ascii_tolower (*text));
  gtk_widget_set_name (label, anchor->str);
  gtk_box_append (reader->page, label);
}

/* What may be wider than the page scrolls sideways. */
static void
append_wide (Reader *reader, GtkWidget *child, const char *style)
{
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", child, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);

  gtk_widget_add_css_class (scroller, style);
  gtk_box_append (reader->page, scroller);
}

static void
read_code (Reader *reader)
{
  g_autoptr (GString) code = g_string_new (NULL);

  for (reader->line++; *reader->line != NULL && !g_str_has_prefix (*reader->line, "```"); reader->line++)
    g_string_append_printf (code, "%s%s", code->len > 0 ? "\n" : "", *reader->line);
  reader->line += *reader->line != NULL;
  append_wide (reader, g_object_new (GTK_TYPE_LABEL, "label", code->str, "xalign", 0.0f, "selectable", TRUE, NULL),
               "code");
}

static void
read_table (Reader *reader)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());

  for (int row = 0; *reader->line != NULL && **reader->line == '|'; reader->line++, row++)
    {
      g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", *reader->line + 1, 0, 0);
      int count = (int) g_strv_length (cells) - 1;

      /* The second line is the rule under the headings. */
      for (int column = 0; column < count && row != 1; column++)
        {
          GtkWidget *cell = new_label (reader, g_strstrip (cells[column]), row == 0 ? "heading" : "cell");

          gtk_widget_set_hexpand (cell, column == count - 1);
          gtk_label_set_max_width_chars (GTK_LABEL (cell), column == count - 1 ? -1 : 32);
          gtk_grid_attach (grid, cell, column, row, 1, 1);
        }
    }
  gtk_box_append (reader->page, GTK_WIDGET (grid));
}

static void
read_picture (Reader *reader, const char *middle)
{
  g_autofree char *description = g_strndup (*reader->line + 2, middle - *reader->line - 2);
  g_autofree char *file = g_strndup (middle + 2, strcspn (middle + 2, ")"));
  g_autofree char *path = g_build_filename (reader->folder, file, NULL);
  GtkWidget *picture = gtk_picture_new_for_filename (path);

  gtk_picture_set_alternative_text (GTK_PICTURE (picture), description);
  gtk_picture_set_content_fit (GTK_PICTURE (picture), GTK_CONTENT_FIT_SCALE_DOWN);
  gtk_box_append (reader->page, picture);
  reader->line++;
}

/* The length of a list item's "- " or "1. ", with its indent; 0 for another line. */
static gsize
measure_bullet (const char *line)
{
  gsize indent = strspn (line, " "), digits = strspn (line + indent, "0123456789");

  return g_str_has_prefix (line + indent + digits, digits > 0 ? ". " : "- ") ? indent + digits + 2 : 0;
}

static void
read_paragraph (Reader *reader)
{
  const char *first = *reader->line;
  gsize bullet = measure_bullet (first);
  g_autoptr (GString) text = g_string_new (first + bullet);

  for (reader->line++; *reader->line != NULL && **reader->line != '\0' && measure_bullet (*reader->line) == 0
                       && !g_str_has_prefix (*reader->line, "```");
       reader->line++)
    g_string_append_printf (text, " %s", g_strchug (*reader->line));

  GtkWidget *label = new_label (reader, text->str, "paragraph");
  if (bullet == 0)
    {
      gtk_box_append (reader->page, label);
      return;
    }

  g_autofree char *number = g_strchug (g_strndup (first, bullet - 1));
  GtkWidget *item = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_widget_set_margin_start (item, 10 * strspn (first, " "));
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (item), new_label (reader, *number == '-' ? "•" : number, "bullet"));
  gtk_box_append (GTK_BOX (item), label);
  gtk_box_append (reader->page, item);
}

GtkWidget *
mayfly_markdown_new (const char *text, const char *folder, GCallback on_link, gpointer user_data)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  Reader reader = { GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0)), lines, folder, on_link, user_data };

  gtk_widget_add_css_class (GTK_WIDGET (reader.page), "markdown");
  while (*reader.line != NULL)
    {
      const char *line = *reader.line;

      if (*line == '\0' || g_str_has_prefix (line, "<!--"))
        reader.line++;
      else if (*line == '#')
        read_heading (&reader);
      else if (*line == '|')
        read_table (&reader);
      else if (g_str_has_prefix (line, "```"))
        read_code (&reader);
      else if (g_str_has_prefix (line, "![") && strstr (line, "](") != NULL)
        read_picture (&reader, strstr (line, "]("));
      else
        read_paragraph (&reader);
    }
  return GTK_WIDGET (reader.page);
}
