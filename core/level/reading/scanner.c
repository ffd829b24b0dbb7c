/* The scanner's objects, arrays and comments.
 *
 * After a slip that leaves the structure clear, such as a missing comma or a malformed number, scanning goes on, so
 * that one run reports them all. */

#include "level/reading/scanner.h"

#include "level/spelling.h"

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

static bool scan_value (MfScanner *scanner, Role role, const char *name);

static void
warn (MfScanner *scanner, MfPosition position, const char *message)
{
  mf_finding_set_position (mf_report_warning (scanner->problems, NULL, "%s", message), position);
}

static bool
refuse (MfScanner *scanner, const char *message)
{
  mf_finding_set_position (mf_report_error (scanner->problems, NULL, MF_ERROR_LIMIT, "%s", message),
                           mf_cursor_advance (&scanner->cursor, scanner->at));
  return false;
}

static bool
skip_space (MfScanner *scanner)
{
  for (;;)
    {
      const char *at = scanner->at += strspn (scanner->at, " \t\r\n");

      if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return true;

      const char *end = at[1] == '/' ? at + strcspn (at, "\r\n") : strstr (at + 2, "*/");

      if (end == NULL)
        return mf_scanner_fail (scanner, at, _ ("This comment is never closed with */."));
      warn (scanner, mf_cursor_advance (&scanner->cursor, at), _ ("JSON has no comments; saving drops this one."));
      scanner->at = at[1] == '/' ? end : end + 2;
    }
}

/* Moves on from an entry to the next one, or to @closer. */
static bool
scan_separator (MfScanner *scanner, char closer)
{
  if (!skip_space (scanner))
    return false;
  if (*scanner->at == closer)
    return true;
  if (*scanner->at == '"' || (closer == ']' && (*scanner->at == '{' || mf_is_digit (*scanner->at))))
    {
      mf_scanner_fail (scanner, scanner->at, _ ("A comma is missing before this."));
      return true;
    }
  if (*scanner->at != ',')
    return mf_scanner_unexpected (scanner, closer == ']' ? _ ("a comma or ]") : _ ("a comma or }"));

  MfPosition comma = mf_cursor_advance (&scanner->cursor, scanner->at++);

  if (!skip_space (scanner))
    return false;
  if (*scanner->at == closer)
    warn (scanner, comma, _ ("JSON allows no trailing comma; saving drops this one."));
  return true;
}

static bool
scan_member (MfScanner *scanner, Role role)
{
  if (*scanner->at != '"')
    return mf_scanner_unexpected (scanner, _ ("a member’s name in quotes, or }"));

  const char *name = mf_scan_string (scanner);

  if (name == NULL || !skip_space (scanner))
    return false;
  if (*scanner->at != ':')
    return mf_scanner_unexpected (scanner, _ ("a colon after the member’s name"));
  scanner->at++;

  bool holds_nodes =
      (role == ROLE_LEVEL || role == ROLE_NODE) && mf_names_match (name, role == ROLE_LEVEL ? "nodes" : "children");

  return skip_space (scanner) && scan_value (scanner, holds_nodes ? ROLE_NODE_LIST : ROLE_OTHER, name);
}

static bool
scan_container (MfScanner *scanner, Role role, MfJson *value)
{
  bool is_object = *scanner->at == '{';
  char closer = is_object ? '}' : ']';
  uint32_t first = scanner->pending.count;

  if (scanner->depth == MF_MAX_JSON_DEPTH)
    return refuse (scanner, role == ROLE_OTHER ? _ ("The JSON is nested past the depth limit of 256.")
                                               : _ ("The tree of nodes is past the depth limit of 64, and its JSON "
                                                    "is nested past the limit of 256."));
  if (role == ROLE_NODE && ++scanner->node_count > MAX_NODES_TO_PARSE)
    return refuse (scanner, _ ("The level is past the limit of 20,000 nodes."));

  scanner->at++;
  scanner->depth++;
  if (!skip_space (scanner))
    return false;
  while (*scanner->at != closer)
    if (!(is_object ? scan_member (scanner, role)
                    : scan_value (scanner, role == ROLE_NODE_LIST ? ROLE_NODE : ROLE_OTHER, NULL))
        || !scan_separator (scanner, closer))
      return false;
  scanner->depth--;
  scanner->at++;

  *value = mf_json_make_container (scanner->memory, is_object ? MF_JSON_OBJECT : MF_JSON_ARRAY,
                                   scanner->pending.count - first);
  if (value->count > 0)
    memcpy (value->items, &scanner->pending.items[first], value->count * sizeof (MfJson));
  if (is_object)
    mf_json_index_members (scanner->memory, value);
  scanner->pending.count = first;
  return true;
}

/* Adds the value to those that are pending. */
static bool
scan_value (MfScanner *scanner, Role role, const char *name)
{
  MfPosition position = mf_cursor_advance (&scanner->cursor, scanner->at);
  MfJson value = { 0 };
  bool scanned;

  if (*scanner->at == '{' || *scanner->at == '[')
    scanned = scan_container (scanner, role, &value);
  else if (*scanner->at == '"')
    {
      value = mf_json_make_text (mf_scan_string (scanner));
      scanned = value.text != NULL;
    }
  else
    scanned = mf_scan_word (scanner, &value);
  value.name = name;
  value.position = position;
  return scanned && mf_array_add (scanner->memory, &scanner->pending, value) && !scanner->memory->exhausted;
}

static void
scan_document (MfScanner *scanner)
{
  if (!skip_space (scanner))
    return;
  if (*scanner->at == '\0')
    mf_report_error (scanner->problems, NULL, MF_ERROR_SYNTAX, _ ("The file is empty."));
  else if (scan_value (scanner, ROLE_LEVEL, NULL) && skip_space (scanner) && *scanner->at != '\0')
    mf_scanner_unexpected (scanner, _ ("the end of the file"));
}

MfJson *
mf_scan (const char *text, MfProblemList *problems)
{
  MfMemory *memory = problems->memory;
  MfScanner scanner = { text, text, mf_cursor_start (text), problems, memory, .text.memory = memory };

  scan_document (&scanner);
  mf_text_clear (&scanner.text);
  if (problems->has_errors || memory->exhausted)
    return NULL;
  return mf_memory_resize (memory, scanner.pending.items, 1, sizeof (MfJson));
}
