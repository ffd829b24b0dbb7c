/* Expanding instances, before a level is compiled.
 *
 * links.c finds each instance's source, reads prefab files, and measures the result without making it. copies.c then
 * makes the list of all nodes, in which a copy has JSON of its own, and a place that leads to where that is written. */

#pragma once

#include "level/compiler/compiler.h"

typedef struct MfSheet MfSheet;

typedef enum
{
  MF_UNMEASURED,
  MF_MEASURING,
  MF_MEASURED,
} MfMeasuring;

/* Of nodes, with all that is below them and all their copies. */
typedef struct
{
  double count;
  double bytes; /* about as many as they would take in a file */
  int height;
} MfExtent;

typedef struct
{
  bool is_known;
  MfExtent extent;
} MfSpan;

/* What is known of a node as it is written. */
typedef struct
{
  MfMeasuring progress;
  MfExtent extent;

  /* An instance copies these nodes of that sheet. NULL for other nodes, and for an instance that has an error. */
  MfSheet *sheet;
  int first, end;
  bool is_from_file;
} MfLink;

/* The nodes of one file: the level, or a prefab. */
struct MfSheet
{
  MfPlace root, roots;
  MfMention mention;  /* of a prefab */
  const char *folder; /* from the level's, with its final slash; "" for that itself */
  MfNodeList nodes;
  MfLink *links; /* by node */
  MfSpan whole;
  MfNames ids;
  MfNumbers nodes_by_id;
  MfJson looks[2]; /* of a prefab: the entries of each of mf_look_lists that the level takes over */
};

struct MfExpansion
{
  MfCompiler *compiler;
  MfSheet level;
  MfNames keys;                  /* the paths of prefabs, without detours through ".." */
  MF_ARRAY (MfSheet *) sheets;   /* by key; NULL for one that could not be read */
  MF_ARRAY (const char *) paths; /* likewise, to open */
  size_t bytes_read;
  double bytes; /* of all nodes, as an MfExtent measures them */
  bool too_deep;
  bool closes_cycle; /* on the way back from a node that is being measured already */
};

extern const char *const mf_look_lists[2];

/* Passes of the compiler. The first replaces its nodes, if there is an instance among them. */
void mf_expand_instances (MfCompiler *compiler);
void mf_compile_prefab_looks (MfCompiler *compiler);

/* Returns the level that was compiled as one tree without instances, in the compiler's scratch memory. */
MfJson mf_make_flat_level (MfCompiler *compiler);

/* Makes room for a sheet's links, and finds the ids of its nodes. */
void mf_sheet_index (MfCompiler *compiler, MfSheet *sheet);

/* Returns the prefab that the text at @place names, or NULL after reporting why not. */
MfSheet *mf_open_prefab (MfExpansion *expansion, const MfSheet *from, const MfPlace *place);

/* About as many bytes as it takes in a file, without its member @left_out, which may be NULL. */
double mf_measure_json (const MfJson *json, const char *left_out);

/* Links all the level's instances. Returns false, after reporting it, if the result would be past a limit. */
bool mf_link_instances (MfExpansion *expansion);

/* Returns the text to put in place of @text, or NULL to leave it. */
typedef const char *(*MfTextMap) (const char *text, void *user_data);

/* Returns @json, a value of @field, with each text of @type passed through @map. It shares what did not change. */
MfJson mf_map_texts (MfMemory *memory, const MfField *field, const MfJson *json, MfFieldType type, MfTextMap map,
                     void *user_data);

/* Returns @json, which is written in @sheet, with its paths made relative to the level. */
MfJson mf_rebase_paths (MfMemory *memory, const MfSheet *sheet, const MfField *field, const MfJson *json);
