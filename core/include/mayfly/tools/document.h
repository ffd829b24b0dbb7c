/* Level documents: read a file into a lossless JSON tree, compile the tree, print it, export it.
 *
 * A tree keeps unknown members and mistakes. What json-glib cannot hold (an integer past 64 bits, a text with a NUL,
 * the second of two members of one name) is kept in a text or a member's name that starts with a Unicode
 * noncharacter, and is printed as it was read. So print with the functions here, never with json-glib's generator.
 *
 * Every function that takes a tree only reads it: none follows a parent pointer or touches a reference count. Trees
 * may share subtrees, and may be read on several threads at once. */

#pragma once

#include <mayfly/tools/fields.h>

G_BEGIN_DECLS

/**
 * SECTION: Reading
 */

/**
 * mf_document_read:
 * @problems: (out) (optional): the warnings that saving settles (comments, trailing commas, and the forms repaired
 *   in the tree), or on failure its causes. All else is found by mf_document_compile().
 * @error: names the file, the place and the cause
 *
 * Reads a level, whatever errors it has. Numbers in quotes, the case and spacing of keywords and members' names, and
 * backslashes in sounds' paths are repaired.
 *
 * Returns: (transfer full): an object; %NULL if the file cannot be read or parsed, is far past a limit, or is other
 * JSON
 */
MF_API JsonNode *mf_document_read (const char *path, GPtrArray **problems, GError **error);

/**
 * mf_document_read_data:
 *
 * Like mf_document_read(), from memory.
 */
MF_API JsonNode *mf_document_read_data (const void *data, gsize size, GPtrArray **problems, GError **error);

/**
 * mf_document_read_fragment:
 * @field: (nullable): what the text should be a value of, for the repairs; %NULL for any JSON
 *
 * Reads a piece of a level, such as the clipboard's or the text of `properties`.
 *
 * Returns: (transfer full): JSON of any type, or %NULL if @text does not parse
 */
MF_API JsonNode *mf_document_read_fragment (const MfField *field, const char *text, GError **error);

/**
 * mf_document_load:
 * @path: (nullable): %NULL for standard input, with the files that it names in the current folder
 * @root: (out) (optional) (transfer full): the level's tree, if it has no error
 *
 * Like mf_level_load(), for a tool that may go on to print or export the level. The problems include hints.
 */
MF_API MfLevel *mf_document_load (const char *path, JsonNode **root, GPtrArray **problems, GError **error);

/**
 * mf_document_check:
 *
 * Like mf_document_load(), and also reads each model and picture, to warn of one that cannot be drawn.
 */
MF_API MfLevel *mf_document_check (const char *path, GPtrArray **problems, GError **error);

/**
 * SECTION: Compiling
 */

/**
 * MfCopy:
 *
 * A node that an instance has made. Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  int instance;    /* the number of the instance in the tree that was compiled, which is the outermost */
  char *source_id; /* its id without the instance's: its name in `overrides`; NULL if it has none, which is an error */
  JsonNode *json;  /* as an export has it, without `children` and defaults */
  JsonNode *unpatched; /* as it is before the instance's override and id are put in; NULL if it has no override */
} MfCopy;

/**
 * MfCompilation:
 *
 * Only the library makes these, and it may add members at the end.
 */
typedef struct
{
  MfLevel *level;      /* never NULL */
  GPtrArray *problems; /* of MfProblem, without lines and columns */
  gboolean has_errors;
  JsonNode **nodes; /* by node number, the node in the tree; borrowed, so of use only while the tree lives */
  GPtrArray *hints; /* like `problems`, of MF_SEVERITY_HINT */
  MfCopy **copies;  /* by node number; NULL for a node of the tree. `nodes` has the `json` of each. */
  char **prefabs;   /* the paths of the files that instances name, missing ones too; NULL ends them */
} MfCompilation;

/**
 * mf_document_compile:
 * @folder: (nullable): where the level is, to look for its sounds and prefabs; %NULL not to look
 *
 * Checks a tree and makes a level of all that is sound in it. A wrong value gives way to its default or its nearest
 * bound, a node of unknown type is a group, a missing or duplicate id is replaced, and what hangs on a bad reference is
 * left out. Only elements of `nodes` and `children` that are no objects, and nodes past a limit, get no number.
 *
 * Returns: (transfer full): the result, never %NULL
 */
MF_API MfCompilation *mf_document_compile (JsonNode *root, const char *folder);

/**
 * mf_document_compile_for_edits:
 * @root: must stay, unchanged, for as long as the result is revised
 *
 * Like mf_document_compile(), and keeps what mf_compilation_revise() needs, which is about as large as the level.
 */
MF_API MfCompilation *mf_document_compile_for_edits (JsonNode *root, const char *folder);

/**
 * MfNodeEdit:
 */
typedef struct
{
  int node;       /* a node of the tree, or MF_NO_NODE for the level itself */
  JsonNode *json; /* all its new values; the nodes below it stay, and may be left out */
} MfNodeEdit;

