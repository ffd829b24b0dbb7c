/* The scanner's objects, arrays and comments, and the hand-over to json-glib.
 *
 * After a slip that leaves the structure clear, such as a missing comma or a malformed number, scanning goes on, so
 * that one run reports them all. */

#include "config.h"

#include "level/scanner.h"

#include "level/tokens.h"

#include <glib/gi18n-lib.h>

/* A level a little past the limit is parsed, so that the editor can open it to mend it. The compiler refuses it. */
#define MAX_NODES_TO_PARSE (MF_MAX_NODES + MF_MAX_NODES / 4)

/* What a value is to the level, as far as the limits care. */
typedef enum
{
  ROLE_OTHER,
  ROLE_LEVEL,
  ROLE_NODE_LIST,
  ROLE_NODE,
} Role;

static gboolean scan_value (MfScanner *scanner, Role role);

static void
warn (MfScanner *scanner, MfPosition position, const char *message)
{
  mf_finding_set_position (mf_report_warning (scanner->problems, NULL, "%s", message), position);
}

static gboolean
refuse (MfScanner *scanner, const char *message)
{
  mf_finding_set_position (mf_report_error (scanner->problems, NULL, MF_ERROR_LIMIT, "%s", message),
                           mf_cursor_advance (&scanner->cursor, scanner->at));
  return FALSE;
}

static gboolean
skip_space (MfScanner *scanner)
{
  for (;;)
    {
      const char *at = scanner->at += strspn (scanner->at, " \t\r\n");

      if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return TRUE;

      const char *end = at[1] == '/' ? at + strcspn (at, "\r\n") : strstr (at + 2, "*/");

      if (end == NULL)
        return mf_scanner_fail (scanner, at, _ ("This comment is never closed with */."));
      warn (scanner, mf_cursor_advance (&scanner->cursor, at), _ ("JSON has no comments; saving drops this one."));
      scanner->at = at[1] == '/' ? end : end + 2;
    }
}

/* Moves on from an entry to the next one, or to @closer. */
static gboolean
scan_separator (MfScanner *scanner, char closer)
{
  if (!skip_space (scanner))
    return FALSE;
  if (*scanner->at == closer)
    return TRUE;
  if (*scanner->at == '"' || (closer == ']' && (*scanner->at == '{' || g_ascii_isdigit (*scanner->at))))
    {
      mf_scanner_fail (scanner, scanner->at, _ ("A comma is missing before this."));
      return TRUE;
    }
  if (*scanner->at != ',')
    return mf_scanner_unexpected (scanner, closer == ']' ? _ ("a comma or ]") : _ ("a comma or }"));

  MfPosition comma = mf_cursor_advance (&scanner->cursor, scanner->at++);

  if (!skip_space (scanner))
    return FALSE;
  if (*scanner->at == closer)
    warn (scanner, comma, _ ("JSON allows no trailing comma; saving drops this one."));
  else
    g_string_append_c (scanner->clean, ',');
  return TRUE;
}

static gboolean
scan_member (MfScanner *scanner, Role role, GHashTable *names)
{
  if (*scanner->at != '"')
    return mf_scanner_unexpected (scanner, _ ("a member’s name in quotes, or }"));
  if (!mf_scan_string (scanner))
    return FALSE;

  const char *name = scanner->text->str;
  gboolean holds_nodes = (role == ROLE_LEVEL && g_ascii_strcasecmp (name, "nodes") == 0)
                         || (role == ROLE_NODE && g_ascii_strcasecmp (name, "children") == 0);

  if (g_hash_table_add (names, g_strdup (name)))
    mf_append_quoted (scanner->clean, name);
  else
    {
      g_autofree char *repeat = g_strdup_printf (MF_REPEAT_FORMAT "%s", scanner->repeat_count++, name);

      mf_append_quoted (scanner->clean, repeat);
    }

  if (!skip_space (scanner))
    return FALSE;
  if (*scanner->at != ':')
    return mf_scanner_unexpected (scanner, _ ("a colon after the member’s name"));
  g_string_append_c (scanner->clean, *scanner->at++);
  return skip_space (scanner) && scan_value (scanner, holds_nodes ? ROLE_NODE_LIST : ROLE_OTHER);
}