/**
 * mf_compilation_revise:
 * @whole: from mf_document_compile_for_edits(). It is only read, so threads may share it.
 * @edits: all that differs from its tree
 *
 * Gives what mf_document_compile() would of the edited tree, but compiles only the edited nodes and those with
 * problems. It cannot if an id, a type or a copy would change, if a prefab file has changed or a sound is gone, or if
 * the tree has a problem with its ids, its instances or its limits.
 *
 * Returns: (transfer full) (nullable): the result, which may outlive @whole; %NULL if the tree must be compiled whole
 */
MF_API MfCompilation *mf_compilation_revise (const MfCompilation *whole, const MfNodeEdit *edits, guint count);

/**
 * mf_compilation_free:
 */
MF_API void mf_compilation_free (MfCompilation *compilation);

/**
 * mf_document_get_first_spawn_zone:
 *
 * Finds what `main_zone` means while it is absent. An editor writes that into the level before it reorders nodes.
 *
 * Returns: (transfer none) (nullable): the id of the first spawn zone in document order, unless an instance comes
 *   before it
 */
MF_API const char *mf_document_get_first_spawn_zone (JsonNode *root);

/**
 * SECTION: Problems
 */

/**
 * MfFix:
 *
 * The one plain remedy of a problem, as an edit of the tree that was compiled.
 */
typedef struct
{
  MfFixKind kind;
  char *label; /* for a button, translated */
  char **path; /* members' names and decimal indices, from the problem's node, or from the level if it has none */
  char *key;
  JsonNode *value; /* shared with no tree */
} MfFix;

/**
 * mf_problem_get_node:
 *
 * Returns: the number of the node that a compilation's problem is in, or %MF_NO_NODE
 */
MF_API int mf_problem_get_node (const MfProblem *problem);

/**
 * mf_problem_get_fix:
 *
 * Returns: (transfer none) (nullable): the remedy, if there is one
 */
MF_API const MfFix *mf_problem_get_fix (const MfProblem *problem);

/**
 * mf_problem_format:
 * @file: (nullable): the level's path
 *
 * Returns: (transfer full): one line, as a compiler would print it: "FILE:LINE:COLUMN: error: POINTER: MESSAGE"
 */
MF_API char *mf_problem_format (const MfProblem *problem, const char *file);

/**
 * SECTION: Writing
 */

/**
 * mf_document_print:
 *
 * Returns: (transfer full): the canonical text of a level. Unknown members and mistakes are all in it, and its
 *   `requires` names the features in use.
 */
MF_API char *mf_document_print (JsonNode *root);

/**
 * mf_document_print_fragment:
 * @field: (nullable): what @json is a value of; %NULL for any JSON
 *
 * Returns: (transfer full): the canonical text of a piece of a level, without a final newline
 */
MF_API char *mf_document_print_fragment (const MfField *field, JsonNode *json);

/**
 * mf_append_json_text:
 *
 * Appends @text as a JSON string, escaped as a level's are.
 */
MF_API void mf_append_json_text (GString *out, const char *text);

/**
 * mf_document_export:
 * @source: (nullable): the level's own path, which its sounds are relative to; %NULL for the current folder
 * @target: the file to write, which may not be @source under any name
 *
 * Writes the runtime file, with instances made groups of their copies, and copies its sounds into a folder beside it:
 * `pond.json` gets `pond.sounds`. Its models and pictures go into `pond.assets`, where a model that refers to other
 * files has a folder of its own.
 *
 * Returns: %FALSE, with nothing written, if the level has an error
 */
MF_API gboolean mf_document_export (JsonNode *root, const char *source, const char *target, GError **error);

/**
 * mf_document_print_export:
 * @source: (nullable): as for mf_document_export()
 *
 * Like mf_document_export(), for a stream: nothing is copied, and files keep their paths.
 *
 * Returns: (transfer full): the text, or %NULL
 */
MF_API char *mf_document_print_export (JsonNode *root, const char *source, GError **error);

/**
 * mf_document_export_page:
 * @source: (nullable): as for mf_document_export()
 *
 * Writes one web page that plays the level, with its sounds, models and pictures in it.
 *
 * Returns: %FALSE, with nothing written, if the level has an error or Mayfly was built without its web player
 */
MF_API gboolean mf_document_export_page (JsonNode *root, const char *source, const char *target, GError **error);

/**
 * mf_document_print_page:
 *
 * Like mf_document_export_page(), for a stream.
 *
 * Returns: (transfer full): the page, or %NULL
 */
MF_API char *mf_document_print_page (JsonNode *root, const char *source, GError **error);

/**
 * mf_document_check_target:
 * @source: (nullable): as for mf_document_export()
 *
 * For a tool to ask before long work that ends in writing @target.
 *
 * Returns: %FALSE if the level has an error, or @target cannot be written, or is the level or a file that it names
 */
MF_API gboolean mf_document_check_target (JsonNode *root, const char *source, const char *target, GError **error);

/**
 * mf_write_file:
 *
 * Replaces a file atomically and durably, through symbolic links, keeping its mode. A read-only file is refused.
 *
 * Returns: %FALSE, with the old file whole, on any failure
 */
MF_API gboolean mf_write_file (const char *path, const void *data, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MfCompilation, mf_compilation_free)

G_END_DECLS