static gboolean
scan_object (MfScanner *scanner, Role role)
{
  GHashTable **names = &scanner->names[scanner->depth - 1];

  if (*names == NULL)
    *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_remove_all (*names);

  while (*scanner->at != '}')
    if (!scan_member (scanner, role, *names) || !scan_separator (scanner, '}'))
      return FALSE;
  return TRUE;
}

static gboolean
scan_array (MfScanner *scanner, Role role)
{
  while (*scanner->at != ']')
    if (!scan_value (scanner, role == ROLE_NODE_LIST ? ROLE_NODE : ROLE_OTHER) || !scan_separator (scanner, ']'))
      return FALSE;
  return TRUE;
}

static gboolean
scan_container (MfScanner *scanner, Role role)
{
  char opener = *scanner->at;

  if (scanner->depth == MF_MAX_JSON_DEPTH)
    return refuse (scanner, role == ROLE_OTHER ? _ ("The JSON is nested past the depth limit of 256.")
                                               : _ ("The tree of nodes is past the depth limit of 64, and its JSON "
                                                    "is nested past the limit of 256."));
  if (role == ROLE_NODE && ++scanner->node_count > MAX_NODES_TO_PARSE)
    return refuse (scanner, _ ("The level is past the limit of 20,000 nodes."));

  g_string_append_c (scanner->clean, *scanner->at++);
  scanner->depth++;
  if (!skip_space (scanner) || !(opener == '{' ? scan_object (scanner, role) : scan_array (scanner, role)))
    return FALSE;
  scanner->depth--;
  g_string_append_c (scanner->clean, *scanner->at++);
  return TRUE;
}

static gboolean
scan_value (MfScanner *scanner, Role role)
{
  MfPosition position = mf_cursor_advance (&scanner->cursor, scanner->at);

  g_array_append_val (scanner->positions, position);
  if (*scanner->at == '{' || *scanner->at == '[')
    return scan_container (scanner, role);
  if (*scanner->at != '"')
    return mf_scan_word (scanner);
  if (!mf_scan_string (scanner))
    return FALSE;
  mf_append_quoted (scanner->clean, scanner->text->str);
  return TRUE;
}

static void
scan_document (MfScanner *scanner)
{
  if (!skip_space (scanner))
    return;
  if (*scanner->at == '\0')
    mf_report_error (scanner->problems, NULL, MF_ERROR_SYNTAX, _ ("The file is empty."));
  else if (scan_value (scanner, ROLE_LEVEL) && skip_space (scanner) && *scanner->at != '\0')
    mf_scanner_unexpected (scanner, _ ("the end of the file"));
}

/* @clean is an array of the one value, because versions of json-glib differ on a bare number or string. */
static JsonNode *
parse (GString *clean, MfProblemList *problems)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;

  if (!json_parser_load_from_data (parser, clean->str, (gssize) clean->len, &error))
    {
      mf_report_error (problems, NULL, MF_ERROR_SYNTAX, _ ("The JSON library refused the file: %s"), error->message);
      return NULL;
    }

  JsonNode *root = json_node_ref (json_array_get_element (json_node_get_array (json_parser_get_root (parser)), 0));

  json_node_set_parent (root, NULL);
  return root;
}

JsonNode *
mf_scan_and_parse (const char *text, GArray *positions, MfProblemList *problems)
{
  g_autoptr (GString) clean = g_string_new ("[");
  g_autoptr (GString) last_text = g_string_new (NULL);
  MfScanner scanner = {
    .start = text,
    .at = text,
    .cursor = mf_cursor_start (text),
    .problems = problems,
    .clean = clean,
    .positions = positions,
    .text = last_text,
  };

  scan_document (&scanner);
  for (int i = 0; i < MF_MAX_JSON_DEPTH; i++)
    g_clear_pointer (&scanner.names[i], g_hash_table_unref);
  return problems->has_errors ? NULL : parse (g_string_append_c (clean, ']'), problems);
}
